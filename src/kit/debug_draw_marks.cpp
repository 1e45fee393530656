// Marks for what an outline does not show: solid sides, belts, fields, locks and pairs that ignore each other.
#include <algorithm>
#include <array>
#include <cmath>

#include "debug_pen.hpp"

namespace carom::detail {
namespace {

constexpr DebugColor side_color{255, 255, 255, 255};
constexpr DebugColor pull_color{190, 144, 255, 130};
constexpr DebugColor flow_color{130, 235, 255, 130};
constexpr DebugColor restraint_color{255, 255, 255, 130};

void draw_pointer(const DebugPen& pen, Vec2 middle, Vec2 direction, DebugColor color) {
    const Vec2 reach = 7 * pen.pixel * normalized(direction);
    pen.arrow(middle - reach, middle + reach, color);
}

// A curve's short segments share their marks.
void mark_chain(const DebugPen& pen, const Chain& chain, const ShapeDef& def, const Transform& frame, DebugColor edge) {
    const float spacing = 28 * pen.pixel;
    const float side = chain.solid_side == Side::right ? -1 : 1;
    float unmarked = spacing / 2;
    for (std::size_t i = 0; i + (chain.loop ? 0 : 1) < chain.points.size(); ++i) {
        const Vec2 from = to_world(frame, chain.points[i]);
        const Vec2 to = to_world(frame, chain.points[(i + 1) % chain.points.size()]);
        unmarked += length(to - from);
        if (unmarked < spacing) {
            continue;
        }
        unmarked = 0;
        const Vec2 middle = lerp(from, to, 0.5F);
        const Vec2 outward = side * pen.pixel * perpendicular(normalized(to - from));
        if (chain.solid_side != Side::both) {
            pen.canvas.line(middle, middle + 5 * outward, with_alpha(side_color, edge.alpha));
        }
        const float speed = i < def.materials.size() ? def.materials[i].surface_speed : def.surface_speed;
        if (speed != 0) {
            draw_pointer(pen, middle + 9 * outward, speed * side * (to - from), edge);
        }
    }
}

// Arrows on a grid that is fixed to the world, so that they run on from one tile to the next.
void mark_field(const World& world, ShapeId shape, const Field& field, Vec2 origin, Bounds box, const DebugPen& pen) {
    constexpr float most_arrows_a_side = 48;
    const Vec2 size = box.max - box.min;
    const float spacing = std::max({44 * pen.pixel, size.x / most_arrows_a_side, size.y / most_arrows_a_side});
    const Vec2 first{spacing * std::ceil(box.min.x / spacing), spacing * std::ceil(box.min.y / spacing)};
    const QueryFilter only_it{.sensors = true, .accept = [&](ShapeId other) { return other == shape; }};
    const auto draw_at = [&](Vec2 point) {
        const float distance = length(origin - point);
        const float pull = distance > pen.pixel ? field.attraction / (distance * distance) : 0;
        const Vec2 acceleration = field.gravity.value_or(Vec2{}) + pull * normalized(origin - point);
        draw_pointer(pen, point, acceleration, pull_color);
        draw_pointer(pen, point, field.drag > 0 ? field.flow : Vec2{}, flow_color);
    };
    bool marked = false;
    for (int row = 0; static_cast<float>(row) * spacing <= box.max.y - first.y; ++row) {
        for (int column = 0; static_cast<float>(column) * spacing <= box.max.x - first.x; ++column) {
            const Vec2 point = first + spacing * Vec2{static_cast<float>(column), static_cast<float>(row)};
            if (world.overlap_point(point, only_it, {}) > 0) {
                draw_at(point);
                marked = true;
            }
        }
    }
    if (!marked && std::min(size.x, size.y) > 12 * pen.pixel) {
        draw_at(lerp(box.min, box.max, 0.5F));
    }
}

}  // namespace

void draw_marks(const World& world, const DrawnShape& shape, const std::optional<Bounds>& view, const DebugPen& pen) {
    const ShapeDef& def = shape.def;
    const Rotation rotation = world.transform(world.body(shape.id)).rotation;
    Bounds box = world.bounds(shape.id);
    const Vec2 middle = lerp(box.min, box.max, 0.5F);
    if (def.one_way) {
        draw_pointer(pen, middle, rotate(rotation, *def.one_way), with_alpha(side_color, shape.edge.alpha));
    }
    draw_pointer(pen, middle, rotate(rotation, def.surface_velocity), shape.edge);
    if (const auto* chain = std::get_if<Chain>(&shape.geometry)) {
        mark_chain(pen, *chain, def, shape.frame, shape.edge);
    } else {
        draw_pointer(pen, {middle.x, box.max.y + 5 * pen.pixel}, {def.surface_speed, 0}, shape.edge);
        draw_pointer(pen, {middle.x, box.min.y - 5 * pen.pixel}, {-def.surface_speed, 0}, shape.edge);
    }
    if (def.field && (def.field->gravity || def.field->attraction != 0 || def.field->flow != Vec2{})) {
        if (view) {
            box = {{std::max(box.min.x, view->min.x), std::max(box.min.y, view->min.y)},
                   {std::min(box.max.x, view->max.x), std::min(box.max.y, view->max.y)}};
        }
        mark_field(world, shape.id, *def.field, shape.frame.position, box, pen);
    }
}

void draw_restraints(const World& world, BodyId body, const DebugPen& pen) {
    // A lock is drawn as two rails, between which the centre could still slide.
    const BodyDef def = world.def(body);
    for (const auto& [locked, axis] : {std::pair(def.lock_x, Vec2{1, 0}), std::pair(def.lock_y, Vec2{0, 1})}) {
        if (locked) {
            const Vec2 along = 8 * pen.pixel * perpendicular(axis);
            for (const float way : {-3.0F, 3.0F}) {
                const Vec2 middle = drawn_center(world, body) + way * pen.pixel * axis;
                pen.canvas.line(middle - along, middle + along, restraint_color);
            }
        }
    }
    for (const BodyId other : world.ignored(body)) {
        if (body < other && world.is_enabled(other)) {
            const std::array ends{drawn_center(world, body), drawn_center(world, other)};
            const Vec2 middle = lerp(ends[0], ends[1], 0.5F);
            pen.dashed_path(ends, false, with_alpha(restraint_color, 60));
            for (const Vec2 arm : {pen.pixel * Vec2{3, 3}, pen.pixel * Vec2{3, -3}}) {
                pen.canvas.line(middle - arm, middle + arm, restraint_color);
            }
        }
    }
}

}  // namespace carom::detail
