#include "world/rules/listeners.hpp"

#include "base/exceptions.hpp"

#include <algorithm>

namespace carom::detail {
namespace {

// Whether the scope names `a` first and `b` second.
struct Names {
    const Party& a;
    const Party& b;

    bool operator()(scope::AllContacts /*all*/) const { return true; }
    bool operator()(scope::Body named) const { return a.body == named.body; }
    bool operator()(scope::Shape named) const { return a.shape == named.shape; }
    bool operator()(scope::Bodies named) const { return a.body == named.a && b.body == named.b; }
    bool operator()(scope::Shapes named) const { return a.shape == named.a && b.shape == named.b; }
    bool operator()(scope::Group named) const { return a.group == named.group; }
    bool operator()(scope::Tags named) const { return a.tag == named.a && b.tag == named.b; }
    bool operator()(scope::Layers named) const { return (a.category & named.a) != 0 && (b.category & named.b) != 0; }
};

bool makes_pairs_report(const Listener& listener) {
    return !std::holds_alternative<scope::AllContacts>(listener.scope);
}

bool names(const Listener& listener, const Party& a, const Party& b) {
    return !makes_pairs_report(listener) || std::visit(Names{a, b}, listener.scope);
}

void count_callbacks(ListenerTable& table, const Listener& listener, int change) {
    const auto amount = static_cast<std::uint32_t>(change);
    table.naming += makes_pairs_report(listener) ? amount : 0;
    table.beginning += listener.contact.begin ? amount : 0;
    table.pre_solving += listener.contact.pre_solve ? amount : 0;
    table.post_solving += listener.contact.post_solve ? amount : 0;
    table.before_solving += listener.contact.before_solve ? amount : 0;
}

bool was_made_earlier(const MatchedListener& x, const MatchedListener& y) {
    return x.listener->serial < y.listener->serial;
}

std::pair<Tag, Tag> in_order(Tag a, Tag b) { return {std::min(a, b), std::max(a, b)}; }

// Calls `change` on each list that the listener belongs in, and drops those that this leaves empty.
template <class Change>
void change_lists(ListenerTable& table, const Listener& listener, bool adding, Change change) {
    const auto under = [&](auto& lists, const auto& key) {
        if (const auto found = adding ? lists.try_emplace(key).first : lists.find(key); found != lists.end()) {
            change(found->second);
            if (found->second.empty()) {
                lists.erase(found);
            }
        }
    };
    if (const auto* tags = std::get_if<scope::Tags>(&listener.scope)) {
        under(table.by_tags, in_order(tags->a, tags->b));
    } else if (const auto* group = std::get_if<scope::Group>(&listener.scope)) {
        under(table.by_group, group->group);
    } else if (listener.bodies[0] == 0) {
        change(listener.on_break ? table.for_breaks : table.general);
    }
    for (const std::uint32_t body : listener.bodies) {
        if (body != 0) {
            under(table.by_body, body);
        }
    }
}

std::uint32_t body_index(const State& /*state*/, BodyId body) { return body.index; }
std::uint32_t body_index(const State& state, ShapeId shape) { return state.catalog->shapes[shape.index].body; }

}  // namespace

bool has_owners(const Listener& listener, const State& state) {
    bool all = !listener.contact.owner || exists(state, listener.contact.owner);
    if (listener.bodies[0] != 0) {
        for_each_named(listener.scope, [&](auto id) { all = all && exists(state, id); });
    }
    return all;
}

void rejudge_named_pairs(State& state, const Listener& listener) {
    if (listener.bodies[0] != 0) {
        state.rejudged_bodies.insert(listener.bodies[0]);
    } else if (makes_pairs_report(listener)) {
        state.rejudge_all = true;
    }
}

Listener contact_listener(const State& state, const Scope& scope, ContactListener callbacks) {
    Listener listener{.scope = scope, .contact = std::move(callbacks)};
    std::size_t count = 0;
    for_each_named(scope, [&](auto id) { listener.bodies[count++] = body_index(state, id); });
    listener.bodies[2] = listener.contact.owner.index;
    return listener;
}

ListenerId Listeners::add(Listener listener) {
    const std::uint64_t serial = listener.serial = table_->next_serial;
    insert(make_counted<Listener>(std::move(listener)));
    return {static_cast<std::uint32_t>(serial), static_cast<std::uint32_t>(serial >> 32U) + 1};
}

ListenerPointer Listeners::find(ListenerId id) const {
    const auto found = table_->all.find(std::uint64_t{id.generation - 1} << 32U | id.index);
    return found == table_->all.end() ? nullptr : found->second;
}

void Listeners::remove(const ListenerPointer& listener) {
    listener->removed = true;
    erase(listener);
}

// All or nothing, since listeners outlast the restore that follows a failed allocation.
void Listeners::insert(const ListenerPointer& listener) {
    ListenerTable& table = table_.edit();
    table.all.emplace(listener->serial, listener);
    table.next_serial = std::max(table.next_serial, listener->serial + 1);
    count_callbacks(table, *listener, 1);
    const std::exception_ptr failure = attempt([&] {
        change_lists(table, *listener, true, [&](Vector<ListenerPointer>& list) { list.push_back(listener); });
    });
    if (failure) {
        erase(listener);
        rethrow_if_any(failure);
    }
}

void Listeners::erase(const ListenerPointer& listener) {
    ListenerTable& table = table_.edit();
    if (table.all.erase(listener->serial) == 0) {
        return;
    }
    change_lists(table, *listener, false, [&](Vector<ListenerPointer>& list) { std::erase(list, listener); });
    count_callbacks(table, *listener, -1);
}

// A listener may be visited more than once.
template <class Visit>
void Listeners::for_each_candidate(const Party& a, const Party& b, Visit visit) const {
    std::for_each(table_->general.begin(), table_->general.end(), visit);
    if (table_->general.size() == table_->all.size()) {
        return;
    }
    const auto under = [&](const auto& lists, const auto& key) {
        if (const auto found = lists.find(key); found != lists.end()) {
            std::for_each(found->second.begin(), found->second.end(), visit);
        }
    };
    under(table_->by_tags, in_order(a.tag, b.tag));
    for (const Party* party : {&a, &b}) {
        under(table_->by_body, party->body.index);
        under(table_->by_group, party->group);
    }
}

bool Listeners::name(const Party& a, const Party& b) const {
    bool named = false;
    for_each_candidate(a, b, [&](const ListenerPointer& listener) {
        named = named || (makes_pairs_report(*listener) && (names(*listener, a, b) || names(*listener, b, a)));
    });
    return named;
}

void Listeners::match(const Party& a, const Party& b, Vector<MatchedListener>& out) const {
    out.clear();
    for_each_candidate(a, b, [&](const ListenerPointer& listener) {
        if (const bool forwards = names(*listener, a, b); forwards || names(*listener, b, a)) {
            out.push_back({listener, !forwards});
        }
    });
    if (out.size() < 2) {
        return;
    }
    std::sort(out.begin(), out.end(), was_made_earlier);
    out.erase(std::unique(out.begin(), out.end(),
                          [](const MatchedListener& x, const MatchedListener& y) { return x.listener == y.listener; }),
              out.end());
}

void Listeners::match_breaks(Vector<MatchedListener>& out) const {
    out.clear();
    for (const ListenerPointer& listener : table_->for_breaks) {
        out.push_back({listener});
    }
    std::sort(out.begin(), out.end(), was_made_earlier);
}

void Listeners::match_before_solve(Vector<MatchedListener>& out) const {
    out.clear();
    for (const auto& [serial, listener] : table_->all) {
        if (listener->contact.before_solve) {
            out.push_back({listener});
        }
    }
}

void Listeners::note_loss(std::uint32_t body) {
    if (const auto found = table_->by_body.find(body); found != table_->by_body.end()) {
        orphans_.insert(orphans_.end(), found->second.begin(), found->second.end());
    }
}

bool Listeners::drop_orphans(const State& state) {
    bool general_scope_ended = false;
    // One at a time, since what a callback captured may call into the world as it is destroyed.
    while (!orphans_.empty()) {
        const ListenerPointer listener = std::move(orphans_.back());
        orphans_.pop_back();
        if (!has_owners(*listener, state)) {
            general_scope_ended = general_scope_ended || (makes_pairs_report(*listener) && listener->contact.owner);
            erase(listener);
        }
    }
    return general_scope_ended;
}

bool Listeners::reattach(const std::shared_ptr<const ListenerTable>& saved, const State& state) {
    const bool changed = saved != table_.freeze();
    if (changed) {
        const std::shared_ptr<const ListenerTable> before = table_.freeze();
        for (const auto& [serial, listener] : before->all) {
            if (!has_owners(*listener, state) && (!saved || saved->all.count(serial) == 0)) {
                erase(listener);
            }
        }
        for (const auto& [serial, listener] : saved ? saved->all : decltype(saved->all){}) {
            if (!listener->removed && before->all.count(serial) == 0) {
                insert(listener);
            }
        }
    }
    find_orphans(state);
    return changed;
}

void Listeners::roll_back(const std::shared_ptr<const ListenerTable>& saved, const State& state) {
    // Those that go are kept to the end, since what they captured may call into the world as it is destroyed.
    const std::shared_ptr<const ListenerTable> before = table_.freeze();
    table_.assign(saved);
    for (const auto& [serial, listener] : table_->all) {
        listener->removed = false;
    }
    find_orphans(state);
}

void Listeners::find_orphans(const State& state) {
    orphans_.clear();
    for (const auto& [serial, listener] : table_->all) {
        if (!has_owners(*listener, state)) {
            orphans_.push_back(listener);
        }
    }
}

}  // namespace carom::detail
