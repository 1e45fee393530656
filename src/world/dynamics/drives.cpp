#include "world/dynamics/drives.hpp"

#include "world/model/courses.hpp"

namespace carom::detail {
namespace {

Vec2 way_to_go(const State& state, std::uint32_t body, const Drive& drive) {
    const Motion& motion = state.motions[body];
    const Vec2 center = to_world({drive.position, rotation_by(drive.angle)}, motion.inertia.local_center);
    return free_part(center - motion.center.position, state.locks(body));
}

// The body's angle is finer than any that the game can name.
float turn_to_go(const State& state, std::uint32_t body, const Drive& drive) {
    const double angle = joined_angle(state.motions[body].center.angle);
    const bool turns = !state.catalog->bodies[body].fixed_rotation && static_cast<float>(angle) != drive.angle;
    return turns ? static_cast<float>(drive.angle - angle) : 0;
}

}  // namespace

bool start_drive(State& state, std::uint32_t body, const Drive& drive) {
    const Motion& motion = state.motions[body];
    if (motion.speed.linear == Vec2{} && motion.speed.angular == 0 && way_to_go(state, body, drive) == Vec2{} &&
        turn_to_go(state, body, drive) == 0) {
        state.drives.erase(body);
        return false;
    }
    state.drives[body] = drive;
    return true;
}

void steer_driven_bodies(State& state, float dt) {
    for (auto entry = state.drives.begin(); entry != state.drives.end();) {
        Motion& motion = state.motions.edit(entry->first);
        Drive& drive = entry->second;
        if (drive.arrived) {
            motion.speed = {};
            entry = state.drives.erase(entry);
            continue;
        }
        // Rounding may leave a sliver of time over, which is not worth a step of its own.
        drive.arrived = drive.seconds < 1.01F * dt;
        const float seconds = drive.arrived ? dt : drive.seconds;
        motion.speed.rest_time = 0;
        change_course(state, entry->first, way_to_go(state, entry->first, drive) / seconds,
                      turn_to_go(state, entry->first, drive) / seconds);
        drive.seconds = std::max(drive.seconds - dt, 0.0F);
        ++entry;
    }
}

}  // namespace carom::detail
