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

// Whether the polygon's highest point is one corner, and not a level side.
bool is_pointed(const Session& session, ShapeId shape, const Body& body, Vec2 down) {
    const Geometry geometry = session.world.geometry(shape);
    const auto* const polygon = std::get_if<Polygon>(&geometry);
    if (polygon == nullptr) {
        return false;
    }
    const Vec2 local = rotate(Rotation::from_angle(-body.angle), down);
    float top = unlimited;
    for (const Vec2 point : polygon->points) {
        top = std::min(top, dot(point, local));
    }
    const auto is_at_top = [&](Vec2 point) { return dot(point, local) < top + resting_depth; };
    return std::count_if(polygon->points.begin(), polygon->points.end(), is_at_top) == 1;
}

}  // namespace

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
    if ((touch.round_a && touch.round_b) || is_pointed(session, is_b_above ? touch.a : touch.b, base, down)) {
        // One that is set down gently must still get clear of the contact's first plane.
        const float least = static_cast<float>(session.settings.resting_thresh) * frames_per_second;
        const float speed = facet_tilt * std::max(contact.approach_speed, least);
        set_velocity(session, ball,
                     ball.velocity + Twist{(cross(between, down) < 0 ? -speed : speed) * perpendicular(down)});
    }
}

}  // namespace carom::js
