#include "check/census.hpp"

#include <algorithm>

#include "scene/state.hpp"
#include "terminal.hpp"

namespace carom::app {
namespace {

// Calls `visit(label, type, shape def, body number)` for each shape that the scene has or will have.
template <class Visit>
void for_each_shape(const Scene& scene, Visit visit) {
    const World& world = scene.world();
    std::size_t number = 0;
    for (const BodyId body : world.bodies()) {
        const std::string label = body_label(scene.name(body), number);
        for (const ShapeId shape : world.shapes(body)) {
            visit(label, world.type(body), world.def(shape), number);
        }
        ++number;
    }
    const detail::SceneState& state = detail::SceneState::of(scene);
    for (const scene_file::ScriptEntry& entry : std::span(state.script).subspan(state.next_entry)) {
        const auto* addition = std::get_if<scene_file::Addition>(&entry.action);
        for (std::size_t i = 0; addition != nullptr && i < addition->bodies.size(); ++i, ++number) {
            const scene_file::BodyPart& body = addition->bodies[i];
            const std::string place = body.def.name.empty() ? "script[" + std::to_string(entry.index) + "].add." : "";
            for (const scene_file::ShapePart& shape : body.shapes) {
                visit(place + body_label(body.def.name, i), body.def.type, shape.def, number);
            }
        }
    }
}

bool is_sensor(const ShapeDef& def) { return def.sensor || def.field; }

bool is_same_kind(const Kind& a, const Kind& b) {
    return a.filter == b.filter && a.sensor == b.sensor && a.type == b.type;
}

// Returns false if there is no room for a new kind.
bool count_in(std::vector<Kind>& kinds, const Kind& shape) {
    const auto kind = std::ranges::find_if(kinds, [&](const Kind& other) { return is_same_kind(shape, other); });
    if (kind != kinds.end()) {
        kind->on_several_bodies |= kind->first_body != shape.first_body;
        kind->grouped_with_others &= shape.grouped_with_others;
    } else if (kinds.size() < max_kinds) {
        kinds.push_back(shape);
    } else {
        return false;
    }
    return true;
}

}  // namespace

std::string body_label(const std::string& name, std::size_t index) {
    return name.empty() ? "bodies[" + std::to_string(index) + ']' : printable(name);
}

Census take_census(const Scene& scene) {
    Census census{.report_when = scene.world().def().report_when};
    for (const std::string& layer : scene.world().layer_names()) {
        census.layers.push_back(printable(layer));
    }
    for_each_shape(scene, [&](const std::string& label, BodyType type, const ShapeDef& def, std::size_t body) {
        if (def.filter.group != 0) {
            census.complete &=
                count_in(census.groups[def.filter.group], {def.filter, is_sensor(def), type, label, body});
        }
    });
    for_each_shape(scene, [&](const std::string& label, BodyType type, const ShapeDef& def, std::size_t body) {
        if (def.field) {
            census.fields.emplace_back(label, *def.field);
        }
        Kind shape{def.filter, is_sensor(def), type, label, body};
        shape.filter.group = 0;
        shape.grouped_with_others =
            def.filter.group > 0 && std::ranges::any_of(census.groups[def.filter.group],
                                                        [&](const Kind& other) { return can_meet(shape, other); });
        census.complete &= count_in(census.kinds, shape);
    });
    return census;
}

}  // namespace carom::app
