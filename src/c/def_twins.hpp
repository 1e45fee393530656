// The twins of the structs that a game fills in.
#pragma once

#include "c/value_twins.hpp"

namespace carom::detail::c_api {

template <>
struct Twin<carom_world_def> {
    using Cpp = WorldDef;
    static constexpr std::string_view name = "carom_world_def";
    static void fields(auto tie, auto& c, auto& cpp) {
        tie(c.gravity, cpp.gravity);
        tie(c.units_per_meter, cpp.units_per_meter);
        tie(c.substeps, cpp.substeps);
        tie(c.substep_budget, cpp.substep_budget);
        tie(c.friction_mix, cpp.friction_mix);
        tie(c.restitution_mix, cpp.restitution_mix);
        tie(c.report_when, cpp.report_when);
        tie.optional(c.has_restitution_threshold, c.restitution_threshold, cpp.restitution_threshold);
        tie.optional(c.has_max_speed, c.max_speed, cpp.max_speed);
        tie(c.max_angular_speed, cpp.max_angular_speed);
        tie(c.threads, cpp.threads);
        tie(c.simd, cpp.simd);
        tie(c.sleep, cpp.sleep);
        tie(c.adaptive_threads, cpp.adaptive_threads);
        tie(c.restore_listeners, cpp.restore_listeners);
        tie(c.sweep_distance, cpp.sweep_distance);
    }
};

template <>
struct Twin<carom_runner> {
    using Cpp = Runner;
    static constexpr std::string_view name = "carom_runner";
    static void fields(auto tie, auto& c, auto& cpp) {
        tie(c.dt, cpp.dt);
        tie(c.max_steps, cpp.max_steps);
        tie(c.backlog, cpp.backlog);
    }
};

template <>
struct Twin<carom_body_def> {
    using Cpp = BodyDef;
    static constexpr std::string_view name = "carom_body_def";
    static void fields(auto tie, auto& c, auto& cpp) {
        tie.name(c.name, cpp.name);
        tie(c.tag, cpp.tag);
        tie(c.user_data, cpp.user_data);
        tie(c.type, cpp.type);
        tie(c.position, cpp.position);
        tie(c.angle, cpp.angle);
        tie(c.velocity, cpp.velocity);
        tie(c.angular_velocity, cpp.angular_velocity);
        tie(c.linear_damping, cpp.linear_damping);
        tie(c.angular_damping, cpp.angular_damping);
        tie(c.gravity_scale, cpp.gravity_scale);
        tie.optional(c.has_mass, c.mass, cpp.mass);
        tie.optional(c.has_inertia, c.inertia, cpp.inertia);
        tie.optional(c.has_center_of_mass, c.center_of_mass, cpp.center_of_mass);
        tie(c.fixed_rotation, cpp.fixed_rotation);
        tie(c.bullet, cpp.bullet);
        tie(c.awake, cpp.awake);
        tie(c.enabled, cpp.enabled);
        tie(c.lock_x, cpp.lock_x);
        tie(c.lock_y, cpp.lock_y);
        tie(c.can_sleep, cpp.can_sleep);
        tie.optional(c.has_sleep_speed, c.sleep_speed, cpp.sleep_speed);
    }
};

template <>
struct Twin<carom_explosion> {
    using Cpp = Explosion;
    static constexpr std::string_view name = "carom_explosion";
    static void fields(auto tie, auto& c, auto& cpp) {
        tie(c.position, cpp.position);
        tie(c.radius, cpp.radius);
        tie(c.impulse, cpp.impulse);
        tie(c.mask, cpp.mask);
        tie(c.shields, cpp.shields);
    }
};

template <>
struct Twin<carom_field> {
    using Cpp = Field;
    static void fields(auto tie, auto& c, auto& cpp) {
        tie.optional(c.has_gravity, c.gravity, cpp.gravity);
        tie(c.attraction, cpp.attraction);
        tie(c.density, cpp.density);
        tie(c.drag, cpp.drag);
        tie(c.flow, cpp.flow);
    }
};

template <>
struct Twin<carom_segment_material> {
    using Cpp = SegmentMaterial;
    static void fields(auto tie, auto& c, auto& cpp) {
        tie(c.friction, cpp.friction);
        tie(c.restitution, cpp.restitution);
        tie(c.rolling_resistance, cpp.rolling_resistance);
        tie(c.surface_speed, cpp.surface_speed);
    }
};

template <>
struct Twin<carom_shape_def> {
    using Cpp = ShapeDef;
    static constexpr std::string_view name = "carom_shape_def";
    static void fields(auto tie, auto& c, auto& cpp) {
        tie.name(c.name, cpp.name);
        tie.optional(c.has_tag, c.tag, cpp.tag);
        tie(c.user_data, cpp.user_data);
        tie(c.filter, cpp.filter);
        tie(c.offset, cpp.offset);
        tie(c.angle, cpp.angle);
        tie(c.density, cpp.density);
        tie(c.friction, cpp.friction);
        tie(c.restitution, cpp.restitution);
        tie.optional(c.has_one_way, c.one_way, cpp.one_way);
        tie(c.surface_velocity, cpp.surface_velocity);
        tie(c.sensor, cpp.sensor);
        tie.optional(c.has_field, c.field, cpp.field);
        tie(c.rolling_resistance, cpp.rolling_resistance);
        tie(c.surface_speed, cpp.surface_speed);
        tie.array("materials", c.materials, c.material_count, cpp.materials);
    }
};

template <>
struct Twin<carom_joint_def> {
    using Cpp = JointDef;
    static constexpr std::string_view name = "carom_joint_def";
    static void fields(auto tie, auto& c, auto& cpp) {
        tie.name(c.name, cpp.name);
        tie(c.user_data, cpp.user_data);
        tie(c.max_force, cpp.max_force);
        tie(c.max_torque, cpp.max_torque);
        tie(c.break_force, cpp.break_force);
        tie(c.break_torque, cpp.break_torque);
        tie(c.collide, cpp.collide);
    }
};

template <>
struct Twin<carom_query_filter> {
    using Cpp = QueryFilter;
    static constexpr std::string_view name = "carom_query_filter";
    static void fields(auto tie, auto& c, auto& cpp) {
        tie(c.category, cpp.category);
        tie(c.mask, cpp.mask);
        tie(c.group, cpp.group);
        tie(c.sensors, cpp.sensors);
        tie(c.ignore, cpp.ignore);
    }
    static void connect(const carom_query_filter& c, QueryFilter& cpp) {
        if (c.accept != nullptr) {
            cpp.accept = [accept = c.accept, context = c.context](ShapeId shape) {
                return accept(context, Call::current().world(), to_c<carom_shape_id>(shape));
            };
        }
    }
};

template <>
struct Twin<carom_character> {
    using Cpp = Character;
    static constexpr std::string_view name = "carom_character";
    static void fields(auto tie, auto& c, auto& cpp) {
        tie(c.body, cpp.body);
        tie(c.shape, cpp.shape);
        tie(c.velocity, cpp.velocity);
        tie(c.up, cpp.up);
        tie(c.max_slope, cpp.max_slope);
        tie(c.step_height, cpp.step_height);
        tie(c.snap_distance, cpp.snap_distance);
        tie(c.strength, cpp.strength);
        tie(c.mass, cpp.mass);
        tie(c.drop_through, cpp.drop_through);
        tie(c.simulated, cpp.simulated);
        tie(c.crushed, cpp.crushed);
        tie(c.position, cpp.position);
        tie(c.ground, cpp.ground);
        tie(c.wall, cpp.wall);
        tie(c.ceiling, cpp.ceiling);
        tie(c.ground_velocity, cpp.ground_velocity);
        tie(c.ground_pose, cpp.ground_pose);
        tie(c.lag, cpp.lag);
    }
};

template <>
struct Twin<carom_debug_draw_options> {
    using Cpp = DebugDrawOptions;
    static constexpr std::string_view name = "carom_debug_draw_options";
    static void fields(auto tie, auto& c, auto& cpp) {
        tie.array("highlight", c.highlight, c.highlight_count, cpp.highlight);
        tie(c.color_by, cpp.color_by);
        tie(c.pixel_size, cpp.pixel_size);
        tie.optional(c.has_view, c.view, cpp.view);
        tie(c.shapes, cpp.shapes);
        tie(c.joints, cpp.joints);
        tie(c.contacts, cpp.contacts);
        tie(c.normals, cpp.normals);
        tie(c.velocities, cpp.velocities);
        tie(c.angles, cpp.angles);
        tie(c.bounds, cpp.bounds);
        tie(c.sleep, cpp.sleep);
        tie(c.names, cpp.names);
    }
};

// These two are all callbacks, and have no twin to convert to field by field.

template <>
struct Twin<carom_listener_def> {
    static constexpr std::string_view name = "carom_listener_def";
};

template <>
struct Twin<carom_debug_canvas> {
    static constexpr std::string_view name = "carom_debug_canvas";
};

}  // namespace carom::detail::c_api
