// What a ray meets at a corner, where several parts may end.
//
// Rounding decides which of flush parts such a ray enters first and by which edge, or lets it slip between them. But
// the edges there are like spokes, and on each side of the ray the one that leans most towards its start is in the
// open.
#pragma once

#include "geometry/ray.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace carom::detail {

class CornerEdges {
  public:
    // `path` is the whole ray's. What is within `slack` of the corner meets there.
    CornerEdges(Vec2d corner, Vec2d path, double slack);

    // Adds the edges of a sharp hull that meet here. `is_solid(normal)` says whether one stops rays.
    // `is_own` marks the hull whose corner this is.
    template <class IsSolid>
    void add(const Hull& hull, const Transform& at, bool is_own, IsSolid is_solid) {
        const PreciseFrame frame = widened(at);
        Approach approach;
        Vec2d start = frame.to_world(widened(hull.vertices[0].point)) - corner_;
        for (std::uint32_t i = 0; i < hull.count; ++i) {
            const Vec2d end = frame.to_world(widened(hull.vertices[i + 1 == hull.count ? 0 : i + 1].point)) - corner_;
            const Vec2 normal = rotate(at.rotation, hull.vertices[i].normal);
            if (meets(start, end, normal) && is_solid(normal)) {
                add_edge({start, end}, normal, hull.count > 2, approach);
            }
            start = end;
        }
        if (is_own) {
            own_ = approach;
        } else if (hull.count > 2 && approach.leaves && !approach.faces && !approach.runs_along) {
            from_within_ = true;
        }
    }

    enum class Verdict { as_entered, at_corner, missed };

    // `entry` is the normal of the edge by which the ray's line enters the own hull, if it does so.
    [[nodiscard]] Verdict judge(std::optional<Vec2> entry, bool enters_at_corner) const;
    // Of the surface, if the verdict is that the ray hits the corner.
    [[nodiscard]] Vec2 normal() const;

  private:
    struct Spoke {
        double lean = 0;  // Towards the ray's start.
        Vec2 normal{};
    };

    struct Flank {
        std::optional<Spoke> open;  // The first that faces the ray.
        bool is_skimmed = false;    // The ray has come along a solid on this side.
    };

    // How the ray comes to one hull's edges.
    struct Approach {
        bool faces = false;
        bool leaves = false;
        bool runs_along = false;
        bool goes_on_along = false;
        std::array<bool, 2> on_side{};
    };

    [[nodiscard]] bool meets(Vec2d start, Vec2d end, Vec2 normal) const;
    void add_edge(const std::array<Vec2d, 2>& ends, Vec2 normal, bool has_inside, Approach& approach);
    [[nodiscard]] std::optional<Spoke> open_spoke(std::size_t side) const;

    Vec2d corner_;
    Vec2d heading_;
    double slack_;
    double parallel_sine_;
    std::array<Flank, 2> flanks_{};
    Approach own_;
    bool from_within_ = false;  // Of another hull.
};

}  // namespace carom::detail
