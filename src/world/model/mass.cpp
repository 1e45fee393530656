#include "world/model/mass.hpp"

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

MassProperties resolve_mass(const State& state, std::uint32_t body) {
    const BodyInfo& info = state.catalog->bodies[body];
    if (!state.is_dynamic(body)) {
        return {.center = info.center_of_mass.value_or(Vec2{})};
    }
    const float own =
        info.sums.mass > 0 ? static_cast<float>(std::clamp<double>(info.sums.mass, least_mass, greatest_mass)) : 1;
    const float mass = info.mass.value_or(own);

    // Shapes that weigh nothing still say how the mass is spread.
    MassSums spread = info.sums;
    if (spread.mass <= 0) {
        for_each_shape(state, body, [&](std::uint32_t shape) {
            const ShapeInfo& solid = state.catalog->shapes[shape];
            add_weighted(spread, solid.sums, solid.def.sensor ? 0 : 1);
        });
    }
    Vec2 center = info.center_of_mass.value_or(Vec2{});
    double gyration = double{state.def.units_per_meter} * state.def.units_per_meter;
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

bool apply_mass(State& state, std::uint32_t body) {
    const MassProperties properties = resolve_mass(state, body);
    state.catalog.edit().bodies[body].properties = properties;
    Motion& motion = state.motions[body];
    const bool center_moved = properties.center != motion.inertia.local_center;
    if (center_moved) {
        // The origin stays put, and so does the velocity, which is that of whatever the centre now is.
        motion.center.position = to_world(motion.frame, properties.center);
    }
    motion.inertia = {properties.mass > 0 ? 1 / properties.mass : 0,
                      properties.inertia > 0 ? 1 / properties.inertia : 0, properties.center};
    if (state.nodes[body].type != BodyType::fixed) {
        state.reshaped_bodies.insert(body);
    }
    return center_moved;
}

}  // namespace

MassSums mass_sums(const CookedShape& cooked) {
    const double weight = cooked.area > 0 ? cooked.area : 1;
    const double x = cooked.centroid.x;
    const double y = cooked.centroid.y;
    return {weight, weight * x, weight * y, weight * (cooked.gyration + (x * x + y * y))};
}

bool add_mass(State& state, std::uint32_t shape) {
    Catalog& catalog = state.catalog.edit();
    const std::uint32_t body = catalog.shapes[shape].body;
    add_shape_mass(catalog.bodies[body].sums, catalog.shapes[shape]);
    return apply_mass(state, body);
}

bool recount_mass(State& state, std::uint32_t body) {
    MassSums total;
    // Only a dynamic body needs its sums, and a static one may have a whole level's tiles.
    if (state.is_dynamic(body)) {
        for_each_shape(state, body, [&](std::uint32_t shape) { add_shape_mass(total, state.catalog->shapes[shape]); });
    }
    state.catalog.edit().bodies[body].sums = total;
    return apply_mass(state, body);
}

Extents extents_of(const State& state, std::uint32_t body) {
    const Vec2 center = state.motions[body].inertia.local_center;
    const float least_thickness = 0.1F * state.tolerances().slop;
    Extents extents;
    float rounding = 0;
    for_each_part(state, body, [&](std::uint32_t part) {
        extents.thickness =
            std::min(extents.thickness, std::max(state.catalog->parts[part].thickness, least_thickness));
        const Hull hull = state.placed(part).hull;
        rounding = std::max(rounding, hull.radius);
        for (const HullVertex& vertex : std::span(hull.vertices, hull.count)) {
            extents.reach = std::max(extents.reach, length(vertex.point - center));
        }
    });
    extents.radius = extents.reach + rounding;
    return extents;
}

void refresh_extents(State& state, std::uint32_t body) {
    const Extents extents = extents_of(state, body);
    state.motions[body].traits.thickness = extents.thickness;
    state.motions[body].traits.reach = extents.reach;
    state.nodes[body].radius = extents.radius;
}

void refresh_extents(State& state) {
    state.reshaped_bodies.for_each([&](std::uint32_t body) { refresh_extents(state, body); });
    state.reshaped_bodies.clear();
}

void set_pose(Motion& motion, Vec2 position, float angle) {
    motion.center.angle = split_angle(angle);
    motion.frame = {position, Rotation::from_angle(motion.center.angle.rest)};
    motion.center.position = to_world(motion.frame, motion.inertia.local_center);
}

}  // namespace carom::detail
