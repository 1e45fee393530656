#include "kit/mover.hpp"

#include <algorithm>
#include <cmath>

namespace carom::detail {
namespace {

constexpr int max_slides = 6;
constexpr int max_pushes = 8;
constexpr float rest_share = 0.01F;  // Of the skin. Smaller corrections are left out, so that rest is exact.

}  // namespace

Mover::Mover(const World& world, Character& character, const Core& core)
    : world_(world),
      character_(character),
      probe_(world, character, core),
      up_(normalized(character.up)),
      side_(perpendicular(up_)),
      // A slope of exactly the limit is ground, whatever the rounding.
      floor_cosine_(std::max(Rotation::from_angle(character.max_slope).cos - 1e-4F, 0.01F)) {}

// Follows floors and ceilings, and stops at walls.
Mover::Leg Mover::go_sideways(Vec2 from, float amount, Vec2 floor_normal, BodyId except) const {
    Leg leg{from, {}, amount};
    Vec2 normal = floor_normal;
    for (int bend = 0; bend < max_slides && leg.left != 0; ++bend) {
        const Vec2 path = leg.left * (side_ - dot(side_, normal) / dot(up_, normal) * up_);
        const float span = length(path);
        const std::optional<Obstacle> obstacle =
            span > 0 ? probe_.ahead(leg.position, path / span, span, except) : std::nullopt;
        if (!obstacle) {
            return {leg.position + path};
        }
        const float share = obstacle->distance > rest_share * probe_.skin() ? obstacle->distance / span : 0;
        leg = {leg.position + share * path, obstacle->touch, (1 - share) * leg.left};
        normal = obstacle->touch.normal;
        if (!is_floor(normal) && !is_floor(-normal)) {
            break;
        }
    }
    return leg;
}

// Slides along walls, and stops at floors and ceilings or when it is wedged.
Mover::Leg Mover::go_vertically(Vec2 from, float amount, BodyId except) const {
    Leg leg{from};
    const Vec2 heading = amount > 0 ? up_ : -up_;
    Vec2 direction = heading;
    float span = std::abs(amount);
    for (int bend = 0; bend < max_slides && span > 0; ++bend) {
        const std::optional<Obstacle> obstacle = probe_.ahead(leg.position, direction, span, except);
        if (!obstacle) {
            return {leg.position + span * direction};
        }
        const float room = obstacle->distance > rest_share * probe_.skin() ? obstacle->distance : 0;
        const Vec2 normal = obstacle->touch.normal;
        const bool wedged = dot(normal, side_) * dot(leg.stop.normal, side_) < 0;
        leg = {leg.position + room * direction, obstacle->touch};
        if (wedged || is_floor(normal) || is_floor(-normal)) {
            break;
        }
        const Vec2 along = normalized(heading - dot(heading, normal) * normal);
        span = (span - room) * dot(direction, along);
        direction = along;
    }
    return leg;
}

// Where the character would stand, if there is ground within `distance` straight below.
std::optional<Mover::Leg> Mover::settle(Vec2 from, float distance) const {
    const float rest = rest_share * probe_.skin();
    const std::optional<Obstacle> below = probe_.ahead(from, -up_, distance + 2 * rest, {});
    if (!below) {
        return std::nullopt;
    }
    Leg leg{from - (std::abs(below->distance) > rest ? below->distance : 0) * up_, below->touch};
    if (!is_floor(leg.stop.normal)) {
        // A round foot meets the edge of a step at a steep angle, though the step itself is level.
        const float height = dot(leg.stop.point - leg.position, up_) + probe_.reach(-up_);
        const std::optional<Vec2> top = probe_.top_behind(leg.stop, up_);
        if (!top || !is_floor(*top) || height > character_.step_height + 2 * probe_.skin()) {
            return std::nullopt;
        }
        // The skin's allowance at so steep an angle is no reason to rise.
        leg.position = below->distance < 0 ? from : leg.position;
        leg.stop.normal = *top;
    }
    return leg;
}

std::optional<Mover::Leg> Mover::step_up(const Leg& blocked) const {
    const float skin = probe_.skin();
    const std::optional<Obstacle> above = probe_.ahead(blocked.position, up_, character_.step_height, {});
    const float lift = above ? above->distance : character_.step_height;
    if (lift <= 0) {
        return std::nullopt;
    }
    // However slowly it walks, its core must get over the edge to stand on it.
    const float amount = std::copysign(std::max(std::abs(blocked.left), 1.5F * skin), blocked.left);
    Leg across = go_sideways(blocked.position + lift * up_, amount, up_, {});
    if (std::abs(amount - across.left) < skin) {
        return std::nullopt;
    }
    const std::optional<Leg> landing = settle(across.position, lift + skin);
    const float feet = dot(blocked.position, up_) - probe_.reach(-up_);
    if (!landing || dot(landing->stop.point, up_) - feet > character_.step_height + skin / 2) {
        return std::nullopt;
    }
    across.position = landing->position;
    return across;
}

// Moves the character on behalf of another body, as far as everything else allows.
void Mover::shove(Vec2 shift, BodyId by) {
    const Vec2 lifted = go_vertically(character_.position, dot(shift, up_), by).position;
    character_.position = go_sideways(lifted, dot(shift, side_), up_, by).position;
}

// Returns how far the ground has moved since the last move.
Vec2 Mover::ride() {
    const CharacterTouch& ground = character_.ground;
    if (!ground) {
        return {};
    }
    const Transform& before = character_.ground_pose;
    const Transform now = world_.transform(ground.body);
    const Vec2 anchor = to_local(before, ground.point);
    const Vec2 shift =
        (now.position - before.position) + (rotate(now.rotation, anchor) - rotate(before.rotation, anchor));
    shove(shift, ground.body);
    return shift;
}

void Mover::make_room(float dt) {
    std::optional<Intrusion> intrusion = probe_.intrusion(character_.position, dt);
    for (int push = 0; intrusion && push < max_pushes; ++push) {
        const Vec2 shift = intrusion->depth * intrusion->way_out;
        if (world_.type(intrusion->body) == BodyType::fixed) {
            character_.position += shift;
        } else {
            shove(shift, intrusion->body);
        }
        intrusion = probe_.intrusion(character_.position, dt);
    }
    character_.crushed = intrusion && intrusion->depth > 2 * probe_.skin();
}

Vec2 Mover::belt_velocity() const {
    const CharacterTouch& ground = character_.ground;
    if (!ground) {
        return {};
    }
    const Vec2 belt = rotate(world_.transform(ground.body).rotation, world_.def(ground.shape).surface_velocity);
    return belt - dot(belt, ground.normal) * ground.normal;
}

void Mover::walk(float amount, bool on_ground) {
    const bool follows_ground = on_ground && is_floor(character_.ground.normal);
    Leg leg = go_sideways(character_.position, amount, follows_ground ? character_.ground.normal : up_, {});
    // A fast character may climb several stairs in one move.
    for (int stair = 0; on_ground && leg.stop && leg.left != 0 && stair < max_slides; ++stair) {
        const std::optional<Leg> stepped = step_up(leg);
        if (!stepped) {
            break;
        }
        leg = *stepped;
    }
    character_.position = leg.position;
    character_.wall = leg.stop;
    const float speed = dot(character_.velocity, side_);
    if (leg.stop && speed * amount > 0) {
        character_.velocity -= speed * side_;
    }
}

void Mover::rise(float amount) {
    const Leg leg = go_vertically(character_.position, amount, {});
    character_.position = leg.position;
    character_.ceiling = leg.stop;
}

void Mover::fall(float amount, bool on_ground) {
    std::optional<Leg> leg;
    if (on_ground) {
        leg = settle(character_.position, std::max(amount, character_.snap_distance));
    }
    if (!leg) {
        leg = go_vertically(character_.position, -amount, {});
    }
    character_.position = leg->position;
    character_.ground = leg->stop;
}

Vec2 Mover::move(float dt) {
    if (!world_.exists(character_.ground.shape)) {
        character_.ground = {};
    }
    const BodyId ridden = character_.ground.body;
    const Vec2 carried = ride();
    make_room(dt);

    const float climb = dot(character_.velocity, up_);
    const float stride = dot(character_.velocity + belt_velocity(), side_) * dt;
    const bool on_ground = character_.ground && climb <= 0;
    character_.ceiling = {};
    // Going sideways at the top of the move clears the most.
    if (climb > 0) {
        rise(climb * dt);
        walk(stride, false);
        character_.ground = {};
    } else {
        walk(stride, on_ground);
        fall(-climb * dt, on_ground);
    }
    if (character_.ground || character_.ceiling) {
        character_.velocity -= climb * up_;
    }

    const CharacterTouch& ground = character_.ground;
    const Vec2 platform = !ground                 ? Vec2{}
                          : ground.body == ridden ? carried / dt
                                                  : world_.velocity_at(ground.body, ground.point);
    character_.ground_pose = ground ? world_.transform(ground.body) : Transform{};
    character_.ground_velocity = platform + belt_velocity();

    // The platform moves on during the next step. A dynamic one also needs room to speed up, since the body would
    // stop it dead.
    const bool stands_on_dynamic = ground && world_.type(ground.body) == BodyType::dynamic;
    return character_.position + dt * platform + (stands_on_dynamic ? probe_.skin() : 0) * up_;
}

}  // namespace carom::detail
