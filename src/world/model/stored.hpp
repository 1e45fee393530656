// Geometries and defs as the catalog keeps them: in the memory of the game's allocator, and with the settings that few
// shapes have kept apart.
#pragma once

#include "base/memory.hpp"

#include <carom/defs.hpp>
#include <carom/geometry.hpp>
#include <carom/joints.hpp>

namespace carom::detail {

struct StoredPolygon {
    Vector<Vec2> points{};
    float radius = 0;
};

struct StoredChain {
    Vector<Vec2> points{};
    bool loop = false;
    Side solid_side = Side::both;
};

using StoredGeometry = std::variant<Circle, Box, StoredPolygon, Capsule, Segment, StoredChain>;

[[nodiscard]] StoredGeometry stored(const Geometry& geometry);
[[nodiscard]] Geometry unpacked(const StoredGeometry& geometry);

struct StoredJointDef {
    String name{};
    bool collide = true;
    float max_force = unlimited;
    float max_torque = unlimited;
    float break_force = unlimited;
    float break_torque = unlimited;
    UserData user_data = 0;
};

[[nodiscard]] StoredJointDef stored(const JointDef& def);
[[nodiscard]] JointDef unpacked(const StoredJointDef& def);

struct RareShapeSettings {
    std::optional<Vec2> one_way{};
    Vec2 surface_velocity{};
    float rolling_resistance = 0;
    float surface_speed = 0;
    std::optional<Field> field{};
    Vector<SegmentMaterial> materials{};

    friend bool operator==(const RareShapeSettings&, const RareShapeSettings&) = default;
};

class StoredShapeDef {
  public:
    StoredShapeDef() = default;
    explicit StoredShapeDef(const ShapeDef& def);

    [[nodiscard]] ShapeDef unpacked() const;
    [[nodiscard]] const RareShapeSettings& rare() const { return rare_ ? *rare_ : usual; }
    // Of a chain's segment, or of the whole shape for -1.
    [[nodiscard]] SegmentMaterial material(int segment) const;

    friend bool operator==(const StoredShapeDef& a, const StoredShapeDef& b);

    String name;
    Vec2 offset{};
    float angle = 0;
    float density = 0;
    float friction = 0;
    float restitution = 0;
    Filter filter{};
    bool sensor = false;  // Or a field.
    std::optional<Tag> tag{};
    UserData user_data = 0;

  private:
    static const RareShapeSettings usual;

    std::shared_ptr<const RareShapeSettings> rare_;
};

}  // namespace carom::detail
