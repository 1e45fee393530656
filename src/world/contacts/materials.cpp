#include "world/contacts/materials.hpp"

namespace carom::detail {
namespace {

// `outward` is in the body's frame. A segment is solid as a one-way shape is, and so is all round an outer corner.
bool faces_solid_side(const State& state, std::uint32_t part, Vec2 outward) {
    const Catalog& catalog = *state.catalog;
    const ShapeInfo& shape = state.shape_of(part);
    const float side = solid_side(shape) == Side::right ? 1 : -1;
    const auto normal_of = [&](std::uint32_t of) { return side * state.placed(of).hull.vertices[0].normal; };
    const Vec2 normal = normal_of(part);
    if (dot(normal, outward) > one_way_cosine) {
        return true;
    }
    // A shape's parts are listed last to first.
    std::uint32_t before = catalog.parts[part].next;
    if (before == 0 || catalog.parts[before].shape != catalog.parts[part].shape) {
        before = std::get<StoredChain>(shape.geometry).loop ? shape.first_part : part;
    }
    const Vec2 earlier = normal_of(before);
    return side * cross(earlier, normal) > 0 && side * cross(earlier, outward) >= 0 &&
           side * cross(outward, normal) >= 0;
}

}  // namespace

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
        return rotate(state.motions[state.body_of(part)].frame.rotation,
                      state.shape_of(part).def.rare().surface_velocity);
    };
    const auto belt = [&](std::uint32_t part) {
        return state.shape_of(part).def.material(state.catalog->parts[part].segment).surface_speed;
    };
    return dot(velocity(part_a) - velocity(part_b), perpendicular(normal)) - (belt(part_a) + belt(part_b));
}

bool blocks_from(const State& state, std::uint32_t part, Vec2 outward) {
    if (!state.is_one_way(part)) {
        return true;
    }
    const ShapeInfo& shape = state.shape_of(part);
    const Rotation rotation = state.motions[state.body_of(part)].frame.rotation;
    const std::optional<Vec2>& one_way = shape.def.rare().one_way;
    return (!one_way || dot(rotate(rotation, normalized(*one_way)), outward) > one_way_cosine) &&
           (solid_side(shape) == Side::both || faces_solid_side(state, part, unrotate(rotation, outward)));
}

bool one_way_blocks(const State& state, std::uint32_t part_a, std::uint32_t part_b, Vec2 normal) {
    return blocks_from(state, part_a, normal) && blocks_from(state, part_b, -normal);
}

void read_materials(const State& state, std::uint32_t part_a, std::uint32_t part_b, Contact& contact) {
    if (!has_part(state, contact.a.shape, part_a) || !has_part(state, contact.b.shape, part_b)) {
        return;
    }
    const Part& a = state.catalog->parts[part_a];
    const Part& b = state.catalog->parts[part_b];
    contact.friction = mix(state.def.friction_mix, a.friction, b.friction);
    contact.restitution = mix(state.def.restitution_mix, a.restitution, b.restitution);
    contact.surface_velocity = surface_speed(state, part_a, part_b, contact.normal) * perpendicular(contact.normal);
}

}  // namespace carom::detail
