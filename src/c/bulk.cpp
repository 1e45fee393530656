// Many bodies in one call, for languages in which each call is dear.
#include "c/forward.hpp"

namespace carom::detail::c_api {
namespace {

template <class Handle, class Visit>
carom_status each_body(const char* name, Handle* world, const carom_body_id* bodies, std::size_t count,
                       std::size_t* done, bool has_values, Visit visit) {
    return ask(name, world, Progress{done}, [&](auto& self) {
        if (is_array(bodies, count, "the array of bodies") &&
            require(has_values || count == 0, "every array of values is null")) {
            for_each_index(count, done, [&](std::size_t i) { visit(self, to_cpp(bodies[i]), i); });
        }
    });
}

template <class C, class Read>
void read_item(C* items, std::size_t index, Read read_value) {
    if (items != nullptr) {
        deliver(one(items + index), read_value);
    }
}

}  // namespace
}  // namespace carom::detail::c_api

using namespace carom;
using namespace carom::detail::c_api;

carom_status carom_bodies_get_transforms(const carom_world* world, const carom_body_id* bodies, size_t count,
                                         carom_transform* transforms, size_t* done) {
    return each_body(__func__, world, bodies, count, done, transforms != nullptr,
                     [&](const World& self, BodyId body, size_t i) {
                         read_item(transforms, i, [&] { return self.transform(body); });
                     });
}

carom_status carom_bodies_get_poses(const carom_world* world, const carom_body_id* bodies, size_t count,
                                    carom_vec2* positions, float* angles, size_t* done) {
    return each_body(__func__, world, bodies, count, done, positions != nullptr || angles != nullptr,
                     [&](const World& self, BodyId body, size_t i) {
                         read_item(positions, i, [&] { return self.position(body); });
                         read_item(angles, i, [&] { return self.angle(body); });
                     });
}

carom_status carom_bodies_get_velocities(const carom_world* world, const carom_body_id* bodies, size_t count,
                                         carom_vec2* velocities, float* angular_velocities, size_t* done) {
    return each_body(__func__, world, bodies, count, done, velocities != nullptr || angular_velocities != nullptr,
                     [&](const World& self, BodyId body, size_t i) {
                         read_item(velocities, i, [&] { return self.velocity(body); });
                         read_item(angular_velocities, i, [&] { return self.angular_velocity(body); });
                     });
}

carom_status carom_bodies_get_user_data(const carom_world* world, const carom_body_id* bodies, size_t count,
                                        uint64_t* user_data, size_t* done) {
    return each_body(__func__, world, bodies, count, done, user_data != nullptr,
                     [&](const World& self, BodyId body, size_t i) {
                         read_item(user_data, i, [&] { return self.user_data(body); });
                     });
}

carom_status carom_bodies_teleport(carom_world* world, const carom_body_id* bodies, size_t count,
                                   const carom_vec2* positions, const float* angles, size_t* done) {
    return each_body(__func__, world, bodies, count, done, positions != nullptr || angles != nullptr,
                     [&](World& self, BodyId body, size_t i) {
                         self.teleport(body, positions != nullptr ? to_cpp(positions[i]) : self.position(body),
                                       angles != nullptr ? angles[i] : self.angle(body));
                     });
}

carom_status carom_bodies_drive_to(carom_world* world, const carom_body_id* bodies, size_t count,
                                   const carom_vec2* positions, const float* angles, float seconds, size_t* done) {
    return each_body(__func__, world, bodies, count, done, positions != nullptr || angles != nullptr,
                     [&](World& self, BodyId body, size_t i) {
                         self.drive_to(body, positions != nullptr ? to_cpp(positions[i]) : self.position(body),
                                       angles != nullptr ? angles[i] : self.angle(body), seconds);
                     });
}

carom_status carom_bodies_set_velocities(carom_world* world, const carom_body_id* bodies, size_t count,
                                         const carom_vec2* velocities, const float* angular_velocities, size_t* done) {
    return each_body(__func__, world, bodies, count, done, velocities != nullptr || angular_velocities != nullptr,
                     [&](World& self, BodyId body, size_t i) {
                         if (velocities != nullptr) {
                             self.set_velocity(body, argument(velocities[i]));
                         }
                         if (angular_velocities != nullptr && ok()) {
                             self.set_angular_velocity(body, argument(angular_velocities[i]));
                         }
                     });
}

carom_status carom_bodies_apply_forces(carom_world* world, const carom_body_id* bodies, size_t count,
                                       const carom_vec2* forces, const float* torques, size_t* done) {
    return each_body(__func__, world, bodies, count, done, forces != nullptr || torques != nullptr,
                     [&](World& self, BodyId body, size_t i) {
                         if (forces != nullptr) {
                             self.apply_force(body, argument(forces[i]));
                         }
                         if (torques != nullptr && ok()) {
                             self.apply_torque(body, argument(torques[i]));
                         }
                     });
}

carom_status carom_bodies_apply_impulses(carom_world* world, const carom_body_id* bodies, size_t count,
                                         const carom_vec2* impulses, const float* angular_impulses, size_t* done) {
    return each_body(__func__, world, bodies, count, done, impulses != nullptr || angular_impulses != nullptr,
                     [&](World& self, BodyId body, size_t i) {
                         if (impulses != nullptr) {
                             self.apply_impulse(body, argument(impulses[i]));
                         }
                         if (angular_impulses != nullptr && ok()) {
                             self.apply_angular_impulse(body, argument(angular_impulses[i]));
                         }
                     });
}
