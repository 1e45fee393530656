#include "world/validate.hpp"

#include "world/engine.hpp"
#include "world/model/extents.hpp"
#include "world/model/ignored.hpp"
#include "world/model/mass.hpp"
#include "world/model/part_pairs.hpp"

namespace carom::detail {
namespace {

bool is_finite(Vec2 v) { return std::isfinite(v.x) && std::isfinite(v.y); }

// Boxes are worked out in more than one way, so they agree with a hull only to within rounding.
bool nearly_contains(const Bounds& outer, const Bounds& inner, float reach) {
    const float size = std::max({-inner.min.x, -inner.min.y, inner.max.x, inner.max.y, reach});
    return contains(inflated(outer, 1e-5F * size), inner);
}

class Validator {
  public:
    explicit Validator(const Engine& engine)
        : engine_(engine),
          state_(engine.state),
          catalog_(*state_.catalog),
          space_(state_.space),
          pairs_(state_.pairs) {}

    std::optional<std::string> run() {
        check_each("body", catalog_.body_pool, &Validator::check_body);
        check_each("shape", catalog_.shape_pool, &Validator::check_shape);
        check_each("part", catalog_.part_pool, &Validator::check_part);
        check_each("joint", catalog_.joint_pool, &Validator::check_joint);
        check_each("pair", pairs_.pool, &Validator::check_pair);
        check_sets();
        check_resting_tree();
        check_no_pair_is_missing();
        if (!engine_.is_stepping()) {
            check_touches();
        }
        return failure_;
    }

  private:
    void at(const char* noun, std::size_t index) { subject_ = {noun, index}; }

    void require(bool holds, const char* fault) {
        if (!holds && !failure_) {
            failure_ = subject_.first + (" " + std::to_string(subject_.second)) + ": " + fault;
        }
    }

    void check_each(const char* noun, const IndexPool& pool, void (Validator::*check)(std::uint32_t)) {
        pool.for_each([&](std::uint32_t index) {
            at(noun, index);
            (this->*check)(index);
        });
    }

    [[nodiscard]] bool is_in_play(std::uint32_t part) const {
        return catalog_.part_pool.in_use(part) && state_.nodes[state_.body_of(part)].enabled;
    }

    [[nodiscard]] bool sleep_apart(std::uint32_t a, std::uint32_t b) const {
        return state_.is_awake(a) != state_.is_awake(b) && state_.is_dynamic(state_.is_awake(a) ? b : a);
    }

    void check_body(std::uint32_t body) {
        const Node& node = state_.nodes[body];
        const Motion& motion = state_.motions[body];
        const bool fixed = node.type == BodyType::fixed;
        require(node.alive && node.generation != 0, "it is in use, but not alive");
        require(!state_.is_awake(body) || (node.enabled && !fixed), "it is awake, but static or disabled");
        require(is_finite(motion.frame.position) && is_finite(motion.speed.linear) &&
                    is_finite({motion.center.angle.rest, motion.speed.angular}),
                "its motion is not finite");
        require(!fixed || (motion.speed.linear == Vec2{} && motion.speed.angular == 0), "it is static, but moves");
        require((motion.inertia.inverse_mass > 0) == state_.is_dynamic(body), "its mass does not suit its type");
        require(!state_.drives.contains(body) || (node.type == BodyType::kinematic && state_.is_awake(body)),
                "it is driven, but is not an awake kinematic body");
        require(fixed || state_.reshaped_bodies.contains(body) ||
                    extents_of(state_, body) == Extents{motion.traits.thickness, motion.traits.reach, node.radius,
                                                        node.is_compound, state_.sensor_carriers.contains(body)},
                "its extents are not those of its parts");
        const Restraints wanted = restraints_of(state_, body);
        const Restraints kept = catalog_.restraints.size() != 0 ? catalog_.restraints[body] : Restraints{};
        require(kept.locked == wanted.locked && kept.has_sleep_speed == wanted.has_sleep_speed &&
                    kept.sleep_speed == wanted.sleep_speed,
                "its restraints are not those of its settings");
        require(free_part(motion.speed.linear, kept.locked) == motion.speed.linear, "it moves along a locked axis");
        require(catalog_.bodies[body].can_sleep || state_.is_awake(body) || fixed || !node.enabled,
                "it sleeps, but may not");
        check_lists(body);
    }

