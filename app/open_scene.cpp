#include "open_scene.hpp"

#include <filesystem>

#include "demos.hpp"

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

Option scene_argument(std::string& source) {
    return {
        .names = "SCENE", .target = &source, .help = "A scene file, a snapshot, or a demo's name", .required = true};
}

}  // namespace carom::app
