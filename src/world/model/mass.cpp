#include "world/model/mass.hpp"

#include "world/model/parts.hpp"
#include "world/runtime/checks.hpp"

namespace carom::detail {
namespace {

void add_weighted(MassSums& total, const MassSums& sums, double weight) {
    total.mass += weight * sums.mass;
    total.moment_x += weight * sums.moment_x;
    total.moment_y += weight * sums.moment_y;
    total.second_moment += weight * sums.second_moment;
}

bool has_area(const ShapeInfo& shape) {
    return !std::holds_alternative<Segment>(shape.geometry) && !std::holds_alternative<Chain>(shape.geometry);
}

void add_shape_mass(MassSums& total, const ShapeInfo& shape) {
    if (!shape.def.sensor && has_area(shape)) {
        add_weighted(total, shape.sums, shape.def.density);
    }
}

MassProperties resolve_mass(const Engine& engine, std::uint32_t body) {
    const BodyInfo& info = engine.catalog().bodies[body];
    if (!engine.is_dynamic(body)) {
        return {.center = info.center_of_mass.value_or(Vec2{})};
    }
    const float own =
        info.sums.mass > 0 ? static_cast<float>(std::clamp<double>(info.sums.mass, least_mass, greatest_mass)) : 1;
    const float mass = info.mass.value_or(own);

    // Shapes that weigh nothing still say how the mass is spread.
    MassSums spread = info.sums;
    if (spread.mass <= 0) {
        for_each_shape(engine, body, [&](std::uint32_t shape) {
            const ShapeInfo& solid = engine.catalog().shapes[shape];
            add_weighted(spread, solid.sums, solid.def.sensor ? 0 : 1);
        });
    }
    Vec2 center = info.center_of_mass.value_or(Vec2{});
    double gyration = double{engine.state.def.units_per_meter} * engine.state.def.units_per_meter;
    if (spread.mass > 0) {
        const double x = spread.moment_x / spread.mass;
        const double y = spread.moment_y / spread.mass;
        center = info.center_of_mass.value_or(Vec2{static_cast<float>(x), static_cast<float>(y)});
        const double dx = center.x - x;
        const double dy = center.y - y;
        gyration = spread.second_moment / spread.mass - (x * x + y * y) + (dx * dx + dy * dy);
    }
    const auto inertia = static_cast<float>(std::clamp<double>(mass * gyration, least_inertia, greatest_inertia));
    return {mass, info.fixed_rotation ? 0 : info.inertia.value_or(inertia), center};
}

void apply_mass(Engine& engine, std::uint32_t body) {
    const MassProperties properties = resolve_mass(engine, body);
    engine.state.catalog.edit().bodies[body].properties = properties;
    Motion& motion = engine.state.motions[body];
    if (properties.center != motion.inertia.local_center) {
        // The origin stays put, and so does the velocity, which is that of whatever the centre now is.
        motion.center.position = to_world(motion.frame, properties.center);
        engine.travels[body] = {motion.center, {}};
        forget_points(engine, body);
    }
    motion.inertia = {properties.mass > 0 ? 1 / properties.mass : 0,
                      properties.inertia > 0 ? 1 / properties.inertia : 0, properties.center};
    if (engine.state.nodes[body].type != BodyType::fixed) {
        engine.state.reshaped_bodies.insert(body);
    }
}

}  // namespace

MassSums mass_sums(const CookedShape& cooked) {
    const double weight = cooked.area > 0 ? cooked.area : 1;
    const double x = cooked.centroid.x;
    const double y = cooked.centroid.y;
    return {weight, weight * x, weight * y, weight * (cooked.gyration + (x * x + y * y))};
}

void add_mass(Engine& engine, std::uint32_t shape) {
    Catalog& catalog = engine.state.catalog.edit();
    const std::uint32_t body = catalog.shapes[shape].body;
    add_shape_mass(catalog.bodies[body].sums, catalog.shapes[shape]);
    apply_mass(engine, body);
}

void recount_mass(Engine& engine, std::uint32_t body) {
    MassSums total;
    // Only a dynamic body needs its sums, and a static one may have a whole level's tiles.
    if (engine.is_dynamic(body)) {
        for_each_shape(engine, body,
                       [&](std::uint32_t shape) { add_shape_mass(total, engine.catalog().shapes[shape]); });
    }
    engine.state.catalog.edit().bodies[body].sums = total;
    apply_mass(engine, body);
}

void refresh_extents(Engine& engine) {
    State& state = engine.state;
    state.reshaped_bodies.for_each([&](std::uint32_t body) {
        Motion& motion = state.motions[body];
        motion.traits.thickness = far_away;
        motion.traits.reach = 0;
        float rounding = 0;
        for_each_part(engine, body, [&](std::uint32_t part) {
            const float thickness = std::max(engine.catalog().parts[part].thickness, 0.1F * engine.tolerances().slop);
            motion.traits.thickness = std::min(motion.traits.thickness, thickness);
            const Hull hull = engine.placed(part).hull;
            rounding = std::max(rounding, hull.radius);
            for (const HullVertex& vertex : std::span(hull.vertices, hull.count)) {
                motion.traits.reach = std::max(motion.traits.reach, length(vertex.point - motion.inertia.local_center));
            }
        });
        state.nodes[body].radius = motion.traits.reach + rounding;
    });
    state.reshaped_bodies.clear();
}

void set_pose(Motion& motion, Vec2 position, float angle) {
    motion.center.angle = split_angle(angle);
    motion.frame = {position, Rotation::from_angle(motion.center.angle.rest)};
    motion.center.position = to_world(motion.frame, motion.inertia.local_center);
}

}  // namespace carom::detail
