// Draws shapes and overlays, through the public interface alone.
#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

#include "base/float_mode.hpp"
#include "debug_pen.hpp"

namespace carom {
namespace {

using detail::DebugPen;
using detail::with_alpha;

constexpr std::array<DebugColor, 10> palette{{
    {255, 112, 112, 255},  // red
    {104, 217, 138, 255},  // green
    {96, 170, 255, 255},   // blue
    {255, 209, 92, 255},   // yellow
    {190, 144, 255, 255},  // violet
    {72, 214, 214, 255},   // teal
    {255, 159, 82, 255},   // orange
    {255, 138, 204, 255},  // pink
    {184, 222, 92, 255},   // lime
    {141, 150, 255, 255},  // indigo
}};
constexpr DebugColor grey{160, 174, 196, 255};
constexpr DebugColor white{255, 255, 255, 255};
constexpr DebugColor water_color{64, 150, 255, 255};
constexpr DebugColor contact_color{255, 82, 120, 255};
constexpr DebugColor normal_color{255, 232, 130, 255};
constexpr DebugColor velocity_color{130, 235, 255, 255};
constexpr DebugColor bounds_color{214, 150, 255, 130};

struct Paint {
    DebugColor fill{};
    DebugColor edge{};
    bool dashed = false;
    bool spoke = false;  // Shows how a circle turns.
};

// The convex outline grown by `radius`. Two points give a capsule.
std::vector<Vec2> rounded(std::vector<Vec2> core, float radius, const DebugPen& pen) {
    core.erase(std::unique(core.begin(), core.end()), core.end());
    if (core.size() > 1 && core.front() == core.back()) {
        core.pop_back();
    }
    std::vector<Vec2> outline;
    if (core.size() == 1) {
        pen.append_arc(outline, core[0], {radius, 0}, 2 * pi);
        outline.pop_back();
        return outline;
    }
    float twice_area = 0;
    for (std::size_t i = 2; i < core.size(); ++i) {
        twice_area += cross(core[i - 1] - core[0], core[i] - core[0]);
    }
    if (twice_area < 0) {
        std::reverse(core.begin(), core.end());
    }
    for (std::size_t i = 0; i < core.size(); ++i) {
        const Vec2 in = normalized(core[i] - core[(i + core.size() - 1) % core.size()]);
        const Vec2 out = normalized(core[(i + 1) % core.size()] - core[i]);
        const float turn = Rotation{dot(in, out), std::abs(cross(in, out))}.angle();
        pen.append_arc(outline, core[i], -radius * perpendicular(in), turn);
    }
    return outline;
}

struct GeometryPainter {
    const DebugPen& pen;
    Transform frame;
    Paint paint;

    void operator()(const Circle& circle) const {
        pen.canvas.circle(frame.position, circle.radius, paint.fill, paint.dashed ? DebugColor{} : paint.edge);
        if (paint.dashed) {
            draw_edge(rounded({Vec2{}}, circle.radius, pen), true);
        } else if (paint.spoke && circle.radius > 5 * pen.pixel) {
            pen.canvas.line(frame.position, to_world(frame, {circle.radius, 0}), paint.edge);
        }
    }

    void operator()(const Box& box) const {
        const float x = box.width / 2;
        const float y = box.height / 2;
        draw_area({{-x, -y}, {x, -y}, {x, y}, {-x, y}}, box.radius);
    }

    void operator()(const Polygon& polygon) const { draw_area(polygon.points, polygon.radius); }
    void operator()(const Capsule& capsule) const { draw_area({capsule.a, capsule.b}, capsule.radius); }
    void operator()(const Segment& segment) const { draw_edge({segment.a, segment.b}, false); }
    void operator()(const Chain& chain) const { draw_edge(chain.points, chain.loop); }

    [[nodiscard]] std::vector<Vec2> placed(std::vector<Vec2> points) const {
        for (Vec2& point : points) {
            point = to_world(frame, point);
        }
        return points;
    }

    void draw_area(std::vector<Vec2> core, float radius) const {
        const std::vector<Vec2> outline = placed(radius > 0 ? rounded(std::move(core), radius, pen) : std::move(core));
        pen.canvas.polygon(outline, paint.fill, paint.dashed ? DebugColor{} : paint.edge);
        if (paint.dashed) {
            pen.dashed_path(outline, true, paint.edge);
        }
    }

    void draw_edge(std::vector<Vec2> points, bool closed) const {
        if (paint.dashed) {
            pen.dashed_path(placed(std::move(points)), closed, paint.edge);
        } else {
            pen.path(placed(std::move(points)), closed, paint.edge);
        }
    }
};

class WorldPainter {
  public:
    WorldPainter(const World& world, const DebugPen& pen, const DebugDrawOptions& options)
        : world_(world), pen_(pen), options_(options) {}

    void draw_shapes(BodyId body) const {
        for (const ShapeId shape : world_.shapes(body)) {
            if (!in_view(shape)) {
                continue;
            }
            ShapeDef def = world_.def(shape);
            const Transform pose = world_.transform(body);
            const Vec2 x_axis = rotate(pose.rotation, rotate(Rotation::from_angle(def.angle), {1, 0}));
            const Transform frame{to_world(pose, def.offset), {x_axis.x, x_axis.y}};
            const Paint paint = choose_paint(body, shape, def);
            const detail::DrawnShape drawn{shape, std::move(def), world_.geometry(shape), frame, paint.edge};
            std::visit(GeometryPainter{pen_, frame, paint}, drawn.geometry);
            detail::draw_marks(world_, drawn, options_.view, pen_);
        }
    }

