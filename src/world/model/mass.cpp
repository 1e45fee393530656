#include "world/model/mass.hpp"

#include "world/model/joint_laws.hpp"
#include "world/runtime/checks.hpp"

namespace carom::detail {
namespace {

void add_weighted(MassSums& total, const MassSums& sums, double weight) {
    total.mass += weight * sums.mass;
    total.moment_x += weight * sums.moment_x;
    total.moment_y += weight * sums.moment_y;
    total.second_moment += weight * sums.second_moment;
}

void add_shape_mass(MassSums& total, const ShapeInfo& shape) {
    const bool is_line =
        std::holds_alternative<Segment>(shape.geometry) || std::holds_alternative<StoredChain>(shape.geometry);
    if (!shape.def.sensor && !is_line) {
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

}  // namespace

bool apply_mass(State& state, std::uint32_t body) {
    const MassProperties properties = resolve_mass(state, body);
    const bool was_dynamic = std::exchange(state.catalog.edit().bodies[body].properties, properties).mass > 0;
    Motion& motion = state.motions.edit(body);
    const bool center_moved = properties.center != motion.inertia.local_center;
    if (center_moved) {
        // The origin stays put.
        motion.center.position = to_world(motion.frame, properties.center);
    }
    motion.inertia = {properties.mass > 0 ? 1 / properties.mass : 0,
                      properties.inertia > 0 ? 1 / properties.inertia : 0, properties.center};
    // A static body may have a whole level's shapes and joints.
    if (was_dynamic || properties.mass > 0 || center_moved) {
        refit_joints(state, body);
    }
    if (state.nodes[body].type != BodyType::fixed) {
        state.reshaped_bodies.insert(body);
    }
    return center_moved;
}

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

MassSums weighed(const ShapeInfo& shape) {
    MassSums sums;
    add_shape_mass(sums, shape);
    return sums;
}

bool exchange_mass(State& state, std::uint32_t body, const MassSums& removed, const MassSums& added) {
    Catalog& catalog = state.catalog.edit();
    BodyInfo& info = catalog.bodies[body];
    add_weighted(info.sums, removed, -1);
    add_weighted(info.sums, added, 1);
    const double mass = info.removed_mass + (removed.mass + added.mass);
    const double moment = info.removed_moment + (removed.second_moment + added.second_moment);
    // Rounding tells once more has changed than is left. Waiting for that keeps the counting in proportion to the
    // edits.
    if (!state.is_dynamic(body) || is_short_list(catalog.shapes, info.first_shape) || mass >= info.sums.mass ||
        moment >= std::min<double>(info.sums.second_moment, greatest_inertia)) {
        return recount_mass(state, body);
    }
    info.removed_mass = static_cast<float>(mass);
    info.removed_moment = static_cast<float>(moment);
    return apply_mass(state, body);
}

bool recount_mass(State& state, std::uint32_t body) {
    MassSums total;
    // Only a dynamic body needs its sums, and a static one may have a whole level's tiles.
    if (state.is_dynamic(body)) {
        for_each_shape(state, body, [&](std::uint32_t shape) { add_shape_mass(total, state.catalog->shapes[shape]); });
    }
    BodyInfo& info = state.catalog.edit().bodies[body];
    info.sums = total;
    info.removed_mass = info.removed_moment = 0;
    return apply_mass(state, body);
}

Restraints restraints_of(const State& state, std::uint32_t body) {
    const BodyInfo& info = state.catalog->bodies[body];
    Restraints restraints{.locked = {info.lock_x ? 1.0F : 0.0F, info.lock_y ? 1.0F : 0.0F}};
    if (!info.can_sleep || (info.sleep_speed >= 0 && state.is_dynamic(body))) {
        restraints.has_sleep_speed = 1;
        restraints.sleep_speed = info.can_sleep ? info.sleep_speed : -1;
    }
    return restraints;
}

void derive_restraints(State& state, std::uint32_t body) {
    Catalog& catalog = state.catalog.edit();
    const Restraints restraints = restraints_of(state, body);
    if (restraints.locked != Vec2{} || restraints.has_sleep_speed != 0 || catalog.restraints.size() != 0) {
        extend(catalog.bodies.size() - catalog.restraints.size(), catalog.restraints);
        catalog.restraints[body] = restraints;
    }
}

void set_pose(Motion& motion, Vec2 position, float angle) {
    motion.center.angle = split_angle(angle);
    motion.frame = {position, rotation_by(motion.center.angle.rest)};
    motion.center.position = to_world(motion.frame, motion.inertia.local_center);
}

}  // namespace carom::detail
