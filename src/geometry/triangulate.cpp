// One sweep from left to right does two jobs. It tests neighbouring edges for crossings (Shamos and Hoey, 1976), and
// cuts off triangles behind itself (Hertel and Mehlhorn, 1983).
#include "geometry/triangulate.hpp"

#include "geometry/orientation.hpp"
#include "geometry/precise.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <utility>

namespace carom::detail {
namespace {

constexpr std::uint32_t no_link = ~std::uint32_t{0};

// A stretch of the sweep line inside the polygon. Its front is the chain of vertices, from its lower edge to its
// upper one, behind which all is triangles already. The members are links of that chain.
struct Region {
    std::uint32_t bottom = no_link;
    std::uint32_t top = no_link;
    std::uint32_t rightmost = no_link;
};

class Fronts {
  public:
    Fronts(std::span<const Vec2> points, Vector<std::uint32_t>& corners) : points_(points), corners_(corners) {}

    Region open(std::uint32_t vertex) {
        const std::uint32_t link = add({vertex, no_link, no_link});
        return {link, link, link};
    }

    void extend_bottom(Region& region, std::uint32_t vertex) {
        std::uint32_t next = region.bottom;
        while (links_[next].up != no_link && cut(vertex, links_[links_[next].up].vertex, links_[next].vertex)) {
            next = links_[next].up;
        }
        region.bottom = region.rightmost = add({vertex, no_link, next});
        links_[next].down = region.bottom;
    }

    void extend_top(Region& region, std::uint32_t vertex) {
        std::uint32_t next = region.top;
        while (links_[next].down != no_link && cut(vertex, links_[next].vertex, links_[links_[next].down].vertex)) {
            next = links_[next].down;
        }
        region.top = region.rightmost = add({vertex, next, no_link});
        links_[next].up = region.top;
    }

    // Leaves the part below the vertex in `region`, and returns the part above.
    Region split(Region& region, std::uint32_t vertex) {
        const std::uint32_t seen = region.rightmost;
        const std::uint32_t above = links_[seen].up;
        const std::uint32_t copy = add({links_[seen].vertex, no_link, above});
        Region upper{copy, above == no_link ? copy : region.top, copy};
        if (above != no_link) {
            links_[above].down = copy;
        }
        links_[seen].up = no_link;
        region.top = seen;
        extend_top(region, vertex);
        extend_bottom(upper, vertex);
        return upper;
    }

    void merge(Region& lower, Region upper, std::uint32_t vertex) {
        extend_top(lower, vertex);
        extend_bottom(upper, vertex);
        const std::uint32_t above = links_[upper.bottom].up;
        links_[lower.top].up = above;
        links_[above].down = lower.top;
        lower.top = upper.top;
    }

  private:
    struct Link {
        std::uint32_t vertex;
        std::uint32_t down;
        std::uint32_t up;
    };

    std::uint32_t add(const Link& link) {
        links_.push_back(link);
        return static_cast<std::uint32_t>(links_.size() - 1);
    }

    bool cut(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        if (orientation(points_[a], points_[b], points_[c]) <= 0) {
            return false;
        }
        corners_.insert(corners_.end(), {a, b, c});
        return true;
    }

    std::span<const Vec2> points_;
    Vector<std::uint32_t>& corners_;
    Vector<Link> links_;
};

struct Edge {
    Vec2 left;
    Vec2 right;
    std::uint32_t index;  // It runs from this point of the outline to the next.
};

// Orders the edges that the sweep line cuts. Two are equivalent if one starts on the other.
struct Below {
    bool operator()(const Edge& a, const Edge& b) const {
        if (a.left == b.left) {
            return orientation(a.left, a.right, b.right) > 0;
        }
        return sweeps_before(a.left, b.left) ? orientation(a.left, a.right, b.left) > 0
                                             : orientation(b.left, b.right, a.left) < 0;
    }
};

class PlaneSweep {
  public:
    PlaneSweep(std::span<const Vec2> points, Triangulation& result)
        : points_(points),
          count_(static_cast<std::uint32_t>(points.size())),
          result_(result),
          fronts_(points, result.corners),
          places_(count_),
          above_(count_) {}

    void visit(std::uint32_t vertex) {
        const Edge before = edge((vertex + count_ - 1) % count_);
        const Edge after = edge(vertex);
        const bool before_starts = before.left == points_[vertex];
        const bool after_starts = after.left == points_[vertex];
        if (before_starts == after_starts) {
            const bool in_order = Below{}(before, after);
            const Edge& lower = in_order ? before : after;
            const Edge& upper = in_order ? after : before;
            before_starts ? begin_pair(vertex, lower, upper) : end_pair(vertex, lower, upper);
        } else {
            bend(vertex, before_starts ? after : before, before_starts ? before : after);
        }
    }

