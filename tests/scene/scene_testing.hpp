#pragma once

#include <gtest/gtest.h>
#include <carom/scene.hpp>

#include <stdexcept>

namespace carom::test {

inline Scene checked(Result<Scene> scene) {
    if (!scene) {
        throw std::runtime_error(scene.error().message);
    }
    return std::move(*scene);
}

// The text goes inside the scene's braces, after its version.
inline std::string wrapped(std::string_view keys) { return R"({"carom": 1, )" + std::string(keys) + '}'; }

inline Scene scene_with(std::string_view keys) { return checked(Scene::parse(wrapped(keys))); }

// Uses every key. It must keep its meaning in every later release.
inline Scene stored_scene() { return checked(Scene::load(CAROM_SOURCE_DIR "/tests/scene/data/version1.json")); }

inline void run(Scene& scene, int steps) {
    for (int i = 0; i < steps; ++i) {
        if (const std::optional<Error> error = scene.step()) {
            throw std::runtime_error(error->message);
        }
    }
}

inline ShapeId shape_of(const Scene& scene, std::string_view body, std::size_t index = 0) {
    return scene.world().shapes(scene.find_body(body)).at(index);
}

}  // namespace carom::test
