// World's calls for listeners.
#include "world/edit/edit.hpp"
#include "world/runtime/checks.hpp"

namespace carom {

ListenerId World::listen(const Scope& scope, ContactListener listener) {
    const detail::Edit edit(*engine_);
    detail::Engine& engine = *engine_;
    bool good = !listener.owner || engine.check(listener.owner, "listen");
    detail::for_each_named(scope, [&](auto id) { good = good && engine.check(id, "listen"); });
    const bool is_plain = !listener.owner && std::holds_alternative<scope::AllContacts>(scope);
    const auto* group = std::get_if<scope::Group>(&scope);
    if (!good || !detail::Checks()
                      .require(group == nullptr || group->group != 0, "group 0 is no group")
                      .require(!detail::is_lean || is_plain, "this build has no listeners with a scope or an owner")
                      .pass(engine.errors, "listen")) {
        return {};
    }

    return engine.listeners.add({.scope = scope, .contact = std::move(listener)}, engine.state);
}

ListenerId World::listen_for_breaks(std::function<void(const JointBreak&)> callback) {
    const detail::Edit edit(*engine_);
    return engine_->listeners.add({.on_break = std::move(callback)}, engine_->state);
}

bool World::destroy(ListenerId listener) {
    const detail::Edit edit(*engine_);
    if (!exists(listener)) {
        return false;
    }
    engine_->listeners.remove(engine_->listeners.find(listener), engine_->state);
    return true;
}

bool World::exists(ListenerId listener) const {
    const detail::ListenerPointer found = engine_->listeners.find(listener);
    return found && detail::has_owners(*found, engine_->state);
}

}  // namespace carom
