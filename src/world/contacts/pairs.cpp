#include "world/contacts/pairs.hpp"

#include "world/contacts/contact_view.hpp"
#include "world/contacts/materials.hpp"
#include "world/model/part_pairs.hpp"

#include <cassert>

namespace carom::detail {

std::uint64_t shapes_key(const State& state, std::uint32_t pair) {
    const PairEnds& ends = state.pairs.ends[pair];
    return shapes_key(state.catalog->parts[ends.part_a].shape, state.catalog->parts[ends.part_b].shape);
}

void ContactPairs::rejudge() {
    to_recheck_.clear();
    if (std::exchange(state_.rejudge_all, false)) {
        pairs_.pool.for_each([&](std::uint32_t pair) { rejudge_pair(pair); });
    } else {
        const auto visit = [&](std::uint32_t pair, std::uint32_t /*other*/) { rejudge_pair(pair); };
        state_.rejudged_bodies.for_each([&](std::uint32_t body) { for_each_pair(state_, body, visit); });
        state_.rejudged_parts.for_each([&](std::uint32_t part) { for_each_pair_of_part(state_, part, visit); });
    }
    state_.rejudged_bodies.clear();
    state_.rejudged_parts.clear();
}

Rechecks ContactPairs::add(const SearchResult& found) {
    for (const std::uint32_t part : found.moved_resting_parts) {
        for_each_pair_of_part(state_, part,
                              [&](std::uint32_t pair, std::uint32_t /*other*/) { to_recheck_.insert(pair); });
    }
    make_room(found.new_pairs.size());
    disturbing_.clear();
    for (const NewPair& added : found.new_pairs) {
        const std::uint32_t pair = insert(added);
        if (!pairs_.active.contains(pair)) {
            pairs_.statuses[pair].flags |= pair_flag::stale;
            to_recheck_.insert(pair);
        }
        if (added.disturbs) {
            disturbing_.push_back(pair);
        }
    }
    for (const std::uint32_t pair : disturbing_) {
        wake_if_supporting(pair);
    }

    to_recheck_.list(rechecks_);
    std::erase_if(rechecks_,
                  [&](std::uint32_t pair) { return pairs_.active.contains(pair) || !pairs_.pool.in_use(pair); });
    for (const std::uint32_t pair : rechecks_) {
        if (has_rule(pairs_.statuses[pair], pair_rule::reports)) {
            disturb(shapes_key(state_, pair));
        }
    }
    return {found.boxes_moved, rechecks_};
}

void ContactPairs::apply(const ContactChanges& changes) {
    pairs_.stale_bodies.clear();
    for (const std::uint32_t pair : changes.parted) {
        remove(pair);
    }
    for (const std::uint32_t pair : changes.changed) {
        refresh_reporting(pair);
        set_rule(pairs_.statuses[pair], pair_rule::skipped, false);
        if (wants_link(pairs_.statuses[pair]) != pairs_.linked.contains(pair) && pairs_.active.contains(pair)) {
            links_.review(pair);
        }
    }
}

void ContactPairs::end_overrides() {
    for (const std::uint32_t pair : overridden_) {
        if (pairs_.pool.in_use(pair)) {
            if (!pairs_.active.contains(pair)) {
                set_rule(pairs_.statuses[pair], pair_rule::skipped, false);
            }
            refresh_material(pair);
        }
    }
    overridden_.clear();
    for (const std::uint32_t pair : suspended_) {
        set_rule(pairs_.statuses[pair], pair_rule::skipped, false);
    }
    suspended_.clear();
}

void ContactPairs::set_ignored(std::uint32_t pair, bool ignored) { set_veto(pair, pair_rule::ignored, ignored); }

void ContactPairs::skip(std::uint32_t pair) {
    set_veto(pair, pair_rule::skipped, true);
    overridden_.push_back(pair);
}

void ContactPairs::suspend(std::uint32_t pair) {
    if (has_rule(pairs_.statuses[pair], pair_rule::solid)) {
        set_veto(pair, pair_rule::skipped, true);
        suspended_.push_back(pair);
    }
}

void ContactPairs::override_material(std::uint32_t pair, const MaterialOverride& material) {
    Manifold& manifold = pairs_.manifolds.edit(pair);
    manifold.grip.friction = material.friction;
    manifold.grip.restitution = material.restitution;
    if (material.surface_velocity) {
        manifold.forces.surface_speed = dot(*material.surface_velocity, perpendicular(manifold.plane.normal));
    }
    overridden_.push_back(pair);
}

std::uint32_t ContactPairs::add_saved(const NewPair& saved, const Manifold& manifold) {
    make_room(1);
    const std::uint32_t pair = insert(saved);
    pairs_.manifolds.edit(pair) = manifold;
    refresh_reporting(pair);
    if (pairs_.reporting.contains(pair)) {
        disturb(shapes_key(state_, pair));
    }
    return pair;
}

void ContactPairs::remove_pairs_of_body(std::uint32_t body) {
    for_each_pair(state_, body, [&](std::uint32_t pair, std::uint32_t /*other*/) { remove(pair); });
}

void ContactPairs::remove_pairs_of_shape(std::uint32_t shape) {
    for_each_pair_of_shape(state_, shape, [&](std::uint32_t pair) {
        wake_if_supporting(pair);
        remove(pair);
    });
}

void ContactPairs::refresh_materials_of_shape(std::uint32_t shape) {
    for_each_pair_of_shape(state_, shape, [&](std::uint32_t pair) {
        refresh_material(pair);
        pairs_.statuses[pair].flags |= pair_flag::stale;
        wake_if_supporting(pair);
    });
}

// Its boxes no longer tell what it held up, so all that it could act on are woken.
void ContactPairs::refresh_pairs_of_reshaped(std::uint32_t shape) {
    for_each_pair_of_shape(state_, shape, [&](std::uint32_t pair) {
        refresh_material(pair);
        pairs_.statuses[pair].flags |= pair_flag::stale;
        if (has_rule(pairs_.statuses[pair], pair_rule::solid) || is_field_pair(state_, pairs_.ends[pair])) {
            sleep_.wake_ends(pairs_.ends[pair]);
        }
    });
}

void ContactPairs::refresh_all_materials() {
    pairs_.pool.for_each([&](std::uint32_t pair) { refresh_material(pair); });
}

void ContactPairs::forget_points(std::uint32_t body) {
    if (pairs_.stale_bodies.contains(body)) {
        return;
    }
    pairs_.stale_bodies.insert(body);
    for_each_pair(state_, body, [&](std::uint32_t pair, std::uint32_t /*other*/) {
        pairs_.statuses[pair].flags |= pair_flag::stale;
    });
}

void ContactPairs::suspend_pairs_of_body(std::uint32_t body) {
    for_each_pair(state_, body, [&](std::uint32_t pair, std::uint32_t /*other*/) { suspend(pair); });
}

void ContactPairs::suspend_pairs_of_shape(std::uint32_t shape) {
    for_each_pair_of_shape(state_, shape, [&](std::uint32_t pair) { suspend(pair); });
}

void ContactPairs::make_room(std::size_t count) {
    const std::size_t wanted = (pairs_.pool.size() + count) / 64 * 64 + 64;
    if (wanted > pairs_.ends.size()) {
        extend(wanted - pairs_.ends.size(), pairs_.ends, pairs_.statuses, pairs_.manifolds, pairs_.links);
    }
}

std::uint32_t ContactPairs::insert(const NewPair& added) {
    const std::uint32_t pair = pairs_.pool.acquire();
    assert(pair < pairs_.ends.size());
    pairs_.ends.edit(pair) = added.ends;
    pairs_.statuses[pair] = added.status;
    pairs_.manifolds.edit(pair) = {};
    refresh_material(pair);
    attach_pair(state_, pair);
    sleep_.refresh_pair(pair);
    return pair;
}

void ContactPairs::remove(std::uint32_t pair) {
    assert(pairs_.pool.in_use(pair));
    links_.unlink(pair);
    detach_pair(state_, pair);
    pairs_.statuses[pair] = {};
    pairs_.pool.release(pair);
    refresh_reporting(pair);
    sleep_.refresh_pair(pair);
}

void ContactPairs::rejudge_pair(std::uint32_t pair) {
    const PairEnds& ends = pairs_.ends[pair];
    const Verdict verdict = rules_.judge(ends.part_a, ends.part_b);
    PairStatus& status = pairs_.statuses[pair];
    const PairStatus before = status;
    const bool supported = may_support(state_, pair);

    // A veto lapses once the pair stops reporting, since no separate would ever lift it.
    const unsigned kept =
        pair_rule::linked | (verdict.reports() ? pair_rule::ignored : 0U) | (verdict.solid() ? pair_rule::skipped : 0U);
    status.rules = static_cast<std::uint8_t>((before.rules & kept) | rule_bits(state_, ends, verdict));
    const unsigned changed = before.rules ^ status.rules;
    if ((changed & pair_rule::conveyor) != 0) {
        state_.constraint_changes.bump();
    }
    if ((changed & (pair_rule::solid | pair_rule::ignored)) != 0 && (supported || may_support(state_, pair))) {
        sleep_.wake_ends(ends);
    }
    if (!verdict.needs_pair()) {
        remove(pair);
        return;
    }
    if (!verdict.solid()) {
        links_.unlink(pair);
    }
    if (!has_rule(status, pair_rule::one_way)) {
        status.flags &= static_cast<std::uint8_t>(~pair_flag::passing);
    }
    // Points that it had only to report were never judged for seams or lips.
    if (verdict.solid() ? (changed & pair_rule::solid) != 0 : !verdict.reports()) {
        status.flags = 0;
    }
    refresh_reporting(pair);
    if (!pairs_.active.contains(pair)) {
        // A solid pair has its points whether or not it reports.
        if ((changed & ~(verdict.solid() ? pair_rule::reports : 0U)) != 0) {
            status.flags |= pair_flag::stale;
        }
        to_recheck_.insert(pair);
    }
}

void ContactPairs::set_veto(std::uint32_t pair, unsigned rule, bool holds) {
    if (has_rule(pairs_.statuses[pair], rule) != holds && pairs_.pool.in_use(pair)) {
        set_rule(pairs_.statuses[pair], rule, holds);
        links_.review(pair);
    }
}

void ContactPairs::refresh_material(std::uint32_t pair) {
    const PairEnds& ends = pairs_.ends[pair];
    const Part& a = state_.catalog->parts[ends.part_a];
    const Part& b = state_.catalog->parts[ends.part_b];
    Manifold& manifold = pairs_.manifolds.edit(pair);
    manifold.grip.friction = mix(state_.def.friction_mix, a.friction, b.friction);
    manifold.grip.restitution = mix(state_.def.restitution_mix, a.restitution, b.restitution);
    manifold.forces.surface_speed = ((a.traits | b.traits) & part_trait::conveyor) == 0
                                        ? 0
                                        : surface_speed(state_, ends.part_a, ends.part_b, manifold.plane.normal);
}

void ContactPairs::refresh_reporting(std::uint32_t pair) {
    const bool reports = is_reporting(pairs_.statuses[pair]);
    if (reports == pairs_.reporting.contains(pair)) {
        return;
    }
    pairs_.reporting.assign(pair, reports);
    if (!reports) {
        disturb(shapes_key(state_, pair));
    }
}

void ContactPairs::wake_if_supporting(std::uint32_t pair) {
    if (may_support(state_, pair)) {
        sleep_.wake_ends(pairs_.ends[pair]);
    }
}

}  // namespace carom::detail
