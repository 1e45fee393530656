// One outline, built out of shapes in every way that a level might be.
#pragma once

#include "random_worlds.hpp"

#include <array>
#include <cmath>
#include <utility>
#include <vector>

namespace carom::test {

enum class Build {
    chain,
    one_sided_chain,
    segments,
    columns,
    triangles,
    tiles,
    tiles_of_one_body,
    overlapping_boxes,
    planks_and_blocks,
    concave_polygon,
    kinematic_tiles,
    one_way_tiles,
};
inline constexpr int build_count = 12;

inline const ShapeDef smooth{.friction = 0};

/// Where an outline, which is given in metres, lies in the world.
struct Site {
    Vec2 origin{};
    float angle = 0;
    float scale = 1;

    [[nodiscard]] Vec2 heading(Vec2 local) const { return rotate(Rotation::from_angle(angle), local); }
    [[nodiscard]] Vec2 local_heading(Vec2 way) const { return unrotate(Rotation::from_angle(angle), way); }
    [[nodiscard]] Vec2 place(Vec2 local) const { return scale * (origin + heading(local)); }
    [[nodiscard]] Vec2 local(Vec2 point) const { return local_heading(point / scale - origin); }
};

inline Site random_site(Dice& dice) {
    return {.origin = dice.one_in(3) ? dice.vector(300) : Vec2{},
            .angle = dice.pick(std::array{0.0F, 0.0F, pi, pi / 2, dice.between(-3, 3)}),
            .scale = dice.one_in(2) ? 1.0F : 32.0F};
}

/// Fills in what lies below an outline that never goes left, with pieces about `size` wide.
class TerrainBuilder {
  public:
    TerrainBuilder(World& world, Dice& dice, const Site& site, float size)
        : world_(world), dice_(dice), site_(site), size_(size) {}

    /// Returns the points of the outline at which pieces meet.
    std::vector<Vec2> build(Build way, const std::vector<Vec2>& outline) {
        std::vector<Vec2> points{outline[0]};
        float bottom = outline[0].y;
        for (std::size_t i = 1; i < outline.size(); ++i) {
            const Vec2 edge = outline[i] - outline[i - 1];
            const int count = std::max(static_cast<int>(length(edge) / size_), 1);
            for (int k = 1; k < count; ++k) {
                points.push_back(outline[i - 1] + real(k) / real(count) * edge);
            }
            points.push_back(outline[i]);
            bottom = std::min(bottom, outline[i].y);
        }
        bottom -= size_ * dice_.between(0.3F, 2);
        shared_ = body(BodyType::fixed, {}, 0);

        if (way == Build::chain || way == Build::one_sided_chain) {
            world_.add_shape(
                shared_, Chain{.points = scaled(points), .solid_side = way == Build::chain ? Side::both : Side::left});
        } else if (way == Build::concave_polygon) {
            add_polygon(points, bottom);
        } else {
            for (std::size_t i = 1; i < points.size(); ++i) {
                add_piece(way, points[i - 1], points[i], bottom);
            }
        }
        return points;
    }

  private:
    BodyId body(BodyType type, Vec2 at, float angle) {
        return world_.create_body({.type = type, .position = site_.place(at), .angle = site_.angle + angle});
    }

    [[nodiscard]] std::vector<Vec2> scaled(std::vector<Vec2> points) const {
        for (Vec2& point : points) {
            point = site_.scale * point;
        }
        return points;
    }

    // A ragged underside gets it cut into slivers.
    void add_polygon(std::vector<Vec2> points, float bottom) {
        const float left = points.front().x;
        const float right = points.back().x;
        const int count = static_cast<int>((right - left) / size_) + 1;
        for (int k = 0; k <= count; ++k) {
            points.push_back(
                {lerp(Vec2{right, 0}, Vec2{left, 0}, real(k) / real(count)).x, bottom - size_ * dice_.between(0, 1)});
        }
        world_.add_shape(shared_, Polygon{scaled(points)});
    }

    void add_piece(Build way, Vec2 a, Vec2 b, float bottom) {
        if (way == Build::segments) {
            world_.add_shape(body(BodyType::fixed, {}, 0), Segment{site_.scale * a, site_.scale * b});
        } else if (way != Build::columns && way != Build::triangles) {
            add_box(way, a, b);
        } else if (a.x < b.x && way == Build::columns) {
            world_.add_shape(shared_, Polygon{scaled({a, {a.x, bottom}, {b.x, bottom}, b})});
        } else if (a.x < b.x) {
            std::array halves{Polygon{scaled({a, {a.x, bottom}, b})},
                              Polygon{scaled({b, {a.x, bottom}, {b.x, bottom}})}};
            const std::size_t first = dice_.one_in(2) ? 0 : 1;
            world_.add_shape(shared_, halves.at(first));
            world_.add_shape(shared_, halves.at(1 - first));
        }
    }

    void add_box(Build way, Vec2 a, Vec2 b) {
        const float width = length(b - a);
        const bool is_plank = way == Build::planks_and_blocks && dice_.one_in(2);
        const float depth = std::min(width, size_) * (is_plank ? 0.02F : dice_.between(0.3F, 1));
        const Vec2 along = (b - a) / width;
        const float angle = std::atan2(along.y, along.x);
        const auto lay = [&](Vec2 middle) {
            const Vec2 center = middle - depth / 2 * perpendicular(along);
            const Box box{site_.scale * width, site_.scale * depth};
            if (way == Build::tiles_of_one_body) {
                world_.add_shape(shared_, box, {.offset = site_.scale * center, .angle = angle});
                return;
            }
            ShapeDef def;
            def.one_way = way == Build::one_way_tiles ? std::optional(Vec2{0, 1}) : std::nullopt;
            const BodyType type = way == Build::kinematic_tiles ? BodyType::kinematic : BodyType::fixed;
            world_.add_shape(body(type, center, angle), box, def);
        };
        lay(0.5F * (a + b));
        if (way == Build::overlapping_boxes && length(b - a - last_edge_) < 1e-4F * width) {
            lay(a + dice_.between(-0.4F, 0.4F) * (b - a));
        }
        last_edge_ = b - a;
    }

    World& world_;
    Dice& dice_;
    Site site_;
    float size_;
    BodyId shared_;
    Vec2 last_edge_{};
};

}  // namespace carom::test
