// All that a Scene holds, and the three ways in and out of it: text, snapshots and export.
#pragma once

#include <carom/scene.hpp>

#include "scene/stage.hpp"

namespace carom::detail {

struct SceneState {
    scene_file::Stage stage{};
    SceneSettings settings{};
    scene_file::Script script{};
    std::string script_text{};  // The same, ready for snapshots. Empty if there is no script.
    std::size_t next_entry = 0;

    static const SceneState& of(const Scene& scene) { return *scene.state_; }
};

}  // namespace carom::detail

namespace carom::scene_file {

// Fills a fresh state.
[[nodiscard]] std::optional<Error> read_scene(std::string_view bytes, detail::SceneState& state);

[[nodiscard]] std::string write_attachment(const detail::SceneState& state);
[[nodiscard]] std::optional<Error> restore_scene(const Snapshot& snapshot, detail::SceneState& state);

[[nodiscard]] std::string write_scene(const detail::SceneState& state);

}  // namespace carom::scene_file
