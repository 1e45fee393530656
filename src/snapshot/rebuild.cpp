// From the records of a snapshot file to a world's state.
#include "snapshot/checks.hpp"
#include "world/engine.hpp"
#include "world/model/extents.hpp"
#include "world/model/ignored.hpp"
#include "world/model/joint_laws.hpp"
#include "world/model/joints.hpp"
#include "world/model/mass.hpp"
#include "world/model/parts.hpp"

namespace carom::detail::snapshot_file {
namespace {

// Indices from 1 to `count`, all in use.
IndexPool full_pool(std::size_t count) {
    IndexPool pool;
    while (pool.end() <= count) {
        pool.acquire();
    }
    return pool;
}

// Each `add` returns false once the file is found to be wrong, and the engine is then thrown away.
class Rebuilder {
  public:
    explicit Rebuilder(SavedWorld& saved) : saved_(saved), state_(engine_.state), catalog_(state_.catalog.edit()) {}

    Result<FrozenState> run() {
        const auto add_all = [this](auto& records) {
            return std::all_of(records.begin(), records.end(), [this](auto& record) { return this->add(record); });
        };
        if (!lay_out() || !add_all(saved_.bodies) || !add_all(saved_.joints) || !free_unused_indices()) {
            return Error{ErrorCode::bad_file, cause_};
        }
        for (const ContactSide& side : saved_.departed_shapes) {
            state_.touches.departed_shapes[side.shape] = side;
        }
        for (const ContactSide& side : saved_.departed_bodies) {
            state_.touches.departed_bodies[side.body] = side;
        }
        if (!add_all(saved_.pairs) || !add_all(saved_.touches)) {
            return Error{ErrorCode::bad_file, cause_};
        }
        engine_.broadphase.commit_resting();
        return FrozenState(state_);
    }

  private:
    // Names the record that later failures are about.
    void at(const char* noun, std::size_t number) {
        noun_ = noun;
        number_ = number;
    }

    bool need(bool holds, std::string_view cause) {
        if (!holds) {
            cause_ = (noun_ != nullptr ? noun_ + (" " + std::to_string(number_)) + ": " : "") + std::string(cause);
        }
        return holds;
    }

    bool need(const Checks& checks) { return need(checks.passed(), checks.cause()); }

    bool claim(std::uint32_t index, const IndexPool& pool, IndexSet& claimed) {
        if (!need(pool.in_use(index) && !claimed.contains(index), "its index is out of range or used twice")) {
            return false;
        }
        claimed.insert(index);
        return true;
    }

    bool take_serial(std::uint64_t serial) {
        serials_.push_back(serial);
        return need(serial != 0 && serial < saved_.next_serial, "its serial number is out of range");
    }

    // Settings, and an empty slot for every index.
    bool lay_out() {
        std::size_t parts = saved_.free_parts.size();
        for (const SavedBody& body : saved_.bodies) {
            parts += body.parts.size();
        }
        if (!need(check_record(saved_).require(parts <= most_objects, "there are too many convex pieces"))) {
            return false;
        }
        state_.def = saved_.def;
        state_.step_count = saved_.step_count;
        state_.last_dt = saved_.last_dt;
        state_.first_new_serial = saved_.first_new_serial;
        state_.rejudge_all = saved_.rejudge_all;
        catalog_.next_serial = saved_.next_serial;
        catalog_.layer_names = std::move(saved_.layer_names);
        while (!catalog_.layer_names.empty() && catalog_.layer_names.back().empty()) {
            catalog_.layer_names.pop_back();
        }
        catalog_.taken_categories = saved_.taken_categories;
        catalog_.highest_group = saved_.highest_group;
        catalog_.lowest_group = saved_.lowest_group;

        const auto grow = [](std::size_t count, auto&... lists) {
            (lists.resize(count + 1), ...);
            return full_pool(count);
        };
        catalog_.body_pool = grow(saved_.body_generations.size(), state_.nodes, state_.motions);
        catalog_.shape_pool = grow(saved_.shape_generations.size());
        catalog_.bodies.grow_to(catalog_.body_pool.end());
        catalog_.shapes.grow_to(catalog_.shape_pool.end());
        catalog_.part_pool = grow(parts, catalog_.parts, catalog_.covers, catalog_.filters);
        catalog_.joint_pool = grow(saved_.joint_generations.size(), catalog_.joints, catalog_.joint_ends, catalog_.laws,
                                   catalog_.joint_links, state_.loads);
        return true;
    }

