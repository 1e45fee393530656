// Changes to bodies, carried through every sub-system. As in all edits, the arguments are already checked, and a step
// may be under way.
#pragma once

#include "world/engine.hpp"

namespace carom::detail {

std::uint32_t create_body(Engine& engine, const BodyDef& def);
void remove_body(Engine& engine, std::uint32_t body);

// All of a def but its type, its pose, its velocity and whether it is awake or enabled.
void change_settings(Engine& engine, std::uint32_t body, const BodyDef& old, const BodyDef& def);
void set_ignored(Engine& engine, std::uint32_t a, std::uint32_t b, bool ignored);
void set_type(Engine& engine, std::uint32_t body, BodyType type);
void set_enabled(Engine& engine, std::uint32_t body, bool enabled);

}  // namespace carom::detail