    void check_lists(std::uint32_t body) {
        for_each_shape(state_, body, [&](std::uint32_t shape) {
            require(catalog_.shapes[shape].body == body, "it lists another body's shape");
            ++listed_shapes_;
        });
        for_each_part(state_, body, [&](std::uint32_t part) {
            require(state_.body_of(part) == body, "it lists another body's part");
            ++listed_parts_;
        });

        std::uint32_t muting = 0;
        for_each_joint(state_, body, [&](std::uint32_t joint, std::uint32_t other) {
            require(catalog_.joint_pool.in_use(joint), "it lists a joint that is gone");
            muting += other != 0 && !catalog_.joints[joint].def.collide ? 1 : 0;
        });
        for (const std::uint32_t other : ignored_by(catalog_, body)) {
            require(catalog_.body_pool.in_use(other) && is_ignored(catalog_, other, body),
                    "it ignores a body that is gone, or that does not ignore it");
            ++muting;
        }
        require(muting == state_.nodes[body].mutes, "it miscounts its joints with collide off and what it ignores");

        std::uint32_t count = 0;
        std::uint32_t colors = 0;
        for_each_pair(state_, body, [&](std::uint32_t pair, std::uint32_t /*other*/) {
            require(pairs_.pool.in_use(pair), "it lists a pair that is gone");
            ++count;
            const std::uint8_t color = pairs_.statuses[pair].color;
            if (pairs_.linked.contains(pair) && color != overflow_color && state_.is_dynamic(body)) {
                require((colors >> color & 1U) == 0, "two of its pairs share a colour");
                colors |= 1U << color;
            }
        });
        require(count == state_.nodes[body].pair_count, "it miscounts its pairs");
        require(colors == state_.nodes[body].colors, "its colours are not those of its pairs");
        listed_pair_ends_ += count;
        for_each_part(state_, body, [&](std::uint32_t part) {
            for_each_pair_of_part(state_, part, [&](std::uint32_t pair, std::uint32_t other) {
                const PairEnds& ends = pairs_.ends[pair];
                require(pairs_.pool.in_use(pair) && (ends.part_a ^ ends.part_b ^ other) == part,
                        "one of its parts lists another's pair");
                --count;
            });
        });
        require(count == 0, "the pairs of one of its parts do not follow each other");
    }

    void check_shape(std::uint32_t shape) {
        const ShapeInfo& info = catalog_.shapes[shape];
        require(catalog_.body_pool.in_use(info.body) && info.part_count > 0, "it has no body or no parts");
        for_each_part(state_, info, [&](std::uint32_t part) {
            const PartFilter& copy = catalog_.filters[part];
            require(catalog_.parts[part].shape == shape, "its parts do not follow each other");
            require(info.def.filter == Filter{copy.collision.category, copy.collision.mask, copy.other.group,
                                              copy.other.contact_test} &&
                        copy.other.body == info.body,
                    "a part's copy of its filter differs");
            const Part& piece = catalog_.parts[part];
            const SegmentMaterial material = info.def.material(piece.segment);
            const float rolling = catalog_.rolling_resistances.size() != 0 ? catalog_.rolling_resistances[part] : 0;
            require(piece.friction == material.friction && piece.restitution == material.restitution &&
                        rolling == material.rolling_resistance,
                    "a part's copy of its material differs");
            require((piece.segment >= 0) == std::holds_alternative<StoredChain>(info.geometry),
                    "its parts must be segments just if it is a chain");
            field_parts_ += info.def.rare().field ? 1 : 0;
            sensor_parts_ += info.def.sensor ? 1 : 0;
            testing_parts_ += info.def.filter.contact_test != 0 ? 1 : 0;
        });
    }

    void check_part(std::uint32_t part) {
        const std::uint32_t body = state_.body_of(part);
        require(space_.awake_parts.contains(part) == state_.is_awake(body), "it is not awake just when its body is");
        if (!is_in_play(part)) {
            return;
        }
        const PartBoxes& boxes = space_.boxes[part];
        require(contains(boxes.padded, boxes.tight), "its padded box does not hold its tight one");
        require(boxes.searched == boxes.padded || space_.moved_parts.contains(part), "it moved, but awaits no search");
        // A swept contact's callbacks see the body part of the way along its path.
        if (!engine_.is_stepping()) {
            const PlacedPart placed = state_.placed(part);
            const auto& disc = catalog_.covers[part].disc;
            require(
                nearly_contains(boxes.tight, bounds_of(placed.hull, placed.frame), length(disc.center) + disc.reach),
                "its box does not hold it");
        }
    }

