// Between the bridge's plain types and carom's.
#pragma once

#include <carom/cocos/bridge.hpp>
#include <carom/world.hpp>

#include <cstdint>

namespace carom::cocos {

inline Vec2 vec(Float2 v) { return {v.x, v.y}; }
inline Float2 plain(Vec2 v) { return {v.x, v.y}; }

template <class Kind>
Handle plain(Id<Kind> id) {
    return {id.index, id.generation};
}

inline BodyId body_id(Handle handle) { return {handle.index, handle.generation}; }
inline ShapeId shape_id(Handle handle) { return {handle.index, handle.generation}; }
inline JointId joint_id(Handle handle) { return {handle.index, handle.generation}; }

inline UserData address_of(const void* object) { return reinterpret_cast<std::uintptr_t>(object); }

template <class T>
T& object_at(UserData address) {
    return *reinterpret_cast<T*>(static_cast<std::uintptr_t>(address));
}

inline Shape* shape_with(const World& world, ShapeId piece) { return &object_at<Shape>(world.shape_user_data(piece)); }

/// Cocos2d-x's joints lose 15% of their error in each 1/60 s, by real velocity. This is that decay's rate, in 1/s.
inline constexpr float joint_closing_rate = 9.75F;

WorldDef world_def();
bool masks_collide(const Shape& a, const Shape& b);
Geometry geometry_of(const Piece& piece);
ShapeDef def_of(const Shape& shape, const Piece& piece);

}  // namespace carom::cocos
