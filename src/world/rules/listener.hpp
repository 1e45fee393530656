// One listener, and what it names.
#pragma once

#include "base/lean.hpp"
#include "base/memory.hpp"

#include <carom/events.hpp>

#include <memory>

namespace carom::detail {

struct Listener {
    std::uint64_t serial = 0;  // Gives the order of the calls, and the id.
    Scope scope{};
    ContactListener contact{};
    std::function<void(const JointBreak&)> on_break{};
    bool removed = false;  // By the game, so that only a roll-back revives it.
};

using ListenerPointer = std::shared_ptr<Listener>;
using ListenerList = Vector<ListenerPointer>;

[[nodiscard]] inline bool makes_pairs_report(const Listener& listener) {
    return !is_lean && !std::holds_alternative<scope::AllContacts>(listener.scope);
}

// Calls `visit` with the id of each body or shape that the scope names.
template <class Visit>
void for_each_named(const Scope& named, Visit visit) {
    if (const auto* body = std::get_if<scope::Body>(&named)) {
        visit(body->body);
    } else if (const auto* shape = std::get_if<scope::Shape>(&named)) {
        visit(shape->shape);
    } else if (const auto* bodies = std::get_if<scope::Bodies>(&named)) {
        visit(bodies->a);
        visit(bodies->b);
    } else if (const auto* shapes = std::get_if<scope::Shapes>(&named)) {
        visit(shapes->a);
        visit(shapes->b);
    }
}

// Calls `visit` with the id of each body or shape that the listener ends with.
template <class Visit>
void for_each_owner(const Listener& listener, Visit visit) {
    if (!is_lean) {
        for_each_named(listener.scope, visit);
        if (listener.contact.owner) {
            visit(listener.contact.owner);
        }
    }
}

}  // namespace carom::detail
