// Runs a scene and reports on it. `carom run` and `carom demo` share this.
#pragma once

#include <carom/scene.hpp>

#include <functional>

#include "verb.hpp"

namespace carom::app {

struct RunArguments {
    std::string source{};
    std::optional<int> steps{};
    int threads = 1;
    std::string simd = "auto";
    bool json = false;
    int every = 0;
    bool profile = false;
    std::string save{};
    std::string export_to{};
};

// `first` and then the options that fill in the arguments, except for their source.
[[nodiscard]] std::vector<Option> with_run_options(std::vector<Option> first, RunArguments& arguments);

// `watch` is called after each step, and takes the place of the progress bar. Returns the exit status.
int run_scene(Scene& scene, const RunArguments& arguments, int default_steps,
              const std::function<void(const Scene&)>& watch = {});

}  // namespace carom::app
