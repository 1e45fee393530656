#include "world/contacts/following.hpp"

#include "world/contacts/contact_view.hpp"

namespace carom::detail {
namespace {

// One side of the contact: a face of its part, or else a corner.
struct Bearing {
    const Motion& motion;
    float depth;  // From the contact point to the part's core.
    bool is_face;
    bool is_jointed;
};

Bearing bearing(const State& state, std::uint32_t part, Vec2 outward, float gap) {
    const PlacedPart placed = state.placed(part);
    const std::uint32_t body = state.body_of(part);
    const Vec2 local = unrotate(placed.frame.rotation, outward);
    const std::span vertices(placed.hull.vertices, placed.hull.count);
    const auto faces = [&](const HullVertex& edge) { return dot(edge.normal, local) > same_direction; };
    return {state.motions[body], placed.hull.radius + 0.5F * gap,
            vertices.size() > 1 && std::any_of(vertices.begin(), vertices.end(), faces), has_joints(state, body)};
}

// The square of the frequency at which a unit of load rocks the body, if it is a rocker as in `must_follow`.
float rocking(const Bearing& body, const Bearing& other, float height) {
    const float turning = body.motion.inertia.inverse_inertia;
    const float moving = body.motion.inertia.inverse_mass;
    const float below_neutral = (body.is_face ? other.depth : body.depth) - height;
    return turning > 0 && below_neutral > 0 ? below_neutral * turning * moving / (moving + turning * height * height)
                                            : 0;
}

// The manifold after the bodies have kept their speeds for that time.
Manifold led_by(float time, const Manifold& now, const Bearing& a, const Bearing& b, float slop) {
    const Vec2 normal = now.plane.normal;
    const Rotation turn_a = Rotation::from_angle(time * a.motion.speed.angular);
    const Rotation turn_b = Rotation::from_angle(time * b.motion.speed.angular);
    const Vec2 slide = time * (b.motion.speed.linear - a.motion.speed.linear);
    Manifold later = now;

    // A face takes the normal with it, and a corner the point.
    const auto lead = [&](float& lever_a, float& lever_b, bool is_deepest) {
        const Vec2 anchor_a = anchor_from(normal, now.grip.lever_a, lever_a);
        const Vec2 anchor_b = anchor_from(normal, now.grip.lever_b, lever_b);
        const Vec2 between = anchor_a - anchor_b + slide;
        const Vec2 core_a = rotate(turn_a, anchor_a - a.depth * normal);
        const Vec2 core_b = rotate(turn_b, anchor_b + b.depth * normal);
        const Vec2 across = between + core_b - core_a;
        Vec2 led = normal;
        if (a.is_face || b.is_face) {
            led = rotate(a.is_face ? turn_a : turn_b, normal);
        } else if (dot(across, normal) > slop) {
            led = normalized(across);
        }
        const Vec2 on_a = a.is_face ? between + core_b - b.depth * led : core_a + a.depth * led;
        const Vec2 on_b = b.is_face ? on_a - between : core_b - b.depth * led;
        lever_a = cross(on_a, led);
        lever_b = cross(on_b, led);
        if (is_deepest) {
            later.plane.normal = led;
            later.grip.lever_a = dot(on_a, led);
            later.grip.lever_b = dot(on_b, led);
        }
    };
    const bool is_first_deepest = now.plane.gap_1 <= now.plane.gap_2;
    lead(later.levers.a_1, later.levers.b_1, is_first_deepest);
    lead(later.levers.a_2, later.levers.b_2, !is_first_deepest);
    return later;
}

float deepest_parting(const Manifold& manifold, const Bearing& a, const Bearing& b) {
    const bool is_first = manifold.plane.gap_1 <= manifold.plane.gap_2;
    const LeversOf<Floats>& levers = manifold.levers;
    return parting_speed(a.motion.speed, b.motion.speed, manifold.plane.normal, is_first ? levers.a_1 : levers.a_2,
                         is_first ? levers.b_1 : levers.b_2);
}

}  // namespace

bool follow_contact(const State& state, const PairEnds& ends, Manifold& manifold) {
    if (manifold.impulses.normal == 0) {
        return true;
    }
    const float dt = state.last_dt;
    const float slop = state.tolerances().slop;
    const Bearing a = bearing(state, ends.part_a, manifold.plane.normal, least_gap(manifold));
    const Bearing b = bearing(state, ends.part_b, -manifold.plane.normal, least_gap(manifold));
    const float rocking_a = rocking(a, b, manifold.grip.lever_a);
    const float rocking_b = rocking(b, a, -manifold.grip.lever_b);

    // A load that stands on a rocker lends it inertia. One that hangs from its joints does not, and could shake it by
    // over a radian of its swing in a step.
    if (manifold.impulses.normal * dt * std::max(a.is_jointed ? rocking_a : 0, b.is_jointed ? rocking_b : 0) > 1) {
        return false;
    }

    // The substeps feel a force a little before the middle of the step. Leading past that takes energy from a path that
    // curves into the contact, but would give it to one that curves away, as a rope's does round a peg.
    const Manifold middle = led_by(0.5F * dt, manifold, a, b, slop);
    const bool would_gain =
        rocking_a + rocking_b > 0 && deepest_parting(middle, a, b) > deepest_parting(manifold, a, b);
    const float felt = 0.5F * (dt - dt / static_cast<float>(state.def.substeps));
    manifold = would_gain ? led_by(felt, manifold, a, b, slop) : middle;
    return true;
}

}  // namespace carom::detail
