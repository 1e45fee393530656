// Reads a pair's manifold back as points, speeds and impulses.
#pragma once

#include "base/memory.hpp"
#include "world/model/pair_status.hpp"

namespace carom::detail {

// The dot product above which a contact's normal is that of a face.
inline constexpr float same_direction = 0.999999F;

// From a body's centre of mass to a contact point, given the point's two levers on that body.
[[nodiscard]] inline Vec2 anchor_from(Vec2 normal, float grip_lever, float lever) {
    return grip_lever * normal - lever * perpendicular(normal);
}

[[nodiscard]] inline Vec2 velocity_at(const Motion& motion, Vec2 point) {
    return motion.speed.linear + motion.speed.angular * perpendicular(point - motion.center.position);
}

struct ManifoldPoint {
    float gap;
    float lever_a;
    float lever_b;
};

[[nodiscard]] inline std::array<ManifoldPoint, 2> points_of(const Manifold& m) {
    return {{{m.plane.gap_1, m.levers.a_1, m.levers.b_1}, {m.plane.gap_2, m.levers.a_2, m.levers.b_2}}};
}

[[nodiscard]] inline float parting_speed(const State& state, std::uint32_t pair, const ManifoldPoint& point) {
    const Pairs& pairs = state.pairs;
    const Motion::Speed& a = state.motions[pairs.ends[pair].body_a].speed;
    const Motion::Speed& b = state.motions[pairs.ends[pair].body_b].speed;
    return dot(b.linear - a.linear, pairs.manifolds[pair].plane.normal) + point.lever_b * b.angular -
           point.lever_a * a.angular;
}

// Of the point that is closing fastest, among those that are near.
[[nodiscard]] float approach_speed(const State& state, std::uint32_t pair);

// The pair must have points. A solid pair touches within the slop, or if it takes an impulse; others must overlap.
// With `look_ahead`, the impulse that the coming solve will need counts too.
[[nodiscard]] bool is_touching(const State& state, std::uint32_t pair, bool look_ahead);

// The shape may be gone, if it went since the last step ended.
[[nodiscard]] ContactSide side_of(const State& state, ShapeId shape);

// Of the pairs of two shapes that have points, the deepest, with solid ones first. 0 if there is none.
[[nodiscard]] std::uint32_t leading_pair(const State& state, std::span<const KeyedPair> pairs);

// One contact for the pairs of two shapes, led by that one. Pairs that are gone are left out.
[[nodiscard]] Contact describe(const State& state, ShapeId a, ShapeId b, std::span<const KeyedPair> pairs);

[[nodiscard]] Contact swapped(Contact contact);

// Fills in the keys, and sorts by them and then by the parts.
void sort_by_shapes(const State& state, Vector<KeyedPair>& pairs, Vector<KeyedPair>& spare);

// The end of the run of equal keys that starts at `first`.
[[nodiscard]] std::uint32_t run_end(std::span<const KeyedPair> pairs, std::uint32_t first);

}  // namespace carom::detail
