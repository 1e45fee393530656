#include "world/edit/motion.hpp"

#include "world/model/courses.hpp"
#include "world/model/mass.hpp"

namespace carom::detail {
namespace {

// The centre of mass is somewhere new, and did not travel there.
void note_jump(Engine& engine, std::uint32_t body) {
    engine.travels.reset(body, engine.state.motions[body]);
    engine.pairs.forget_points(body);
    // From a callback it is too late to find new points, so the body's pairs sit this solve out.
    if (engine.stage == Stage::before_solve) {
        engine.pairs.suspend_pairs_of_body(body);
    }
}

// `change` brings the mass up to date with new shapes or a new type, and returns whether the centre moved. Each point
// of a spinning body goes on as it was. One that is still being built was given the velocity of its final centre.
template <class Change>
void change_mass(Engine& engine, std::uint32_t body, Change change) {
    State& state = engine.state;
    Motion& motion = state.motions.edit(body);
    const Vec2 old_center = motion.center.position;
    if (!change()) {
        return;
    }
    if (!state.is_new(body)) {
        const Vec2 gain = motion.speed.angular * perpendicular(motion.center.position - old_center);
        motion.speed.linear += free_part(gain, state.locks(body));
    }
    note_jump(engine, body);
}

}  // namespace

void teleport(Engine& engine, std::uint32_t body, Vec2 position, float angle) {
    State& state = engine.state;
    engine.sleep.wake_neighbors(body);
    engine.sleep.wake(body);
    set_pose(state.motions.edit(body), position, angle);
    if (state.drives.erase(body) != 0) {
        state.motions.edit(body).speed = {};
    }
    engine.broadphase.place(body);
    note_jump(engine, body);
    engine.sleep.wake_neighbors(body);
    if (!state.is_awake(body)) {
        state.rejudged_bodies.insert(body);  // So that its pairs with sleeping bodies get a look.
    }
    for_each_joint(state, body, [&](std::uint32_t joint, std::uint32_t /*other*/) {
        state.loads.edit(joint).reaction.notch = -far_away;
        state.joint_changes.erase(joint);  // Its anchor in the world may be jumping along with it.
    });
}

void set_speed(Engine& engine, std::uint32_t body, Vec2 linear, float angular) {
    State& state = engine.state;
    if (state.nodes[body].type == BodyType::fixed) {
        return;
    }
    const Motion::Speed before = state.is_awake(body) ? state.motions[body].speed : Motion::Speed{};
    change_course(state, body, free_part(linear, state.locks(body)),
                  state.catalog->bodies[body].fixed_rotation ? 0 : angular);
    if (state.nodes[body].type == BodyType::kinematic) {
        state.drives.erase(body);
    }
    // A game may brake a body in every frame, and it must still come to sleep.
    const Motion::Speed& speed = state.motions[body].speed;
    if (std::abs(speed.linear.x) > std::abs(before.linear.x) || std::abs(speed.linear.y) > std::abs(before.linear.y) ||
        std::abs(speed.angular) > std::abs(before.angular)) {
        engine.sleep.wake(body);
    }
}

void extend_mass(Engine& engine, std::uint32_t shape) {
    change_mass(engine, engine.state.catalog->shapes[shape].body, [&] { return add_mass(engine.state, shape); });
}

void revise_mass(Engine& engine, std::uint32_t body, const MassSums& removed, const MassSums& added) {
    change_mass(engine, body, [&] { return exchange_mass(engine.state, body, removed, added); });
}

void retype_mass(Engine& engine, std::uint32_t body) {
    change_mass(engine, body, [&] { return recount_mass(engine.state, body); });
}

void refresh_mass(Engine& engine, std::uint32_t body) {
    if (recount_mass(engine.state, body)) {
        note_jump(engine, body);
    }
}

}  // namespace carom::detail
