#include "world/runtime/checks.hpp"

#include "base/lean.hpp"

namespace carom::detail {

Checks& Checks::fail(std::string_view cause) {
    if (passed()) {
        cause_ = cause;
    }
    return *this;
}

Checks& Checks::not_an_enumerator(std::string_view name) {
    return fail(std::string(name).append(" is not one of its enumerators"));
}

Checks& Checks::out_of_range(std::string_view name, float value, float low, float high) {
    std::string wanted = "from " + to_text(low) + " to " + to_text(high);
    if (low <= -largest) {
        wanted = "a finite number";
    } else if (high >= largest) {
        wanted = (high == unlimited ? "at least " : "finite and at least ") + to_text(low);
    }
    return fail(std::string(name) + " must be " + wanted + ", but is " + to_text(value));
}

Checks check_def(const WorldDef& def) {
    Checks checks;
    checks.bounded("gravity", def.gravity)
        .within("units_per_meter", def.units_per_meter, 1e-3F, 1e6F)
        .within("substeps", static_cast<float>(def.substeps), 1, 1000)
        .one_of("friction_mix", def.friction_mix, Mix::average)
        .one_of("restitution_mix", def.restitution_mix, Mix::average)
        .within("restitution_threshold", def.restitution_threshold, 0, max_coordinate)
        .within("max_speed", def.max_speed, 1e-6F, max_coordinate)
        .require(def.substep_budget >= 0, "substep_budget must not be negative")
        .require(def.sweep_distance >= 0, "sweep_distance must be 0 or more")
        .within("max_angular_speed", def.max_angular_speed, 1e-6F, 1e5F)
        .one_of("report_when", def.report_when, ReportWhen::colliding)
        .within("threads", static_cast<float>(def.threads), 1, 64);
    return checks;
}

Checks check_def(const BodyDef& def) {
    Checks checks;
    checks.one_of("type", def.type, BodyType::dynamic)
        .bounded("position", def.position)
        .angle("angle", def.angle)
        .bounded("velocity", def.velocity)
        .bounded("angular_velocity", def.angular_velocity)
        .damping(def.linear_damping, def.angular_damping)
        .gravity_scale(def.gravity_scale)
        .within("mass", def.mass, least_mass, greatest_mass)
        .within("inertia", def.inertia, least_inertia, greatest_inertia)
        .bounded("center_of_mass", def.center_of_mass)
        .within("sleep_speed", def.sleep_speed, 0, max_coordinate)
        .require(!is_lean || (!def.lock_x && !def.lock_y), "this build has no locked axes");
    return checks;
}

Checks check_fit(const GeometryView& geometry, bool is_field, std::size_t materials) {
    const auto* chain = std::get_if<ChainView>(&geometry);
    const bool is_line = chain != nullptr || std::holds_alternative<Segment>(geometry);
    Checks checks;
    checks.require(!is_field || !is_line, "a field needs a shape with an inside, which a segment or a chain lacks")
        .require(materials == 0 || chain != nullptr, "only a chain can have materials")
        .require(chain == nullptr || materials <= chain->segment_count(), "the chain has more materials than segments");
    return checks;
}

Checks check_def(const ShapeDef& def, const GeometryView& geometry) {
    Checks checks = check_fit(geometry, def.field.has_value(), def.materials.size());
    const auto check_material = [&](const SegmentMaterial& material) {
        checks.within("friction", material.friction, 0, greatest_coefficient)
            .within("restitution", material.restitution, 0, greatest_coefficient)
            .within("rolling_resistance", material.rolling_resistance, 0, greatest_coefficient)
            .require(!is_lean || material.rolling_resistance == 0, "this build has no rolling resistance")
            .bounded("surface_speed", material.surface_speed);
    };
    check_material({def.friction, def.restitution, def.rolling_resistance, def.surface_speed});
    checks.bounded("offset", def.offset)
        .angle("angle", def.angle)
        .within("density", def.density, 0, greatest_mass)
        .bounded("one_way", def.one_way)
        .require(!def.one_way || length(*def.one_way) > 1e-12F, "one_way must be a direction, but is zero")
        .bounded("surface_velocity", def.surface_velocity);
    checks.require(!is_lean || !def.field, "this build has no fields");
    if (!is_lean && def.field) {
        checks.bounded("a field's gravity", def.field->gravity)
            .within("a field's attraction", def.field->attraction, -1e30F, 1e30F)
            .within("a field's density", def.field->density, 0, greatest_mass)
            .within("a field's drag", def.field->drag, 0, greatest_mass)
            .bounded("a field's flow", def.field->flow);
    }
    std::for_each(def.materials.begin(), def.materials.end(), check_material);
    return checks;
}

Checks check_def(const JointDef& def) {
    Checks checks;
    checks.within("max_force", def.max_force, 0, unlimited)
        .within("max_torque", def.max_torque, 0, unlimited)
        .within("break_force", def.break_force, 0, unlimited)
        .within("break_torque", def.break_torque, 0, unlimited);
    return checks;
}

}  // namespace carom::detail
