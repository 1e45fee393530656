/// @file
/// Handles to the things that a World owns.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>

namespace carom {

/// A handle that is safe to keep: once its object is gone, the world detects any use of it.
/// A default id is null. An id means something only to the world that made it, or one restored from that world.
template <class Kind>
struct Id {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    /// True unless null. Ask World::exists whether the object is still there.
    constexpr explicit operator bool() const { return generation != 0; }

    friend constexpr auto operator<=>(const Id&, const Id&) = default;
};

using BodyId = Id<struct BodyIdKind>;
using ShapeId = Id<struct ShapeIdKind>;
using JointId = Id<struct JointIdKind>;
using ListenerId = Id<struct ListenerIdKind>;

/// The game's own label for a kind of body or shape.
using Tag = std::int64_t;

/// The game's own value: an entity number, or a pointer.
using UserData = std::uint64_t;

}  // namespace carom

template <class Kind>
struct std::hash<carom::Id<Kind>> {
    std::size_t operator()(carom::Id<Kind> id) const noexcept {
        return std::hash<std::uint64_t>{}(std::uint64_t{id.generation} << 32U | id.index);
    }
};
