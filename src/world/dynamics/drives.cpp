#include "world/dynamics/drives.hpp"

#include "world/model/courses.hpp"

namespace carom::detail {

void steer_driven_bodies(State& state, float dt) {
    for (auto entry = state.drives.begin(); entry != state.drives.end();) {
        Motion& motion = state.motions[entry->first];
        Drive& drive = entry->second;
        if (drive.arrived) {
            motion.speed = {};
            entry = state.drives.erase(entry);
            continue;
        }
        // Rounding may leave a sliver of time over, which is not worth a step of its own.
        drive.arrived = drive.seconds < 1.01F * dt;
        const float seconds = drive.arrived ? dt : drive.seconds;
        const Vec2 center = to_world({drive.position, rotation_by(drive.angle)}, motion.inertia.local_center);
        const bool turns = !state.catalog->bodies[entry->first].fixed_rotation;
        motion.speed.rest_time = 0;
        change_course(state, entry->first,
                      free_part(center - motion.center.position, state.locks(entry->first)) / seconds,
                      turns ? static_cast<float>(drive.angle - joined_angle(motion.center.angle)) / seconds : 0);
        drive.seconds = std::max(drive.seconds - dt, 0.0F);
        ++entry;
    }
}

}  // namespace carom::detail