  private:
    using Place = Set<Edge, Below>::iterator;

    [[nodiscard]] Edge edge(std::uint32_t index) const {
        const Vec2 start = points_[index];
        const Vec2 end = points_[(index + 1) % count_];
        return sweeps_before(start, end) ? Edge{start, end, index} : Edge{end, start, index};
    }

    // The region whose upper edge is at `place`, or null if the outside lies below it.
    Region* region_below(Place place) {
        Region* region = place == cut_.begin() ? nullptr : &above_[std::prev(place)->index];
        return region != nullptr && region->bottom != no_link ? region : nullptr;
    }

    void begin_pair(std::uint32_t vertex, const Edge& lower, const Edge& upper) {
        if (!insert(lower) || !insert(upper)) {
            return;
        }
        if (Region* region = region_below(places_[lower.index])) {
            above_[upper.index] = fronts_.split(*region, vertex);
        } else {
            above_[lower.index] = fronts_.open(vertex);
        }
    }

    void end_pair(std::uint32_t vertex, const Edge& lower, const Edge& upper) {
        if (Region* region = region_below(places_[lower.index])) {
            fronts_.merge(*region, above_[upper.index], vertex);
        } else {
            fronts_.extend_bottom(above_[lower.index], vertex);
        }
        erase(lower);
        erase(upper);
    }

    void bend(std::uint32_t vertex, const Edge& ending, const Edge& starting) {
        if (Region* region = region_below(places_[ending.index])) {
            fronts_.extend_top(*region, vertex);
        } else {
            above_[starting.index] = above_[ending.index];
            fronts_.extend_bottom(above_[starting.index], vertex);
        }
        erase(ending);
        if (!result_.crossing) {
            insert(starting);
        }
    }

    bool insert(const Edge& added) {
        const auto [place, is_new] = cut_.insert(added);
        if (!is_new) {
            result_.crossing = added.left;
            return false;
        }
        places_[added.index] = place;
        test_with_lower(place);
        test_with_lower(std::next(place));
        return !result_.crossing;
    }

    void erase(const Edge& removed) { test_with_lower(cut_.erase(places_[removed.index])); }

    void test_with_lower(Place place) {
        if (place == cut_.begin() || place == cut_.end() || result_.crossing) {
            return;
        }
        const Edge& a = *std::prev(place);
        const Edge& b = *place;
        const bool joined = (a.index + 1) % count_ == b.index || (b.index + 1) % count_ == a.index;
        if (joined || orientation(a.left, a.right, b.left) * orientation(a.left, a.right, b.right) > 0 ||
            orientation(b.left, b.right, a.left) * orientation(b.left, b.right, a.right) > 0) {
            return;
        }
        const Vec2d along_a = widened(a.right) - widened(a.left);
        const Vec2d along_b = widened(b.right) - widened(b.left);
        const double slant = cross(along_a, along_b);
        const double fraction = slant != 0 ? cross(widened(b.left) - widened(a.left), along_b) / slant : 0;
        result_.crossing = narrowed(widened(a.left) + std::clamp(fraction, 0.0, 1.0) * along_a);
    }

    std::span<const Vec2> points_;
    std::uint32_t count_;
    Triangulation& result_;
    Fronts fronts_;
    Set<Edge, Below> cut_;
    Vector<Place> places_;  // By edge.
    Vector<Region> above_;  // By edge. Empty where the outside lies above it.
};

}  // namespace

Triangulation triangulate(std::span<const Vec2> outline) {
    Vector<std::uint32_t> order(outline.size());
    std::iota(order.begin(), order.end(), 0U);
    std::sort(order.begin(), order.end(),
              [&](std::uint32_t a, std::uint32_t b) { return sweeps_before(outline[a], outline[b]); });
    const auto repeat = std::adjacent_find(order.begin(), order.end(),
                                           [&](std::uint32_t a, std::uint32_t b) { return outline[a] == outline[b]; });
    Triangulation result;
    if (repeat != order.end()) {
        result.crossing = outline[*repeat];
        return result;
    }
    PlaneSweep sweep(outline, result);
    for (auto vertex = order.begin(); vertex != order.end() && !result.crossing; ++vertex) {
        sweep.visit(*vertex);
    }
    return result;
}

}  // namespace carom::detail
