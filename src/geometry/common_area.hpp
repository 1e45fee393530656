// The area that two hulls have in common, with its moments. Round edges are exact.
#pragma once

#include "base/memory.hpp"
#include "geometry/moments.hpp"

namespace carom::detail {

// From the hull's surface to a point in its frame. Negative inside.
[[nodiscard]] double signed_distance(const Hull& hull, Vec2d point);

// A hull is cut into patches, each a convex polygon or the part of one that is within a disc. Any two patches meet in
// one or two more.
class CommonArea {
  public:
    // After this, hulls with up to that many vertices take no more memory.
    void reserve(std::size_t vertices);

    // About the origin that the frames are given in.
    [[nodiscard]] Moments measure(const Hull& a, const PreciseFrame& frame_a, const Hull& b,
                                  const PreciseFrame& frame_b);

  private:
    struct Edge {
        Vec2d point;
        Vec2d normal;  // Outward.
    };
    struct Patch {
        Vector<Edge> edges;
        Vec2d center;
        double radius = 0;  // 0 if it is the whole polygon.
    };

    template <class Visit>
    static void for_each_patch(const Hull& hull, const PreciseFrame& frame, Patch& patch, Visit visit);
    void cut(const Edge& edge);
    void cut_to_patches();
    void add_common_part(Moments& total);

    Patch a_;
    Patch b_;
    Vector<Vec2d> outline_;
    Vector<Vec2d> spare_;
};

}  // namespace carom::detail
