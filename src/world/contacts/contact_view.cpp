#include "world/contacts/contact_view.hpp"

#include "base/radix_sort.hpp"

namespace carom::detail {
namespace {

Vec2 acceleration(const State& state, std::uint32_t body) {
    const Motion& motion = state.motions[body];
    if (!state.is_dynamic(body) || !state.is_awake(body)) {
        return {};
    }
    return motion.push.gravity_scale * state.def.gravity + motion.inertia.inverse_mass * motion.push.force;
}

// Everything but the sides and the impulses, as the pair has it.
void describe_pair(const State& state, std::uint32_t pair, Contact& contact) {
    const Pairs& pairs = state.pairs;
    const Manifold& manifold = pairs.manifolds[pair];
    contact.solid = is_solid(pairs.statuses[pair]);
    contact.normal = manifold.plane.normal;
    contact.gap = least_gap(manifold);
    contact.approach_speed = approach_speed(state, pair);
    contact.friction = manifold.grip.friction;
    contact.restitution = manifold.grip.restitution;
    contact.surface_velocity = manifold.forces.surface_speed * perpendicular(contact.normal);

    const Vec2 center = state.motions[pairs.ends[pair].body_a].center.position;
    for (const ManifoldPoint& point : points_of(manifold)) {
        if (point.gap <= std::max(contact.gap, 0.0F) + state.tolerances().slop) {
            contact.points[static_cast<std::size_t>(contact.point_count++)] =
                center + anchor_from(contact.normal, manifold.grip.lever_a, point.lever_a);
        }
    }
}

void turn_round(Contact& contact) {
    contact.normal = Vec2{} - contact.normal;
    contact.surface_velocity = Vec2{} - contact.surface_velocity;
}

}  // namespace

float approach_speed(const State& state, std::uint32_t pair) {
    const Manifold& manifold = state.pairs.manifolds[pair];
    const float near = std::max(least_gap(manifold), state.tolerances().speculative);
    float fastest = -unlimited;
    for (const ManifoldPoint& point : points_of(manifold)) {
        if (point.gap <= near) {
            fastest = std::max(fastest, -parting_speed(state, pair, point));
        }
    }
    return fastest;
}

bool is_touching(const State& state, std::uint32_t pair, bool look_ahead) {
    const Pairs& pairs = state.pairs;
    const Manifold& manifold = pairs.manifolds[pair];
    if (!is_solid(pairs.statuses[pair])) {
        return least_gap(manifold) < 0;
    }
    if (least_gap(manifold) <= state.tolerances().slop || manifold.forces.normal_1 + manifold.forces.normal_2 > 0) {
        return true;
    }
    if (!look_ahead) {
        return false;
    }
    const float dt = state.last_dt;
    const float horizon = dt + dt / static_cast<float>(state.def.substeps);  // As in is_impact().
    const Vec2 pull = acceleration(state, pairs.ends[pair].body_b) - acceleration(state, pairs.ends[pair].body_a);
    const float gain = dt * dot(pull, manifold.plane.normal);
    const std::array<ManifoldPoint, 2> points = points_of(manifold);
    return std::any_of(points.begin(), points.end(), [&](const ManifoldPoint& point) {
        return point.gap + horizon * (parting_speed(state, pair, point) + std::min(gain, 0.0F)) < 0;
    });
}

ContactSide side_of(const State& state, ShapeId shape) {
    if (!exists(state, shape)) {
        const auto found = state.touches.departed_shapes.find(shape);
        return found == state.touches.departed_shapes.end() ? ContactSide{.shape = shape} : found->second;
    }
    const ShapeInfo& info = state.catalog->shapes[shape.index];
    const BodyInfo& body = state.catalog->bodies[info.body];
    return {state.body_id(info.body), shape, info.def.tag.value_or(body.tag), body.user_data, info.def.user_data};
}

std::uint32_t leading_pair(const State& state, std::span<const KeyedPair> pairs) {
    const Pairs& all = state.pairs;
    const auto rank = [&](std::uint32_t pair) {
        return std::pair(!is_solid(all.statuses[pair]), least_gap(all.manifolds[pair]));
    };
    std::uint32_t lead = 0;
    for (const KeyedPair& item : pairs) {
        if (has_points(all.statuses[item.pair]) && (lead == 0 || rank(item.pair) < rank(lead))) {
            lead = item.pair;
        }
    }
    return lead;
}

Contact describe(const State& state, ShapeId a, ShapeId b, std::span<const KeyedPair> pairs) {
    const Pairs& all = state.pairs;
    const auto is_reversed = [&](std::uint32_t pair) {
        return state.catalog->parts[all.ends[pair].part_a].shape != a.index;
    };
    const std::uint32_t lead = leading_pair(state, pairs);
    Contact contact{.a = side_of(state, a), .b = side_of(state, b)};
    if (lead == 0) {
        return contact;
    }
    const bool reversed = is_reversed(lead);
    describe_pair(state, lead, contact);
    if (reversed) {
        turn_round(contact);
    }
    (reversed ? contact.b : contact.a).segment = state.catalog->parts[all.ends[lead].part_a].segment;
    (reversed ? contact.a : contact.b).segment = state.catalog->parts[all.ends[lead].part_b].segment;
    if (pairs.size() == 1) {
        contact.normal_impulse = all.manifolds[lead].impulses.normal;
        contact.friction_impulse = all.manifolds[lead].impulses.tangent;
        return contact;
    }

    Vec2 impulse{};
    for (const KeyedPair& item : pairs) {
        if (has_points(all.statuses[item.pair])) {
            const Manifold& manifold = all.manifolds[item.pair];
            const Vec2 on_b = manifold.impulses.normal * manifold.plane.normal +
                              manifold.impulses.tangent * perpendicular(manifold.plane.normal);
            impulse += is_reversed(item.pair) ? -on_b : on_b;
        }
    }
    contact.normal_impulse = dot(impulse, contact.normal);
    contact.friction_impulse = dot(impulse, perpendicular(contact.normal));
    return contact;
}

Contact swapped(Contact contact) {
    std::swap(contact.a, contact.b);
    turn_round(contact);
    return contact;
}

void sort_by_shapes(const State& state, Vector<KeyedPair>& pairs, Vector<KeyedPair>& spare) {
    const Vector<PairEnds>& ends = state.pairs.ends;
    const Vector<Part>& parts = state.catalog->parts;
    for (KeyedPair& item : pairs) {
        item.key = shapes_key(parts[ends[item.pair].part_a].shape, parts[ends[item.pair].part_b].shape);
    }
    const auto bits = static_cast<unsigned>(32 - std::countl_zero(state.catalog->shape_pool.end()));
    radix_sort(pairs, spare, 2 * bits,
               [&](const KeyedPair& item) { return (item.key >> 32U) << bits | (item.key & 0xFFFFFFFFU); });

    for (std::uint32_t first = 0, end = 0; first < pairs.size(); first = end) {
        end = run_end(pairs, first);
        if (end - first > 1) {
            std::sort(pairs.begin() + first, pairs.begin() + end, [&](const KeyedPair& x, const KeyedPair& y) {
                return std::pair(ends[x.pair].part_a, ends[x.pair].part_b) <
                       std::pair(ends[y.pair].part_a, ends[y.pair].part_b);
            });
        }
    }
}

std::uint32_t run_end(std::span<const KeyedPair> pairs, std::uint32_t first) {
    std::uint32_t end = first + 1;
    while (end < pairs.size() && pairs[end].key == pairs[first].key) {
        ++end;
    }
    return end;
}

}  // namespace carom::detail
