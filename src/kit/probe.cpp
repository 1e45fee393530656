#include "kit/probe.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

namespace carom::detail {
namespace {

constexpr float skin_share = 0.04F;     // Of the character's smaller side.
constexpr float look_ahead = 4;         // In skins: enough to see a slanted surface before the skin touches it.
constexpr float one_way_cosine = 0.5F;  // A one-way shape is solid within 60 degrees of its direction.
constexpr float overhead_cosine = 0.7F;
constexpr float flat_tangent = 0.05F;  // Sides within 3 degrees of each other lie flat.

Result<Core> prepare_core(const Geometry& geometry, float skin) {
    const Result<PreparedGeometry> prepared = PreparedGeometry::from(geometry);
    return prepared ? Result<Core>(Core{geometry, skin, *prepared}) : prepared.error();
}

}  // namespace

Result<Core> Core::of(const Geometry& whole) {
    if (const auto* circle = std::get_if<Circle>(&whole)) {
        const float skin = 2 * skin_share * circle->radius;
        return prepare_core(Circle{circle->radius - skin}, skin);
    }
    if (const auto* capsule = std::get_if<Capsule>(&whole)) {
        const float skin = 2 * skin_share * capsule->radius;
        return prepare_core(Capsule{capsule->a, capsule->b, capsule->radius - skin}, skin);
    }
    if (const auto* box = std::get_if<Box>(&whole)) {
        const float skin = skin_share * (std::min(box->width, box->height) + 2 * box->radius);
        const float inset = 2 * std::max(skin - box->radius, 0.0F);
        return prepare_core(Box{box->width - inset, box->height - inset, std::max(box->radius - skin, 0.0F)}, skin);
    }
    return Error{ErrorCode::invalid_argument, "a character must be a box, a capsule or a circle"};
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
    filter_ = {.category = def.filter.category,
               .mask = def.filter.mask,
               .group = def.filter.group,
               .ignore = character.body,
               .one_way = true};
    for (const BodyId body : world.ignored(character.body)) {
        ignored_.push_back(body);
    }
    for (const JointId joint : world.joints(character.body)) {
        if (const auto [a, b] = world.bodies(joint); !world.def(joint).collide) {
            ignored_.push_back(a == character.body ? b : a);
        }
    }
}

Probe Probe::under_load() const {
    Probe probe = *this;
    probe.lifts_load_ = true;
    return probe;
}

Vec2 Probe::support(Vec2 direction) const {
    return offset_ + rotate(rotation_, core_.support(unrotate(rotation_, direction)));
}

bool Probe::ignores(BodyId body) const { return std::find(ignored_.begin(), ignored_.end(), body) != ignored_.end(); }

bool Probe::drops_through(ShapeId shape) const { return character_.drop_through && world_.def(shape).one_way; }

// Empty if the shape is solid from all sides.
std::optional<Vec2> Probe::solid_side(const ClosestPoints& near) const {
    const ShapeDef def = world_.def(near.shape);
    std::optional<Vec2> side = def.one_way;
    if (!side && near.segment >= 0) {
        const Geometry geometry = world_.geometry(near.shape);
        if (const auto* chain = std::get_if<Chain>(&geometry); chain != nullptr && chain->solid_side != Side::both) {
            const auto first = static_cast<std::size_t>(near.segment);
            const Vec2 left = perpendicular(chain->points[(first + 1) % chain->points.size()] - chain->points[first]);
            side = rotate(Rotation::from_angle(def.angle), chain->solid_side == Side::left ? left : -left);
        }
    }
    return side ? std::optional(rotate(world_.transform(near.body).rotation, normalized(*side))) : std::nullopt;
}

bool Probe::gives_way(BodyId body) const {
    return character_.strength > 0 && world_.type(body) == BodyType::dynamic &&
           world_.mass_properties(body).mass < character_.mass && world_.joints(body).empty();
}

bool Probe::blocks(const CastHit& hit, Vec2 direction) const {
    if (lifts_load_ && dot(hit.normal, normalized(character_.up)) < -overhead_cosine && gives_way(hit.body)) {
        return false;
    }
    if (ignores(hit.body) || drops_through(hit.shape)) {
        return false;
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
               world_.cast_shape(core_.prepared, pose(position), span * direction, filter)) {
        if (!blocks(*hit, direction)) {
            passed.push_back(hit->shape);
            continue;
        }
        const float room = hit->fraction * span - core_.skin / std::max(-dot(hit->normal, direction), 1e-3F);
        if (room > distance) {
            break;
        }
        return Obstacle{{hit->body, hit->shape, hit->point, hit->normal}, room, hit->segment};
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
    const std::optional<Vec2> side = solid_side(near);
    if (!side) {
        return true;
    }
    if (world_.type(near.body) == BodyType::fixed || -dot(near.normal, *side) <= one_way_cosine) {
        return false;
    }
    const float rise = dot(world_.velocity_at(near.body, near.point_b), *side);
    return dot(character_.velocity, *side) <= std::max(rise, 0.0F) &&
           -near.distance <= std::max(rise * dt, character_.step_height);
}

// The one-way ground that it stands on holds it however deep its feet are, as when it has stood up from a crouch.
// Round feet may then be in the tile next to the one that it stood on.
std::optional<Intrusion> Probe::sunken_feet(const ClosestPoints& near, Vec2 position) const {
    const CharacterTouch& ground = character_.ground;
    if (!ground || !solid_side(near)) {
        return std::nullopt;
    }
    const Vec2 surface = to_world(world_.transform(ground.body), to_local(character_.ground_pose, ground.point));
    const float depth = dot(surface - (position + support(-ground.normal)), ground.normal);
    return depth > core_.skin / 2 ? std::optional(Intrusion{ground.body, ground.normal, depth}) : std::nullopt;
}

std::optional<Intrusion> Probe::intrusion(Vec2 position, float dt) const {
    const auto find = [&](std::span<ClosestPoints> out) {
        return world_.closest_points(core_.prepared, pose(position), core_.skin / 2, filter_, out);
    };
    for (const ClosestPoints& near : read_all<ClosestPoints>(find)) {
        if (ignores(near.body) || drops_through(near.shape)) {
            continue;
        }
        if (const std::optional<Intrusion> sunken = sunken_feet(near, position)) {
            return sunken;
        }
        // What it walks into may have nowhere to go.
        if (pushes(near, dt) && (!gives_way(near.body) || near.body == character_.wall.body)) {
            return Intrusion{near.body, -near.normal, core_.skin - near.distance};
        }
    }
    return std::nullopt;
}

std::array<Vec2, 2> Probe::flat_against(const CharacterTouch& touch, Vec2 position) const {
    const Vec2 tangent = perpendicular(touch.normal);
    const Result<PreparedGeometry> tip = PreparedGeometry::from(Circle{core_.skin / 4});
    if (!tip) {
        return {touch.point, touch.point};
    }
    const QueryFilter only_it{.accept = [&](ShapeId shape) { return shape == touch.shape; }};
    const auto end = [&](float way) {
        const Vec2 corner = position + support(normalized(way * flat_tangent * tangent - touch.normal));
        const Vec2 beside = touch.point + dot(corner - touch.point, tangent) * tangent;
        // The other's flat may end first.
        ClosestPoints near;
        const bool found = world_.closest_points(*tip, {beside}, length(beside - touch.point), only_it, {&near, 1}) > 0;
        return found && std::abs(dot(near.point_b - touch.point, touch.normal)) < core_.skin ? near.point_b
                                                                                             : touch.point;
    };
    return {end(-1), end(1)};
}

bool Probe::is_dynamic_obstacle(ShapeId shape) const {
    const BodyId body = world_.body(shape);
    return world_.type(body) == BodyType::dynamic && !ignores(body);
}

bool Probe::meets_dynamic(Vec2 position, Vec2 travel) const {
    QueryFilter filter = filter_;
    filter.accept = [this](ShapeId shape) { return is_dynamic_obstacle(shape); };
    return world_.cast_shape(core_.prepared, pose(position), travel, filter).has_value();
}

Vector<ClosestPoints> Probe::loose_stairs(Vec2 position, float reach) const {
    QueryFilter filter = filter_;
    filter.accept = [this](ShapeId shape) {
        return is_dynamic_obstacle(shape) && (shape != character_.wall.shape || shape == character_.ground.shape);
    };
    const Result<PreparedGeometry> whole = PreparedGeometry::from(world_.geometry(character_.shape));
    if (!whole) {
        return {};
    }
    Vector<ClosestPoints> stairs = read_all<ClosestPoints>([&](std::span<ClosestPoints> out) {
        return world_.closest_points(*whole, pose(position), reach, filter, out);
    });
    const Vec2 up = normalized(character_.up);
    std::erase_if(stairs,
                  [&](const ClosestPoints& near) { return dot(near.normal, up) > flat_tangent || solid_side(near); });
    return stairs;
}

std::optional<Vec2> Probe::top_behind(const CharacterTouch& corner, Vec2 up) const {
    const Vec2 inward = normalized(dot(corner.normal, up) * up - corner.normal);
    const Vec2 above = corner.point + core_.skin * (0.5F * inward + up);
    // A slope that goes on rising has no top here. A ray from within it would meet the edges that it hides.
    const std::optional<CastHit> rise = world_.cast_ray(above - core_.skin * inward, above, filter_);
    if (rise && !ignores(rise->body)) {
        return std::nullopt;
    }
    const std::optional<CastHit> hit = world_.cast_ray(above, above - 2 * core_.skin * up, filter_);
    return hit && !ignores(hit->body) ? std::optional(hit->normal) : std::nullopt;
}

}  // namespace carom::detail
