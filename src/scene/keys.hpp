// The format's vocabulary, in the one place that both reading and writing take it from.
// Each Keys<T>::list calls `key(name, member)` or `key(name, member, rule)` for the keys of one struct.
#pragma once

#include <carom/scene.hpp>

#include <array>
#include <concepts>
#include <string_view>

#include "scene/parts.hpp"

namespace carom::scene_file {

// What is asked of a value beyond its type. The engine has the last word; these name the key for the usual slips.
struct Rule {
    bool required = false;
    float min = -unlimited;
    float max = unlimited;
    bool zero_allowed = true;
};

inline constexpr Rule required{.required = true};
inline constexpr Rule not_negative{.min = 0};
inline constexpr Rule positive{.min = 0, .zero_allowed = false};
inline constexpr Rule required_not_negative{.required = true, .min = 0};
inline constexpr Rule required_positive{.required = true, .min = 0, .zero_allowed = false};
inline constexpr Rule required_not_zero{.required = true, .zero_allowed = false};

template <std::size_t Count>
using Words = std::array<std::string_view, Count>;

// In the order of the enumerators, or of the variant's alternatives.
constexpr Words<3> words_for(BodyType /*type*/) { return {"static", "kinematic", "dynamic"}; }
constexpr Words<5> words_for(Mix /*type*/) { return {"geometric", "multiply", "min", "max", "average"}; }
constexpr Words<3> words_for(ReportWhen /*type*/) { return {"either", "both", "colliding"}; }
constexpr Words<3> words_for(Side /*type*/) { return {"both", "left", "right"}; }
constexpr Words<2> words_for(OnBegin /*type*/) { return {"remove_other", "ignore"}; }

inline constexpr Words<std::variant_size_v<Geometry>> geometry_keys{"circle",  "box",     "polygon",
                                                                    "capsule", "segment", "chain"};
// The last is a limit joint that has a pulley.
inline constexpr Words<std::variant_size_v<Joint> + 1> joint_types{
    "fixed", "pin",   "distance", "limit",  "spring", "rotary_spring", "rotary_limit", "ratchet",
    "gear",  "motor", "groove",   "slider", "wheel",  "mouse",         "pulley"};

template <class Struct>
struct Keys;

// One that is the value of a key, as an object of its own.
template <class Struct>
concept Nested = std::same_as<Struct, Field> || std::same_as<Struct, Explosion>;

template <>
struct Keys<SceneSettings> {
    static void list(auto key) {
        key("y_down", &SceneSettings::y_down);
        key("dt", &SceneSettings::dt, Rule{.min = 1e-6F, .max = 10});
    }
};

// Without gravity, whose default depends on the units.
template <>
struct Keys<WorldDef> {
    static void list(auto key) {
        key("units_per_meter", &WorldDef::units_per_meter, Rule{.min = 1e-3F, .max = 1e6F});
        key("substeps", &WorldDef::substeps, Rule{.min = 1, .max = 1000});
        key("substep_budget", &WorldDef::substep_budget, not_negative);
        key("sleep", &WorldDef::sleep);
        key("friction_mix", &WorldDef::friction_mix);
        key("restitution_mix", &WorldDef::restitution_mix);
        key("restitution_threshold", &WorldDef::restitution_threshold, not_negative);
        key("max_speed", &WorldDef::max_speed, positive);
        key("max_angular_speed", &WorldDef::max_angular_speed, positive);
        key("sweep_distance", &WorldDef::sweep_distance, not_negative);
        key("report_when", &WorldDef::report_when);
    }
};

inline Vec2 default_gravity(const WorldDef& def) { return def.units_per_meter * WorldDef{}.gravity; }

template <class T>
void list_motion_keys(auto key) {
    key("type", &T::type);
    key("position", &T::position);
    key("angle", &T::angle);
    key("velocity", &T::velocity);
    key("angular_velocity", &T::angular_velocity);
    key("enabled", &T::enabled);
}

template <class T>
void list_filter_keys(auto key) {
    key("category", &T::category);
    key("mask", &T::mask);
    key("group", &T::group);
    key("contact_test", &T::contact_test);
}

template <>
struct Keys<BodyDef> {
    static void list(auto key) {
        key("name", &BodyDef::name);
        list_motion_keys<BodyDef>(key);
        key("linear_damping", &BodyDef::linear_damping, not_negative);
        key("angular_damping", &BodyDef::angular_damping, not_negative);
        key("gravity_scale", &BodyDef::gravity_scale);
        key("fixed_rotation", &BodyDef::fixed_rotation);
        key("lock_x", &BodyDef::lock_x);
        key("lock_y", &BodyDef::lock_y);
        key("can_sleep", &BodyDef::can_sleep);
        key("sleep_speed", &BodyDef::sleep_speed, not_negative);
        key("bullet", &BodyDef::bullet);
        key("awake", &BodyDef::awake);
        key("mass", &BodyDef::mass, positive);
        key("inertia", &BodyDef::inertia, positive);
        key("center_of_mass", &BodyDef::center_of_mass);
        key("tag", &BodyDef::tag);
    }
};

template <>
struct Keys<Field> {
    static constexpr std::string_view what = "a field";

    static void list(auto key) {
        key("gravity", &Field::gravity);
        key("attraction", &Field::attraction);
        key("density", &Field::density, not_negative);
        key("drag", &Field::drag, not_negative);
        key("flow", &Field::flow);
    }
};

template <class T>
void list_material_keys(auto key) {
    key("friction", &T::friction, not_negative);
    key("restitution", &T::restitution, not_negative);
    key("rolling_resistance", &T::rolling_resistance, not_negative);
    key("surface_speed", &T::surface_speed);
}

template <>
struct Keys<SegmentMaterial> {
    static void list(auto key) { list_material_keys<SegmentMaterial>(key); }
};

// What a segment's material leaves out is the shape's.
inline SegmentMaterial default_material(const ShapeDef& def) {
    return {def.friction, def.restitution, def.rolling_resistance, def.surface_speed};
}

// Without its materials.
template <>
struct Keys<ShapeDef> {
    static void list(auto key) {
        key("name", &ShapeDef::name);
        key("offset", &ShapeDef::offset);
        key("angle", &ShapeDef::angle);
        key("density", &ShapeDef::density, not_negative);
        list_material_keys<ShapeDef>(key);
        key("sensor", &ShapeDef::sensor);
        key("one_way", &ShapeDef::one_way);
        key("surface_velocity", &ShapeDef::surface_velocity);
        key("field", &ShapeDef::field);
        key("tag", &ShapeDef::tag);
    }
};

template <>
struct Keys<Filter> {
    static void list(auto key) { list_filter_keys<Filter>(key); }
};

template <>
struct Keys<Change> {
    static void list(auto key) {
        list_motion_keys<Change>(key);
        list_filter_keys<Change>(key);
    }
};

template <>
struct Keys<Explosion> {
    static constexpr std::string_view what = "an explosion";

    static void list(auto key) {
        key("position", &Explosion::position, required);
        key("radius", &Explosion::radius, required_positive);
        key("impulse", &Explosion::impulse, required);
        key("mask", &Explosion::mask);
        key("shields", &Explosion::shields);
    }
};

template <>
struct Keys<JointDef> {
    static void list(auto key) {
        key("name", &JointDef::name);
        key("collide", &JointDef::collide);
        key("max_force", &JointDef::max_force, not_negative);
        key("max_torque", &JointDef::max_torque, not_negative);
        key("break_force", &JointDef::break_force, not_negative);
        key("break_torque", &JointDef::break_torque, not_negative);
    }
};

}  // namespace carom::scene_file
