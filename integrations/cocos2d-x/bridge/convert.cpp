#include "convert.hpp"

#include <algorithm>

namespace carom::cocos {

Float2 turned(Float2 v, float angle) { return plain(rotate(Rotation::from_angle(angle), vec(v))); }

WorldDef world_def() {
    return {.units_per_meter = 50,
            .sleep = false,
            .friction_mix = Mix::multiply,
            .restitution_mix = Mix::multiply,
            .report_when = ReportWhen::both};
}

bool masks_collide(const Shape& a, const Shape& b) {
    if (a.group != 0 && a.group == b.group) {
        return a.group > 0;
    }
    return (a.category & b.mask) != 0 && (b.category & a.mask) != 0;
}

Geometry geometry_of(const Piece& piece) {
    const std::vector<Float2>& points = piece.points;
    if (points.size() > 2) {
        Polygon polygon{.radius = piece.radius};
        std::transform(points.begin(), points.end(), std::back_inserter(polygon.points), vec);
        return polygon;
    }
    const Vec2 a = vec(points.front());
    const Vec2 b = vec(points.back());
    if (a == b) {
        // A shape of no size still collides in Cocos2d-x.
        return Circle{std::max(piece.radius, 0.01F)};
    }
    return piece.radius > 0 ? Geometry{Capsule{a, b, piece.radius}} : Geometry{Segment{a, b}};
}

ShapeDef def_of(const Shape& shape, const Piece& piece) {
    // Games give materials PHYSICS_INFINITY, which carom would refuse.
    const auto coefficient = [](float value) { return std::clamp(value, 0.0F, 1e6F); };
    const Vec2 first = vec(piece.points.front());
    const Vec2 one_way = vec(shape.one_way);
    return {.offset = first == vec(piece.points.back()) ? first : Vec2{},
            .friction = coefficient(shape.friction),
            .restitution = coefficient(shape.restitution),
            .filter = {shape.category, shape.mask, shape.group, shape.contact_test},
            .sensor = shape.sensor,
            .one_way = one_way == Vec2{} ? std::nullopt : std::optional(one_way),
            .user_data = address_of(&shape)};
}

}  // namespace carom::cocos
