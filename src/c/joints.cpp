// Joints.
#include "c/forward.hpp"

using namespace carom;
using namespace carom::detail::c_api;

carom_status carom_joint_params_init(carom_joint_params* params, size_t size, carom_joint_type type) {
    return write_defaults(__func__, params, size, type);
}

carom_status carom_joint_def_init(carom_joint_def* def, size_t size) { return write_defaults(__func__, def, size); }

carom_status carom_joint_create(carom_world* world, carom_body_id a, carom_body_id b, const carom_joint_params* params,
                                const carom_joint_def* def, carom_joint_id* joint) {
    return ask(__func__, world, new_id(joint), CAROM_METHOD(create_joint), a, b, params, or_defaults(def));
}

carom_status carom_joint_destroy(carom_world* world, carom_joint_id joint) {
    return tell(__func__, world, CAROM_METHOD(destroy), joint);
}

bool carom_joint_exists(const carom_world* world, carom_joint_id joint) { return exists(world, joint); }

carom_status carom_world_get_joints(const carom_world* world, carom_joint_id* joints, size_t capacity, size_t* count) {
    return ask(__func__, world, list(joints, capacity, count), CAROM_METHOD(joints));
}

carom_status carom_body_get_joints(const carom_world* world, carom_body_id body, carom_joint_id* joints,
                                   size_t capacity, size_t* count) {
    return ask(__func__, world, list(joints, capacity, count), CAROM_METHOD(joints), body);
}

carom_status carom_joint_get_bodies(const carom_world* world, carom_joint_id joint, carom_body_id* a,
                                    carom_body_id* b) {
    return ask(__func__, world, Both<One<carom_body_id>, One<carom_body_id>>{one(a), one(b)}, CAROM_METHOD(bodies),
               joint);
}

carom_status carom_joint_get_params(const carom_world* world, carom_joint_id joint, carom_joint_params* params,
                                    size_t size) {
    return ask(__func__, world, one(params, size), CAROM_METHOD(joint), joint);
}

carom_status carom_joint_set_params(carom_world* world, carom_joint_id joint, const carom_joint_params* params) {
    const auto set_params = [&](World& self, JointId known, const Joint& alone) {
        // What the game's struct is too old to hold stays as it is.
        Joint merged = self.joint(known);
        if (ok() && read(params, merged)) {
            self.set_joint(known, merged.index() == alone.index() ? merged : alone);
        }
    };
    return tell(__func__, world, set_params, joint, params);
}

carom_status carom_joint_get_def(const carom_world* world, carom_joint_id joint, carom_joint_def* def, size_t size) {
    return ask(__func__, world, one(def, size), CAROM_METHOD(def), joint);
}

carom_status carom_joint_set_def(carom_world* world, carom_joint_id joint, const carom_joint_def* def) {
    return redefine(__func__, world, joint, def);
}

carom_status carom_joint_get_name(const carom_world* world, carom_joint_id joint, char* text, size_t capacity,
                                  size_t* length) {
    return ask(__func__, world, Text{text, capacity, length}, name_of, joint);
}

carom_status carom_joint_get_reaction(const carom_world* world, carom_joint_id joint, carom_joint_reaction* reaction) {
    return ask(__func__, world, one(reaction), CAROM_METHOD(reaction), joint);
}

carom_status carom_joint_get_state(const carom_world* world, carom_joint_id joint, carom_joint_state* state,
                                   size_t size) {
    return ask(__func__, world, one(state, size), CAROM_METHOD(joint_state), joint);
}

carom_status carom_joint_set_motor_rate(carom_world* world, carom_joint_id joint, float rate) {
    return tell(__func__, world, CAROM_METHOD(set_motor_rate), joint, rate);
}

carom_status carom_joint_set_motor_strength(carom_world* world, carom_joint_id joint, float strength) {
    return tell(__func__, world, CAROM_METHOD(set_motor_strength), joint, strength);
}

carom_status carom_joint_set_motor_velocity(carom_world* world, carom_joint_id joint, carom_vec2 velocity) {
    return tell(__func__, world, CAROM_METHOD(set_motor_velocity), joint, velocity);
}

carom_status carom_joint_set_spring_target(carom_world* world, carom_joint_id joint, float target) {
    return tell(__func__, world, CAROM_METHOD(set_spring_target), joint, target);
}

carom_status carom_joint_set_mouse_target(carom_world* world, carom_joint_id joint, carom_vec2 target) {
    return tell(__func__, world, CAROM_METHOD(set_mouse_target), joint, target);
}
