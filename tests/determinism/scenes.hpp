// Scenes that between them use every shape, joint and event.
#pragma once

#include <carom/carom.hpp>

#include <span>

namespace carom::determinism {

struct Scene {
    const char* name;
    int steps;
    void (*build)(World& world);
    /// Acts before each step, counting from 1. It keeps no state of its own, so that a restored world can go on.
    void (*play)(World& world, int step);
};

[[nodiscard]] std::span<const Scene> scenes();

}  // namespace carom::determinism
