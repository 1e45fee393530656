// The twins of geometries and joints. In C each is one struct with the fields of all its types.
#pragma once

#include "c/value_twins.hpp"

// A field that only some of the types have.
#define CAROM_TIE(field)                     \
    if constexpr (requires { cpp.field; }) { \
        tie(c.field, cpp.field);             \
    }
#define CAROM_TIE_OPTIONAL(field)                        \
    if constexpr (requires { cpp.field; }) {             \
        tie.optional(c.has_##field, c.field, cpp.field); \
    }

namespace carom::detail::c_api {

template <>
struct Twin<carom_geometry> {
    using Cpp = Geometry;
    static constexpr std::string_view name = "carom_geometry";
    static void fields(auto tie, auto& c, auto& geometry) {
        tie.type(c.type, geometry);
        std::visit([&](auto& cpp) { fields_of_type(tie, c, cpp); }, geometry);
    }
    static void connect(const carom_geometry& c, Geometry& /*cpp*/) {
        require(c.prepared == nullptr, "a prepared geometry is only for queries");
    }
    static void fields_of_type(auto tie, auto& c, auto& cpp) {
        CAROM_TIE(radius);
        CAROM_TIE(width);
        CAROM_TIE(height);
        CAROM_TIE(a);
        CAROM_TIE(b);
        CAROM_TIE(loop);
        CAROM_TIE(solid_side);
        if constexpr (requires { cpp.points; }) {
            tie.array("points", c.points, c.point_count, cpp.points);
        }
    }
};

template <>
struct Twin<carom_pulley> {
    using Cpp = Pulley;
    static void fields(auto tie, auto& c, auto& cpp) {
        tie(c.ground_a, cpp.ground_a);
        tie(c.ground_b, cpp.ground_b);
        tie(c.ratio, cpp.ratio);
    }
};

template <>
struct Twin<carom_joint_params> {
    using Cpp = Joint;
    static constexpr std::string_view name = "carom_joint_params";
    static void fields(auto tie, auto& c, auto& joint) {
        tie.type(c.type, joint);
        std::visit([&](auto& cpp) { fields_of_type(tie, c, cpp); }, joint);
    }
    static void fields_of_type(auto tie, auto& c, auto& cpp) {
        CAROM_TIE_OPTIONAL(anchor);
        CAROM_TIE(anchor_a);
        CAROM_TIE_OPTIONAL(anchor_b);
        CAROM_TIE(axis);
        CAROM_TIE(start);
        CAROM_TIE(end);
        if constexpr (requires { cpp.target.x; }) {
            tie(c.target, cpp.target);
        } else if constexpr (requires { cpp.target; }) {
            tie(c.target_travel, cpp.target);
        }
        CAROM_TIE_OPTIONAL(reference_angle);
        CAROM_TIE(min_angle);
        CAROM_TIE(max_angle);
        CAROM_TIE(min);
        CAROM_TIE_OPTIONAL(max);
        CAROM_TIE_OPTIONAL(length);
        CAROM_TIE_OPTIONAL(rest_length);
        CAROM_TIE_OPTIONAL(rest_angle);
        CAROM_TIE(stiffness);
        CAROM_TIE(damping);
        CAROM_TIE(frequency);
        CAROM_TIE(damping_ratio);
        CAROM_TIE_OPTIONAL(motor_rate);
        CAROM_TIE(max_motor_torque);
        CAROM_TIE_OPTIONAL(motor_speed);
        CAROM_TIE(max_motor_force);
        CAROM_TIE(rate);
        CAROM_TIE(ratio);
        CAROM_TIE(tooth);
        CAROM_TIE_OPTIONAL(phase);
        CAROM_TIE(stretch_frequency);
        CAROM_TIE(bend_frequency);
        CAROM_TIE(target_angle);
        CAROM_TIE_OPTIONAL(velocity);
        CAROM_TIE_OPTIONAL(pulley);
    }
};

}  // namespace carom::detail::c_api

#undef CAROM_TIE
#undef CAROM_TIE_OPTIONAL
