#include <carom/scene.hpp>

#include <algorithm>

#include "base/files.hpp"
#include "scene/json_document.hpp"
#include "scene/state.hpp"

namespace carom {
namespace {

template <class Id>
scene_file::Label label_of(const std::map<Id, scene_file::Label>& departed, Id id) {
    const auto found = departed.find(id);
    return found != departed.end() ? found->second : scene_file::Label{};
}

template <class Id>
std::string name_of(const World& world, const std::map<Id, scene_file::Label>& departed, Id id) {
    return world.exists(id) ? world.def(id).name : label_of(departed, id).name;
}

}  // namespace

Scene::Scene() : state_(std::make_unique<detail::SceneState>()) {}
Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(Scene&& other) noexcept = default;
Scene::~Scene() = default;

Result<Scene> Scene::parse(std::string_view bytes) {
    Scene scene;
    std::optional<Error> error;
    if (Snapshot::is_encoded(bytes)) {
        const Result<Snapshot> snapshot = Snapshot::decode(bytes);
        error = snapshot ? scene.restore(*snapshot) : snapshot.error();
    } else {
        error = scene_file::read_scene(bytes, *scene.state_);
    }
    if (error) {
        return *std::move(error);
    }
    return {std::move(scene)};
}

Result<Scene> Scene::load(const std::filesystem::path& path) {
    const Result<std::string> bytes = detail::read_file(path, scene_file::max_file_size);
    if (!bytes) {
        return bytes.error();
    }
    Result<Scene> scene = parse(*bytes);
    if (!scene) {
        return Error{scene.error().code, detail::display_name(path) + ": " + scene.error().message};
    }
    return scene;
}

World& Scene::world() { return state_->stage.world(); }
const World& Scene::world() const { return state_->stage.world(); }
SceneSettings Scene::settings() const { return state_->settings; }

BodyId Scene::find_body(std::string_view name) const { return state_->stage.find_body(name); }
JointId Scene::find_joint(std::string_view name) const { return state_->stage.find_joint(name); }

std::string Scene::name(BodyId body) const { return name_of(world(), state_->stage.departed().bodies, body); }
std::string Scene::name(ShapeId shape) const { return name_of(world(), state_->stage.departed().shapes, shape); }
std::string Scene::name(JointId joint) const { return name_of(world(), state_->stage.departed().joints, joint); }

std::size_t Scene::index(ShapeId shape) const {
    if (!world().exists(shape)) {
        return label_of(state_->stage.departed().shapes, shape).index;
    }
    const std::vector<ShapeId> siblings = world().shapes(world().body(shape));
    return static_cast<std::size_t>(std::ranges::find(siblings, shape) - siblings.begin());
}

std::optional<Error> Scene::run_script() {
    const scene_file::Script& script = state_->script;
    std::optional<Error> error;
    for (std::size_t& next = state_->next_entry; next < script.size() && script[next].step <= world().step_count() + 1;
         ++next) {
        const std::optional<scene_file::Fault> fault = state_->stage.perform(script[next]);
        if (fault && !error) {
            error = Error{ErrorCode::bad_file, fault->inside + ": " + fault->cause};
        }
    }
    return error;
}

std::optional<Error> Scene::step() {
    std::optional<Error> error = run_script();
    if (!world().step(state_->settings.dt)) {
        return Error{ErrorCode::inside_step, "a scene cannot be stepped from a callback"};
    }
    state_->stage.note_departures();
    return error;
}

bool Scene::snapshot(Snapshot& into) const {
    if (!world().snapshot(into)) {
        return false;
    }
    into.attachment = scene_file::write_attachment(*state_);
    return true;
}

std::optional<Error> Scene::restore(const Snapshot& snapshot) { return scene_file::restore_scene(snapshot, *state_); }

std::string Scene::to_text() const { return scene_file::write_scene(*state_); }

}  // namespace carom
