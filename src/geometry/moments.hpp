// Area, centroid and gyration.
#pragma once

#include "geometry/cook.hpp"
#include "geometry/precise.hpp"

namespace carom::detail {

// The integrals of 1, p and |p|^2.
struct Moments {
    double weight = 0;
    Vec2d first{};
    double second = 0;

    // With its third corner at the origin.
    [[nodiscard]] static Moments of_triangle(Vec2d a, Vec2d b) {
        const double area = cross(a, b) / 2;
        return {area, (area / 3) * (a + b), area * (dot(a, a) + dot(a, b) + dot(b, b)) / 6};
    }

    // A part with these moments about `origin`.
    void add(Vec2d origin, const Moments& part) {
        weight += part.weight;
        first = first + part.first + part.weight * origin;
        second += part.second + 2 * dot(origin, part.first) + part.weight * dot(origin, origin);
    }
};

[[nodiscard]] Moments moments_of(const Hull& hull, Vec2d origin);

// Fills in the three from the shape's pieces. A shape with no area is weighed as a uniform wire.
void measure(CookedShape& shape);

}  // namespace carom::detail
