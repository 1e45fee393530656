#include "demos.hpp"

#include <algorithm>
#include <array>

#include "demos/scenes.hpp"
#include "scene/text.hpp"

namespace carom::app {

std::span<const Demo> demos() {
    using namespace demo;
    static constexpr auto all = std::to_array<Demo>({
        {"wrecking-ball", "A heavy ball on a light chain, which does not stretch", 420, wrecking_ball},
        {"cradle", "Newton's cradle: each impact passes down the line", 480, cradle},
        {"bullets", "Shots at 400 m/s, and thin targets that none passes through", 420, bullets},
        {"platforms", "Conveyors, a one-way shelf and a lift", 720, platforms},
        {"car", "Sprung wheels and a motor, over hills", 480, car},
        {"ragdoll", "Limbs on limited hinges, down a staircase", 270, ragdoll},
        {"bridge", "Joints that carry crates and break under a boulder", 480, bridge},
        {"raft", "Water that bears a raft with crates, until all is asleep", 900, raft},
        {"orbit", "A planet with a moon, a comet and crates on every side", 640, orbit},
        {"crane", "A counterweight lifts a heavier load over pulleys", 660, crane},
        {"blast", "An explosion, and a wall that shields one tower from it", 360, blast},
        {"pinball", "Sprung flippers, lively bumpers and a one-sided gate", 900, pinball},
        {"joints", "One of each of the fourteen joints", 600, joints},
        {"negative-group", "48 bodies in a negative group fall through each other", 240, negative_group},
        {"positive-group", "The same 48 in a positive group pile up", 240, positive_group},
        {"masks", "Four sprites, of which only the left two ignore each other", 300, masks},
        {"kill-zone", "The box with tag 10 removes whatever touches it", 720, kill_zone},
    });
    return all;
}

const Demo* find_demo(std::string_view name) {
    const std::span<const Demo> all = demos();
    const auto found = std::ranges::find(all, name, &Demo::name);
    return found == all.end() ? nullptr : &*found;
}

std::string suggest_demo(std::string_view name) {
    scene_file::Nearest nearest(name);
    for (const Demo& demo : demos()) {
        nearest.consider(demo.name);
    }
    return nearest.is_close() ? "; did you mean the demo " + scene_file::in_quotes(nearest.best()) + '?' : "";
}

}  // namespace carom::app
