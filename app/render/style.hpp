// The choices of overlay and colour that `render` and `view` share.
#pragma once

#include <carom/debug_draw.hpp>
#include <carom/error.hpp>

#include <array>
#include <map>
#include <string>
#include <vector>

#include "verb.hpp"

namespace carom::app {

struct Overlay {
    const char* name;
    bool DebugDrawOptions::*shown;
};

inline constexpr std::array<Overlay, 8> overlays{{
    {"joints", &DebugDrawOptions::joints},
    {"contacts", &DebugDrawOptions::contacts},
    {"normals", &DebugDrawOptions::normals},
    {"velocities", &DebugDrawOptions::velocities},
    {"angles", &DebugDrawOptions::angles},
    {"bounds", &DebugDrawOptions::bounds},
    {"sleep", &DebugDrawOptions::sleep},
    {"names", &DebugDrawOptions::names},
}};

// In the order of ColorBy.
inline constexpr std::array<const char*, 3> color_by_names{"body", "layer", "group"};

struct StyleArguments {
    std::vector<std::string> show{};  // Each a list with commas.
    std::vector<std::string> hide{};
    std::string color = "auto";
};

void add_style_options(std::vector<Option>& options, StyleArguments& arguments);

// Leaves `color_by` alone if the colour is "auto".
Result<DebugDrawOptions> parse_style(const StyleArguments& arguments);

// The layers and groups that a world has used, with their colours.
class Legend {
  public:
    struct Entry {
        std::string label{};  // Legible.
        DebugColor color{};
    };

    void observe(const World& world);

    // By layer if there are several, else by group if there are several, else by body.
    [[nodiscard]] ColorBy most_telling() const;
    [[nodiscard]] std::vector<Entry> entries(ColorBy color_by) const;

  private:
    std::map<int, Entry> layers_;
    std::map<std::int32_t, Entry> groups_;
};

}  // namespace carom::app
