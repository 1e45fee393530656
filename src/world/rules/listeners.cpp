#include "world/rules/listeners.hpp"

#include "world/model/part_pairs.hpp"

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

bool names(const Listener& listener, const Party& a, const Party& b) {
    return !makes_pairs_report(listener) || std::visit(Names{a, b}, listener.scope);
}

bool was_made_earlier(const MatchedListener& x, const MatchedListener& y) {
    return x.listener->serial < y.listener->serial;
}

void match_all(const ListenerList& listeners, Vector<MatchedListener>& out) {
    out.clear();
    for (const ListenerPointer& listener : listeners) {
        out.push_back({listener});
    }
    std::sort(out.begin(), out.end(), was_made_earlier);
}

// A shape of 0 stands for all of the body's.
struct Named {
    std::uint32_t body = 0;
    std::uint32_t shape = 0;
};

Named named_by(const State& /*state*/, BodyId body) { return {body.index}; }
Named named_by(const State& state, ShapeId shape) { return {state.catalog->shapes[shape.index].body, shape.index}; }

// The pairs of two bodies are found from the one that has fewer. If one is gone, so are they.
void rejudge_named_pairs(State& state, const Listener& listener) {
    bool all_exist = true;
    for_each_named(listener.scope, [&](auto id) { all_exist = all_exist && exists(state, id); });
    if (!all_exist || !makes_pairs_report(listener) || state.def.report_when != ReportWhen::either) {
        return;
    }
    Named fewest;
    for_each_named(listener.scope, [&](auto id) {
        const Named named = named_by(state, id);
        if (fewest.body == 0 || state.nodes[named.body].pair_count < state.nodes[fewest.body].pair_count) {
            fewest = named;
        }
    });
    if (fewest.shape != 0) {
        rejudge_shape(state, fewest.shape);
    } else if (fewest.body != 0) {
        state.rejudged_bodies.insert(fewest.body);
    } else {
        state.rejudge_all = true;
    }
}

}  // namespace

bool has_owners(const Listener& listener, const State& state) {
    bool all = true;
    for_each_owner(listener, [&](auto id) { all = all && exists(state, id); });
    return all;
}

void Listeners::rejudge_unless_named(State& state, const Listener& listener) const {
    if (makes_pairs_report(listener) && !table_.has_scope_like(listener.scope)) {
        rejudge_named_pairs(state, listener);
    }
}

ListenerTable& Listeners::edit() {
    frozen_ = nullptr;
    return table_;
}

ListenerId Listeners::add(Listener listener, State& state) {
    rejudge_unless_named(state, listener);
    const std::uint64_t serial = listener.serial = next_serial_++;
    edit().insert(make_counted<Listener>(std::move(listener)));
    return {static_cast<std::uint32_t>(serial), static_cast<std::uint32_t>(serial >> 32U) + 1};
}

ListenerPointer Listeners::find(ListenerId id) const {
    return table_.all().find(std::uint64_t{id.generation - 1} << 32U | id.index);
}

void Listeners::remove(const ListenerPointer& listener, State& state) {
    edit().erase(listener);
    listener->removed = true;
    rejudge_unless_named(state, *listener);
}

bool Listeners::name(const Party& a, const Party& b) const {
    bool named = false;
    table_.for_each_candidate(a, b, [&](const ListenerPointer& listener) {
        named = named || (makes_pairs_report(*listener) && (names(*listener, a, b) || names(*listener, b, a)));
    });
    return named;
}

void Listeners::match(const Party& a, const Party& b, Vector<MatchedListener>& out) const {
    out.clear();
    table_.for_each_candidate(a, b, [&](const ListenerPointer& listener) {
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

void Listeners::match_breaks(Vector<MatchedListener>& out) const { match_all(table_.for_breaks(), out); }

void Listeners::match_before_solve(Vector<MatchedListener>& out) const { match_all(table_.before_solve(), out); }

void Listeners::drop_orphans(State& state) {
    // One at a time, since what a callback captured may call into the world as it is destroyed.
    while (!orphans_.empty()) {
        const ListenerPointer listener = std::move(orphans_.back());
        orphans_.pop_back();
        if (!has_owners(*listener, state)) {
            edit().erase(listener);
            rejudge_unless_named(state, *listener);
        }
    }
}

Listeners::Frozen Listeners::freeze() {
    if (!is_lean && (!frozen_ || frozen_->orphans != orphans_)) {
        frozen_ = make_counted<const FrozenListeners>(FrozenListeners{next_serial_, table_.all(), orphans_});
    }
    return frozen_;
}

std::pair<ListenerList, ListenerList> Listeners::compare_with(const Frozen& saved) const {
    if (!saved) {
        return {table_.all().not_in({}), {}};
    }
    if (saved == frozen_) {
        return {};
    }
    return {table_.all().not_in(saved->all), saved->all.not_in(table_.all())};
}

// Here and in a roll-back, those that go are kept to the end, since what they captured may call into the world as it is
// destroyed.
void Listeners::reattach(const Frozen& saved, State& state) {
    if (is_lean) {
        return;  // No listener there has an owner, or makes a pair report.
    }
    const auto [newer, lost] = compare_with(saved);
    for (const ListenerPointer& listener : newer) {
        has_owners(*listener, state) ? rejudge_named_pairs(state, *listener) : edit().erase(listener);
    }
    for (const ListenerPointer& listener : lost) {
        if (!listener->removed && !table_.all().find(listener->serial)) {
            edit().insert(listener);
            next_serial_ = std::max(next_serial_, listener->serial + 1);
        } else {
            rejudge_named_pairs(state, *listener);
        }
    }
    orphans_ = saved ? saved->orphans : ListenerList();
}

void Listeners::roll_back(const Frozen& saved) {
    const auto [newer, lost] = compare_with(saved);
    for (const ListenerPointer& listener : newer) {
        edit().erase(listener);
    }
    for (const ListenerPointer& listener : lost) {
        listener->removed = false;
        edit().insert(listener);
    }
    next_serial_ = saved->next_serial;
    orphans_ = saved->orphans;
    frozen_ = saved;
}

}  // namespace carom::detail