    void draw_bounds(BodyId body) const {
        for (const ShapeId shape : world_.shapes(body)) {
            if (in_view(shape)) {
                const auto [min, max] = world_.bounds(shape);
                pen_.canvas.polygon(std::array{min, Vec2{max.x, min.y}, max, Vec2{min.x, max.y}}, {}, bounds_color);
            }
        }
    }

    void draw_motion(BodyId body) const {
        const Transform pose = world_.transform(body);
        const Vec2 center = to_world(pose, world_.mass_properties(body).center);
        if (options_.angles) {
            const Vec2 x_axis = rotate(pose.rotation, {12 * pen_.pixel, 0});
            pen_.canvas.line(center, center + x_axis, palette[0]);
            pen_.canvas.line(center, center + perpendicular(x_axis), palette[1]);
        }
        if (options_.velocities) {
            pen_.arrow(center, center + 0.25F * world_.velocity(body), velocity_color);
        }
    }

    void draw_contact(const Contact& contact) const {
        for (const Vec2 point : std::span(contact.points).first(static_cast<std::size_t>(contact.point_count))) {
            if (options_.normals) {
                pen_.arrow(point, point + 16 * pen_.pixel * contact.normal, normal_color);
            }
            if (options_.contacts) {
                pen_.canvas.circle(point, 2.5F * pen_.pixel, contact.solid ? contact_color : DebugColor{},
                                   contact_color);
            }
        }
    }

    void draw_name(BodyId body) const {
        if (const std::string name = world_.def(body).name; !name.empty()) {
            pen_.canvas.text(detail::drawn_center(world_, body), name, white);
        }
    }

  private:
    [[nodiscard]] bool in_view(ShapeId shape) const {
        if (!options_.view) {
            return true;
        }
        const Bounds& view = *options_.view;
        const auto [min, max] = world_.bounds(shape);
        return min.x <= view.max.x && min.y <= view.max.y && max.x >= view.min.x && max.y >= view.min.y;
    }

    // Fills are translucent so that shapes which pass through each other both stay visible.
    [[nodiscard]] Paint choose_paint(BodyId body, ShapeId shape, const ShapeDef& def) const {
        const DebugColor color = debug_color(world_, shape, options_.color_by);
        const bool moves = world_.type(body) != BodyType::fixed;
        Paint paint{with_alpha(color, 110), color, def.sensor, moves};
        if (!world_.is_enabled(body)) {
            paint = {{}, with_alpha(color, 70), true, false};
        } else if (def.field && def.field->density > 0) {
            paint = {with_alpha(water_color, 60), with_alpha(water_color, 150), true, false};
        } else if (def.field) {
            paint = {with_alpha(color, 14), with_alpha(color, 110), true, false};
        } else if (def.sensor) {
            paint.fill.alpha = 30;
        } else if (!moves) {
            paint.fill.alpha = 50;
            paint.edge.alpha = 190;
        } else if (options_.sleep && !world_.is_awake(body)) {
            paint.fill.alpha = 28;
            paint.edge.alpha = 110;
        }
        if (std::find(options_.highlight.begin(), options_.highlight.end(), body) != options_.highlight.end()) {
            paint.fill.alpha = static_cast<std::uint8_t>(paint.fill.alpha + 70);
            paint.edge = white;
        }
        return paint;
    }

    const World& world_;
    const DebugPen& pen_;
    const DebugDrawOptions& options_;
};

}  // namespace

DebugColor debug_color(const World& world, ShapeId shape, ColorBy color_by) {
    const auto nth = [](std::int64_t index) { return palette[static_cast<std::uint64_t>(index) % palette.size()]; };
    if (color_by == ColorBy::layer) {
        const Categories category = world.filter(shape).category;
        return category == 0 || (category & 1U) != 0 ? grey : nth(std::countr_zero(category) - 1);
    }
    if (color_by == ColorBy::group) {
        // The two signs count from opposite sides of the palette, so that the first few of each all differ.
        const std::int64_t group = world.filter(shape).group;
        return group == 0 ? grey : nth(group > 0 ? group : 5 - group);
    }
    const BodyId body = world.body(shape);
    return !body || world.type(body) == BodyType::fixed ? grey : nth(body.index);
}

void debug_draw(const World& world, DebugCanvas& canvas, const DebugDrawOptions& options) {
    const detail::StandardFloatMode float_mode;
    const bool has_scale = options.pixel_size > 0 && std::isfinite(options.pixel_size);
    const DebugPen pen{canvas, has_scale ? options.pixel_size : 0.02F * world.def().units_per_meter};
    const WorldPainter painter(world, pen, options);

    std::vector<BodyId> bodies = world.bodies();
    std::erase_if(bodies, [&](BodyId body) { return !options.sleep && !world.is_enabled(body); });
    const auto moving = std::stable_partition(bodies.begin(), bodies.end(),
                                              [&](BodyId body) { return world.type(body) == BodyType::fixed; });
    if (options.shapes) {
        std::for_each(bodies.begin(), bodies.end(), [&](BodyId body) { painter.draw_shapes(body); });
    }
    if (options.bounds) {
        std::for_each(bodies.begin(), bodies.end(), [&](BodyId body) { painter.draw_bounds(body); });
    }
    if (options.joints) {
        for (const JointId joint : world.joints()) {
            detail::draw_joint(world, joint, pen);
        }
        std::for_each(bodies.begin(), bodies.end(), [&](BodyId body) { detail::draw_restraints(world, body, pen); });
    }
    if (options.angles || options.velocities) {
        std::for_each(moving, bodies.end(), [&](BodyId body) { painter.draw_motion(body); });
    }
    if (options.contacts || options.normals) {
        for (const Contact& contact : world.contacts()) {
            painter.draw_contact(contact);
        }
    }
    if (options.names) {
        std::for_each(bodies.begin(), bodies.end(), [&](BodyId body) { painter.draw_name(body); });
    }
}

}  // namespace carom
