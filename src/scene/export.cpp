// A live world as a scene file.
#include <unordered_set>

#include "scene/state.hpp"
#include "scene/text.hpp"
#include "scene/write_parts.hpp"

namespace carom::scene_file {
namespace {

using NameSet = std::unordered_set<std::string>;

// A world may repeat names or omit them, and a file may not. The first holder of a name keeps it.
// `is_needed(i)` says whether an empty name must be filled in. New names also keep clear of `reserved`.
template <class IsNeeded>
void make_unique(std::vector<std::string>& names, std::string_view stem, const NameSet& reserved, IsNeeded is_needed) {
    NameSet taken;
    std::vector<std::size_t> renamed;
    for (std::size_t i = 0; i < names.size(); ++i) {
        names[i] = repaired(names[i]);
        if (names[i].empty() ? is_needed(i) : !taken.insert(names[i]).second) {
            renamed.push_back(i);
        }
    }
    for (const std::size_t i : renamed) {
        std::string& name = names[i];
        name = (name.empty() ? std::string(stem) : name) + '#' + std::to_string(i);
        while (reserved.contains(name) || !taken.insert(name).second) {
            name += '#';
        }
    }
}

// What a scene has beyond its world.
struct Extras {
    std::map<BodyId, OnBegin> listeners{};
    std::span<const ScriptEntry> script{};
};

NameSet names_added_by(std::span<const ScriptEntry> script) {
    NameSet names;
    for (const ScriptEntry& entry : script) {
        if (const auto* addition = std::get_if<Addition>(&entry.action)) {
            for (const BodyPart& body : addition->bodies) {
                names.insert(body.def.name);
            }
            for (const JointPart& joint : addition->joints) {
                names.insert(joint.def.name);
            }
        }
    }
    return names;
}

class Exporter {
  public:
    Exporter(const World& world, const SceneSettings& settings, Extras extras)
        : world_(world),
          extras_(std::move(extras)),
          reserved_(names_added_by(extras_.script)),
          writer_(world.def(), settings, layer_names(world)) {}

    std::string write() {
        write_bodies();
        write_joints();
        write_ignored();
        write_script();
        return writer_.finish();
    }

  private:
    static std::vector<std::string> layer_names(const World& world) {
        std::vector<std::string> names = world.layer_names();
        make_unique(names, "layer", {}, [](std::size_t) { return true; });
        return names;
    }

    void write_bodies() {
        const std::vector<BodyId> bodies = world_.bodies();
        std::vector<std::string> names;
        names.reserve(bodies.size());
        for (const BodyId body : bodies) {
            names.push_back(world_.def(body).name);
        }
        make_unique(names, "body", reserved_, [&](std::size_t i) {
            return !world_.joints(bodies[i]).empty() || !world_.ignored(bodies[i]).empty();
        });
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            BodyPart part{.def = world_.def(bodies[i])};
            part.def.name = names[i];
            part.def.awake = part.def.awake || part.def.type == BodyType::fixed;
            for (const ShapeId shape : world_.shapes(bodies[i])) {
                part.shapes.push_back({world_.geometry(shape), world_.def(shape)});
            }
            if (const auto listener = extras_.listeners.find(bodies[i]); listener != extras_.listeners.end()) {
                part.on_begin = listener->second;
            }
            writer_.add(part);
            body_names_[bodies[i]] = std::move(names[i]);
        }
    }

    void write_joints() {
        const std::vector<JointId> joints = world_.joints();
        joint_names_.reserve(joints.size());
        for (const JointId joint : joints) {
            joint_names_.push_back(world_.def(joint).name);
        }
        make_unique(joint_names_, "joint", reserved_, [](std::size_t) { return false; });
        for (std::size_t i = 0; i < joints.size(); ++i) {
            const auto [a, b] = world_.bodies(joints[i]);
            JointPart part{body_names_[a], body_names_[b], world_.joint(joints[i]), world_.def(joints[i])};
            part.def.name = joint_names_[i];
            writer_.add(part);
        }
    }

    // In order of creation, which unlike that of the ids is the same in the new scene.
    void write_ignored() {
        std::unordered_map<BodyId, std::vector<BodyId>> earlier;
        for (const BodyId body : world_.bodies()) {
            for (const BodyId other : earlier[body]) {
                writer_.add(IgnoredPart{body_names_[other], body_names_[body]});
            }
            for (const BodyId other : world_.ignored(body)) {
                earlier[other].push_back(body);
            }
        }
    }

    // The new scene starts at step 0, and never defines what is already gone.
    void write_script() {
        if (extras_.script.empty()) {
            return;
        }
        NameSet bodies;
        for (const auto& [body, name] : body_names_) {
            bodies.insert(name);
        }
        NameSet joints(joint_names_.begin(), joint_names_.end());
        for (ScriptEntry entry : extras_.script) {
            entry.step -= std::min(world_.step_count(), entry.step - 1);
            if (std::visit([&](auto& action) { return follow(action, bodies, joints); }, entry.action)) {
                writer_.add(entry);
            }
        }
    }

    // These keep the sets of names up to date, and say whether the entry can still do anything.
    static bool follow(Addition& addition, NameSet& bodies, NameSet& joints) {
        for (const BodyPart& body : addition.bodies) {
            bodies.insert(body.def.name);
        }
        std::erase_if(addition.joints, [&](const JointPart& joint) {
            return !bodies.contains(joint.b) || (!joint.a.empty() && !bodies.contains(joint.a));
        });
        std::erase_if(addition.ignored,
                      [&](const IgnoredPart& pair) { return !bodies.contains(pair.a) || !bodies.contains(pair.b); });
        for (const JointPart& joint : addition.joints) {
            joints.insert(joint.def.name);
        }
        return true;
    }

    static bool follow(const Removal& removal, NameSet& bodies, NameSet& joints) {
        return bodies.erase(removal.name) > 0 || joints.erase(removal.name) > 0;
    }

    static bool follow(const Change& change, const NameSet& bodies, const NameSet& /*joints*/) {
        return bodies.contains(change.body);
    }

    static bool follow(const Explosion& /*explosion*/, const NameSet& /*bodies*/, const NameSet& /*joints*/) {
        return true;
    }

    const World& world_;
    Extras extras_;
    NameSet reserved_;
    SceneWriter writer_;
    std::unordered_map<BodyId, std::string> body_names_;
    std::vector<std::string> joint_names_;
};

}  // namespace

std::string write_scene(const detail::SceneState& state) {
    Extras extras{.listeners = state.stage.listeners(), .script = std::span(state.script).subspan(state.next_entry)};
    return Exporter(state.stage.world(), state.settings, std::move(extras)).write();
}

}  // namespace carom::scene_file

std::string carom::export_scene(const World& world, const SceneSettings& settings) {
    return scene_file::Exporter(world, settings, {}).write();
}
