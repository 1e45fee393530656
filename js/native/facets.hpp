// The polygon that `Bodies.circle` makes, where the engine has a true circle.
#pragma once

#include "session.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace carom::js {

// From one side's normal to the next. Where the sides are not known, `Bodies.circle` would give about one for each
// pixel of the radius.
inline float facet_pitch(const Session& session, int shape) {
    const auto radius = static_cast<float>(session.shapes.rows[shape].radius);
    const int sides = session.shapes.own[shape].circle_sides;
    return sides >= 10 ? 2 * pi / static_cast<float>(sides) : pi / std::ceil(std::clamp(radius, 10.0F, 25.0F) / 2);
}

inline float direction_of(Vec2 vector) { return Rotation{vector.x, vector.y}.angle(); }

struct Facets {
    float radius = 0;
    float angle = 0;
    float pitch = 0;

    Facets(const Session& session, double shape, const Body& body)
        : radius(static_cast<float>(session.shapes.rows[static_cast<int>(shape)].radius)),
          angle(body.angle),
          pitch(facet_pitch(session, static_cast<int>(shape))) {}

    // How far a direction is turned from the nearest side's normal.
    [[nodiscard]] float offset(float direction) const {
        return direction - angle - pitch * std::rint((direction - angle) / pitch);
    }

    [[nodiscard]] float extent(float direction) const {
        return radius * Rotation::from_angle(pitch / 2 - std::abs(offset(direction))).cos;
    }

    // The two that reach furthest in a direction, the furthest first.
    [[nodiscard]] std::array<Vec2, 2> corners(float direction) const {
        const float turn = std::copysign(pitch / 2, offset(direction));
        const float side = direction - offset(direction);
        return {rotate(Rotation::from_angle(side + turn), {radius, 0}),
                rotate(Rotation::from_angle(side - turn), {radius, 0})};
    }

    [[nodiscard]] bool contains(Vec2 point) const {
        return length(point) * Rotation::from_angle(offset(direction_of(point))).cos < extent(angle);
    }
};

}  // namespace carom::js
