// The twins of ids, of vectors and of what the engine answers with.
#pragma once

#include "c/convert.hpp"

namespace carom::detail::c_api {

template <>
struct Twin<carom_body_id> {
    using Cpp = BodyId;
};

template <>
struct Twin<carom_shape_id> {
    using Cpp = ShapeId;
};

template <>
struct Twin<carom_joint_id> {
    using Cpp = JointId;
};

template <>
struct Twin<carom_listener_id> {
    using Cpp = ListenerId;
};

template <>
struct Twin<carom_vec2> {
    using Cpp = Vec2;
    static void fields(auto tie, auto& c, auto& cpp) {
        tie(c.x, cpp.x);
        tie(c.y, cpp.y);
    }
};

template <>
struct Twin<carom_rotation> {
    using Cpp = Rotation;
    static void fields(auto tie, auto& c, auto& cpp) {
        tie(c.cos, cpp.cos);
        tie(c.sin, cpp.sin);
    }
};

template <>
struct Twin<carom_transform> {
    using Cpp = Transform;
    static void fields(auto tie, auto& c, auto& cpp) {
        tie(c.position, cpp.position);
        tie(c.rotation, cpp.rotation);
    }
};

template <>
struct Twin<carom_bounds> {
    using Cpp = Bounds;
    static void fields(auto tie, auto& c, auto& cpp) {
        tie(c.min, cpp.min);
        tie(c.max, cpp.max);
    }
};

template <>
struct Twin<carom_filter> {
    using Cpp = Filter;
    static constexpr std::string_view name = "carom_filter";
    static void fields(auto tie, auto& c, auto& cpp) {
        tie(c.category, cpp.category);
        tie(c.mask, cpp.mask);
        tie(c.contact_test, cpp.contact_test);
        tie(c.group, cpp.group);
    }
};

template <>
struct Twin<carom_statistics> {
    using Cpp = Statistics;
    static void fields(auto tie, auto& c, auto& cpp) {
        tie(c.bodies, cpp.bodies);
        tie(c.awake_bodies, cpp.awake_bodies);
        tie(c.shapes, cpp.shapes);
        tie(c.joints, cpp.joints);
        tie(c.pairs, cpp.pairs);
        tie(c.contacts, cpp.contacts);
        tie(c.simd, cpp.simd);
        tie(c.threads, cpp.threads);
        tie(c.substep_budget_spent, cpp.substep_budget_spent);
        tie(c.most_substeps, cpp.most_substeps);
    }
};

template <>
struct Twin<carom_phase_time> {
    // The names are string literals.
    static void fields(ToC /*tie*/, carom_phase_time& c, const PhaseTime& cpp) {
        c.name = cpp.name.data();
        c.milliseconds = cpp.milliseconds;
    }
};

template <>
struct Twin<carom_mass_properties> {
    using Cpp = MassProperties;
    static void fields(auto tie, auto& c, auto& cpp) {
        tie(c.mass, cpp.mass);
        tie(c.inertia, cpp.inertia);
        tie(c.center, cpp.center);
    }
};

template <>
struct Twin<carom_contact_side> {
    using Cpp = ContactSide;
    static void fields(auto tie, auto& c, auto& cpp) {
        tie(c.body, cpp.body);
        tie(c.shape, cpp.shape);
        tie(c.tag, cpp.tag);
        tie(c.body_user_data, cpp.body_user_data);
        tie(c.shape_user_data, cpp.shape_user_data);
    }
};

template <>
struct Twin<carom_contact> {
    using Cpp = Contact;
    static void fields(auto tie, auto& c, auto& cpp) {
        tie(c.a, cpp.a);
        tie(c.b, cpp.b);
        tie(c.normal, cpp.normal);
        tie(c.points[0], cpp.points[0]);
        tie(c.points[1], cpp.points[1]);
        tie(c.point_count, cpp.point_count);
        tie(c.gap, cpp.gap);
        tie(c.approach_speed, cpp.approach_speed);
        tie(c.friction, cpp.friction);
        tie(c.restitution, cpp.restitution);
        tie(c.surface_velocity, cpp.surface_velocity);
        tie(c.normal_impulse, cpp.normal_impulse);
        tie(c.friction_impulse, cpp.friction_impulse);
        tie(c.solid, cpp.solid);
        tie(c.segment_a, cpp.a.segment);
        tie(c.segment_b, cpp.b.segment);
    }
};

template <>
struct Twin<carom_joint_break> {
    using Cpp = JointBreak;
    static void fields(auto tie, auto& c, auto& cpp) {
        tie(c.joint, cpp.joint);
        tie(c.a, cpp.a);
        tie(c.b, cpp.b);
        tie(c.user_data, cpp.user_data);
    }
};

template <>
struct Twin<carom_event> {
    using Cpp = Event;
    static void fields(auto tie, auto& c, auto& cpp) {
        tie(c.type, cpp.type);
        tie(c.body, cpp.body);
        tie(c.broken, cpp.broken);
        tie(c.contact, cpp.contact);
    }
};

template <>
struct Twin<carom_joint_reaction> {
    using Cpp = JointReaction;
    static void fields(auto tie, auto& c, auto& cpp) {
        tie(c.force, cpp.force);
        tie(c.torque, cpp.torque);
    }
};

template <>
struct Twin<carom_joint_state> {
    using Cpp = JointState;
    static void fields(auto tie, auto& c, auto& cpp) {
        tie(c.angle, cpp.angle);
        tie(c.rate, cpp.rate);
        tie(c.travel, cpp.travel);
        tie(c.speed, cpp.speed);
    }
};

template <>
struct Twin<carom_cast_hit> {
    using Cpp = CastHit;
    static void fields(ToC tie, carom_cast_hit& c, const CastHit& cpp) {
        tie(c.body, cpp.body);
        tie(c.shape, cpp.shape);
        tie(c.point, cpp.point);
        tie(c.normal, cpp.normal);
        tie(c.fraction, cpp.fraction);
        c.found = true;
    }
    static void fields(ToC tie, carom_cast_hit& c, const std::optional<CastHit>& cpp) {
        if (cpp) {
            fields(tie, c, *cpp);
        } else {
            c.fraction = 1;
        }
    }
};

template <>
struct Twin<carom_closest_points> {
    using Cpp = ClosestPoints;
    static void fields(auto tie, auto& c, auto& cpp) {
        tie(c.body, cpp.body);
        tie(c.shape, cpp.shape);
        tie(c.point_a, cpp.point_a);
        tie(c.point_b, cpp.point_b);
        tie(c.normal, cpp.normal);
        tie(c.distance, cpp.distance);
    }
};

template <>
struct Twin<carom_character_touch> {
    using Cpp = CharacterTouch;
    static void fields(auto tie, auto& c, auto& cpp) {
        tie(c.body, cpp.body);
        tie(c.shape, cpp.shape);
        tie(c.point, cpp.point);
        tie(c.normal, cpp.normal);
    }
};

}  // namespace carom::detail::c_api
