#include "world/contacts/materials.hpp"

namespace carom::detail {

float mix(Mix rule, float a, float b) {
    switch (rule) {
        case Mix::geometric:
            return a == b ? a : std::sqrt(a * b);
        case Mix::multiply:
            return a * b;
        case Mix::min:
            return std::min(a, b);
        case Mix::max:
            return std::max(a, b);
        case Mix::average:
            break;
    }
    return 0.5F * (a + b);
}

float surface_speed(const State& state, std::uint32_t part_a, std::uint32_t part_b, Vec2 normal) {
    const auto velocity = [&](std::uint32_t part) {
        return rotate(state.motions[state.body_of(part)].frame.rotation, state.shape_of(part).def.surface_velocity);
    };
    return dot(velocity(part_a) - velocity(part_b), perpendicular(normal));
}

bool one_way_blocks(const State& state, std::uint32_t part_a, std::uint32_t part_b, Vec2 normal) {
    const auto blocks = [&](std::uint32_t part, Vec2 outward) {
        if ((state.catalog->parts[part].traits & part_trait::one_way) == 0) {
            return true;
        }
        const Vec2 side = normalized(state.shape_of(part).def.one_way.value_or(Vec2{}));
        return dot(rotate(state.motions[state.body_of(part)].frame.rotation, side), outward) > one_way_cosine;
    };
    return blocks(part_a, normal) && blocks(part_b, -normal);
}

}  // namespace carom::detail
