// Matter's circles are polygons, so a ball that lands right on top of another, or of a point, falls off. A true circle
// would balance there for ever, and a spawner would build a tower of them.
#include "session.hpp"

#include <algorithm>
#include <cmath>

namespace carom::js {

namespace {

// How far the sides of Matter's finest circle, of 26, are turned from the corner between them.
constexpr float facet_tilt = pi / 26;

// In radians. A ball that is further from the top of another rolls off it within a few seconds by itself.
constexpr float dead_center = 0.005F;

}  // namespace

float side_length(const Session& session, ShapeId shape, const Body& body, Vec2 down) {
    const Geometry geometry = session.world.geometry(shape);
    const auto* const polygon = std::get_if<Polygon>(&geometry);
    if (polygon == nullptr) {
        return unlimited;
    }
    const Vec2 local = rotate(Rotation::from_angle(-body.angle), down);
    Vec2 top = polygon->points[0];
    for (const Vec2 point : polygon->points) {
        top = dot(point - top, local) < 0 ? point : top;
    }
    float longest = 0;
    for (const Vec2 point : polygon->points) {
        longest = std::max(longest, dot(point - top, local) < resting_depth ? length(point - top) : 0);
    }
    return longest;
}

void topple(Session& session, const Touch& touch, const Contact& contact, float glanced) {
    const Vec2 down = normalized(session.gravity());
    const float rise = -dot(contact.normal, down);
    if (rise == 0 || std::abs(cross(contact.normal, down)) + std::abs(glanced) >= dead_center) {
        return;
    }
    const bool is_b_above = rise > 0;
    Body& ball = session.bodies.own[is_b_above ? touch.body_b : touch.body_a];
    const Body& base = session.bodies.own[is_b_above ? touch.body_a : touch.body_b];
    const Vec2 between = base.position - ball.position;
    if (!(is_b_above ? touch.round_b : touch.round_a) || ball.inverse_mass == 0 || ball.jointed ||
        std::abs(cross(between, down)) >= dead_center * dot(between, down)) {
        return;
    }
    if ((touch.round_a && touch.round_b) || side_length(session, is_b_above ? touch.a : touch.b, base, down) == 0) {
        // One that is set down gently must still get clear of the contact's first plane.
        const float least = static_cast<float>(session.settings.resting_thresh) * frames_per_second;
        const float speed = facet_tilt * std::max(contact.approach_speed, least);
        set_velocity(session, ball,
                     ball.velocity + Twist{(cross(between, down) < 0 ? -speed : speed) * perpendicular(down)});
        ball.rubbed = true;
    }
}

}  // namespace carom::js
