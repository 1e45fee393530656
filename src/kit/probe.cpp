#include "kit/probe.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>
#include <vector>

namespace carom::detail {
namespace {

constexpr float skin_share = 0.04F;     // Of the character's smaller side.
constexpr float look_ahead = 4;         // In skins: enough to see a slanted surface before the skin touches it.
constexpr float one_way_cosine = 0.5F;  // A one-way shape is solid within 60 degrees of its direction.
constexpr float overhead_cosine = 0.7F;
constexpr float flat_tangent = 0.05F;  // Sides within 3 degrees of each other lie flat.

}  // namespace

std::optional<Core> Core::of(const Geometry& whole) {
    if (const auto* circle = std::get_if<Circle>(&whole)) {
        const float skin = 2 * skin_share * circle->radius;
        return Core{Circle{circle->radius - skin}, skin};
    }
    if (const auto* capsule = std::get_if<Capsule>(&whole)) {
        const float skin = 2 * skin_share * capsule->radius;
        return Core{Capsule{capsule->a, capsule->b, capsule->radius - skin}, skin};
    }
    if (const auto* box = std::get_if<Box>(&whole)) {
        const float skin = skin_share * (std::min(box->width, box->height) + 2 * box->radius);
        const float inset = 2 * std::max(skin - box->radius, 0.0F);
        return Core{Box{box->width - inset, box->height - inset, std::max(box->radius - skin, 0.0F)}, skin};
    }
    return std::nullopt;
}

Vec2 Core::support(Vec2 direction) const {
    if (const auto* box = std::get_if<Box>(&geometry)) {
        const Vec2 corner{std::copysign(box->width / 2, direction.x), std::copysign(box->height / 2, direction.y)};
        return corner + (box->radius + skin) * direction;
    }
    if (const auto* capsule = std::get_if<Capsule>(&geometry)) {
        const Vec2 end = dot(direction, capsule->a) > dot(direction, capsule->b) ? capsule->a : capsule->b;
        return end + (capsule->radius + skin) * direction;
    }
    return (std::get_if<Circle>(&geometry)->radius + skin) * direction;
}

Probe::Probe(const World& world, const Character& character, Core core)
    : world_(world), character_(character), core_(std::move(core)) {
    const ShapeDef def = world.def(character.shape);
    const float angle = world.angle(character.body);
    offset_ = rotate(Rotation::from_angle(angle), def.offset);
    rotation_ = Rotation::from_angle(angle + def.angle);
    filter_ = {
        .category = def.filter.category, .mask = def.filter.mask, .group = def.filter.group, .ignore = character.body};
}

Probe Probe::under_load() const {
    Probe probe = *this;
    probe.lifts_load_ = true;
    return probe;
}

Vec2 Probe::support(Vec2 direction) const {
    return offset_ + rotate(rotation_, core_.support(unrotate(rotation_, direction)));
}

std::optional<Vec2> Probe::one_way(BodyId body, ShapeId shape) const {
    const std::optional<Vec2> side = world_.def(shape).one_way;
    return side ? std::optional(rotate(world_.transform(body).rotation, normalized(*side))) : std::nullopt;
}

bool Probe::gives_way(BodyId body) const {
    return character_.strength > 0 && world_.type(body) == BodyType::dynamic &&
           world_.mass_properties(body).mass < character_.mass && world_.joints(body).empty();
}

bool Probe::blocks(const CastHit& hit, Vec2 direction) const {
    if (lifts_load_ && dot(hit.normal, normalized(character_.up)) < -overhead_cosine && gives_way(hit.body)) {
        return false;
    }
    if (const std::optional<Vec2> side = one_way(hit.body, hit.shape)) {
        return !character_.drop_through && hit.fraction > 0 && dot(hit.normal, *side) > one_way_cosine;
    }
    // It may walk out of something that has moved into it. A static shape may be a whole level, so never that.
    return hit.fraction > 0 || dot(hit.normal, direction) < 0 || world_.type(hit.body) == BodyType::fixed;
}

std::optional<Obstacle> Probe::next_ahead(Vec2 position, Vec2 direction, float distance, BodyId except,
                                          Vector<ShapeId>& passed) const {
    QueryFilter filter = filter_;
    const auto is_new = [&](ShapeId shape) {
        return std::find(passed.begin(), passed.end(), shape) == passed.end() && world_.body(shape) != except;
    };
    filter.accept = std::cref(is_new);

    const float span = distance + look_ahead * core_.skin;
    while (const std::optional<CastHit> hit =
               world_.cast_shape(core_.geometry, pose(position), span * direction, filter)) {
        if (!blocks(*hit, direction)) {
            passed.push_back(hit->shape);
            continue;
        }
        const float room = hit->fraction * span - core_.skin / std::max(-dot(hit->normal, direction), 1e-3F);
        if (room > distance) {
            break;
        }
        return Obstacle{{hit->body, hit->shape, hit->point, hit->normal}, room};
    }
    return std::nullopt;
}

std::optional<Obstacle> Probe::ahead(Vec2 position, Vec2 direction, float distance, BodyId except) const {
    Vector<ShapeId> passed;
    return next_ahead(position, direction, distance, except, passed);
}

Vector<Obstacle> Probe::all_ahead(Vec2 position, Vec2 direction, float distance) const {
    Vector<Obstacle> obstacles;
    Vector<ShapeId> passed;
    while (const std::optional<Obstacle> obstacle = next_ahead(position, direction, distance, {}, passed)) {
        obstacles.push_back(*obstacle);
        passed.push_back(obstacle->touch.shape);
    }
    return obstacles;
}

// A one-way shape pushes only if it may have swept up through the character's feet in the last step.
bool Probe::pushes(const ClosestPoints& near, float dt) const {
    const std::optional<Vec2> side = one_way(near.body, near.shape);
    if (!side) {
        return true;
    }
    if (character_.drop_through || world_.type(near.body) == BodyType::fixed ||
        -dot(near.normal, *side) <= one_way_cosine) {
        return false;
    }
    const float rise = dot(world_.velocity_at(near.body, near.point_b), *side);
    return dot(character_.velocity, *side) <= std::max(rise, 0.0F) &&
           -near.distance <= std::max(rise * dt, character_.step_height);
}

std::optional<Intrusion> Probe::intrusion(Vec2 position, float dt) const {
    for (const ClosestPoints& near : world_.closest_points(core_.geometry, pose(position), core_.skin / 2, filter_)) {
        // What it walks into may have nowhere to go.
        if (pushes(near, dt) && (!gives_way(near.body) || near.body == character_.wall.body)) {
            return Intrusion{near.body, -near.normal, core_.skin - near.distance};
        }
    }
    return std::nullopt;
}

std::array<Vec2, 2> Probe::flat_against(const CharacterTouch& touch, Vec2 position) const {
    const Vec2 tangent = perpendicular(touch.normal);
    const auto end = [&](float way) {
        const Vec2 corner = position + support(normalized(way * flat_tangent * tangent - touch.normal));
        const Vec2 beside = touch.point + dot(corner - touch.point, tangent) * tangent;
        // The other's flat may end first.
        const std::vector<ClosestPoints> near =
            world_.closest_points(Circle{core_.skin / 4}, {beside}, length(beside - touch.point),
                                  {.accept = [&](ShapeId shape) { return shape == touch.shape; }});
        const bool is_flat = !near.empty() && std::abs(dot(near[0].point_b - touch.point, touch.normal)) < core_.skin;
        return is_flat ? near[0].point_b : touch.point;
    };
    return {end(-1), end(1)};
}

std::optional<Vec2> Probe::top_behind(const CharacterTouch& corner, Vec2 up) const {
    const Vec2 inward = normalized(dot(corner.normal, up) * up - corner.normal);
    const Vec2 above = corner.point + core_.skin * (0.5F * inward + up);
    const std::optional<CastHit> hit = world_.cast_ray(above, above - 2 * core_.skin * up, filter_);
    return hit ? std::optional(hit->normal) : std::nullopt;
}

}  // namespace carom::detail
