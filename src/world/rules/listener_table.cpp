#include "world/rules/listener_table.hpp"

#include "base/exceptions.hpp"

namespace carom::detail {

void ListenerTable::count(const Listener& listener, int change) {
    const auto amount = static_cast<std::uint32_t>(change);
    counts_.naming += makes_pairs_report(listener) ? amount : 0;
    counts_.beginning += listener.contact.begin ? amount : 0;
    counts_.pre_solving += listener.contact.pre_solve ? amount : 0;
    counts_.post_solving += listener.contact.post_solve ? amount : 0;
}

// Calls `change` on each list that the listener belongs in, and drops those that this leaves empty.
template <class Change>
void ListenerTable::change_lists(const Listener& listener, bool adding, Change change) {
    const auto under = [&](auto& lists, const auto& key) {
        if (const auto found = adding ? lists.try_emplace(key).first : lists.find(key); found != lists.end()) {
            change(found->second);
            if (found->second.empty()) {
                lists.erase(found);
            }
        }
    };
    std::array<std::uint32_t, 2> named{};
    ByIndices* by_named = nullptr;
    for_each_named(listener.scope, [&]<class Id>(Id id) {
        named = {id.index, named[0]};
        by_named = std::is_same_v<Id, BodyId> ? &by_bodies_ : &by_shapes_;
    });
    if (!makes_pairs_report(listener)) {
        change(listener.on_break ? for_breaks_ : general_);
    } else if (by_named != nullptr) {
        under(*by_named, indices_key(named[0], named[1]));
    } else if (const auto* tags = std::get_if<scope::Tags>(&listener.scope)) {
        under(by_tags_, in_order(tags->a, tags->b));
    } else if (const auto* group = std::get_if<scope::Group>(&listener.scope)) {
        under(by_group_, group->group);
    } else {
        change(general_);
    }
    if (listener.contact.before_solve) {
        change(before_solve_);
    }
}

bool ListenerTable::has_scope_like(const Scope& general) const {
    if (const auto* tags = std::get_if<scope::Tags>(&general)) {
        return by_tags_.contains(in_order(tags->a, tags->b));
    }
    if (const auto* group = std::get_if<scope::Group>(&general)) {
        return by_group_.contains(group->group);
    }
    const auto* layers = std::get_if<scope::Layers>(&general);
    return layers != nullptr && std::any_of(general_.begin(), general_.end(), [&](const ListenerPointer& listener) {
               const auto* own = std::get_if<scope::Layers>(&listener->scope);
               return own != nullptr && std::minmax(own->a, own->b) == std::minmax(layers->a, layers->b);
           });
}

void ListenerTable::insert(const ListenerPointer& listener) {
    all_.insert(listener);
    count(*listener, 1);
    const std::exception_ptr failure = attempt([&] {
        change_lists(*listener, true, [&](ListenerList& list) { list.push_back(listener); });
        for_each_owner(*listener, [&](auto owner) {
            by_owner_.emplace(OwnerEntry(owner_key(owner), listener->serial), listener);
        });
    });
    if (failure) {
        erase(listener);
        rethrow_if_any(failure);
    }
}

void ListenerTable::erase(const ListenerPointer& listener) {
    // After a roll-back, its serial may be another's.
    if (all_.find(listener->serial) != listener) {
        return;
    }
    all_.erase(listener->serial);
    change_lists(*listener, false, [&](ListenerList& list) { std::erase(list, listener); });
    for_each_owner(*listener, [&](auto owner) { by_owner_.erase(OwnerEntry(owner_key(owner), listener->serial)); });
    count(*listener, -1);
}

}  // namespace carom::detail
