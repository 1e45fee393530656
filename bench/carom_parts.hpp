// The benchmark's descriptions, built in carom.
#pragma once

#include "workload.hpp"

#include <carom/carom.hpp>

#include <cstdio>
#include <cstdlib>

namespace carom::bench {

/// It ends the program if a call is refused, since a world with parts missing would be timed as a fast one.
inline World strict_world(const WorldDef& def) {
    World world(def);
    world.set_error_handler([](const Error& error) {
        std::fprintf(stderr, "carom_bench: %s\n", error.message.c_str());
        std::exit(EXIT_FAILURE);
    });
    return world;
}

inline ShapeId create_shape(World& world, BodyId body, const Shape& shape) {
    return world.add_shape(body, shape.geometry,
                           {.offset = shape.offset,
                            .density = shape.density,
                            .friction = shape.friction,
                            .restitution = shape.restitution,
                            .filter = shape.filter,
                            .sensor = shape.sensor});
}

inline BodyId create_body(World& world, const Body& body, UserData user_data = 0) {
    const BodyId id = world.create_body({.type = body.type,
                                         .position = body.position,
                                         .angle = body.angle,
                                         .velocity = body.velocity,
                                         .angular_velocity = body.angular_velocity,
                                         .fixed_rotation = body.fixed_rotation,
                                         .bullet = body.bullet,
                                         .awake = body.awake,
                                         .user_data = user_data});
    for (const Shape& shape : body.shapes) {
        create_shape(world, id, shape);
    }
    return id;
}

inline JointId create_pin(World& world, BodyId a, BodyId b, const Pin& pin) {
    PinJoint joint{.anchor = pin.anchor};
    if (pin.limits) {
        joint.min_angle = pin.limits->min;
        joint.max_angle = pin.limits->max;
    }
    if (pin.motor) {
        joint.motor_rate = pin.motor->rate;
        joint.max_motor_torque = pin.motor->max_torque;
    }
    return world.create_joint(a, b, joint, {.collide = false});
}

}  // namespace carom::bench
