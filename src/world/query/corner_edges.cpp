#include "world/query/corner_edges.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace carom::detail {
namespace {

constexpr double most_parallel_sine = 1e-3;
constexpr float flush_cosine = 0.99999F;

}  // namespace

CornerEdges::CornerEdges(Vec2d corner, Vec2d path, double slack)
    : corner_(corner),
      heading_((1 / length(path)) * path),
      slack_(slack),
      parallel_sine_(std::min(2 * slack / length(path), most_parallel_sine)) {}

bool CornerEdges::meets(Vec2d start, Vec2d end, Vec2 normal) const {
    const Vec2d along = perpendicular(widened(normal));
    const Vec2d nearer = dot(start, start) < dot(end, end) ? start : end;
    return std::abs(dot(widened(normal), nearer)) <= slack_ && dot(along, start) <= slack_ &&
           dot(along, end) >= -slack_;
}

void CornerEdges::add_edge(const std::array<Vec2d, 2>& ends, Vec2 normal, bool has_inside, Approach& approach) {
    const double closing = -dot(widened(normal), heading_);
    for (std::size_t end = 0; end < ends.size(); ++end) {
        const Vec2d way = (end == 0 ? -1.0 : 1.0) * perpendicular(widened(normal));
        if (dot(way, ends[end]) <= slack_) {
            continue;
        }
        const Spoke spoke{-dot(way, heading_), normal};
        if (std::abs(closing) <= parallel_sine_) {
            approach.runs_along = true;
            approach.goes_on_along = approach.goes_on_along || spoke.lean < 0;
            if (has_inside && spoke.lean > 0) {
                flanks_[cross(heading_, widened(normal)) < 0 ? 1 : 0].is_skimmed = true;
            }
            continue;
        }
        const std::size_t side = cross(heading_, way) > 0 ? 1 : 0;
        approach.on_side[side] = true;
        (closing > 0 ? approach.faces : approach.leaves) = true;
        std::optional<Spoke>& open = flanks_[side].open;
        const auto order = [](const Spoke& of) { return std::tie(of.lean, of.normal.x, of.normal.y); };
        if (closing > 0 && (!open || order(*open) < order(spoke))) {
            open = spoke;
        }
    }
}

std::optional<CornerEdges::Spoke> CornerEdges::open_spoke(std::size_t side) const {
    return flanks_[side].is_skimmed ? std::nullopt : flanks_[side].open;
}

CornerEdges::Verdict CornerEdges::judge(std::optional<Vec2> entry, bool enters_at_corner) const {
    const bool is_buried = from_within_ || (flanks_[0].is_skimmed && flanks_[1].is_skimmed);
    if (is_buried || !own_.faces) {
        // A ray that comes out of the ground at a seam only touches what is beyond the seam.
        const bool touches = is_buried && !own_.goes_on_along && own_.on_side[0] != own_.on_side[1];
        return touches && enters_at_corner ? Verdict::missed : Verdict::as_entered;
    }
    bool is_shut = true;
    for (std::size_t side = 0; side < flanks_.size(); ++side) {
        const std::optional<Spoke> open = open_spoke(side);
        if (entry && open && dot(*entry, open->normal) >= flush_cosine) {
            return Verdict::as_entered;
        }
        is_shut = is_shut && (open || flanks_[side].is_skimmed);
    }
    if (!is_shut && !enters_at_corner) {
        return Verdict::as_entered;
    }
    return open_spoke(0) || open_spoke(1) ? Verdict::at_corner : Verdict::missed;
}

Vec2 CornerEdges::normal() const {
    const Spoke none{.lean = -2};
    const Spoke right = open_spoke(0).value_or(none);
    const Spoke left = open_spoke(1).value_or(none);
    return left.lean > right.lean ? left.normal : right.normal;
}

}  // namespace carom::detail
