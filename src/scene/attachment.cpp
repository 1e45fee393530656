// What a scene adds to a snapshot of its world: one line of JSON that changes from step to step, and then the
// script, which does not. docs/scenes.md describes it.
#include "scene/read_parts.hpp"
#include "scene/state.hpp"
#include "scene/write_parts.hpp"

namespace carom::scene_file {
namespace {

constexpr std::string_view signature = R"({"carom_scene": )";
constexpr std::int64_t largest = std::numeric_limits<std::int64_t>::max();

struct Header {
    SceneSettings settings{};
    std::size_t next_entry = 0;
    std::map<BodyId, OnBegin> listeners{};
    Departed departed{};
};

void write_fields(JsonWriter& json, OnBegin action) {
    json.key("action").value(words_for(action)[static_cast<std::size_t>(action)]);
}

void write_fields(JsonWriter& json, const Label& label) {
    json.key("name").value(label.name);
    json.key("index").value(label.index);
    json.key("step").value(label.step);
}

template <class Integer>
void get_count(ObjectReader& reader, std::string_view key, Integer& target, std::int64_t max = largest) {
    if (const std::optional<JsonValue> value = reader.find(key)) {
        target = static_cast<Integer>(read_integer(*value, 0, max));
    }
}

void read_fields(ObjectReader& reader, OnBegin& action) { reader.get("action", action, required); }

void read_fields(ObjectReader& reader, Label& label) {
    reader.get("name", label.name);
    get_count(reader, "index", label.index);
    get_count(reader, "step", label.step);
}

template <class Key, class Value>
void put_map(JsonWriter& json, std::string_view key, const std::map<Key, Value>& map) {
    json.key(key).begin_list();
    for (const auto& [id, value] : map) {
        json.begin_object();
        json.key("id").value(id.index);
        json.key("generation").value(id.generation);
        write_fields(json, value);
        json.end();
    }
    json.end();
}

template <class Key, class Value>
void get_map(ObjectReader& header, std::string_view key, std::map<Key, Value>& map) {
    const std::optional<JsonValue> list = header.find(key);
    if (!list) {
        return;
    }
    list->for_each([&](JsonValue item) {
        ObjectReader reader(item, "a record");
        Key id;
        get_count(reader, "id", id.index, std::numeric_limits<std::uint32_t>::max());
        get_count(reader, "generation", id.generation, std::numeric_limits<std::uint32_t>::max());
        read_fields(reader, map[id]);
        reader.finish();
    });
}

Header read_header(JsonValue root) {
    Header header;
    ObjectReader reader(root, "a scene's state");
    if (const auto version = reader.find("carom_scene");
        version && read_integer(*version, 1, largest) > format_version) {
        version->fail("it was saved by a newer carom");
    }
    reader.get_all(header.settings);
    get_count(reader, "next_entry", header.next_entry, max_list_size);
    get_map(reader, "on_begin", header.listeners);
    get_map(reader, "departed_bodies", header.departed.bodies);
    get_map(reader, "departed_shapes", header.departed.shapes);
    get_map(reader, "departed_joints", header.departed.joints);
    reader.finish();
    return header;
}

Error in_attachment(const Error& error) { return {error.code, "the snapshot's scene: " + error.message}; }

}  // namespace

std::string write_attachment(const detail::SceneState& state) {
    JsonWriter json;
    json.begin_object();
    json.key("carom_scene").value(format_version);
    json.key("dt").value(state.settings.dt);
    json.key("y_down").value(state.settings.y_down);
    json.key("next_entry").value(state.next_entry);
    put_map(json, "on_begin", state.stage.listeners());
    put_map(json, "departed_bodies", state.stage.departed().bodies);
    put_map(json, "departed_shapes", state.stage.departed().shapes);
    put_map(json, "departed_joints", state.stage.departed().joints);
    json.end();
    return json.take() + state.script_text;
}

std::optional<Error> restore_scene(const Snapshot& snapshot, detail::SceneState& state) {
    Header header;
    std::string_view script_text;
    // Any other attachment is a game's own.
    if (const std::string_view text = snapshot.attachment; text.starts_with(signature)) {
        const std::size_t header_size = std::min(text.find('\n'), text.size() - 1) + 1;
        JsonDocument document(text.substr(0, header_size));
        header = read_header(document.root());
        if (const std::optional<Error>& error = document.error()) {
            return in_attachment(*error);
        }
        script_text = text.substr(header_size);
    }

    const bool script_differs = script_text != state.script_text;
    Script script;
    if (script_differs && !script_text.empty()) {
        JsonDocument document(script_text);
        script = read_script(document.root(), {});
        if (const std::optional<Error>& error = document.error()) {
            return in_attachment(*error);
        }
    }

    if (const ErrorTrap trap(state.stage.world()); !state.stage.world().restore(snapshot)) {
        return trap.error().value_or(Error{ErrorCode::bad_file, "the snapshot cannot be restored"});
    }
    if (script_differs) {
        state.script = std::move(script);
        state.script_text = script_text;
    }
    state.settings = header.settings;
    state.next_entry = std::min(header.next_entry, state.script.size());
    state.stage.reset(header.listeners, std::move(header.departed));
    return std::nullopt;
}

}  // namespace carom::scene_file