    void check_joint(std::uint32_t joint) {
        const std::uint32_t a = catalog_.joint_ends[joint].body_a;
        const std::uint32_t b = catalog_.joint_ends[joint].body_b;
        require((a == 0 || catalog_.body_pool.in_use(a)) && catalog_.body_pool.in_use(b), "one of its bodies is gone");
        const bool enabled = (a == 0 || state_.nodes[a].enabled) && state_.nodes[b].enabled;
        require(state_.awake_joints.contains(joint) == (enabled && (state_.is_awake(a) || state_.is_awake(b))),
                "it is not awake just when its bodies are");
        require(!enabled || !sleep_apart(a, b), "it joins an awake body to a sleeping one");
    }

    void check_pair(std::uint32_t pair) {
        const PairEnds& ends = pairs_.ends[pair];
        const PairStatus status = pairs_.statuses[pair];
        require(is_in_play(ends.part_a) && is_in_play(ends.part_b), "one of its parts is gone or disabled");
        if (failure_) {
            return;
        }
        require(state_.body_of(ends.part_a) == ends.body_a && state_.body_of(ends.part_b) == ends.body_b,
                "its bodies are not those of its parts");
        require(overlap(space_.boxes[ends.part_a].searched, space_.boxes[ends.part_b].searched) ||
                    space_.refiltered_parts.contains(ends.part_a) || space_.refiltered_parts.contains(ends.part_b),
                "its boxes have parted, so a search would make it again");
        part_pairs_.emplace_back(std::minmax(ends.part_a, ends.part_b));

        const bool linked = has_rule(status, pair_rule::linked);
        require(pairs_.active.contains(pair) == (state_.is_awake(ends.body_a) || state_.is_awake(ends.body_b)),
                "it is not active just when one of its bodies is awake");
        require(pairs_.linked.contains(pair) == linked, "its status and the set of linked pairs disagree");
        require(pairs_.reporting.contains(pair) == is_reporting(status), "its status and the reporting set disagree");
        require(!linked || has_rule(status, pair_rule::solid), "it is linked, but is not solid");
        require(!linked || !sleep_apart(ends.body_a, ends.body_b), "it links an awake body to a sleeping one");
        if (engine_.is_stepping()) {
            return;
        }
        require(!linked || wants_link(status), "it is linked, but should not push");
        if (!state_.rejudge_all && !state_.rejudged_bodies.contains(ends.body_a) &&
            !state_.rejudged_bodies.contains(ends.body_b) && !state_.rejudged_parts.contains(ends.part_a) &&
            !state_.rejudged_parts.contains(ends.part_b)) {
            const Verdict verdict = engine_.rules.judge(ends.part_a, ends.part_b);
            const unsigned judged = status.rules & ~unsigned{pair_rule::linked | pair_rule::vetoed};
            require(verdict.needs_pair() && judged == rule_bits(state_, ends, verdict), "its rules are out of date");
        }
    }

    // Sets and lists hold nothing that is gone, and leave nothing out.
    void check_sets() {
        const auto check_within = [&](const char* noun, const IndexPool& pool, const auto&... sets) {
            const auto check = [&](std::uint32_t index) {
                at(noun, index);
                require(pool.in_use(index), "it is gone, but still in a set");
            };
            (sets.for_each(check), ...);
        };
        check_within("body", catalog_.body_pool, state_.awake_bodies, state_.reshaped_bodies, state_.sensor_carriers,
                     catalog_.bullets);
        check_within("part", catalog_.part_pool, space_.awake_parts, space_.moved_parts, space_.refiltered_parts);
        check_within("joint", catalog_.joint_pool, state_.awake_joints);
        check_within("pair", pairs_.pool, pairs_.active, pairs_.linked, pairs_.reporting);

        at("step", state_.step_count);
        require(listed_shapes_ == catalog_.shape_pool.size() && listed_parts_ == catalog_.part_pool.size() &&
                    listed_pair_ends_ == 2 * pairs_.pool.size(),
                "a shape, a part or a pair is missing from its body's list");
        require(sensor_parts_ == catalog_.sensor_parts && testing_parts_ == catalog_.testing_parts &&
                    field_parts_ == catalog_.field_parts,
                "the sensors, the fields or the contact tests are miscounted");
    }

