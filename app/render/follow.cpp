#include "render/follow.hpp"

#include "open_scene.hpp"
#include "scene/state.hpp"
#include "scene/text.hpp"

namespace carom::app {

Option follow_option(std::string& name) {
    return {.names = "--follow", .target = &name, .help = "Keep this body in the middle", .value_name = "NAME"};
}

bool has_or_will_have(const Scene& scene, const std::string& name) {
    return scene.find_body(name) || step_that_adds(scene, name);
}

std::string no_body_to_follow(const Scene& scene, const std::string& name, std::string_view when) {
    return "--follow: there is no body named " + scene_file::in_quotes(name) + std::string(when) +
           detail::SceneState::of(scene).stage.suggest_name(name);
}

}  // namespace carom::app
