#include "world/model/stored.hpp"

#include <tuple>

namespace carom::detail {

StoredGeometry stored(const Geometry& geometry) {
    const auto store = []<class Form>(const Form& form) -> StoredGeometry {
        if constexpr (std::is_same_v<Form, Polygon>) {
            return StoredPolygon{{form.points.begin(), form.points.end()}, form.radius};
        } else if constexpr (std::is_same_v<Form, Chain>) {
            return StoredChain{{form.points.begin(), form.points.end()}, form.loop, form.solid_side};
        } else {
            return form;
        }
    };
    return std::visit(store, geometry);
}

Geometry unpacked(const StoredGeometry& geometry) {
    const auto unpack = []<class Form>(const Form& form) -> Geometry {
        if constexpr (std::is_same_v<Form, StoredPolygon>) {
            return Polygon{{form.points.begin(), form.points.end()}, form.radius};
        } else if constexpr (std::is_same_v<Form, StoredChain>) {
            return Chain{{form.points.begin(), form.points.end()}, form.loop, form.solid_side};
        } else {
            return form;
        }
    };
    return std::visit(unpack, geometry);
}

StoredJointDef stored(const JointDef& def) {
    return {String(def.name), def.collide,      def.max_force, def.max_torque,
            def.break_force,  def.break_torque, def.user_data};
}

JointDef unpacked(const StoredJointDef& def) {
    return {std::string(def.name), def.collide,      def.max_force, def.max_torque,
            def.break_force,       def.break_torque, def.user_data};
}

const RareShapeSettings StoredShapeDef::usual;

StoredShapeDef::StoredShapeDef(const ShapeDef& def)
    : name(std::string_view(def.name)),
      offset(def.offset),
      angle(def.angle),
      density(def.density),
      friction(def.friction),
      restitution(def.restitution),
      filter(def.filter),
      sensor(def.sensor || def.field),
      tag(def.tag),
      user_data(def.user_data) {
    RareShapeSettings settings{def.one_way,
                               def.surface_velocity,
                               def.rolling_resistance,
                               def.surface_speed,
                               def.field,
                               {def.materials.begin(), def.materials.end()}};
    if (settings != usual) {
        rare_ = make_counted<const RareShapeSettings>(std::move(settings));
    }
}

ShapeDef StoredShapeDef::unpacked() const {
    const RareShapeSettings& settings = rare();
    return {.name = std::string(name),
            .offset = offset,
            .angle = angle,
            .density = density,
            .friction = friction,
            .restitution = restitution,
            .filter = filter,
            .sensor = sensor,
            .one_way = settings.one_way,
            .surface_velocity = settings.surface_velocity,
            .tag = tag,
            .user_data = user_data,
            .rolling_resistance = settings.rolling_resistance,
            .surface_speed = settings.surface_speed,
            .field = settings.field,
            .materials = {settings.materials.begin(), settings.materials.end()}};
}

SegmentMaterial StoredShapeDef::material(int segment) const {
    const RareShapeSettings& settings = rare();
    if (const auto index = static_cast<std::size_t>(segment); index < settings.materials.size()) {
        return settings.materials[index];
    }
    return {friction, restitution, settings.rolling_resistance, settings.surface_speed};
}

bool operator==(const StoredShapeDef& a, const StoredShapeDef& b) {
    const auto fields = [](const StoredShapeDef& of) {
        return std::tie(of.name, of.offset, of.angle, of.density, of.friction, of.restitution, of.filter, of.sensor,
                        of.tag, of.user_data, of.rare());
    };
    return fields(a) == fields(b);
}

}  // namespace carom::detail
