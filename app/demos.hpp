// The scenes that are built into the command.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace carom::app {

struct Demo {
    std::string_view name{};
    std::string_view summary{};
    int steps = 0;            // Enough to see all that happens.
    std::string (*text)(){};  // Gives the scene file.
};

[[nodiscard]] std::span<const Demo> demos();

// Null if there is none of that name.
[[nodiscard]] const Demo* find_demo(std::string_view name);

// The end of a message that offers the demo with nearly that name, or nothing if there is none.
[[nodiscard]] std::string suggest_demo(std::string_view name);

}  // namespace carom::app
