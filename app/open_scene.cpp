#include "open_scene.hpp"

#include <algorithm>
#include <filesystem>

#include "demos.hpp"
#include "scene/state.hpp"

namespace carom::app {

const Demo* demo_meant_by(const std::string& source) {
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(source, ignored);
    return std::filesystem::exists(status) && !std::filesystem::is_directory(status) ? nullptr : find_demo(source);
}

Result<Scene> open_scene(const std::string& source) {
    if (const Demo* demo = demo_meant_by(source)) {
        return Scene::parse(demo->text());
    }
    Result<Scene> scene = Scene::load(source);
    if (!scene && scene.error().code == ErrorCode::io) {
        return Error{ErrorCode::io, scene.error().message + suggest_demo(source)};
    }
    return scene;
}

std::optional<std::uint64_t> step_that_adds(const Scene& scene, const std::string& name) {
    const detail::SceneState& state = detail::SceneState::of(scene);
    for (const scene_file::ScriptEntry& entry : std::span(state.script).subspan(state.next_entry)) {
        const auto* addition = std::get_if<scene_file::Addition>(&entry.action);
        if (addition != nullptr &&
            std::ranges::any_of(addition->bodies, [&](const auto& body) { return body.def.name == name; })) {
            return entry.step;
        }
    }
    return std::nullopt;
}

Option scene_argument(std::string& source) {
    return {
        .names = "SCENE", .target = &source, .help = "A scene file, a snapshot, or a demo's name", .required = true};
}

}  // namespace carom::app
