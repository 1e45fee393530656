#include "world/contacts/contact_view.hpp"

#include "base/radix_sort.hpp"
#include "world/contacts/pairs.hpp"

namespace carom {
namespace detail {
namespace {

// A one-way shape is solid to what comes from within 60 degrees of its direction.
constexpr float one_way_cosine = 0.5F;

struct Point {
    float gap;
    float lever_a;
    float lever_b;
};

std::array<Point, 2> points_of(const Manifold& m) {
    return {{{m.plane.gap_1, m.levers.a_1, m.levers.b_1}, {m.plane.gap_2, m.levers.a_2, m.levers.b_2}}};
}

float parting_speed(const Engine& engine, std::uint32_t pair, const Point& point) {
    const Pairs& pairs = engine.state.pairs;
    const Motion::Speed& a = engine.state.motions[pairs.ends[pair].body_a].speed;
    const Motion::Speed& b = engine.state.motions[pairs.ends[pair].body_b].speed;
    return dot(b.linear - a.linear, pairs.manifolds[pair].plane.normal) + point.lever_b * b.angular -
           point.lever_a * a.angular;
}

Vec2 acceleration(const Engine& engine, std::uint32_t body) {
    const Motion& motion = engine.state.motions[body];
    if (!engine.is_dynamic(body) || !engine.is_awake(body)) {
        return {};
    }
    return motion.push.gravity_scale * engine.state.def.gravity + motion.inertia.inverse_mass * motion.push.force;
}

bool has_points(const Engine& engine, std::uint32_t pair) {
    return (engine.state.pairs.statuses[pair].flags & pair_flag::has_points) != 0;
}

// Everything but the sides and the impulses, as the pair has it.
Contact describe_pair(const Engine& engine, std::uint32_t pair) {
    const Pairs& pairs = engine.state.pairs;
    const Manifold& manifold = pairs.manifolds[pair];
    Contact contact;
    contact.solid = is_solid(pairs.statuses[pair]);
    contact.normal = manifold.plane.normal;
    contact.gap = least_gap(manifold);
    contact.approach_speed = approach_speed(engine, pair);
    contact.friction = manifold.grip.friction;
    contact.restitution = manifold.grip.restitution;
    contact.surface_velocity = manifold.forces.surface_speed * perpendicular(contact.normal);

    const Vec2 center = engine.state.motions[pairs.ends[pair].body_a].center.position;
    for (const Point& point : points_of(manifold)) {
        if (point.gap <= std::max(contact.gap, 0.0F) + engine.rates.tolerances.slop) {
            contact.points[static_cast<std::size_t>(contact.point_count++)] =
                center + anchor_from(contact.normal, manifold.grip.lever_a, point.lever_a);
        }
    }
    return contact;
}

std::vector<Contact> list_contacts(const Engine& engine, std::vector<Keyed>& pairs, std::uint32_t first_body) {
    std::erase_if(pairs, [&](const Keyed& item) {
        const PairStatus status = engine.state.pairs.statuses[item.index];
        const bool counts = is_solid(status) || (status.rules & pair_rule::reports) != 0;
        return !counts || !has_points(engine, item.index) || !is_touching(engine, item.index, false);
    });
    std::vector<Keyed> spare;
    sort_by_shapes(engine, pairs, spare);

    std::vector<Contact> contacts;
    for (std::uint32_t first = 0, end = 0; first < pairs.size(); first = end) {
        end = run_end(pairs, first);
        ShapeId a = engine.shape_id(static_cast<std::uint32_t>(pairs[first].key >> 32U));
        ShapeId b = engine.shape_id(static_cast<std::uint32_t>(pairs[first].key));
        if (engine.catalog().shapes[b.index].body == first_body) {
            std::swap(a, b);
        }
        contacts.push_back(describe(engine, a, b, std::span(pairs).subspan(first, end - first)));
        if ((engine.state.pairs.statuses[pairs[first].index].rules & pair_rule::ignored) != 0) {
            contacts.back().solid = false;
        }
    }
    return contacts;
}

}  // namespace

float approach_speed(const Engine& engine, std::uint32_t pair) {
    const Manifold& manifold = engine.state.pairs.manifolds[pair];
    const float near = std::max(least_gap(manifold), engine.rates.tolerances.speculative);
    float fastest = -unlimited;
    for (const Point& point : points_of(manifold)) {
        if (point.gap <= near) {
            fastest = std::max(fastest, -parting_speed(engine, pair, point));
        }
    }
    return fastest;
}

bool is_touching(const Engine& engine, std::uint32_t pair, bool look_ahead) {
    const Pairs& pairs = engine.state.pairs;
    const Manifold& manifold = pairs.manifolds[pair];
    if (!is_solid(pairs.statuses[pair])) {
        return least_gap(manifold) < 0;
    }
    if (least_gap(manifold) <= engine.rates.tolerances.slop ||
        manifold.forces.normal_1 + manifold.forces.normal_2 > 0) {
        return true;
    }
    if (!look_ahead) {
        return false;
    }
    const float dt = engine.rates.dt;
    const float horizon = dt + dt / static_cast<float>(engine.rates.substeps);  // As in is_impact().
    const Vec2 pull = acceleration(engine, pairs.ends[pair].body_b) - acceleration(engine, pairs.ends[pair].body_a);
    const float gain = dt * dot(pull, manifold.plane.normal);
    const std::array<Point, 2> points = points_of(manifold);
    return std::any_of(points.begin(), points.end(), [&](const Point& point) {
        return point.gap + horizon * (parting_speed(engine, pair, point) + std::min(gain, 0.0F)) < 0;
    });
}

bool one_way_blocks(const Engine& engine, std::uint32_t part_a, std::uint32_t part_b, Vec2 normal) {
    const auto blocks = [&](std::uint32_t part, Vec2 outward) {
        if ((engine.catalog().parts[part].traits & part_trait::one_way) == 0) {
            return true;
        }
        const Vec2 side = normalized(engine.shape_of(part).def.one_way.value_or(Vec2{}));
        return dot(rotate(engine.state.motions[engine.body_of(part)].frame.rotation, side), outward) > one_way_cosine;
    };
    return blocks(part_a, normal) && blocks(part_b, -normal);
}

ContactSide side_of(const Engine& engine, ShapeId shape) {
    if (!exists(engine.state, shape)) {
        const auto found = engine.state.departed_shapes.find(shape);
        return found == engine.state.departed_shapes.end() ? ContactSide{.shape = shape} : found->second;
    }
    const ShapeInfo& info = engine.catalog().shapes[shape.index];
    const BodyInfo& body = engine.catalog().bodies[info.body];
    return {engine.body_id(info.body), shape, info.def.tag.value_or(body.tag), body.user_data, info.def.user_data};
}

Contact describe(const Engine& engine, ShapeId a, ShapeId b, std::span<const Keyed> pairs) {
    const Pairs& all = engine.state.pairs;
    const auto is_reversed = [&](std::uint32_t pair) {
        return engine.catalog().parts[all.ends[pair].part_a].shape != a.index;
    };
    const auto rank = [&](std::uint32_t pair) {
        return std::pair(!is_solid(all.statuses[pair]), least_gap(all.manifolds[pair]));
    };

    std::uint32_t lead = 0;
    Vec2 impulse{};
    for (const Keyed& item : pairs) {
        if (has_points(engine, item.index)) {
            const Manifold& manifold = all.manifolds[item.index];
            const Vec2 on_b = manifold.impulses.normal * manifold.plane.normal +
                              manifold.impulses.tangent * perpendicular(manifold.plane.normal);
            impulse += is_reversed(item.index) ? -on_b : on_b;
            lead = lead == 0 || rank(item.index) < rank(lead) ? item.index : lead;
        }
    }

    Contact contact;
    if (lead != 0) {
        contact = is_reversed(lead) ? swapped(describe_pair(engine, lead)) : describe_pair(engine, lead);
        const Manifold::Impulses& own = all.manifolds[lead].impulses;
        contact.normal_impulse = pairs.size() == 1 ? own.normal : dot(impulse, contact.normal);
        contact.friction_impulse = pairs.size() == 1 ? own.tangent : dot(impulse, perpendicular(contact.normal));
    }
    contact.a = side_of(engine, a);
    contact.b = side_of(engine, b);
    return contact;
}

Contact swapped(Contact contact) {
    std::swap(contact.a, contact.b);
    contact.normal = Vec2{} - contact.normal;
    contact.surface_velocity = Vec2{} - contact.surface_velocity;
    return contact;
}

void sort_by_shapes(const Engine& engine, std::vector<Keyed>& pairs, std::vector<Keyed>& spare) {
    const std::vector<PairEnds>& ends = engine.state.pairs.ends;
    const std::vector<Part>& parts = engine.catalog().parts;
    for (Keyed& item : pairs) {
        item.key = shapes_key(parts[ends[item.index].part_a].shape, parts[ends[item.index].part_b].shape);
    }
    const auto bits = static_cast<unsigned>(32 - std::countl_zero(engine.catalog().shape_pool.end()));
    radix_sort(pairs, spare, 2 * bits,
               [&](const Keyed& item) { return (item.key >> 32U) << bits | (item.key & 0xFFFFFFFFU); });

    for (std::uint32_t first = 0, end = 0; first < pairs.size(); first = end) {
        end = run_end(pairs, first);
        if (end - first > 1) {
            std::sort(pairs.begin() + first, pairs.begin() + end, [&](const Keyed& x, const Keyed& y) {
                return std::pair(ends[x.index].part_a, ends[x.index].part_b) <
                       std::pair(ends[y.index].part_a, ends[y.index].part_b);
            });
        }
    }
}

std::uint32_t run_end(std::span<const Keyed> pairs, std::uint32_t first) {
    std::uint32_t end = first + 1;
    while (end < pairs.size() && pairs[end].key == pairs[first].key) {
        ++end;
    }
    return end;
}

}  // namespace detail

std::vector<Contact> World::contacts(BodyId body) const {
    if (!engine_->check(body, "contacts")) {
        return {};
    }
    std::vector<detail::Keyed> pairs;
    detail::for_each_pair(*engine_, body.index, [&](std::uint32_t pair, std::uint32_t /*other*/) {
        pairs.push_back({0, pair});
    });
    return detail::list_contacts(*engine_, pairs, body.index);
}

std::vector<Contact> World::contacts() const {
    std::vector<detail::Keyed> pairs;
    engine_->state.pairs.pool.for_each([&](std::uint32_t pair) { pairs.push_back({0, pair}); });
    return detail::list_contacts(*engine_, pairs, 0);
}

}  // namespace carom
