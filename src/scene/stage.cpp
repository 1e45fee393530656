#include "scene/stage.hpp"

#include <algorithm>

#include "scene/keys.hpp"
#include "scene/text.hpp"

namespace carom::scene_file {
namespace {

std::string item(std::string_view list, std::size_t index) {
    return '.' + std::string(list) + '[' + std::to_string(index) + ']';
}

Fault within(const std::string& place, Fault fault) {
    fault.inside.insert(0, place);
    return fault;
}

void change_filters(World& world, BodyId body, const Change& change) {
    if (!change.category && !change.mask && !change.group && !change.contact_test) {
        return;
    }
    for (const ShapeId shape : world.shapes(body)) {
        const Filter old = world.filter(shape);
        world.set_filter(shape, {.category = change.category.value_or(old.category),
                                 .mask = change.mask.value_or(old.mask),
                                 .group = change.group.value_or(old.group),
                                 .contact_test = change.contact_test.value_or(old.contact_test)});
    }
}

}  // namespace

ErrorTrap::ErrorTrap(World& world)
    : world_(world), previous_(world.set_error_handler([this](const Error& error) {
          if (!error_) {
              error_ = error;
          }
      })) {}

ErrorTrap::~ErrorTrap() { world_.set_error_handler(std::move(previous_)); }

Fault ErrorTrap::fault(std::string inside) const {
    // The message starts with the name of the refused call, which means nothing to the author of a file.
    std::string cause = error_.value_or(Error{}).message;
    if (const std::size_t colon = cause.find(": "); colon < cause.find(' ')) {
        cause.erase(0, colon + 2);
    }
    return {.inside = std::move(inside), .cause = std::move(cause)};
}

std::optional<Fault> Stage::add(const BodyPart& part) {
    const std::string& name = part.def.name;
    if (find_body(name)) {
        return Fault{".name", "there is already a body named " + in_quotes(name)};
    }
    const ErrorTrap trap(world_);
    const BodyId body = world_.create_body(part.def);
    if (!body) {
        return trap.fault();
    }
    for (std::size_t i = 0; i < part.shapes.size(); ++i) {
        if (std::optional<Fault> fault = add_shape(body, part.shapes[i])) {
            world_.destroy(body);
            return within(item("shapes", i), *std::move(fault));
        }
    }
    if (!name.empty()) {
        bodies_[name] = body;
    }
    if (part.on_begin) {
        listen(body, *part.on_begin);
    }
    return std::nullopt;
}

std::optional<Fault> Stage::add_shape(BodyId body, const ShapePart& shape) {
    const ErrorTrap trap(world_);
    if (world_.add_shape(body, shape.geometry, shape.def)) {
        return std::nullopt;
    }
    const bool geometry_is_sound = static_cast<bool>(world_.add_shape(body, shape.geometry));
    return trap.fault(geometry_is_sound ? "" : '.' + std::string(geometry_keys[shape.geometry.index()]));
}

std::optional<Fault> Stage::add(const JointPart& part) {
    const BodyId a = find_body(part.a);
    const BodyId b = find_body(part.b);
    if (!b || (!a && !part.a.empty())) {
        const std::string& name = b ? part.a : part.b;
        return Fault{b ? ".a" : ".b", "there is no body named " + in_quotes(name) + suggest_name(name)};
    }
    if (find_joint(part.def.name)) {
        return Fault{".name", "there is already a joint named " + in_quotes(part.def.name)};
    }
    const ErrorTrap trap(world_);
    const JointId joint = world_.create_joint(a, b, part.joint, part.def);
    if (!joint) {
        return trap.fault();
    }
    remember_name(joint, part.def.name);
    return std::nullopt;
}

std::optional<Fault> Stage::add(const IgnoredPart& part) {
    const BodyId a = find_body(part.a);
    const BodyId b = find_body(part.b);
    if (!a || !b) {
        const std::string& name = a ? part.b : part.a;
        return Fault{a ? "[1]" : "[0]", "there is no body named " + in_quotes(name) + suggest_name(name)};
    }
    const ErrorTrap trap(world_);
    return world_.set_ignored(a, b, true) ? std::nullopt : std::optional(trap.fault());
}

std::optional<Fault> Stage::perform(const ScriptEntry& entry) {
    std::optional<Fault> fault = std::visit([this](const auto& action) { return this->act(action); }, entry.action);
    if (fault) {
        return within("script[" + std::to_string(entry.index) + ']', *std::move(fault));
    }
    return std::nullopt;
}

std::optional<Fault> Stage::act(const Addition& addition) {
    for (std::size_t i = 0; i < addition.bodies.size(); ++i) {
        if (std::optional<Fault> fault = add(addition.bodies[i])) {
            return within(".add" + item("bodies", i), *std::move(fault));
        }
    }
    for (std::size_t i = 0; i < addition.joints.size(); ++i) {
        const JointPart& part = addition.joints[i];
        if (!find_body(part.b) || (!part.a.empty() && !find_body(part.a))) {
            continue;
        }
        if (std::optional<Fault> fault = add(part)) {
            return within(".add" + item("joints", i), *std::move(fault));
        }
    }
    for (std::size_t i = 0; i < addition.ignored.size(); ++i) {
        const IgnoredPart& part = addition.ignored[i];
        if (std::optional<Fault> fault = find_body(part.a) && find_body(part.b) ? add(part) : std::nullopt) {
            return within(".add" + item("ignore", i), *std::move(fault));
        }
    }
    return std::nullopt;
}

std::optional<Fault> Stage::act(const Explosion& explosion) {
    const ErrorTrap trap(world_);
    return world_.explode(explosion) ? std::nullopt : std::optional(trap.fault(".explode"));
}

std::optional<Fault> Stage::act(const Removal& removal) {
    const BodyId body = find_body(removal.name);
    const JointId joint = find_joint(removal.name);
    if (body && joint) {
        return Fault{".remove", in_quotes(removal.name) + " names both a body and a joint; rename one of them"};
    }
    if (body) {
        remove(body);
    } else if (joint) {
        forget_name(joint);
        world_.destroy(joint);
    }
    return std::nullopt;
}

std::optional<Fault> Stage::act(const Change& change) {
    const BodyId body = find_body(change.body);
    if (!body) {
        return std::nullopt;
    }
    const ErrorTrap trap(world_);
    if (change.type) {
        world_.set_type(body, *change.type);
    }
    if (change.enabled) {
        world_.set_enabled(body, *change.enabled);
    }
    if (change.position || change.angle) {
        world_.teleport(body, change.position.value_or(world_.position(body)),
                        change.angle.value_or(world_.angle(body)));
    }
    if (change.velocity) {
        world_.set_velocity(body, *change.velocity);
    }
    if (change.angular_velocity) {
        world_.set_angular_velocity(body, *change.angular_velocity);
    }
    change_filters(world_, body, change);
    if (world_.type(body) != BodyType::fixed && world_.is_enabled(body) && !world_.is_awake(body)) {
        world_.set_awake(body, true);
    }
    return trap.error() ? std::optional(trap.fault()) : std::nullopt;
}

void Stage::listen(BodyId body, OnBegin action) {
    const auto begin = [this, action](const Contact& contact) {
        if (action == OnBegin::remove_other && world_.exists(contact.b.body)) {
            remove(contact.b.body);
        }
        return action != OnBegin::ignore;
    };
    listeners_[body] = {.action = action, .id = world_.listen(scope::Body{body}, {.begin = begin})};
}

void Stage::remove(BodyId body) {
    const std::uint64_t step = world_.step_count();
    std::size_t index = 0;
    for (const ShapeId shape : world_.shapes(body)) {
        departed_.shapes[shape] = {.name = world_.def(shape).name, .index = index++, .step = step};
    }
    for (const JointId joint : world_.joints(body)) {
        forget_name(joint);
    }
    const Label& label = departed_.bodies[body] = {.name = world_.def(body).name, .step = step};
    if (find_body(label.name) == body) {
        bodies_.erase(label.name);
    }
    // Otherwise a restore would bring it back with its body, beside the one that `reset` attaches.
    if (const auto node = listeners_.extract(body)) {
        world_.destroy(node.mapped().id);
    }
    world_.destroy(body);
}

void Stage::remember_name(JointId joint, const std::string& name) {
    if (!name.empty()) {
        joints_[name] = joint;
        joint_names_[joint] = name;
    }
}

std::string Stage::forget_name(JointId joint) {
    auto node = joint_names_.extract(joint);
    if (!node) {
        return {};
    }
    joints_.erase(node.mapped());
    return std::move(node.mapped());
}

void Stage::note_departures() {
    // The separates of a body that went late in one step come with the next.
    const std::uint64_t step = world_.step_count();
    const auto is_old = [step](const auto& entry) { return entry.second.step + 2 < step; };
    std::erase_if(departed_.bodies, is_old);
    std::erase_if(departed_.shapes, is_old);
    std::erase_if(departed_.joints, is_old);
    for (const Event& event : world_.events()) {
        if (event.type == EventType::joint_break) {
            departed_.joints[event.broken.joint] = {.name = forget_name(event.broken.joint), .step = step};
        }
    }
}

BodyId Stage::find_body(std::string_view name) const {
    const auto found = name.empty() ? bodies_.end() : bodies_.find(std::string(name));
    return found != bodies_.end() && world_.exists(found->second) ? found->second : BodyId{};
}

JointId Stage::find_joint(std::string_view name) const {
    const auto found = name.empty() ? joints_.end() : joints_.find(std::string(name));
    return found != joints_.end() && world_.exists(found->second) ? found->second : JointId{};
}

std::string Stage::suggest_name(std::string_view name) const {
    Nearest nearest(name);
    for (const auto& [known, body] : bodies_) {
        nearest.consider(known);
    }
    return nearest.suggestion();
}

std::map<BodyId, OnBegin> Stage::listeners() const {
    std::map<BodyId, OnBegin> actions;
    for (const auto& [body, listener] : listeners_) {
        if (world_.exists(body)) {
            actions[body] = listener.action;
        }
    }
    return actions;
}

void Stage::reset(const std::map<BodyId, OnBegin>& listeners, Departed departed) {
    departed_ = std::move(departed);
    bodies_.clear();
    joints_.clear();
    joint_names_.clear();
    for (const BodyId body : world_.bodies()) {
        if (std::string name = world_.def(body).name; !name.empty()) {
            bodies_.emplace(std::move(name), body);
        }
    }
    for (const JointId joint : world_.joints()) {
        remember_name(joint, world_.def(joint).name);
    }
    for (const auto& [body, listener] : std::exchange(listeners_, {})) {
        if (world_.exists(listener.id)) {
            world_.destroy(listener.id);
        }
    }
    for (const auto& [body, action] : listeners) {
        if (world_.exists(body)) {
            listen(body, action);
        }
    }
}

}  // namespace carom::scene_file
