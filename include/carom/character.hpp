/// @file
/// A platformer character: it goes where it is told, as far as the level allows.
#pragma once

#include <carom/api.hpp>
#include <carom/defs.hpp>
#include <carom/geometry.hpp>
#include <carom/ids.hpp>
#include <carom/math.hpp>

namespace carom {

class World;

/// Something that a character stands on or ran into.
struct CharacterTouch {
    BodyId body{};
    ShapeId shape{};
    Vec2 point{};
    Vec2 normal{};  ///< Unit, out of the shape.

    /// False if there is no such thing.
    explicit operator bool() const { return static_cast<bool>(shape); }

    friend bool operator==(const CharacterTouch&, const CharacterTouch&) = default;
};

/// Plain data, with no pointers. For rollback, copy it whenever you take a snapshot of its world.
struct Character {
    /// A kinematic body that follows the character, to trip sensors and stop other bodies.
    /// Destroy it to remove the character.
    BodyId body{};
    ShapeId shape{};  ///< The body's. Each move reads its geometry and its filter afresh.

    // Change these at any time.
    Vec2 velocity{};            ///< Relative to the ground. Add gravity yourself. A move clears what was blocked.
    Vec2 up{0, 1};              ///< At first, against the world's gravity.
    float max_slope = 0.873F;   ///< The steepest ground, in radians, below a quarter turn. At first, 50 degrees.
    float step_height = 0;      ///< It walks up ledges this high. At first, a quarter of its height.
    float snap_distance = 0;    ///< It keeps to ground that drops away by this much. At first, as step_height.
    bool drop_through = false;  ///< While this is set, it passes all one-way shapes.

    // Each move writes these.
    Vec2 position{};  ///< Draw it here. The body gets here in the next step.
    CharacterTouch ground{};
    CharacterTouch wall{};     ///< What stopped it going sideways.
    CharacterTouch ceiling{};  ///< What stopped it going up.
    Vec2 ground_velocity{};    ///< Of the platform or conveyor. Add it to `velocity` in a jump to keep the momentum.
    Transform ground_pose{};   ///< Of the ground's body, for the next move to see how far that has gone.
    bool crushed = false;      ///< It is squeezed between things, and has no room.

    // Change these at any time too.
    float strength = 0;  ///< The most force with which it pushes dynamic bodies. At 0 they are obstacles.
    float mass = 1;      ///< For jumping into things, and while `simulated`. At first, its shape's.
    /// While this is set the body is dynamic, and the character follows it: to hang from a rope, or to float.
    bool simulated = false;

    /// Each move writes this: how far it is behind, or ahead, for having pushed something or climbed a stair.
    Vec2 lag{};

    friend bool operator==(const Character&, const Character&) = default;
};

// A call that is refused changes nothing, returns false or a character with a null body, and tells the world's
// error handler why.

/// The geometry must be a box, a capsule or a circle.
[[nodiscard]] CAROM_API Character create_character(World& world, const Geometry& geometry, Vec2 position,
                                                   const ShapeDef& def = {});

/// Moves by `velocity` for `dt` seconds, and with the ground. Call it once after each step, with the step's `dt`.
CAROM_API bool move_character(World& world, Character& character, float dt);

/// Moves without passing through what lies between.
CAROM_API bool teleport_character(World& world, Character& character, Vec2 position);

}  // namespace carom
