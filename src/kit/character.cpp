#include <carom/character.hpp>

#include "base/float_mode.hpp"
#include "kit/mover.hpp"
#include "world/api/refuse.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace carom {
namespace {

using detail::Core;
using detail::refuse_for;

constexpr float max_setting = 1e9F;
constexpr float min_mass = 1e-15F;
constexpr float max_mass = 1e15F;

bool in_range(Vec2 v) { return std::abs(v.x) <= max_setting && std::abs(v.y) <= max_setting; }
bool is_distance(float value) { return value >= 0 && value <= max_setting; }

void forget_surroundings(Character& character) {
    character.ground = character.wall = character.ceiling = {};
    character.ground_velocity = character.lag = {};
    character.crushed = false;
}

const char* fault(const Character& character, float dt) {
    if (!(dt >= 1e-6F && dt <= 10)) {
        return "dt must be from 1e-6 to 10 seconds";
    }
    if (!in_range(character.velocity) || !in_range(character.position) || !in_range(character.lag)) {
        return "velocity, position and lag must be finite and within 1e9";
    }
    if (!in_range(character.up) || normalized(character.up) == Vec2{}) {
        return "up must be finite and not zero";
    }
    if (!(character.max_slope >= 0 && character.max_slope < pi / 2)) {
        return "max_slope must be from 0 to below a quarter turn, in radians";
    }
    if (!is_distance(character.step_height) || !is_distance(character.snap_distance)) {
        return "step_height and snap_distance must be from 0 to 1e9";
    }
    if (!(character.strength >= 0)) {
        return "strength must not be negative";
    }
    if (!(character.mass >= min_mass && character.mass <= max_mass)) {
        return "mass must be from 1e-15 to 1e15";
    }
    return nullptr;
}

// Hands the character over to the engine, if it has not been yet, and reads what the engine has done with it.
bool follow_body(World& world, Character& character, const Core& core) {
    BodyDef def = world.def(character.body);
    if (def.type != BodyType::dynamic) {
        def.velocity = character.velocity + character.ground_velocity;
    }
    def.type = BodyType::dynamic;
    def.fixed_rotation = true;
    def.mass = character.mass;
    if (def != world.def(character.body) && !world.set_def(character.body, def)) {
        return false;
    }
    character.position = def.position;
    character.velocity = def.velocity;
    forget_surroundings(character);
    const Vec2 up = normalized(character.up);
    const float floor_cosine = detail::floor_cosine(character);
    const detail::Probe probe(world, character, core);
    for (const Contact& contact : detail::contacts_around(world, character.body)) {
        if (contact.solid) {
            const float rise = -dot(contact.normal, up);
            CharacterTouch& touch = rise >= floor_cosine    ? character.ground
                                    : rise <= -floor_cosine ? character.ceiling
                                                            : character.wall;
            // On the other's surface, however far the body has sunk in.
            const Vec2 foremost = character.position + probe.support(contact.normal);
            const float offset = dot(foremost - contact.points[0], contact.normal) + contact.gap;
            touch = {contact.b.body, contact.b.shape, contact.points[0] + offset * contact.normal, -contact.normal};
        }
    }
    if (const CharacterTouch& ground = character.ground) {
        character.ground_pose = world.transform(ground.body);
        character.ground_velocity = world.velocity_at(ground.body, ground.point);
        character.velocity -= character.ground_velocity;
    }
    return true;
}

}  // namespace

Character create_character(World& world, const Geometry& geometry, Vec2 position, const ShapeDef& def) {
    const detail::StandardFloatMode float_mode;
    const Result<Core> core = Core::of(geometry);
    if (!core) {
        refuse_for(world, ErrorCode::invalid_argument, "create_character: " + core.error().message);
        return {};
    }
    Character character;
    // It is dynamic just long enough to be weighed.
    character.body = world.create_body(
        {.name = def.name, .position = position, .tag = def.tag.value_or(0), .user_data = def.user_data});
    if (!character.body) {
        return {};
    }
    character.shape = world.add_shape(character.body, geometry, def);
    if (!character.shape) {
        world.destroy(character.body);
        return {};
    }
    character.mass = std::clamp(world.mass_properties(character.body).mass, min_mass, max_mass);
    world.set_type(character.body, BodyType::kinematic);
    character.position = position;
    if (const Vec2 down = normalized(world.def().gravity); down != Vec2{}) {
        character.up = Vec2{} - down;
    }
    const detail::Probe probe(world, character, *core);
    character.step_height = (probe.reach(character.up) + probe.reach(-character.up)) / 4;
    character.snap_distance = character.step_height;
    return character;
}

bool move_character(World& world, Character& character, float dt) {
    const detail::StandardFloatMode float_mode;
    if (!world.exists(character.shape) || world.body(character.shape) != character.body) {
        return refuse_for(world, ErrorCode::stale_id, "move_character: the character's body or shape is gone");
    }
    if (const char* message = fault(character, dt)) {
        return refuse_for(world, ErrorCode::invalid_argument, std::string("move_character: ") + message);
    }
    const Result<Core> core = Core::of(world.geometry(character.shape));
    if (!core) {
        return refuse_for(world, ErrorCode::invalid_argument, "move_character: " + core.error().message);
    }
    if (character.simulated) {
        return follow_body(world, character, *core);
    }
    if (world.type(character.body) == BodyType::dynamic) {
        world.set_type(character.body, BodyType::kinematic);
    }
    Character moved = character;
    const Vec2 target = detail::Mover(world, moved, *core, dt).move();
    if (!world.drive_to(moved.body, target, world.angle(moved.body))) {
        return false;
    }
    character = moved;
    return true;
}

bool teleport_character(World& world, Character& character, Vec2 position) {
    const detail::StandardFloatMode float_mode;
    if (!world.exists(character.body)) {
        return refuse_for(world, ErrorCode::stale_id, "teleport_character: the character's body is gone");
    }
    const float angle = world.angle(character.body);
    if (!world.teleport(character.body, position, angle)) {
        return false;
    }
    // Driving it to where it now is calls off the last move.
    if (world.type(character.body) == BodyType::kinematic) {
        world.drive_to(character.body, position, angle);
    }
    character.position = position;
    forget_surroundings(character);
    return true;
}

}  // namespace carom
