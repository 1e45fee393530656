#include "world/dynamics/columns.hpp"

namespace carom::detail {
namespace {

// The width of the level face that the body stands on, or 0 unless there is just one.
float seat_width(const State& state, std::uint32_t body, Vec2 down) {
    constexpr float level_cosine = 0.98F;
    const Pairs& pairs = state.pairs;
    float seat = 0;
    int seats = 0;
    for_each_pair(state, body, [&](std::uint32_t pair, std::uint32_t /*other*/) {
        if (!pairs.linked.contains(pair)) {
            return;
        }
        const Manifold& manifold = pairs.manifolds[pair];
        const Vec2 outward = pairs.ends[pair].body_a == body ? manifold.plane.normal : -manifold.plane.normal;
        const float width = std::abs(manifold.levers.a_1 - manifold.levers.a_2);
        if (dot(outward, down) > level_cosine && width > 0.5F * state.motions[body].traits.thickness) {
            seat = width;
            ++seats;
        }
    });
    return seats == 1 ? seat : 0;
}

// The mean width of its columns, or 0 if it is a pile or is laid like bricks.
float column_width(const State& state, const Schedule& schedule, const StepRates& rates, const Island& island) {
    const Vec2 down = normalized(rates.gravity);
    const float unit = rates.tolerances.slop;
    std::uint64_t total = 0;  // An integer, since the order of the bodies depends on the threads.
    std::uint32_t misfits = 0;
    for (const std::uint32_t body : schedule.bodies(island)) {
        const float width = seat_width(state, body, down);
        total += static_cast<std::uint32_t>(std::min(width / unit, 1e6F));
        if (width == 0 && ++misfits > island.size / 8) {
            return 0;
        }
    }
    return unit * static_cast<float>(total) / static_cast<float>(island.size - misfits);
}

}  // namespace

// By Greenhill's formula (1881), n boxes of width w buckle once n^2 times the lowest one's strain is about 2 w.
float excess_height(const State& state, const Schedule& schedule, const StepRates& rates, const Island& island,
                    const Strain& strain) {
    const float width = strain.worst != 0 ? column_width(state, schedule, rates, island) : 0;
    if (width == 0) {
        return 0;
    }
    const float substep = rates.dt / static_cast<float>(rates.substeps << island.effort);
    const float radian = substep / (two_pi * contact_frequency);
    const float strain_per_box = 2 * length(rates.gravity) * radian * radian;
    const float lowest = 1e-6F * rates.tolerances.meter * static_cast<float>(strain.worst);
    const auto most_boxes = static_cast<float>(island.size);
    const float boxes = lowest < most_boxes * strain_per_box ? lowest / strain_per_box : most_boxes;
    return boxes * boxes * lowest / width;
}

}  // namespace carom::detail
