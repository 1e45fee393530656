// The top level of a scene file.
#include <algorithm>

#include "scene/read_parts.hpp"
#include "scene/rehearsal.hpp"
#include "scene/state.hpp"
#include "scene/text.hpp"
#include "scene/write_parts.hpp"

namespace carom::scene_file {
namespace {

// This comes first, because a newer version's keys would otherwise be blamed as mistakes.
void check_version(JsonValue root) {
    const std::optional<JsonValue> version = root.find("carom");
    if (!version) {
        root.fail(root.find("tilewidth") ? "this is a Tiled file; `carom import` turns a map into a scene"
                                         : R"(a scene needs the key "carom", the format's version: {"carom": 1, ...})");
        return;
    }
    const std::int64_t number = read_integer(*version, 1, std::numeric_limits<std::int64_t>::max());
    if (number > format_version) {
        version->fail("the scene is in format version " + std::to_string(number) + ", and this carom reads version " +
                      std::to_string(format_version) + "; it needs a newer carom");
    }
}

std::vector<std::string> read_layers(JsonValue list, World& world) {
    constexpr std::size_t max_layers = std::numeric_limits<Categories>::digits;
    std::vector<std::string> layers;
    list.for_each([&](JsonValue value) {
        std::string name;
        read(value, name);
        if (name.empty()) {
            value.fail("a layer's name cannot be empty");
        } else if (std::ranges::find(layers, name) != layers.end()) {
            value.fail("there is already a layer named " + in_quotes(name));
        } else if (layers.size() == max_layers) {
            value.fail("there are more layers than the limit of " + std::to_string(max_layers));
        } else {
            world.layer(name);
            layers.push_back(std::move(name));
        }
    });
    return layers;
}

void report(JsonValue value, const std::optional<Fault>& fault) {
    if (fault) {
        value.fail(fault->cause, fault->inside);
    }
}

// Each part is built as soon as it is read, so a huge scene is never held twice.
template <class Read>
void build_each(const std::optional<JsonValue>& list, Stage& stage, Read read_part) {
    if (!list) {
        return;
    }
    list->for_each([&](JsonValue value) {
        const auto part = read_part(value);
        if (value.ok()) {
            report(value, stage.add(part));
        }
    });
}

void read_root(JsonValue root, detail::SceneState& state) {
    ObjectReader reader(root, "a scene");
    check_version(root);
    static_cast<void>(reader.find("carom"));
    std::string schema;
    reader.get("$schema", schema);
    reader.get_all(state.settings);
    WorldDef def;
    reader.get_all(def);
    def.gravity = default_gravity(def);
    reader.get("gravity", def.gravity);
    const std::optional<JsonValue> layer_list = reader.find("layers");
    const std::optional<JsonValue> bodies = reader.find("bodies");
    const std::optional<JsonValue> joints = reader.find("joints");
    const std::optional<JsonValue> ignored = reader.find("ignore");
    const std::optional<JsonValue> script = reader.find("script");
    reader.finish();

    World& world = state.stage.world();
    if (const ErrorTrap trap(world); root.ok() && !world.set_def(def)) {
        report(root, trap.fault());
    }
    const std::vector<std::string> layers = layer_list ? read_layers(*layer_list, world) : std::vector<std::string>{};
    build_each(bodies, state.stage, [&](JsonValue body) { return read_body(body, layers); });
    build_each(joints, state.stage, read_joint);
    build_each(ignored, state.stage, read_ignored);
    if (script) {
        state.script = read_script(*script, layers);
    }
    if (root.ok() && !state.script.empty()) {
        report(root, rehearse(state.script, state.stage));
        state.script_text = write_script(state.script);
    }
}

}  // namespace

std::optional<Error> read_scene(std::string_view bytes, detail::SceneState& state) {
    JsonDocument document(bytes);
    read_root(document.root(), state);
    return document.error();
}

}  // namespace carom::scene_file
