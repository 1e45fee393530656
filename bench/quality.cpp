#include "quality.hpp"

#include <algorithm>
#include <cmath>

namespace carom::bench {
namespace {

constexpr float touching_gap = 0.005F;

bool is_finite(const Transform& pose) {
    return std::isfinite(pose.position.x + pose.position.y + pose.rotation.cos + pose.rotation.sin);
}

Bounds padded_bounds(const Piece& piece) {
    const float reach = piece.radius + touching_gap;
    Bounds bounds{{unlimited, unlimited}, {-unlimited, -unlimited}};
    for (const Vec2 point : std::span(piece.points).first(piece.count)) {
        bounds.min = {std::min(bounds.min.x, point.x - reach), std::min(bounds.min.y, point.y - reach)};
        bounds.max = {std::max(bounds.max.x, point.x + reach), std::max(bounds.max.y, point.y + reach)};
    }
    return bounds;
}

bool filters_match(const Filter& a, const Filter& b) {
    if (a.group != 0 && a.group == b.group) {
        return a.group > 0;
    }
    return (a.category & b.mask) != 0 && (b.category & a.mask) != 0;
}

}  // namespace

QualityMeter::QualityMeter(const Workload& workload) : workload_(workload), escaped_(workload.bodies.size()) {
    for (std::size_t body = 0; body < workload.bodies.size(); ++body) {
        for (const Shape& shape : workload.bodies[body].shapes) {
            for (const Piece& piece : pieces_of(shape)) {
                parts_.push_back({piece, body, shape.filter});
            }
        }
    }
    for (const Pin& pin : workload.pins) {
        joined_.emplace_back(std::minmax(pin.a, pin.b));
    }
    std::sort(joined_.begin(), joined_.end());
}

void QualityMeter::sample(std::span<const std::optional<Transform>> poses) {
    for (std::size_t i = 0; i < poses.size(); ++i) {
        const Body& body = workload_.bodies[i];
        if (poses[i] && body.type == BodyType::dynamic &&
            (!is_finite(*poses[i]) || (workload_.escaped && workload_.escaped(body.position, poses[i]->position)))) {
            escaped_[i] = true;
        }
    }
    for (const Pin& pin : workload_.pins) {
        if (poses[pin.a] && poses[pin.b]) {
            const Vec2 on_a = to_world(*poses[pin.a], pin.anchor - workload_.bodies[pin.a].position);
            const Vec2 on_b = to_world(*poses[pin.b], pin.anchor - workload_.bodies[pin.b].position);
            worst_joint_gap_ = std::max<double>(worst_joint_gap_, length(on_b - on_a));
        }
    }
    sample_overlaps(poses);
}

void QualityMeter::sample_overlaps(std::span<const std::optional<Transform>> poses) {
    std::vector<Part> placed;
    for (Part part : parts_) {
        const std::optional<Transform>& pose = poses[part.body];
        if (pose && is_finite(*pose)) {
            for (Vec2& point : part.piece.points) {
                point = to_world(*pose, point);
            }
            part.bounds = padded_bounds(part.piece);
            placed.push_back(part);
        }
    }
    std::sort(placed.begin(), placed.end(),
              [](const Part& a, const Part& b) { return a.bounds.min.x < b.bounds.min.x; });

    for (auto a = placed.begin(); a != placed.end(); ++a) {
        for (auto b = a + 1; b != placed.end() && b->bounds.min.x <= a->bounds.max.x; ++b) {
            if (b->bounds.min.y > a->bounds.max.y || a->bounds.min.y > b->bounds.max.y || !should_collide(*a, *b)) {
                continue;
            }
            const double gap = gap_between(a->piece, b->piece);
            if (gap < touching_gap) {
                ++touching_pairs_;
                total_overlap_ += std::max(0.0, -gap);
                worst_overlap_ = std::max(worst_overlap_, -gap);
            }
        }
    }
}

bool QualityMeter::should_collide(const Part& a, const Part& b) const {
    const auto is_dynamic = [this](const Part& part) { return workload_.bodies[part.body].type == BodyType::dynamic; };
    const std::pair<std::size_t, std::size_t> bodies = std::minmax(a.body, b.body);
    return a.body != b.body && filters_match(a.filter, b.filter) && (is_dynamic(a) || is_dynamic(b)) &&
           !std::binary_search(joined_.begin(), joined_.end(), bodies);
}

Quality QualityMeter::result() const {
    return {.mean_overlap = touching_pairs_ > 0 ? total_overlap_ / static_cast<double>(touching_pairs_) : 0,
            .worst_overlap = worst_overlap_,
            .worst_joint_gap = worst_joint_gap_,
            .escaped = static_cast<std::size_t>(std::count(escaped_.begin(), escaped_.end(), true))};
}

}  // namespace carom::bench
