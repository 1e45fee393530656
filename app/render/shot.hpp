// Everything about a picture but the moment that it shows, and the encoders that take one.
#pragma once

#include <carom/scene.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "render/camera.hpp"
#include "render/strips.hpp"
#include "render/style.hpp"

namespace carom::app {

struct Shot {
    Camera camera{};
    DebugDrawOptions options{};
    std::vector<Legend::Entry> legend{};
    std::optional<Strips> strips{};
    std::map<std::uint64_t, Vec2> path{};  // By step, where the body is that the camera follows.

    // The rows of pixels that the legend takes at the top, which depends on the camera's width.
    [[nodiscard]] int header() const;
    void draw(const World& world, DebugCanvas& pixels) const;
};

// The frames of an animation. The first shows the scene as it is handed over.
struct Film {
    int frames = 0;
    int steps_per_frame = 0;          // 0 for a still picture.
    std::vector<Snapshot> samples{};  // A few of the frames, to choose colours from.
};

[[nodiscard]] std::optional<Error> advance(Scene& scene, int steps);

[[nodiscard]] std::string encode_svg(const World& world, const Shot& shot);
// These two are in a build only if it has their libraries.
Result<std::string> encode_png(const World& world, const Shot& shot);
Result<std::string> encode_gif(Scene& scene, const Shot& shot, const Film& film);

}  // namespace carom::app
