// What a scene file describes, before it is built into a world.
#pragma once

#include <carom/defs.hpp>
#include <carom/geometry.hpp>
#include <carom/joints.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace carom::scene_file {

inline constexpr int format_version = 1;

enum class OnBegin { remove_other, ignore };

struct ShapePart {
    Geometry geometry{};
    ShapeDef def{};
};

struct BodyPart {
    BodyDef def{};
    std::vector<ShapePart> shapes{};
    std::optional<OnBegin> on_begin{};
};

struct JointPart {
    std::string a{};  // Empty: the fixed world.
    std::string b{};
    Joint joint{};
    JointDef def{};
};

// Two bodies that ignore each other.
struct IgnoredPart {
    std::string a{};
    std::string b{};
};

struct Addition {
    std::vector<BodyPart> bodies{};
    std::vector<JointPart> joints{};
    std::vector<IgnoredPart> ignored{};
};

struct Removal {
    std::string name{};
};

struct Change {
    std::string body{};
    std::optional<Vec2> position{};
    std::optional<float> angle{};
    std::optional<Vec2> velocity{};
    std::optional<float> angular_velocity{};
    std::optional<BodyType> type{};
    std::optional<bool> enabled{};
    std::optional<Categories> category{};
    std::optional<Categories> mask{};
    std::optional<std::int32_t> group{};
    std::optional<Categories> contact_test{};
};

struct ScriptEntry {
    std::uint64_t step = 0;
    std::variant<Addition, Removal, Change, Explosion> action{};
    std::size_t index = 0;  // In the file, for messages.
};

// In the order in which the entries act.
using Script = std::vector<ScriptEntry>;

}  // namespace carom::scene_file
