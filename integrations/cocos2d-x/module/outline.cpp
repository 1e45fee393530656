#include "outline.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace carom {
namespace cocos {

using cocos2d::Vec2;

Outline outline_of(const Vec2* points, int count, const Vec2& offset) {
    Outline outline;
    for (int i = 0; points != nullptr && i < count; ++i) {
        outline.push_back(points[i] + offset);
    }
    return outline;
}

Outline box_outline(const cocos2d::Size& size, const Vec2& offset) {
    const float x = size.width / 2;
    const float y = size.height / 2;
    return {offset + Vec2(-x, -y), offset + Vec2(x, -y), offset + Vec2(x, y), offset + Vec2(-x, y)};
}

// Andrew's monotone chain.
Outline convex_hull(Outline points) {
    std::sort(points.begin(), points.end(),
              [](const Vec2& a, const Vec2& b) { return a.x != b.x ? a.x < b.x : a.y < b.y; });
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (points.size() < 3) {
        return points;
    }
    Outline hull;
    for (int side = 0; side < 2; ++side) {
        const std::size_t start = hull.size();
        for (const Vec2& point : points) {
            while (hull.size() >= start + 2 && (hull.back() - hull[hull.size() - 2]).cross(point - hull.back()) <= 0) {
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();
        std::reverse(points.begin(), points.end());
    }
    return hull;
}

// A fan of triangles from the mean point, which keeps the sums small wherever the outline lies.
AreaMoments area_moments(const Outline& outline) {
    const float share = 1 / static_cast<float>(outline.size());
    Vec2 mean;
    float mean_square = 0;
    for (const Vec2& point : outline) {
        mean += point * share;
        mean_square += point.dot(point) * share;
    }
    float area = 0;
    Vec2 first;
    float second = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 a = outline[i] - mean;
        const Vec2 b = outline[(i + 1) % outline.size()] - mean;
        const float part = a.cross(b) / 2;
        area += part;
        first += (a + b) * (part / 3);
        second += (a.dot(a) + a.dot(b) + b.dot(b)) * (part / 6);
    }
    if (outline.size() < 3 || area == 0) {
        return {0, mean, mean_square};
    }
    const Vec2 shift = first * (1 / area);
    return {std::abs(area), mean + shift, second / area + mean.dot(mean + shift * 2)};
}

float perimeter(const Outline& outline) {
    float sum = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        sum += outline[i].distance(outline[(i + 1) % outline.size()]);
    }
    return sum;
}

float signed_distance(const Outline& hull, const Vec2& point) {
    bool inside = hull.size() > 2;
    float nearest = std::numeric_limits<float>::max();
    for (std::size_t i = 0; i < hull.size(); ++i) {
        const Vec2 edge = hull[(i + 1) % hull.size()] - hull[i];
        const Vec2 reach = point - hull[i];
        const float along = edge.dot(reach);
        const float fraction = along > 0 ? std::min(along / edge.dot(edge), 1.0F) : 0;
        nearest = std::min(nearest, reach.distance(edge * fraction));
        inside = inside && edge.cross(reach) > 0;
    }
    return inside ? -nearest : nearest;
}

}  // namespace cocos
}  // namespace carom