    void check_resting_tree() {
        BoxForest tree;
        tree = *space_.resting;
        tree.commit();
        tree.query({{-unlimited, -unlimited}, {unlimited, unlimited}}, [&](std::uint32_t part) {
            at("part", part);
            require(is_in_play(part) && !space_.awake_parts.contains(part),
                    "it is in the resting tree, but not at rest");
        });
        catalog_.part_pool.for_each([&](std::uint32_t part) {
            if (is_in_play(part) && !space_.awake_parts.contains(part)) {
                int corners = 0;
                for (const Vec2 corner : {space_.boxes[part].padded.min, space_.boxes[part].padded.max}) {
                    tree.query({corner, corner}, [&](std::uint32_t found) { corners += found == part ? 1 : 0; });
                }
                at("part", part);
                require(corners == 2, "it rests, but the tree does not hold its box");
            }
        });
    }

    void check_no_pair_is_missing() {
        std::sort(part_pairs_.begin(), part_pairs_.end());
        const auto twin = std::adjacent_find(part_pairs_.begin(), part_pairs_.end());
        at("part", twin == part_pairs_.end() ? 0 : twin->first);
        require(twin == part_pairs_.end(), "it has two pairs with one other part");

        BoxForest tree;
        Vector<std::uint32_t> searched;
        catalog_.part_pool.for_each([&](std::uint32_t part) {
            if (is_in_play(part) && space_.boxes[part].searched != empty_bounds) {
                tree.insert(part, space_.boxes[part].searched);
                searched.push_back(part);
            }
        });
        tree.commit();
        for (const std::uint32_t part : searched) {
            at("part", part);
            tree.query(space_.boxes[part].searched, [&](std::uint32_t other) {
                require(other <= part || !engine_.rules.judge(part, other).needs_pair() ||
                            std::binary_search(part_pairs_.begin(), part_pairs_.end(), std::pair(part, other)),
                        "it lacks a pair, and no search would find it");
            });
        }
    }

    void check_touches() {
        const Touches& touches = state_.touches;
        for (std::size_t i = 0; i < touches.live.size(); ++i) {
            const Touch& touch = touches.live[i];
            check_touch(touch);
            require(i == 0 || comes_before(touches.live[i - 1], touch), "it is out of order");
            require(touches.resting.find(shapes_key(touch)) == nullptr, "it is both live and resting");
        }
        touches.resting.for_each([&](const Touch& touch) {
            check_touch(touch);
            require(touches.resting.find(shapes_key(touch)) == &touch, "it rests where no search would find it");
        });
    }

    void check_touch(const Touch& touch) {
        at("a touch of shape", touch.a.shape.index);
        require(touch.a.shape.index < touch.b.shape.index, "its shapes are out of order");
        require(!touch.visit.is_new && !touch.visit.ended && !touch.visit.asked, "the step left it half visited");
        for (const ShapeId shape : {touch.a.shape, touch.b.shape}) {
            require(exists(state_, shape) || state_.touches.departed_shapes.contains(shape),
                    "its separate would have nothing to say of a shape");
        }
    }

    const Engine& engine_;
    const State& state_;
    const Catalog& catalog_;
    const Space& space_;
    const Pairs& pairs_;

    std::uint32_t listed_shapes_ = 0;
    std::uint32_t listed_parts_ = 0;
    std::uint32_t listed_pair_ends_ = 0;
    std::uint32_t field_parts_ = 0;
    std::uint32_t sensor_parts_ = 0;
    std::uint32_t testing_parts_ = 0;
    Vector<std::pair<std::uint32_t, std::uint32_t>> part_pairs_;

    std::pair<const char*, std::size_t> subject_;
    std::optional<std::string> failure_;
};

}  // namespace

std::optional<std::string> find_broken_invariant(const World& world) { return Validator(Engine::of(world)).run(); }

}  // namespace carom::detail
