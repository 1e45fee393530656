// One world as JavaScript sees it. Everything crosses the border as numbers, in pixels and seconds;
// src/wasm/exports.ts is the other side of each function marked CAROM_EXPORT.
#pragma once

#include <carom/carom.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#define CAROM_EXPORT(name) extern "C" __attribute__((used, export_name(#name)))

namespace carom::js {

// What a program changed on a pair. A negative number leaves the engine's value alone.
struct PairOverride {
    bool solid = true;
    float friction = -1;
    float restitution = -1;
};

struct Session {
    World world;
    float dt = 0;
    Vec2 gravity{};

    ListenerId pair_listener{};
    bool begins_waiting = false;
    std::map<std::pair<std::uint32_t, std::uint32_t>, PairOverride> overrides;  // By shape index, the lower first.

    std::vector<float> motions;   // Of the bodies that moved in the last step.
    std::vector<float> contacts;  // Begins and separates that JavaScript has not read yet.
};

// Shared by all sessions, and valid until the next call.
struct Exchange {
    std::vector<double> numbers;
    std::string message;  // Why the last call was refused.
    const void* records = nullptr;
};

Exchange& exchange();

// An id as one exact double. The null id is 0.
using Handle = double;

inline constexpr unsigned index_bits = 24;

template <class Kind>
Handle to_handle(Id<Kind> id) {
    return static_cast<Handle>(std::uint64_t{id.generation} << index_bits | id.index);
}

template <class IdType>
IdType to_id(Handle handle) {
    const auto bits = static_cast<std::uint64_t>(handle);
    return {static_cast<std::uint32_t>(bits & ((1U << index_bits) - 1)),
            static_cast<std::uint32_t>(bits >> index_bits)};
}

// The first `count` points of the exchange: a circle's centre, the ends of a line, or a polygon.
struct PlacedGeometry {
    Geometry geometry;
    Vec2 offset;
};

PlacedGeometry read_geometry(std::size_t first, std::size_t count, float radius);

void listen_for_feel(Session& session);

// Lets that listener hear the shape whose new definition this is, or the body's shapes, if they need it.
void mark_for_feel(const World& world, ShapeId shape, ShapeDef& def);
void mark_shapes_for_feel(World& world, BodyId body);

}  // namespace carom::js
