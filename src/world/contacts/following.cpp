#include "world/contacts/following.hpp"

#include "world/contacts/contact_view.hpp"

namespace carom::detail {
namespace {

// In seconds. A rocker's contact acts as if the body had rocked on for this long, so that it comes to rest.
constexpr float rocking_loss_time = 0.002F;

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

// Both are zero unless the body is a rocker, as in `must_follow`.
struct Rocking {
    float stiffness = 0;  // The square of the frequency at which a unit of load rocks it, if it is jointed.
    float drag = 0;       // The torque against its rocking, for a unit of load.
};

Rocking rocking(const Bearing& body, const Bearing& other, float height) {
    const float turning = body.motion.inertia.inverse_inertia;
    const float moving = body.motion.inertia.inverse_mass;
    const float below_neutral = (body.is_face ? other.depth : body.depth) - height;
    if (turning == 0 || below_neutral <= 0) {
        return {};
    }
    // Neither what it shares with the other body counts, nor what the other does alone.
    const float own = body.motion.speed.angular;
    const float spin = std::clamp(own - other.motion.speed.angular, std::min(own, 0.0F), std::max(own, 0.0F));
    return {body.is_jointed ? below_neutral * turning * moving / (moving + turning * height * height) : 0,
            rocking_loss_time * below_neutral * spin};
}

// Of two faces, A's holds the normal and B's ends hold the points.
Curvature curvature_of(const Bearing& a, const Bearing& b, float slop) {
    const float radius_a = a.is_face ? far_away : std::max(a.depth, 0.5F * slop);
    const float radius_b = b.is_face && !a.is_face ? far_away : std::max(b.depth, 0.5F * slop);
    const float inverse_sum = 1 / (radius_a + radius_b);
    const float share_a = radius_a * inverse_sum;
    return {share_a, radius_b * inverse_sum, inverse_sum, share_a * radius_b};
}

}  // namespace

std::optional<Curvature> follow_contact(const State& state, const PairEnds& ends, Manifold& manifold) {
    const Bearing a = bearing(state, ends.part_a, manifold.plane.normal, least_gap(manifold));
    const Bearing b = bearing(state, ends.part_b, -manifold.plane.normal, least_gap(manifold));
    const Rocking rocking_a = rocking(a, b, manifold.grip.lever_a);
    const Rocking rocking_b = rocking(b, a, -manifold.grip.lever_b);

    // A load that stands on a rocker lends it inertia. One that hangs from its joints does not, and could shake it by
    // over a radian of its swing in a step.
    if (manifold.impulses.normal * state.last_dt * std::max(rocking_a.stiffness, rocking_b.stiffness) > 1) {
        return std::nullopt;
    }

    // As where what rolls is not quite elastic, the points move a little ahead of the rolling.
    const float ahead = rocking_a.drag - rocking_b.drag;
    LeversOf<Floats>& levers = manifold.levers;
    levers = {levers.a_1 + ahead, levers.b_1 + ahead, levers.a_2 + ahead, levers.b_2 + ahead};
    return curvature_of(a, b, state.tolerances().slop);
}

}  // namespace carom::detail
