// Lawson's flips make the triangulation Delaunay, which avoids slivers. Then every diagonal that convexity can spare
// is removed (Hertel and Mehlhorn, 1983), which leaves at most two for each reflex corner.
#include "geometry/convex_pieces.hpp"

#include "geometry/orientation.hpp"
#include "geometry/precise.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

namespace carom::detail {
namespace {

constexpr std::uint32_t no_edge = ~std::uint32_t{0};

// Whether d is clearly inside the circle through the anticlockwise a, b, c. The margin stops points on one circle
// from flipping for ever.
bool inside_circle(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    const Vec2d p = widened(a) - widened(d);
    const Vec2d q = widened(b) - widened(d);
    const Vec2d r = widened(c) - widened(d);
    const double first = dot(p, p) * cross(q, r);
    const double second = dot(q, q) * cross(r, p);
    const double third = dot(r, r) * cross(p, q);
    return first + second + third > 1e-9 * (std::abs(first) + std::abs(second) + std::abs(third));
}

class Mesh {
  public:
    Mesh(std::span<const Vec2> points, std::span<const std::uint32_t> corners) {
        Vector<std::pair<std::uint64_t, std::uint32_t>> by_ends;
        for (std::uint32_t i = 0; i < corners.size(); ++i) {
            const std::uint32_t base = i - i % 3;
            const std::uint32_t next = base + (i + 1) % 3;
            edges_.push_back({points[corners[i]], next, base + (i + 2) % 3, no_edge});
            const auto [low, high] = std::minmax(corners[i], corners[next]);
            by_ends.emplace_back(std::uint64_t{low} << 32U | high, i);
        }
        std::sort(by_ends.begin(), by_ends.end());
        for (std::size_t i = 1; i < by_ends.size(); ++i) {
            if (by_ends[i - 1].first == by_ends[i].first) {
                edges_[by_ends[i - 1].second].twin = by_ends[i].second;
                edges_[by_ends[i].second].twin = by_ends[i - 1].second;
                diagonals_.push_back(by_ends[i].second);
            }
        }
    }

    // The worst case takes quadratic time, so a huge outline settles for a nearly Delaunay mesh.
    void flip_slivers() {
        std::size_t flips_left = 1'000'000 + 4 * edges_.size();
        Vector<std::uint32_t> round = diagonals_;
        Vector<std::uint32_t> next_round;
        while (!round.empty() && flips_left > 0) {
            for (const std::uint32_t edge : round) {
                if (flips_left > 0 && should_flip(edge)) {
                    const std::uint32_t twin = edges_[edge].twin;
                    next_round.insert(next_round.end(), {edges_[edge].next, edges_[edge].previous, edges_[twin].next,
                                                         edges_[twin].previous});
                    flip(edge);
                    --flips_left;
                }
            }
            round.swap(next_round);
            next_round.clear();
        }
    }

    // Longest first, since a sliver lies along a long diagonal.
    void remove_spare_diagonals() {
        Vector<std::pair<double, std::uint32_t>> by_length;
        for (const std::uint32_t edge : diagonals_) {
            const Vec2d along = widened(end(edge)) - widened(start(edge));
            by_length.emplace_back(-dot(along, along), edge);
        }
        std::sort(by_length.begin(), by_length.end());
        for (const auto& entry : by_length) {
            const std::uint32_t edge = entry.second;
            if (turn_without(edge) >= 0 && turn_without(edges_[edge].twin) >= 0) {
                remove(edge);
            }
        }
    }

    Vector<Vector<Vec2>> take_faces() {
        Vector<Vector<Vec2>> faces;
        for (std::uint32_t first = 0; first < edges_.size(); ++first) {
            if (edges_[first].next == no_edge) {
                continue;
            }
            Vector<Vec2>& face = faces.emplace_back();
            std::uint32_t edge = first;
            do {
                if (orientation(start(edges_[edge].previous), start(edge), end(edge)) != 0) {
                    face.push_back(start(edge));
                }
                edge = std::exchange(edges_[edge].next, no_edge);
            } while (edge != first);
        }
        return faces;
    }

  private:
    // One side of an edge. Following `next` goes anticlockwise round a face.
    struct HalfEdge {
        Vec2 start;
        std::uint32_t next;  // None once it is removed.
        std::uint32_t previous;
        std::uint32_t twin;  // None on the outline.
    };

    [[nodiscard]] Vec2 start(std::uint32_t edge) const { return edges_[edge].start; }
    [[nodiscard]] Vec2 end(std::uint32_t edge) const { return start(edges_[edge].next); }

    // How the boundary would turn at the start of a diagonal if the faces on its two sides were one.
    [[nodiscard]] int turn_without(std::uint32_t edge) const {
        return orientation(start(edges_[edge].previous), start(edge), end(edges_[edges_[edge].twin].next));
    }

    [[nodiscard]] bool should_flip(std::uint32_t edge) const {
        const std::uint32_t twin = edges_[edge].twin;
        return twin != no_edge &&
               inside_circle(start(edge), end(edge), start(edges_[edge].previous), start(edges_[twin].previous)) &&
               turn_without(edge) > 0 && turn_without(twin) > 0;
    }

    void link(std::uint32_t from, std::uint32_t to) {
        edges_[from].next = to;
        edges_[to].previous = from;
    }

    void flip(std::uint32_t edge) {
        const std::uint32_t twin = edges_[edge].twin;
        const HalfEdge near_side = edges_[edge];
        const HalfEdge far_side = edges_[twin];
        const auto make_triangle = [&](std::uint32_t diagonal, const HalfEdge& own, const HalfEdge& other) {
            edges_[diagonal].start = start(other.previous);
            link(diagonal, own.previous);
            link(own.previous, other.next);
            link(other.next, diagonal);
        };
        make_triangle(edge, near_side, far_side);
        make_triangle(twin, far_side, near_side);
    }

    void remove(std::uint32_t edge) {
        const std::uint32_t twin = edges_[edge].twin;
        link(edges_[edge].previous, edges_[twin].next);
        link(edges_[twin].previous, edges_[edge].next);
        edges_[edge].next = no_edge;
        edges_[twin].next = no_edge;
    }

    Vector<HalfEdge> edges_;
    Vector<std::uint32_t> diagonals_;  // One side of each.
};

}  // namespace

Vector<Vector<Vec2>> convex_pieces(std::span<const Vec2> outline, std::span<const std::uint32_t> triangle_corners) {
    Mesh mesh(outline, triangle_corners);
    mesh.flip_slivers();
    mesh.remove_spare_diagonals();
    return mesh.take_faces();
}

}  // namespace carom::detail
