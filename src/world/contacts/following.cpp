#include "world/contacts/following.hpp"

#include "world/contacts/contact_view.hpp"

namespace carom::detail {
namespace {

// One side of the contact: a face of its part, or else a corner.
struct Bearing {
    Rotation turn;
    float depth;  // From the contact point to the part's core.
    bool is_face;
};

Bearing bearing(const State& state, std::uint32_t part, Vec2 outward, float gap, float time) {
    const PlacedPart placed = state.placed(part);
    const Vec2 local = unrotate(placed.frame.rotation, outward);
    const std::span vertices(placed.hull.vertices, placed.hull.count);
    const auto faces = [&](const HullVertex& edge) { return dot(edge.normal, local) > same_direction; };
    return {Rotation::from_angle(time * state.motions[state.body_of(part)].speed.angular),
            placed.hull.radius + 0.5F * gap,
            vertices.size() > 1 && std::any_of(vertices.begin(), vertices.end(), faces)};
}

// A face takes the normal with it. Between two corners it lies `across` them, unless they are too near to tell.
Vec2 led_normal(Vec2 normal, const Bearing& a, const Bearing& b, Vec2 across, float slop) {
    if (a.is_face || b.is_face) {
        return rotate(a.is_face ? a.turn : b.turn, normal);
    }
    return dot(across, normal) > slop ? normalized(across) : normal;
}

}  // namespace

void lead_by_half_a_step(const State& state, const PairEnds& ends, Manifold& manifold) {
    if (manifold.impulses.normal == 0) {
        return;
    }
    const float time = 0.5F * state.last_dt;
    const Vec2 normal = manifold.plane.normal;
    const float gap = least_gap(manifold);
    const Bearing a = bearing(state, ends.part_a, normal, gap, time);
    const Bearing b = bearing(state, ends.part_b, -normal, gap, time);
    const Vec2 slide = time * (state.motions[ends.body_b].speed.linear - state.motions[ends.body_a].speed.linear);
    const SurfaceOf<Floats> grip = manifold.grip;

    // The point stays with a corner, and moves along a face.
    const auto lead = [&](float& lever_a, float& lever_b, bool is_deepest) {
        const Vec2 anchor_a = anchor_from(normal, grip.lever_a, lever_a);
        const Vec2 anchor_b = anchor_from(normal, grip.lever_b, lever_b);
        const Vec2 between = anchor_a - anchor_b + slide;
        const Vec2 core_a = rotate(a.turn, anchor_a - a.depth * normal);
        const Vec2 core_b = rotate(b.turn, anchor_b + b.depth * normal);
        const Vec2 led = led_normal(normal, a, b, between + core_b - core_a, state.tolerances().slop);
        const Vec2 on_a = a.is_face ? between + core_b - b.depth * led : core_a + a.depth * led;
        const Vec2 on_b = b.is_face ? on_a - between : core_b - b.depth * led;
        lever_a = cross(on_a, led);
        lever_b = cross(on_b, led);
        if (is_deepest) {
            manifold.plane.normal = led;
            manifold.grip.lever_a = dot(on_a, led);
            manifold.grip.lever_b = dot(on_b, led);
        }
    };
    lead(manifold.levers.a_1, manifold.levers.b_1, manifold.plane.gap_1 == gap);
    lead(manifold.levers.a_2, manifold.levers.b_2, manifold.plane.gap_1 != gap);
}

}  // namespace carom::detail
