// The one form that the engine collides: a convex core, swollen by a radius.
#pragma once

#include <carom/math.hpp>

#include <cstdint>

namespace carom::detail {

// One 16-byte load, so that the kernels can transpose it into lanes.
struct alignas(16) HullVertex {
    Vec2 point{};
    Vec2 normal{};  // Unit and outward, of the edge that runs to the next vertex.
};

// Vertices run anticlockwise. One vertex is a circle, whose normal is (1, 0). Two are a capsule or a segment,
// with opposite normals.
struct Hull {
    const HullVertex* vertices = nullptr;
    std::uint32_t count = 0;
    float radius = 0;
};

}  // namespace carom::detail
