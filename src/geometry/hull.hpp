// The one form that the engine collides: a convex core, swollen by a radius.
#pragma once

#include "base/fields.hpp"

#include <cstdint>

namespace carom::detail {

template <class N>
struct HullVertexOf {
    typename N::Vector point{};
    typename N::Vector normal{};  // Unit and outward, of the edge that runs to the next vertex.
};

using HullVertex = HullVertexOf<Floats>;

// Vertices run anticlockwise. One vertex is a circle, whose normal is (1, 0). Two are a capsule or a segment,
// with opposite normals.
struct Hull {
    const HullVertex* vertices = nullptr;
    std::uint32_t count = 0;
    float radius = 0;
};

}  // namespace carom::detail
