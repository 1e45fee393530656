#include "world/model/extents.hpp"

namespace carom::detail {

Extents extents_of(const State& state, std::uint32_t body) {
    const Vec2 center = state.motions[body].inertia.local_center;
    const float least_thickness = state.tolerances().least_thickness;
    std::uint32_t solids = 0;
    for_each_part(state, body, [&](std::uint32_t part) { solids += state.is_sensor(part) ? 0 : 1; });
    Extents extents{.is_compound = solids > 1};
    float rounding = 0;
    for_each_part(state, body, [&](std::uint32_t part) {
        if (solids > 0 && state.is_sensor(part)) {
            extents.carries_sensors = true;
            return;
        }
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
    state.motions.edit(body).traits.thickness = extents.thickness;
    state.motions.edit(body).traits.reach = extents.reach;
    state.nodes.edit(body).radius = extents.radius;
    state.nodes.edit(body).is_compound = extents.is_compound;
    state.sensor_carriers.assign(body, extents.carries_sensors);
}

void refresh_extents(State& state) {
    state.reshaped_bodies.for_each([&](std::uint32_t body) { refresh_extents(state, body); });
    state.reshaped_bodies.clear();
}

float reach_of_sensor(const State& state, std::uint32_t part) {
    const auto& disc = state.catalog->covers[part].disc;
    return length(disc.center - state.motions[state.body_of(part)].inertia.local_center) + disc.reach;
}

}  // namespace carom::detail