    bool free_unused_indices() {
        const auto settle = [](IndexPool& pool, const IndexSet& claimed, const auto& generations, auto slot) {
            for (std::uint32_t index = 1; index < pool.end(); ++index) {
                slot(index).generation = generations[index - 1];
                if (!claimed.contains(index)) {
                    pool.release(index);
                }
            }
        };
        settle(catalog_.body_pool, bodies_, saved_.body_generations,
               [&](std::uint32_t body) -> Node& { return state_.nodes.edit(body); });
        settle(catalog_.shape_pool, shapes_, saved_.shape_generations,
               [&](std::uint32_t shape) -> ShapeInfo& { return catalog_.shapes[shape]; });
        settle(catalog_.joint_pool, joints_, saved_.joint_generations,
               [&](std::uint32_t joint) -> JointInfo& { return catalog_.joints[joint]; });
        for (const std::uint32_t part : saved_.free_parts) {
            at("free piece", part);
            if (!claim(part, catalog_.part_pool, parts_)) {
                return false;
            }
            catalog_.part_pool.release(part);
        }
        at(nullptr, 0);
        std::sort(serials_.begin(), serials_.end());
        return need(std::adjacent_find(serials_.begin(), serials_.end()) == serials_.end(),
                    "a serial number is used twice");
    }

    bool add(SavedBody& saved) {
        const std::uint32_t body = saved.index;
        at("body", body);
        if (!need(check_record(saved)) || !claim(body, catalog_.body_pool, bodies_) ||
            !take_serial(saved.info.serial)) {
            return false;
        }
        catalog_.bodies[body] = std::move(saved.info);
        catalog_.bodies[body].sleep_speed = saved.sleep_speed.value_or(-1);
        catalog_.bullets.assign(body, saved.bullet);
        state_.nodes.edit(body) = saved.node;
        state_.nodes.edit(body).alive = true;
        state_.motions.edit(body) = saved.motion;
        state_.awake_bodies.assign(body, saved.awake);
        state_.rejudged_bodies.assign(body, saved.rejudged);
        if (saved.drive) {
            state_.drives[body] = *saved.drive;
        }
        derive_restraints(state_, body);
        for (const std::uint32_t other : saved.ignored) {
            if (!need(!is_lean, "it ignores a body, which the npm package cannot do") ||
                !need(other < body && bodies_.contains(other) && !is_ignored(catalog_, body, other),
                      "it ignores a body twice, or one that does not come before it")) {
                return false;
            }
            note_ignored(state_, body, other, true);
        }

        for (const SavedShape& shape : saved.shapes) {
            if (!add_shape(body, shape)) {
                return false;
            }
        }
        std::uint32_t previous = 0;
        for (const SavedPart& part : saved.parts) {
            if (!add_part(body, part, std::exchange(previous, part.index))) {
                return false;
            }
        }
        at("body", body);
        const auto is_bare = [&](const SavedShape& shape) { return catalog_.shapes[shape.index].part_count == 0; };
        if (!need(std::none_of(saved.shapes.begin(), saved.shapes.end(), is_bare), "one of its shapes has no pieces")) {
            return false;
        }
        for_each_part(state_, body, [&](std::uint32_t part) { derive_part(catalog_, part, state_.tolerances()); });
        catalog_.bodies[body].removed_mass != 0 ? apply_mass(state_, body) : recount_mass(state_, body);
        if (!saved.reshaped && saved.node.type != BodyType::fixed) {
            refresh_extents(state_, body);
        }
        state_.reshaped_bodies.assign(body, saved.reshaped);
        return true;
    }

    bool add_shape(std::uint32_t body, const SavedShape& saved) {
        const std::uint32_t shape = saved.index;
        at("shape", shape);
        if (!need(check_def(saved.def, view_of(saved.geometry))) || !claim(shape, catalog_.shape_pool, shapes_)) {
            return false;
        }
        const Transform placement{saved.def.offset, Rotation::from_angle(saved.def.angle)};
        if (const auto cause = cook(view_of(saved.geometry), placement, engine_.cooked)) {
            return need(false, *cause);
        }
        attach_shape(catalog_, shape, body, saved.geometry, StoredShapeDef(saved.def));
        if (engine_.cooked.pieces[0].segment >= 0) {
            chain_pieces_[shape] = engine_.cooked.pieces;
        }
        catalog_.shapes[shape].sums = mass_sums(engine_.cooked);
        return true;
    }

    bool add_part(std::uint32_t body, const SavedPart& saved, std::uint32_t previous) {
        const std::uint32_t part = saved.index;
        Node& node = state_.nodes.edit(body);
        at("piece", part);
        if (!need(check_record(saved)) || !claim(part, catalog_.part_pool, parts_) ||
            !need(shapes_.contains(saved.shape) && catalog_.shapes[saved.shape].body == body,
                  "its shape is not of its body") ||
            !need(saved.boxes.has_value() == node.enabled, "it must have boxes exactly if its body is enabled")) {
            return false;
        }
        ShapeInfo& shape = catalog_.shapes[saved.shape];
        if (shape.part_count++ == 0) {
            shape.first_part = part;
        } else if (!need(catalog_.parts[previous].shape == saved.shape, "it is apart from the rest of its shape")) {
            return false;
        }
        catalog_.parts[part] = {.shape = saved.shape, .previous = previous};
        if (const auto chain = chain_pieces_.find(saved.shape); chain != chain_pieces_.end()) {
            // They are listed last to first.
            const Vector<CookedShape::Piece>& pieces = chain->second;
            if (!need(shape.part_count <= pieces.size(), "its chain has more pieces than segments")) {
                return false;
            }
            catalog_.parts[part].segment = pieces[pieces.size() - shape.part_count].segment;
        }
        (previous == 0 ? node.first_part : catalog_.parts[previous].next) = part;
        catalog_.covers[part].hull = {static_cast<std::uint32_t>(catalog_.vertices.size()),
                                      static_cast<std::uint32_t>(saved.vertices.size()), saved.radius, body};
        catalog_.vertices.append(saved.vertices);

        if (saved.boxes) {
            engine_.broadphase.insert_saved(part, *saved.boxes, saved.moved, saved.refiltered);
        }
        return true;
    }

