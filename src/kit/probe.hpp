// How a character feels its way through the world.
//
// It casts a core that is a thin skin smaller than itself, and stops that skin short of what the core would hit.
// So it rests flush against things, yet seams and bumps lower than the skin pass by unfelt.
#pragma once

#include "base/memory.hpp"

#include <carom/character.hpp>
#include <carom/world.hpp>

#include <array>
#include <optional>
#include <span>

namespace carom::detail {

// A character's geometry, less its skin.
struct Core {
    Geometry geometry;
    float skin = 0;
    PreparedGeometry prepared;

    // It must be a box, a capsule or a circle.
    static Result<Core> of(const Geometry& whole);

    // The point of the whole geometry that lies farthest along a unit direction.
    [[nodiscard]] Vec2 support(Vec2 direction) const;
};

struct Obstacle {
    CharacterTouch touch;
    float distance = 0;  // How far the character can go before it touches. Negative if it is within the skin.
    int segment = -1;
};

struct Intrusion {
    BodyId body;
    Vec2 way_out;
    float depth = 0;
};

// Runs one of the world's reads into a buffer, and again if the first buffer was too short.
template <class Item, class Read>
Vector<Item> read_all(Read read) {
    std::array<Item, 8> few;
    const std::size_t count = read(std::span<Item>(few));
    if (count <= few.size()) {
        return {few.begin(), few.begin() + static_cast<std::ptrdiff_t>(count)};
    }
    Vector<Item> all(count);
    read(std::span<Item>(all));
    return all;
}

inline Vector<Contact> contacts_around(const World& world, BodyId body) {
    return read_all<Contact>([&](std::span<Contact> out) { return world.contacts(body, out); });
}

class Probe {
  public:
    Probe(const World& world, const Character& character, Core core);

    // The same, but blind to the loose, light bodies overhead, which the character's body lifts as it walks uphill.
    [[nodiscard]] Probe under_load() const;

    [[nodiscard]] float skin() const { return core_.skin; }
    // From the character's position.
    [[nodiscard]] Vec2 support(Vec2 direction) const;
    [[nodiscard]] float reach(Vec2 direction) const { return dot(support(direction), direction); }

    // Whether the character pushes, and the body is loose and lighter than it.
    [[nodiscard]] bool gives_way(BodyId body) const;

    // The first thing within `distance` along a unit direction, leaving out the body `except`.
    [[nodiscard]] std::optional<Obstacle> ahead(Vec2 position, Vec2 direction, float distance, BodyId except) const;

    // All of them, nearest first.
    [[nodiscard]] Vector<Obstacle> all_ahead(Vec2 position, Vec2 direction, float distance) const;

    // The deepest of the things that reach more than half way through the skin. `dt` is that of the last step.
    [[nodiscard]] std::optional<Intrusion> intrusion(Vec2 position, float dt) const;

    // The ends of the stretch along which the character lies flat against what it touches. They may be one point.
    [[nodiscard]] std::array<Vec2, 2> flat_against(const CharacterTouch& touch, Vec2 position) const;

    // The normal of the surface just beyond a corner that a round character touches.
    [[nodiscard]] std::optional<Vec2> top_behind(const CharacterTouch& corner, Vec2 up) const;

    // Whether the core would meet a dynamic body on its way. This is quick where there is none.
    [[nodiscard]] bool meets_dynamic(Vec2 position, Vec2 travel) const;

    // The solid dynamic bodies beside or below it, but for its wall. Distances are from the whole shape, skin and all.
    [[nodiscard]] Vector<ClosestPoints> loose_stairs(Vec2 position, float reach) const;

  private:
    [[nodiscard]] bool is_dynamic_obstacle(ShapeId shape) const;
    [[nodiscard]] Transform pose(Vec2 position) const { return {position + offset_, rotation_}; }
    [[nodiscard]] std::optional<Vec2> solid_side(const ClosestPoints& near) const;
    [[nodiscard]] bool ignores(BodyId body) const;
    [[nodiscard]] bool drops_through(ShapeId shape) const;
    [[nodiscard]] bool blocks(const CastHit& hit, Vec2 direction) const;
    [[nodiscard]] std::optional<Obstacle> next_ahead(Vec2 position, Vec2 direction, float distance, BodyId except,
                                                     Vector<ShapeId>& passed) const;
    [[nodiscard]] bool pushes(const ClosestPoints& near, float dt) const;
    [[nodiscard]] std::optional<Intrusion> sunken_feet(const ClosestPoints& near, Vec2 position) const;

    const World& world_;
    const Character& character_;
    Core core_;
    Vec2 offset_;
    Rotation rotation_;
    QueryFilter filter_;
    Vector<BodyId> ignored_;
    bool lifts_load_ = false;
};

}  // namespace carom::detail
