// Bodies, one at a time.
#include "c/forward.hpp"

using namespace carom;
using namespace carom::detail::c_api;

carom_status carom_body_def_init(carom_body_def* def, size_t size) { return write_defaults(__func__, def, size); }

carom_status carom_body_create(carom_world* world, const carom_body_def* def, carom_body_id* body) {
    return ask(__func__, world, new_id(body), CAROM_METHOD(create_body), or_defaults(def));
}

carom_status carom_body_destroy(carom_world* world, carom_body_id body) {
    return tell(__func__, world, CAROM_METHOD(destroy), body);
}

bool carom_body_exists(const carom_world* world, carom_body_id body) { return exists(world, body); }

carom_status carom_world_get_bodies(const carom_world* world, carom_body_id* bodies, size_t capacity, size_t* count) {
    return ask(__func__, world, list(bodies, capacity, count), CAROM_METHOD(bodies));
}

carom_status carom_world_get_moved_bodies(const carom_world* world, carom_body_id* bodies, size_t capacity,
                                          size_t* count) {
    return ask(__func__, world, list(bodies, capacity, count), CAROM_METHOD(moved_bodies));
}

carom_status carom_body_get_def(const carom_world* world, carom_body_id body, carom_body_def* def, size_t size) {
    return ask(__func__, world, one(def, size), CAROM_METHOD(def), body);
}

carom_status carom_body_set_def(carom_world* world, carom_body_id body, const carom_body_def* def) {
    return redefine(__func__, world, body, def);
}

carom_status carom_body_get_name(const carom_world* world, carom_body_id body, char* text, size_t capacity,
                                 size_t* length) {
    return ask(__func__, world, Text{text, capacity, length}, name_of, body);
}

carom_status carom_body_get_type(const carom_world* world, carom_body_id body, carom_body_type* type) {
    return ask(__func__, world, one(type), CAROM_METHOD(type), body);
}

carom_status carom_body_get_position(const carom_world* world, carom_body_id body, carom_vec2* position) {
    return ask(__func__, world, one(position), CAROM_METHOD(position), body);
}

carom_status carom_body_get_angle(const carom_world* world, carom_body_id body, float* angle) {
    return ask(__func__, world, one(angle), CAROM_METHOD(angle), body);
}

carom_status carom_body_get_transform(const carom_world* world, carom_body_id body, carom_transform* transform) {
    return ask(__func__, world, one(transform), CAROM_METHOD(transform), body);
}

carom_status carom_body_get_velocity(const carom_world* world, carom_body_id body, carom_vec2* velocity) {
    return ask(__func__, world, one(velocity), CAROM_METHOD(velocity), body);
}

carom_status carom_body_get_angular_velocity(const carom_world* world, carom_body_id body, float* velocity) {
    return ask(__func__, world, one(velocity), CAROM_METHOD(angular_velocity), body);
}

carom_status carom_body_get_velocity_at(const carom_world* world, carom_body_id body, carom_vec2 point,
                                        carom_vec2* velocity) {
    return ask(__func__, world, one(velocity), CAROM_METHOD(velocity_at), body, point);
}

carom_status carom_body_get_mass_properties(const carom_world* world, carom_body_id body,
                                            carom_mass_properties* properties) {
    return ask(__func__, world, one(properties), CAROM_METHOD(mass_properties), body);
}

carom_status carom_body_is_awake(const carom_world* world, carom_body_id body, bool* awake) {
    return ask(__func__, world, one(awake), CAROM_METHOD(is_awake), body);
}

carom_status carom_body_is_enabled(const carom_world* world, carom_body_id body, bool* enabled) {
    return ask(__func__, world, one(enabled), CAROM_METHOD(is_enabled), body);
}

carom_status carom_body_get_tag(const carom_world* world, carom_body_id body, int64_t* tag) {
    return ask(__func__, world, one(tag), CAROM_METHOD(tag), body);
}

carom_status carom_body_get_user_data(const carom_world* world, carom_body_id body, uint64_t* user_data) {
    return ask(__func__, world, one(user_data), CAROM_METHOD(user_data), body);
}

carom_status carom_body_set_type(carom_world* world, carom_body_id body, carom_body_type type) {
    return tell(__func__, world, CAROM_METHOD(set_type), body, static_cast<BodyType>(type));
}

carom_status carom_body_set_enabled(carom_world* world, carom_body_id body, bool enabled) {
    return tell(__func__, world, CAROM_METHOD(set_enabled), body, enabled);
}

carom_status carom_body_set_awake(carom_world* world, carom_body_id body, bool awake) {
    return tell(__func__, world, CAROM_METHOD(set_awake), body, awake);
}

carom_status carom_body_set_velocity(carom_world* world, carom_body_id body, carom_vec2 velocity) {
    return tell(__func__, world, CAROM_METHOD(set_velocity), body, velocity);
}

carom_status carom_body_set_angular_velocity(carom_world* world, carom_body_id body, float velocity) {
    return tell(__func__, world, CAROM_METHOD(set_angular_velocity), body, velocity);
}

carom_status carom_body_teleport(carom_world* world, carom_body_id body, carom_vec2 position, float angle) {
    return tell(__func__, world, CAROM_METHOD(teleport), body, position, angle);
}

carom_status carom_body_drive_to(carom_world* world, carom_body_id body, carom_vec2 position, float angle,
                                 float seconds) {
    return tell(__func__, world, CAROM_METHOD(drive_to), body, position, angle, seconds);
}

carom_status carom_body_apply_force(carom_world* world, carom_body_id body, carom_vec2 force) {
    return tell(__func__, world, CAROM_METHOD(apply_force), body, force);
}

carom_status carom_body_apply_force_at(carom_world* world, carom_body_id body, carom_vec2 force, carom_vec2 point) {
    return tell(__func__, world, CAROM_METHOD(apply_force), body, force, point);
}

carom_status carom_body_apply_torque(carom_world* world, carom_body_id body, float torque) {
    return tell(__func__, world, CAROM_METHOD(apply_torque), body, torque);
}

carom_status carom_body_apply_impulse(carom_world* world, carom_body_id body, carom_vec2 impulse) {
    return tell(__func__, world, CAROM_METHOD(apply_impulse), body, impulse);
}

carom_status carom_body_apply_impulse_at(carom_world* world, carom_body_id body, carom_vec2 impulse, carom_vec2 point) {
    return tell(__func__, world, CAROM_METHOD(apply_impulse), body, impulse, point);
}

carom_status carom_body_apply_angular_impulse(carom_world* world, carom_body_id body, float impulse) {
    return tell(__func__, world, CAROM_METHOD(apply_angular_impulse), body, impulse);
}

carom_status carom_body_set_damping(carom_world* world, carom_body_id body, float linear, float angular) {
    return tell(__func__, world, CAROM_METHOD(set_damping), body, linear, angular);
}

carom_status carom_body_set_gravity_scale(carom_world* world, carom_body_id body, float scale) {
    return tell(__func__, world, CAROM_METHOD(set_gravity_scale), body, scale);
}

carom_status carom_body_drive_to_turning(carom_world* world, carom_body_id body, carom_vec2 position, float angle,
                                         float seconds, carom_turning turning) {
    return tell(__func__, world, CAROM_METHOD(drive_to), body, position, angle, seconds, static_cast<Turning>(turning));
}

carom_status carom_explosion_init(carom_explosion* explosion, size_t size) {
    return write_defaults(__func__, explosion, size);
}

carom_status carom_world_explode(carom_world* world, const carom_explosion* explosion) {
    return tell(__func__, world, CAROM_METHOD(explode), explosion);
}
