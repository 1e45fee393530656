// The fields of every record, in the order of the file. docs/snapshot-format.md describes them.
//
// A released list never changes. A field that a later format adds goes behind a test of the file's version, and gets
// a default or is derived for older files.
#pragma once

#include "snapshot/archive.hpp"
#include "snapshot/records.hpp"

namespace carom::detail::snapshot_file {

void fields(auto& io, Vec2& v) { io(v.x, v.y); }

template <class Kind>
void fields(auto& io, Id<Kind>& id) {
    io(id.index, id.generation);
}

void fields(auto& io, WorldDef& def) {
    static_assert(sizeof def.substeps == 4 && sizeof def.substep_budget == 4);
    io(def.gravity, def.units_per_meter, def.substeps, def.sleep, def.friction_mix, def.restitution_mix);
    io(def.restitution_threshold, def.max_speed, def.max_angular_speed, def.report_when);
    if (io.version >= 2) {
        io(def.substep_budget);
    }
    if (io.version >= 5) {
        io.unbounded(def.sweep_distance);
    }
}

// Shapes.

void fields(auto& io, Circle& g) { io(g.radius); }
void fields(auto& io, Box& g) { io(g.width, g.height, g.radius); }
void fields(auto& io, Polygon& g) { io(g.points, g.radius); }
void fields(auto& io, Capsule& g) { io(g.a, g.b, g.radius); }
void fields(auto& io, Segment& g) { io(g.a, g.b); }
void fields(auto& io, Chain& g) {
    io(g.points, g.loop);
    if (io.version >= 3) {
        io(g.solid_side);
    }
}

void fields(auto& io, Field& f) { io(f.gravity, f.attraction, f.density, f.drag, f.flow); }
void fields(auto& io, SegmentMaterial& m) { io(m.friction, m.restitution, m.rolling_resistance, m.surface_speed); }

void fields(auto& io, SavedShape& shape) {
    ShapeDef& def = shape.def;
    io(shape.index, shape.geometry, def.name, def.offset, def.angle, def.density, def.friction, def.restitution);
    io(def.filter.category, def.filter.mask, def.filter.group, def.filter.contact_test);
    io(def.sensor, def.one_way, def.surface_velocity, def.tag, def.user_data);
    if (io.version >= 3) {
        io(def.rolling_resistance, def.surface_speed, def.field, def.materials);
    }
}

void fields(auto& io, HullVertex& vertex) { io(vertex.point, vertex.normal); }

// An empty box runs from +infinity to -infinity.
void fields(auto& io, Bounds& box) { io.unbounded(box.min.x, box.min.y, box.max.x, box.max.y); }

void fields(auto& io, PartBoxes& boxes) { io(boxes.tight, boxes.padded, boxes.searched); }

void fields(auto& io, SavedPart& part) {
    io(part.index, part.shape, part.radius, part.vertices, part.boxes, part.moved, part.refiltered);
}

// Bodies.

void fields(auto& io, Motion& m) {
    io(m.frame.position, m.frame.rotation.cos, m.frame.rotation.sin);
    io(m.center.position, m.center.angle.rest, m.center.angle.turns, m.inertia.local_center);
    io(m.speed.linear, m.speed.angular, m.speed.rest_time);
    io(m.push.force, m.push.torque, m.push.gravity_scale);
    io(m.traits.linear_damping, m.traits.angular_damping, m.traits.thickness, m.traits.reach);
}

void fields(auto& io, Drive& drive) { io(drive.position, drive.angle, drive.seconds, drive.arrived); }

void fields(auto& io, SavedBody& body) {
    BodyInfo& info = body.info;
    io(body.index, info.serial, info.name, info.tag, info.user_data);
    io(body.node.type, body.node.enabled, body.awake, body.bullet, info.fixed_rotation);
    io(info.mass, info.inertia, info.center_of_mass, body.motion, body.drive);
    if (io.version >= 2) {
        io(body.node.wanted_substeps, body.node.substep_trend);
        io(body.node.last_speed, body.node.unbalanced_time, body.node.speeding_up);
    } else {
        std::int8_t trend = 0;
        io(body.substep_doublings, trend);
    }
    io(body.rejudged, body.reshaped, body.shapes, body.parts);
    if (io.version >= 3) {
        io(info.lock_x, info.lock_y, info.can_sleep, body.sleep_speed, body.ignored);
        io(info.removed_mass, info.removed_moment);
        if (info.removed_mass != 0) {
            io(info.sums.mass, info.sums.moment_x, info.sums.moment_y, info.sums.second_moment);
        }
    }
}

// Joints. Their `anchor` is always empty by now.

void fields(auto& io, FixedJoint& j) {
    io(j.anchor_a, j.anchor_b, j.reference_angle);
    if (io.version >= 3) {
        io(j.stretch_frequency, j.bend_frequency, j.damping_ratio);
    }
}

void fields(auto& io, PinJoint& j) {
    io(j.anchor_a, j.anchor_b, j.reference_angle, j.motor_rate);
    io.unbounded(j.min_angle, j.max_angle, j.max_motor_torque);
    if (io.version >= 3) {
        io(j.stiffness, j.damping, j.target_angle);
    }
}

void fields(auto& io, DistanceJoint& j) { io(j.anchor_a, j.anchor_b, j.length); }

void fields(auto& io, Pulley& p) { io(p.ground_a, p.ground_b, p.ratio); }

void fields(auto& io, LimitJoint& j) {
    io(j.anchor_a, j.anchor_b, j.min);
    j.max = j.max.value_or(0);
    io.unbounded(*j.max);
    if (io.version >= 3) {
        io(j.pulley);
    }
}

void fields(auto& io, SpringJoint& j) { io(j.anchor_a, j.anchor_b, j.rest_length, j.stiffness, j.damping); }
void fields(auto& io, RotarySpringJoint& j) { io(j.rest_angle, j.stiffness, j.damping); }
void fields(auto& io, RotaryLimitJoint& j) { io.unbounded(j.min, j.max); }
void fields(auto& io, RatchetJoint& j) { io(j.tooth, j.phase); }
void fields(auto& io, GearJoint& j) { io(j.ratio, j.phase); }

void fields(auto& io, MotorJoint& j) {
    io(j.rate);
    if (io.version >= 3) {
        io(j.velocity);
    }
}

void fields(auto& io, GrooveJoint& j) { io(j.start, j.end, j.anchor_b); }

void fields(auto& io, SliderJoint& j) {
    io(j.anchor_a, j.anchor_b, j.axis, j.reference_angle, j.motor_speed);
    io.unbounded(j.min, j.max, j.max_motor_force);
    if (io.version >= 3) {
        io(j.stiffness, j.damping, j.target);
    }
}

void fields(auto& io, WheelJoint& j) {
    io(j.anchor_a, j.anchor_b, j.axis, j.stiffness, j.damping, j.motor_rate);
    io.unbounded(j.min, j.max, j.max_motor_torque);
}

void fields(auto& io, MouseJoint& j) { io(j.target, j.anchor_b, j.frequency, j.damping_ratio); }

void fields(auto& io, JointLoad& load) {
    io(load.rows.of[0], load.rows.of[1], load.rows.of[2], load.rows.found_by);
    io(load.reaction.force, load.reaction.torque, load.reaction.notch);
}

void fields(auto& io, JointChange& change) {
    for (Vec2& move : change.moves) {
        io(move);
    }
    io(change.last_pace, change.steps_left, change.steps_since, change.is_winding, change.is_fresh);
}

void fields(auto& io, SavedJoint& joint) {
    StoredJointDef& def = joint.info.def;
    io(joint.index, joint.info.serial, joint.body_a, joint.body_b, def.name, def.user_data, def.collide);
    io.unbounded(def.max_force, def.max_torque, def.break_force, def.break_torque);
    io(joint.info.joint, joint.load);
    if (io.version >= 4) {
        io(joint.change);
    }
}

// Contacts.

void fields(auto& io, Manifold& m) {
    io(m.plane.normal, m.plane.gap_1, m.plane.gap_2);
    io(m.levers.a_1, m.levers.b_1, m.levers.a_2, m.levers.b_2, m.grip.lever_a, m.grip.lever_b);
    io(m.grip.friction, m.grip.restitution, m.forces.surface_speed);
    io(m.forces.normal_1, m.forces.normal_2, m.forces.tangent, m.impulses.normal, m.impulses.tangent);
    io(m.impulses.sustained_force);
    io(m.drift.closing, m.drift.sliding, m.drift.turn_a, m.drift.turn_b);
    if (io.version >= 3) {
        io(m.impulses.rolling_torque);
    }
}

void fields(auto& io, SavedPair& pair) {
    using namespace pair_rule;
    io(pair.part_a, pair.part_b);
    io.flags(pair.status.rules, {solid, reports, seamed, one_way, conveyor, ignored, skipped, linked});
    io.flags(pair.status.flags, {pair_flag::has_points, pair_flag::stale, pair_flag::passing});
    io(pair.status.color, pair.manifold);
}

void fields(auto& io, Party& party) { io(party.body, party.shape, party.tag, party.category, party.group); }
void fields(auto& io, Touch& touch) { io(touch.a, touch.b, touch.solid, touch.ignored); }

void fields(auto& io, ContactSide& side) {
    io(side.body, side.shape, side.tag, side.body_user_data, side.shape_user_data);
}

void fields(auto& io, SavedWorld& world) {
    io(world.def, world.step_count, world.last_dt, world.next_serial, world.first_new_serial);
    io(world.layer_names, world.taken_categories, world.highest_group, world.lowest_group, world.rejudge_all);
    io(world.body_generations, world.shape_generations, world.joint_generations, world.free_parts);
    io(world.bodies, world.joints, world.pairs, world.touches, world.departed_shapes, world.departed_bodies);
}

}  // namespace carom::detail::snapshot_file
