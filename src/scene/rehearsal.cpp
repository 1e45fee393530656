#include "scene/rehearsal.hpp"

#include <set>

#include "scene/text.hpp"

namespace carom::scene_file {
namespace {

class Rehearsal {
  public:
    Rehearsal(const Script& script, const Stage& stage) : real_(stage) {
        scratch_.world().set_def(stage.world().def());
        for (const ScriptEntry& entry : script) {
            if (const auto* addition = std::get_if<Addition>(&entry.action)) {
                for (const BodyPart& body : addition->bodies) {
                    added_bodies_.insert(body.def.name);
                }
                for (const JointPart& joint : addition->joints) {
                    added_joints_.insert(joint.def.name);
                }
            }
        }
        added_bodies_.erase("");
        added_joints_.erase("");
    }

    std::optional<Fault> play(const ScriptEntry& entry) {
        if (std::optional<Fault> fault =
                std::visit([this](const auto& action) { return this->check(action); }, entry.action)) {
            fault->inside.insert(0, "script[" + std::to_string(entry.index) + ']');
            return fault;
        }
        return scratch_.perform(entry);
    }

  private:
    // A scene may be huge, so only what the script names is copied, and without its shapes.
    void borrow_body(const std::string& name) {
        const BodyId body = real_.find_body(name);
        if (body && borrowed_bodies_.insert(body).second) {
            static_cast<void>(scratch_.add(BodyPart{.def = real_.world().def(body)}));
        }
    }

    void borrow_joint(const std::string& name) {
        const JointId joint = real_.find_joint(name);
        if (!joint || !borrowed_joints_.insert(joint).second) {
            return;
        }
        const World& world = real_.world();
        const auto [a, b] = world.bodies(joint);
        const JointPart part{a ? world.def(a).name : "", world.def(b).name, world.joint(joint), world.def(joint)};
        borrow_body(part.a);
        borrow_body(part.b);
        // This fails, rightly, if the script has removed one of the bodies.
        static_cast<void>(scratch_.add(part));
    }

    [[nodiscard]] bool is_body(const std::string& name) const {
        return real_.find_body(name) || added_bodies_.contains(name);
    }

    [[nodiscard]] bool is_joint(const std::string& name) const {
        return real_.find_joint(name) || added_joints_.contains(name);
    }

    [[nodiscard]] std::string never_defined(std::string_view what, const std::string& name) const {
        Nearest nearest(name);
        for (const std::string_view added : added_bodies_) {
            nearest.consider(added);
        }
        return "the scene has no " + std::string(what) + " named " + in_quotes(name) +
               (nearest.is_close() ? nearest.suggestion() : real_.suggest_name(name));
    }

    std::optional<Fault> check(const Addition& addition) {
        std::set<std::string_view> arriving;
        for (const BodyPart& body : addition.bodies) {
            borrow_body(body.def.name);
            arriving.insert(body.def.name);
            seen_.insert(body.def.name);
        }
        std::optional<Fault> fault;
        const auto need = [&](const std::string& name, std::string_view list, std::size_t i, std::string_view end) {
            borrow_body(name);
            if (!fault && (name.empty() || (!scratch_.find_body(name) && !arriving.contains(name)))) {
                fault = {
                    ".add." + std::string(list) + '[' + std::to_string(i) + ']' + std::string(end),
                    is_body(name) ? in_quotes(name) + " does not exist at this step" : never_defined("body", name)};
            }
        };
        for (std::size_t i = 0; i < addition.joints.size(); ++i) {
            const JointPart& joint = addition.joints[i];
            borrow_joint(joint.def.name);
            if (!joint.a.empty()) {
                need(joint.a, "joints", i, ".a");
            }
            need(joint.b, "joints", i, ".b");
        }
        for (std::size_t i = 0; i < addition.ignored.size(); ++i) {
            need(addition.ignored[i].a, "ignore", i, "[0]");
            need(addition.ignored[i].b, "ignore", i, "[1]");
        }
        return fault;
    }

    static std::optional<Fault> check(const Explosion& /*explosion*/) { return std::nullopt; }

    std::optional<Fault> check(const Removal& removal) {
        if (!is_body(removal.name) && !is_joint(removal.name)) {
            return Fault{".remove", never_defined("body or joint", removal.name)};
        }
        borrow_body(removal.name);
        borrow_joint(removal.name);
        // Its joints go with it, and must not be copied later onto a new body of the same name.
        if (const BodyId body = real_.find_body(removal.name)) {
            for (const JointId joint : real_.world().joints(body)) {
                borrowed_joints_.insert(joint);
            }
        }
        return std::nullopt;
    }

    std::optional<Fault> check(const Change& change) {
        if (!is_body(change.body)) {
            return Fault{".set", is_joint(change.body)
                                     ? in_quotes(change.body) + " is a joint, and only a body can be set"
                                     : never_defined("body", change.body)};
        }
        if (!real_.find_body(change.body) && !seen_.contains(change.body)) {
            return Fault{".set", in_quotes(change.body) + " is not added until later"};
        }
        borrow_body(change.body);
        return std::nullopt;
    }

    const Stage& real_;
    Stage scratch_;
    std::set<std::string_view> added_bodies_;
    std::set<std::string_view> added_joints_;
    std::set<std::string_view> seen_;  // The bodies added so far.
    std::set<BodyId> borrowed_bodies_;
    std::set<JointId> borrowed_joints_;
};

}  // namespace

std::optional<Fault> rehearse(const Script& script, const Stage& stage) {
    if (script.empty()) {
        return std::nullopt;
    }
    Rehearsal rehearsal(script, stage);
    for (const ScriptEntry& entry : script) {
        if (std::optional<Fault> fault = rehearsal.play(entry)) {
            return fault;
        }
    }
    return std::nullopt;
}

}  // namespace carom::scene_file