    bool add(SavedJoint& saved) {
        const std::uint32_t joint = saved.index;
        const std::uint32_t a = saved.body_a;
        const std::uint32_t b = saved.body_b;
        at("joint", joint);
        if (!need(check_record(saved)) || !need(check_def(unpacked(saved.info.def))) ||
            !claim(joint, catalog_.joint_pool, joints_) || !take_serial(saved.info.serial) ||
            !need((a == 0 || bodies_.contains(a)) && bodies_.contains(b) && a != b, "it does not join two bodies")) {
            return false;
        }
        catalog_.joints[joint] = std::move(saved.info);
        state_.loads.edit(joint) = saved.load;
        if (saved.change) {
            state_.joint_changes[joint] = *saved.change;
        }
        attach_joint(state_, joint, a, b);
        engine_.sleep.refresh_joint(joint);
        return true;
    }

    bool add(const SavedPair& saved) {
        at("pair", state_.pairs.pool.end());
        const auto is_in_play = [&](std::uint32_t part) {
            return catalog_.part_pool.in_use(part) && state_.nodes[state_.body_of(part)].enabled;
        };
        const std::pair parts(saved.part_a, saved.part_b);
        if (!need(check_record(saved)) ||
            !need(is_in_play(saved.part_a) && is_in_play(saved.part_b), "one of its pieces is missing or disabled") ||
            !need(std::exchange(last_pair_, parts) < parts, "it is out of order")) {
            return false;
        }
        const PartHull& a = catalog_.covers[saved.part_a].hull;
        const PartHull& b = catalog_.covers[saved.part_b].hull;
        const bool one_circle = (a.vertex_count == 1) != (b.vertex_count == 1);
        if (!need(a.body != b.body, "its pieces are of one body") ||
            !need(one_circle ? b.vertex_count == 1 : saved.part_a < saved.part_b,
                  "its pieces are the wrong way round")) {
            return false;
        }
        PairStatus status = saved.status;
        status.routine = contact_routine(a.vertex_count, b.vertex_count);
        // Older files know of no seams between the shapes of a dynamic body.
        IndexSet& rejudged = state_.rejudged_bodies;
        if (has_rule(status, pair_rule::solid) && !has_rule(status, pair_rule::seamed) && !state_.rejudge_all &&
            (may_have_seams(state_, a.body) || may_have_seams(state_, b.body)) && !rejudged.contains(b.body)) {
            rejudged.insert(a.body);
        }
        const std::uint32_t pair =
            engine_.pairs.add_saved({{saved.part_a, saved.part_b, a.body, b.body}, status}, saved.manifold);
        return !has_rule(status, pair_rule::linked) ||
               (need(state_.is_dynamic(a.body) || state_.is_dynamic(b.body),
                     "it pushes, but neither body is dynamic") &&
                need(engine_.links.link_saved(pair), "one of its bodies has that colour already"));
    }

    [[nodiscard]] bool is_known(const Party& party) const {
        if (exists(state_, party.shape)) {
            return party.body == state_.body_id(catalog_.shapes[party.shape.index].body);
        }
        return party.body.index < state_.nodes.size() && party.shape.index < catalog_.shapes.size();
    }

    bool add(const Touch& touch) {
        at("touch", state_.touches.live.size() + 1);
        const bool ordered = touch.a.shape.index < touch.b.shape.index &&
                             (state_.touches.live.empty() || comes_before(state_.touches.live.back(), touch));
        state_.touches.live.push_back(touch);
        engine_.pairs.disturb(shapes_key(touch));
        return need(is_known(touch.a) && is_known(touch.b), "one of its shapes is unknown") &&
               need(ordered, "it is out of order");
    }

    SavedWorld& saved_;
    Engine engine_;
    State& state_;
    Catalog& catalog_;

    // The indices that records have claimed.
    IndexSet bodies_;
    IndexSet shapes_;
    IndexSet parts_;
    IndexSet joints_;
    Vector<std::uint64_t> serials_;
    Map<std::uint32_t, Vector<CookedShape::Piece>> chain_pieces_;
    std::pair<std::uint32_t, std::uint32_t> last_pair_;

    const char* noun_ = nullptr;
    std::size_t number_ = 0;
    std::string cause_;
};

}  // namespace

Result<FrozenState> rebuild(SavedWorld saved) { return Rebuilder(saved).run(); }

}  // namespace carom::detail::snapshot_file
