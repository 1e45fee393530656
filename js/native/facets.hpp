// The polygon that `Bodies.circle` makes, where the engine has a true circle.
#pragma once

#include "session.hpp"

#include <cmath>

namespace carom::js {

struct Facets {
    float radius = 0;
    float angle = 0;
    float pitch = 0;

    Facets(const Session& session, double shape, const Body& body)
        : radius(static_cast<float>(session.shapes.rows[static_cast<int>(shape)].radius)),
          angle(body.angle),
          pitch(facet_pitch(radius)) {}

    // How far a direction is turned from the nearest side's normal.
    [[nodiscard]] float offset(float direction) const {
        return direction - angle - pitch * std::rint((direction - angle) / pitch);
    }

    [[nodiscard]] float extent(float direction) const {
        return radius * Rotation::from_angle(pitch / 2 - std::abs(offset(direction))).cos;
    }
};

}  // namespace carom::js
