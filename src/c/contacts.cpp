// Listeners, events and lists of contacts.
#include "c/forward.hpp"

namespace carom::detail::c_api {
namespace {

Scope scope_of(const carom_listener_def& def) {
    switch (def.scope) {
        case CAROM_SCOPE_BODY:
            return scope::Body{to_cpp(def.body_a)};
        case CAROM_SCOPE_SHAPE:
            return scope::Shape{to_cpp(def.shape_a)};
        case CAROM_SCOPE_BODIES:
            return scope::Bodies{to_cpp(def.body_a), to_cpp(def.body_b)};
        case CAROM_SCOPE_SHAPES:
            return scope::Shapes{to_cpp(def.shape_a), to_cpp(def.shape_b)};
        case CAROM_SCOPE_GROUP:
            return scope::Group{def.group};
        case CAROM_SCOPE_TAGS:
            return scope::Tags{def.tag_a, def.tag_b};
        case CAROM_SCOPE_LAYERS:
            return scope::Layers{def.layers_a, def.layers_b};
        default:
            require(def.scope == CAROM_SCOPE_ALL_CONTACTS, "scope is none of its constants");
            return scope::AllContacts{};
    }
}

// Each of these lambdas holds just two pointers, so that std::function need not allocate.

template <class Cpp, class Answer, class C>
std::function<Answer(const Cpp&)> shown(Answer (*callback)(void*, carom_world*, const C*), void* context) {
    if (callback == nullptr) {
        return {};
    }
    return [callback, context](const Cpp& cpp) {
        const C c = to_c<C>(cpp);
        return callback(context, Call::current().world(), &c);
    };
}

ContactListener callbacks_of(const carom_listener_def& def) {
    ContactListener listener{.begin = shown<Contact>(def.begin, def.context),
                             .post_solve = shown<Contact>(def.post_solve, def.context),
                             .separate = shown<Contact>(def.separate, def.context),
                             .owner = to_cpp(def.owner)};
    if (def.pre_solve != nullptr) {
        listener.pre_solve = [callback = def.pre_solve, context = def.context](Contact& cpp) {
            carom_contact c = to_c<carom_contact>(cpp);
            const bool solve = callback(context, Call::current().world(), &c);
            cpp.friction = c.friction;
            cpp.restitution = c.restitution;
            cpp.surface_velocity = to_cpp(c.surface_velocity);
            return solve;
        };
    }
    if (def.before_solve != nullptr) {
        listener.before_solve = [callback = def.before_solve, context = def.context] {
            callback(context, Call::current().world());
        };
    }
    return listener;
}

}  // namespace
}  // namespace carom::detail::c_api

using namespace carom;
using namespace carom::detail::c_api;

carom_status carom_listener_def_init(carom_listener_def* def, size_t size) {
    return compute(__func__, one(def, size), [] { return carom_listener_def{}; });
}

carom_status carom_listener_create(carom_world* world, const carom_listener_def* def, carom_listener_id* listener) {
    return ask(__func__, world, new_id(listener), [&](World& self) {
        carom_listener_def whole{};
        const Scope named = overlay(def, whole) ? scope_of(whole) : Scope{};
        return ok() ? self.listen(named, callbacks_of(whole)) : ListenerId{};
    });
}

carom_status carom_listener_create_for_breaks(carom_world* world, carom_break_callback callback, void* context,
                                              carom_listener_id* listener) {
    return ask(__func__, world, new_id(listener), [&](World& self) {
        return require(callback != nullptr, "the callback is null")
                   ? self.listen_for_breaks(shown<JointBreak>(callback, context))
                   : ListenerId{};
    });
}

carom_status carom_listener_destroy(carom_world* world, carom_listener_id listener) {
    return tell(__func__, world, CAROM_METHOD(destroy), listener);
}

bool carom_listener_exists(const carom_world* world, carom_listener_id listener) { return exists(world, listener); }

carom_status carom_world_get_events(const carom_world* world, carom_event* events, size_t size, size_t capacity,
                                    size_t* count) {
    return ask(__func__, world, list(events, size, capacity, count), CAROM_METHOD(events));
}

carom_status carom_world_get_contacts(const carom_world* world, carom_contact* contacts, size_t size, size_t capacity,
                                      size_t* count) {
    return ask(__func__, world, list(contacts, size, capacity, count), CAROM_METHOD(contacts));
}

carom_status carom_body_get_contacts(const carom_world* world, carom_body_id body, carom_contact* contacts, size_t size,
                                     size_t capacity, size_t* count) {
    return ask_into(__func__, world, list(contacts, size, capacity, count), CAROM_METHOD(contacts), body);
}
