// A geometry that does not own its points, so that a user's and a stored one are read alike, without a copy.
#pragma once

#include <carom/geometry.hpp>

#include <cstddef>
#include <span>
#include <variant>

namespace carom::detail {

struct PolygonView {
    std::span<const Vec2> points;
    float radius = 0;
};

struct ChainView {
    std::span<const Vec2> points;
    bool loop = false;
    Side solid_side = Side::both;

    [[nodiscard]] std::size_t segment_count() const { return points.size() - (loop || points.empty() ? 0 : 1); }
};

using GeometryView = std::variant<Circle, Box, PolygonView, Capsule, Segment, ChainView>;

// Takes a Geometry or a StoredGeometry.
template <class... Forms>
[[nodiscard]] GeometryView view_of(const std::variant<Forms...>& geometry) {
    const auto view = [](const auto& form) -> GeometryView {
        if constexpr (requires { form.loop; }) {
            return ChainView{form.points, form.loop, form.solid_side};
        } else if constexpr (requires { form.points; }) {
            return PolygonView{form.points, form.radius};
        } else {
            return form;
        }
    };
    return std::visit(view, geometry);
}

}  // namespace carom::detail
