#include "kit/mover.hpp"

#include <algorithm>
#include <cmath>

namespace carom::detail {
namespace {

constexpr int max_slides = 6;
constexpr int max_pushes = 8;
constexpr float rest_share = 0.01F;  // Of the skin. Smaller corrections are left out, so that rest is exact.

}  // namespace

float floor_cosine(const Character& character) {
    // A slope of exactly the limit is ground, whatever the rounding.
    return std::max(Rotation::from_angle(character.max_slope).cos - 1e-4F, 0.01F);
}

Mover::Mover(World& world, Character& character, const Core& core, float dt)
    : world_(world),
      character_(character),
      dt_(dt),
      probe_(world, character, core),
      walking_probe_(probe_.under_load()),
      up_(normalized(character.up)),
      side_(perpendicular(up_)),
      floor_cosine_(floor_cosine(character)) {}

bool Mover::is_underfoot(const CharacterTouch& touch) const {
    return character_.ground && length(touch.point - character_.ground.point) < probe_.skin() / 2;
}

// Follows floors and ceilings, and stops at walls.
Mover::Leg Mover::go_sideways(Vec2 from, float amount, Vec2 floor_normal, BodyId except) const {
    Leg leg{from, {}, amount};
    Vec2 normal = floor_normal;
    for (int bend = 0; bend < max_slides && leg.left != 0; ++bend) {
        const Vec2 path = leg.left * along(normal);
        const float span = length(path);
        const std::optional<Obstacle> obstacle =
            span > 0 ? walking_probe_.ahead(leg.position, path / span, span, except) : std::nullopt;
        if (!obstacle) {
            return {leg.position + path};
        }
        const float share = obstacle->distance > rest_share * probe_.skin() ? obstacle->distance / span : 0;
        leg = {leg.position + share * path, obstacle->touch, (1 - share) * leg.left};
        normal = obstacle->touch.normal;
        if ((!is_floor(normal) && !is_floor(-normal)) || is_litter(leg.stop.body)) {
            // Along a path that grazes the wall, a slight overlap would seem a deep one.
            const float depth = obstacle->distance * dot(normal, path / span);
            leg.overlap = std::clamp(depth - rest_share * probe_.skin(), 0.0F, probe_.skin());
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
        const Vec2 slide = normalized(heading - dot(heading, normal) * normal);
        span = (span - room) * dot(direction, slide);
        direction = slide;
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
    const std::optional<Obstacle> above = walking_probe_.ahead(blocked.position, up_, character_.step_height, {});
    const float lift = above ? above->distance : character_.step_height;
    if (lift <= 0) {
        return std::nullopt;
    }
    // However slowly it walks, its core must get over the edge to stand on it. A round foot may be there already.
    const float least = is_underfoot(blocked.stop) ? 0 : 1.5F * skin;
    const float amount = std::copysign(std::max(std::abs(blocked.left), least), blocked.left);
    if (const std::optional<Leg> whole = step_across(blocked, lift, amount)) {
        return whole;
    }
    // A long stride may end where it cannot stand, though a short one would not.
    const std::optional<Leg> first =
        std::abs(amount) > 2 * skin ? step_across(blocked, lift, std::copysign(1.5F * skin, amount)) : std::nullopt;
    return first && !first->stop ? std::optional(go_sideways(first->position, first->left, up_, {})) : first;
}

std::optional<Mover::Leg> Mover::step_across(const Leg& blocked, float lift, float amount) const {
    const float skin = probe_.skin();
    Leg across = go_sideways(blocked.position + lift * up_, amount, up_, {});
    if (across.stop && std::abs(amount - across.left) < skin) {
        return std::nullopt;
    }
    const std::optional<Leg> landing = settle(across.position, lift + skin);
    const float feet = dot(blocked.position, up_) - probe_.reach(-up_);
    if (!landing || dot(landing->stop.point, up_) - feet > character_.step_height + skin / 2) {
        return std::nullopt;
    }
    across.position = landing->position;
    across.left += blocked.left - amount;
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

void Mover::make_room() {
    std::optional<Intrusion> intrusion = probe_.intrusion(character_.position, dt_);
    for (int round = 0; intrusion && round < max_pushes; ++round) {
        const Vec2 shift = intrusion->depth * intrusion->way_out;
        const Vec2 before = character_.position;
        const BodyType type = world_.type(intrusion->body);
        if (type == BodyType::fixed) {
            character_.position += shift;
        } else {
            shove(shift, intrusion->body);
        }
        if (type != BodyType::dynamic && intrusion->depth <= 2 * probe_.skin()) {
            // It had let something into its skin, such as the edge that it stepped off. That must not change its pace.
            character_.lag -= dot(character_.position - before, side_) * side_;
        }
        intrusion = probe_.intrusion(character_.position, dt_);
    }
    character_.crushed = intrusion && intrusion->depth > 2 * probe_.skin();
}

Vec2 Mover::belt_velocity() const {
    const CharacterTouch& ground = character_.ground;
    if (!ground) {
        return {};
    }
    const ShapeDef def = world_.def(ground.shape);
    float speed = def.surface_speed;
    if (!def.materials.empty()) {
        const std::optional<Obstacle> below = probe_.ahead(character_.position, -up_, probe_.skin(), {});
        if (below && below->touch.shape == ground.shape && below->segment < std::ssize(def.materials)) {
            speed = def.materials[static_cast<std::size_t>(below->segment)].surface_speed;
        }
    }
    const Vec2 belt = rotate(world_.transform(ground.body).rotation, def.surface_velocity);
    return belt - dot(belt, ground.normal) * ground.normal - speed * perpendicular(ground.normal);
}

// A body that the character walks after stays its wall for as long as it is within the skin.
CharacterTouch Mover::wall_in_reach(float stride) const {
    const CharacterTouch& wall = character_.wall;
    if (stride * dot(wall.normal, side_) < 0 && world_.exists(wall.shape) &&
        world_.type(wall.body) == BodyType::dynamic) {
        for (const Obstacle& near : probe_.all_ahead(character_.position, stride > 0 ? side_ : -side_, probe_.skin())) {
            if (near.touch.body == wall.body && !is_floor(near.touch.normal)) {
                return near.touch;
            }
        }
    }
    return {};
}

// What has to move in the next step for the character to go along `path`. Empty if that would not clear the way.
Train Mover::train_ahead(Vec2 path, Vec2 base_velocity) const {
    Train train(world_);
    const float span = length(path);
    if (character_.strength == 0 || span == 0) {
        return train;
    }
    const Vec2 direction = path / span;
    for (const Obstacle& obstacle : probe_.all_ahead(character_.position, direction, span)) {
        const CharacterTouch& touch = obstacle.touch;
        // Nobody moves the cart that they stand in by leaning on its side.
        const bool is_cart = touch.body == character_.ground.body && !is_underfoot(touch);
        if ((is_floor(touch.normal) && !is_litter(touch.body)) || dot(touch.normal, direction) >= 0 || is_cart) {
            continue;
        }
        if (world_.type(touch.body) != BodyType::dynamic) {
            return obstacle.distance < probe_.skin() / 2 ? Train(world_) : train;
        }
        const float speed = (span - std::max(obstacle.distance, 0.0F)) / dt_;
        const auto [from, to] = probe_.flat_against(touch, character_.position);
        // A round foot would press litter into the floor, where friction jams it.
        const bool is_kick = is_floor(touch.normal) || (dot(touch.normal, up_) > 0 && is_litter(touch.body));
        train.add(touch.body, from, to, is_kick ? direction : -touch.normal, base_velocity + speed * direction);
    }
    return train;
}

// Beyond a stride, lag grows a little in each move and up to a bound. So it follows a lasting resistance, but a
// passing knock does not send a body on faster than the character, and one that comes free is not shot away.
Mover::Effort Mover::effort(float left, float stride, Vec2 heading) const {
    const float before = dot(character_.lag, heading);
    const float fall = length(world_.def().gravity) * dt_ * dt_;
    const float growth = fall + probe_.skin() / 16;
    const float most = std::min(std::max(before, stride) + growth, stride + 2 * (fall + probe_.skin()));
    return {.lag = std::clamp(left, 0.0F, most),
            .stuck = before > stride + growth / 2 && stride + before - left < stride / 8};
}

// What it can send on at a blow is kicked along, and not walked over.
bool Mover::is_litter(BodyId body) const {
    const float speed = std::abs(dot(character_.velocity, side_));
    return kicks_ && probe_.gives_way(body) && body != character_.ground.body &&
           is_blow(world_.mass_properties(body).mass * speed);
}

// Leans on what stopped its walk. Returns its lag.
float Mover::push(float left, float stride, Vec2 floor_normal) {
    const float sign = std::copysign(1.0F, stride);
    const Vec2 heading = sign * side_;
    left *= sign;
    stride *= sign;
    const Vec2 platform = character_.ground ? character_.ground_velocity - belt_velocity() : Vec2{};
    auto [lag, stuck] = effort(left, stride, heading);
    const Train train = train_ahead(sign * lag * along(floor_normal), platform);

    float lost_speed = unlimited;
    if (train.empty()) {
        lag = 0;
    } else if (is_blow(train.impulse())) {
        train.apply_impulses(1);
        lost_speed = stuck ? unlimited : 0;
    } else {
        const float share = std::min(character_.strength * dt_ / train.impulse(), 1.0F);
        train.apply_forces(share / dt_);
        lag = std::max(lag - (1 - share) * train.shortfall() * dt_, 0.0F);
        lost_speed = std::max(std::max(left, stride) - lag, 0.0F) / dt_;
    }
    character_.velocity -= std::clamp(dot(character_.velocity, heading), 0.0F, lost_speed) * heading;
    return sign * lag;
}

// Two characters that meet each see the other a step late. So both walk into the same gap, and then both back out.
bool Mover::backed_off_together(const CharacterTouch& wall) const {
    if (wall.body != character_.wall.body || world_.type(wall.body) != BodyType::kinematic) {
        return false;
    }
    const auto retreat = [&](BodyId body) {
        return dot(world_.velocity(body) - character_.ground_velocity, wall.normal);
    };
    return retreat(character_.body) > 0 && retreat(wall.body) < 0;
}

// Returns its lag.
float Mover::walk(float stride, bool on_ground) {
    // Lag lapses when it stops or turns from a wall. What a stair gained it is given back slowly, so that it never
    // halts.
    const bool goes_on = stride != 0 && dot(character_.wall.normal, side_) * stride <= 0;
    const float lag = goes_on ? dot(character_.lag, side_) : 0;
    const float made_up = lag * stride < 0 ? std::clamp(lag, -std::abs(stride) / 2, std::abs(stride) / 2) : lag;
    const float amount = stride + made_up;

    const Vec2 floor_normal = on_ground && is_floor(character_.ground.normal) ? character_.ground.normal : up_;
    Leg leg = go_sideways(character_.position, amount, floor_normal, {});
    const float sign = std::copysign(1.0F, stride);
    if (leg.stop && is_litter(leg.stop.body) && effort(sign * leg.left, sign * stride, sign * side_).stuck) {
        kicks_ = false;
        leg = go_sideways(leg.position, leg.left, floor_normal, {});
    }
    // A fast character may climb several stairs in one move.
    for (int stair = 0; on_ground && leg.stop && leg.left * amount > 0 && stair < max_slides; ++stair) {
        const std::optional<Leg> stepped = is_litter(leg.stop.body) ? std::nullopt : step_up(leg);
        if (!stepped) {
            break;
        }
        leg = *stepped;
    }
    if (leg.stop && backed_off_together(leg.stop)) {
        leg.position = lerp(character_.position, leg.position, 0.5F);
    }
    character_.position = leg.position;
    const CharacterTouch same_wall = wall_in_reach(stride);
    character_.wall = same_wall ? same_wall : leg.stop;
    const float new_lag = leg.stop ? push(leg.left, stride, floor_normal) : leg.left + lag - made_up;
    if (leg.overlap > 0 && character_.strength > 0 && world_.type(leg.stop.body) == BodyType::dynamic) {
        // It has followed a body that sank into something, and would hold it there.
        shove(-std::copysign(leg.overlap, amount) * side_, leg.stop.body);
        return new_lag == 0 ? 0 : new_lag + dot(leg.position - character_.position, side_);
    }
    return new_lag;
}

// Shares its momentum with what stopped its rise. Returns its lag.
float Mover::bump(float left, float stride) {
    const auto [lag, stuck] = effort(left, stride, up_);
    const Train train = train_ahead(lag * up_, {});
    if (train.empty() || stuck) {
        character_.velocity -= dot(character_.velocity, up_) * up_;
        return 0;
    }
    const float share = character_.mass / (character_.mass + train.mass_along(up_));
    train.apply_impulses(share);
    const float lost_speed = std::min(share * train.impulse_along(up_) / character_.mass, stride / dt_);
    character_.velocity -= lost_speed * up_;
    return std::max(lag - lost_speed * dt_, 0.0F);
}

// Returns its lag.
float Mover::rise(float stride) {
    const float amount = stride + std::max(dot(character_.lag, up_), 0.0F);
    const Leg leg = go_vertically(character_.position, amount, {});
    const float left = amount - dot(leg.position - character_.position, up_);
    character_.position = leg.position;
    character_.ceiling = leg.stop;
    return leg.stop ? bump(left, stride) : 0;
}

// `climbed` is how far the walk took it up. That follows a tangent, and so overshoots a crest.
void Mover::fall(float amount, bool on_ground, float climbed) {
    std::optional<Leg> leg;
    if (on_ground) {
        leg = settle(character_.position, std::max(amount, character_.snap_distance) + std::max(climbed, 0.0F));
    }
    if (!leg) {
        leg = go_vertically(character_.position, -amount, {});
    }
    character_.position = leg->position;
    character_.ground = leg->stop;
}

// A loose body takes up the speed of whoever steps on it, by their masses, and cannot spin under them. Otherwise
// litter that the character had kicked would carry it off.
void Mover::tread(std::optional<Vec2> arrival_velocity) {
    const BodyId body = character_.ground.body;
    const MassProperties properties = world_.mass_properties(body);
    const float share = character_.mass / (character_.mass + properties.mass);
    if (arrival_velocity) {
        const float slip = dot(*arrival_velocity - world_.velocity(body), side_);
        world_.apply_impulse(body, share * properties.mass * slip * side_);
    }
    world_.apply_angular_impulse(body, -share * properties.inertia * world_.angular_velocity(body));
}

// The solver takes the body to go on at its speed for one more substep, and would knock aside a dynamic body of any
// mass within that reach. So the body closes in on one over several steps.
Vec2 Mover::holding_back() const {
    const Vec2 travel = character_.position - world_.position(character_.body);
    const float span = length(travel);
    const auto substeps = static_cast<float>(world_.def().substeps);
    if (span == 0 || !probe_.meets_dynamic(character_.position, (1 / substeps + 4 * probe_.skin() / span) * travel)) {
        return {};
    }
    for (const Obstacle& near : probe_.all_ahead(character_.position, travel / span, span / substeps)) {
        if (world_.type(near.touch.body) == BodyType::dynamic) {
            return (span - substeps * std::max(near.distance, 0.0F)) / (substeps + 1) * (travel / span);
        }
    }
    return {};
}

// The body goes straight, and would knock away a dynamic stair whose edge it cut. So it goes round: up before across,
// and across before down. Returns the part of its way to `target` that must wait.
Vec2 Mover::way_round(Vec2 target) const {
    const Vec2 from = world_.position(character_.body);
    const Vec2 travel = target - from;
    const float climb = dot(travel, up_);
    if (std::abs(climb) <= probe_.skin() / 2) {
        return {};
    }
    const Vec2 second_leg = climb > 0 ? travel - climb * up_ : climb * up_;
    const float overrun = 1 + 1 / static_cast<float>(world_.def().substeps);
    float share = 0;
    for (const ClosestPoints& stair : probe_.loose_stairs(from, overrun * length(travel))) {
        const float room = std::max(stair.distance, 0.0F) / overrun;
        if (const float closing = dot(second_leg, stair.normal); closing > room) {
            share = std::max(share, 1 - room / closing);
        }
    }
    return share * second_leg;
}

Vec2 Mover::move() {
    if (!world_.exists(character_.ground.shape)) {
        character_.ground = {};
    }
    const BodyId ridden = character_.ground.body;
    const Vec2 carried = ride();
    make_room();

    const float climb = dot(character_.velocity, up_);
    const float stride = dot(character_.velocity + belt_velocity(), side_) * dt_;
    const bool on_ground = character_.ground && climb <= 0;
    character_.ceiling = {};
    // Going sideways at the top of the move clears the most.
    if (climb > 0) {
        character_.ground = {};
        const float lag = rise(climb * dt_);
        character_.lag = lag * up_ + walk(stride, false) * side_;
    } else {
        const Vec2 start = character_.position;
        character_.lag = walk(stride, on_ground) * side_;
        fall(-climb * dt_, on_ground, dot(character_.position - start, up_));
    }
    if (character_.ground) {
        character_.velocity -= climb * up_;
    }

    const CharacterTouch& ground = character_.ground;
    if (ground && probe_.gives_way(ground.body)) {
        tread(ground.body == ridden ? std::nullopt : std::optional(carried / dt_));
    }
    const Vec2 platform = !ground                 ? Vec2{}
                          : ground.body == ridden ? carried / dt_
                                                  : world_.velocity_at(ground.body, ground.point);
    character_.ground_pose = ground ? world_.transform(ground.body) : Transform{};
    character_.ground_velocity = platform + belt_velocity();

    // The platform moves on during the next step. A dynamic one also needs room to speed up, since the body would
    // stop it dead.
    const bool stands_on_dynamic = ground && world_.type(ground.body) == BodyType::dynamic;
    const bool hovers =
        stands_on_dynamic || (ground && probe_.meets_dynamic(character_.position, -2 * probe_.skin() * up_));
    const Vec2 clearance = (hovers ? probe_.skin() : 0) * up_;
    const Vec2 waits = ground || ridden ? way_round(character_.position + clearance) : Vec2{};
    const Vec2 target = character_.position + dt_ * platform + clearance - (waits != Vec2{} ? waits : holding_back());
    // If the body followed every tremor of a pile, it would keep that awake.
    const Vec2 now = world_.position(character_.body);
    return hovers && length(target - now) < rest_share * probe_.skin() ? now : target;
}

}  // namespace carom::detail
