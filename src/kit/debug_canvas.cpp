// What a canvas does with the figures that it has no call of its own for.
#include <carom/debug_draw.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

namespace carom {
namespace {

bool is_convex(std::span<const Vec2> points) {
    bool turns_left = false;
    bool turns_right = false;
    Vec2 before = points[points.size() - 2];
    Vec2 corner = points.back();
    for (const Vec2 after : points) {
        if (after == corner) {
            continue;
        }
        const float turn = cross(corner - before, after - corner);
        const bool doubles_back = turn == 0 && dot(corner - before, after - corner) <= 0;
        turns_left = turns_left || turn > 0 || doubles_back;
        turns_right = turns_right || turn < 0 || doubles_back;
        before = corner;
        corner = after;
    }
    return !(turns_left && turns_right);
}

// A side that is not level. While it is the left wall of a growing trapezoid, it holds the right wall.
struct OutlineSide {
    Vec2 low{};
    Vec2 high{};
    const OutlineSide* right_wall = nullptr;
    float floor = 0;

    [[nodiscard]] Vec2 at(float y) const { return {lerp(low, high, (y - low.y) / (high.y - low.y)).x, y}; }
};

void close_trapezoid(DebugCanvas& canvas, OutlineSide& left, float ceiling, DebugColor color) {
    if (const OutlineSide* right = left.right_wall) {
        canvas.triangle(left.at(left.floor), right->at(left.floor), right->at(ceiling), color);
        canvas.triangle(left.at(left.floor), right->at(ceiling), left.at(ceiling), color);
    }
    left.right_wall = nullptr;
    left.floor = ceiling;
}

// Sweeps upwards and pairs off the sides. Unlike ear clipping, this cannot get stuck on an outline that touches itself.
void fill_concave(DebugCanvas& canvas, std::span<const Vec2> points, DebugColor color) {
    std::vector<OutlineSide> sides;
    std::vector<float> levels;
    Vec2 previous = points.back();
    for (const Vec2 point : points) {
        if (point.y != previous.y) {
            sides.push_back(point.y < previous.y ? OutlineSide{point, previous} : OutlineSide{previous, point});
            levels.push_back(point.y);
        }
        previous = point;
    }
    std::sort(sides.begin(), sides.end(), [](const OutlineSide& a, const OutlineSide& b) { return a.low.y < b.low.y; });
    std::sort(levels.begin(), levels.end());
    levels.erase(std::unique(levels.begin(), levels.end()), levels.end());

    std::vector<OutlineSide*> crossed;
    auto waiting = sides.begin();
    for (std::size_t level = 0; level + 1 < levels.size(); ++level) {
        const float bottom = levels[level];
        const float top = levels[level + 1];
        for (; waiting != sides.end() && waiting->low.y <= bottom; ++waiting) {
            crossed.push_back(&*waiting);
        }
        const auto place = [&](const OutlineSide* side) { return side->at(bottom).x + side->at(top).x; };
        std::sort(crossed.begin(), crossed.end(),
                  [&](const OutlineSide* a, const OutlineSide* b) { return place(a) < place(b); });
        for (std::size_t i = 0; i < crossed.size(); ++i) {
            const OutlineSide* right_wall = i % 2 == 0 && i + 1 < crossed.size() ? crossed[i + 1] : nullptr;
            if (crossed[i]->right_wall != right_wall) {
                close_trapezoid(canvas, *crossed[i], bottom, color);
                crossed[i]->right_wall = right_wall;
            }
            if (crossed[i]->high.y <= top) {
                close_trapezoid(canvas, *crossed[i], top, color);
            }
        }
        std::erase_if(crossed, [&](const OutlineSide* side) { return side->high.y <= top; });
    }
}

}  // namespace

void DebugCanvas::triangle(Vec2 /*a*/, Vec2 /*b*/, Vec2 /*c*/, DebugColor /*color*/) {}

void DebugCanvas::text(Vec2 /*center*/, std::string_view /*name*/, DebugColor /*color*/) {}

void DebugCanvas::polygon(std::span<const Vec2> points, DebugColor fill, DebugColor edge) {
    const auto is_finite = [](Vec2 point) { return std::isfinite(point.x) && std::isfinite(point.y); };
    if (points.size() < 3 || !std::all_of(points.begin(), points.end(), is_finite)) {
        return;
    }
    if (fill.alpha > 0 && is_convex(points)) {
        for (std::size_t i = 2; i < points.size(); ++i) {
            triangle(points[0], points[i - 1], points[i], fill);
        }
    } else if (fill.alpha > 0) {
        fill_concave(*this, points, fill);
    }
    if (edge.alpha > 0) {
        for (std::size_t i = 0; i < points.size(); ++i) {
            line(points[i], points[(i + 1) % points.size()], edge);
        }
    }
}

void DebugCanvas::circle(Vec2 center, float radius, DebugColor fill, DebugColor edge) {
    constexpr int corners = 32;
    static const Rotation turn = Rotation::from_angle(2 * pi / corners);
    std::array<Vec2, corners> points;
    Vec2 spoke{radius, 0};
    for (Vec2& point : points) {
        point = center + spoke;
        spoke = rotate(turn, spoke);
    }
    polygon(points, fill, edge);
}

}  // namespace carom
