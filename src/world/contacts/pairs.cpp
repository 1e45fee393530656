#include "world/contacts/pairs.hpp"

#include "base/growth.hpp"
#include "base/processor.hpp"
#include "base/radix_sort.hpp"
#include "world/graph/sleep.hpp"

namespace carom::detail {
namespace {

void clear_rule(PairStatus& status, unsigned rules) { status.rules = static_cast<std::uint8_t>(status.rules & ~rules); }

std::uint8_t rules_for(const Engine& engine, const PairEnds& ends, const Verdict& verdict) {
    unsigned rules = verdict.reports() ? pair_rule::reports : 0U;
    if (verdict.solid()) {
        const unsigned traits = engine.catalog().parts[ends.part_a].traits | engine.catalog().parts[ends.part_b].traits;
        const bool grounded = !engine.is_dynamic(ends.body_a) || !engine.is_dynamic(ends.body_b);
        rules |= pair_rule::solid;
        rules |= grounded || (traits & part_trait::piece) != 0 ? pair_rule::seamed : 0U;
        rules |= (traits & part_trait::one_way) != 0 ? pair_rule::one_way : 0U;
        rules |= (traits & part_trait::conveyor) != 0 ? pair_rule::conveyor : 0U;
    }
    return static_cast<std::uint8_t>(rules);
}

// Colours follow the order of linking. That comes from the parts, so that pairs which only report cannot disturb it,
// and it is scrambled, one to one, because a regular order makes a regular stack lean to one side.
std::uint64_t scrambled(const PairEnds& ends) {
    const std::uint64_t mixed = (std::uint64_t{ends.part_a} << 32U | ends.part_b) * 0x9E3779B97F4A7C15U;
    return (mixed ^ (mixed >> 32U)) * 0xBF58476D1CE4E5B9U;
}

// The top bits nearly always decide, which leaves almost nothing for the insertion pass.
void sort_scrambled(std::vector<Keyed>& items, std::vector<Keyed>& spare) {
    const auto bits = static_cast<unsigned>(66 - std::countl_zero(std::uint64_t{items.size()}));
    radix_sort(items, spare, bits, [&](const Keyed& item) { return item.key >> (64 - bits); });
    for (std::size_t i = 1; i < items.size(); ++i) {
        for (std::size_t j = i; j > 0 && items[j].key < items[j - 1].key; --j) {
            std::swap(items[j], items[j - 1]);
        }
    }
}

// Takes the first colour that both bodies have free, and keeps it for as long as it is linked.
void link(Engine& engine, std::uint32_t pair) {
    Pairs& pairs = engine.state.pairs;
    const PairEnds ends = pairs.ends[pair];
    Node& a = engine.state.nodes[ends.body_a];
    Node& b = engine.state.nodes[ends.body_b];
    const bool pushes_a = a.type == BodyType::dynamic;
    const bool pushes_b = b.type == BodyType::dynamic;

    constexpr std::uint32_t early_colors = (1U << first_grounded_color) - 1;
    const std::uint32_t taken = a.colors | b.colors | (pushes_a && pushes_b ? ~early_colors : early_colors);
    const std::uint32_t color_bit = ~taken & (taken + 1);
    a.colors |= pushes_a ? color_bit : 0;
    b.colors |= pushes_b ? color_bit : 0;
    static_assert(overflow_color == 32);
    pairs.statuses[pair].color = static_cast<std::uint8_t>(std::countr_one(taken));
    pairs.statuses[pair].rules |= pair_rule::linked;
    pairs.linked.insert(pair);
    engine.schedule_is_current = false;

    if (pushes_a && !engine.is_awake(ends.body_a)) {
        wake(engine, ends.body_a);
    }
    if (pushes_b && !engine.is_awake(ends.body_b)) {
        wake(engine, ends.body_b);
    }
}

// The scrambled order would miss the cache at each pair, and again at its bodies.
void prefetch_for_link(const State& state, std::span<const Keyed> queue) {
    constexpr std::size_t lead = 16;
    if (queue.size() > 2 * lead) {
        prefetch_record(state.pairs.ends[queue[2 * lead].index]);
        prefetch_record(state.pairs.statuses[queue[2 * lead].index]);
        const PairEnds& ends = state.pairs.ends[queue[lead].index];
        prefetch_record(state.nodes[ends.body_a]);
        prefetch_record(state.nodes[ends.body_b]);
    }
}

void unlink(Engine& engine, std::uint32_t pair) {
    Pairs& pairs = engine.state.pairs;
    PairStatus& status = pairs.statuses[pair];
    if ((status.rules & pair_rule::linked) == 0) {
        return;
    }
    if (status.color != overflow_color) {
        engine.state.nodes[pairs.ends[pair].body_a].colors &= ~(1U << status.color);
        engine.state.nodes[pairs.ends[pair].body_b].colors &= ~(1U << status.color);
    }
    clear_rule(status, pair_rule::linked);
    pairs.linked.erase(pair);
    Manifold& manifold = pairs.manifolds[pair];
    manifold.forces = {.surface_speed = manifold.forces.surface_speed};
    manifold.impulses = {};
    engine.schedule_is_current = false;
}

}  // namespace

std::optional<Worker::NewPair> propose_pair(const Engine& engine, std::uint32_t part_a, std::uint32_t part_b) {
    const Verdict verdict = judge_pair(engine, part_a, part_b);
    // A pair that passes is kept even if it is neither solid nor reporting, so a new listener needs no search.
    if (!verdict.passes() && !verdict.reports()) {
        return std::nullopt;
    }
    const PartHull* a = &engine.catalog().covers[part_a].hull;
    const PartHull* b = &engine.catalog().covers[part_b].hull;
    const bool a_is_circle = a->vertex_count == 1;
    if (a_is_circle == (b->vertex_count == 1) ? part_a > part_b : a_is_circle) {
        std::swap(part_a, part_b);
        std::swap(a, b);
    }
    const PairEnds ends{part_a, part_b, a->body, b->body};
    return Worker::NewPair{
        ends,
        {.rules = rules_for(engine, ends, verdict), .routine = contact_routine(a->vertex_count, b->vertex_count)}};
}

void expect_pairs(Pairs& pairs, std::size_t count) {
    const std::size_t wanted = (pairs.pool.size() + count) / 64 * 64 + 64;
    if (wanted > pairs.ends.size()) {
        extend(wanted - pairs.ends.size(), pairs.ends, pairs.statuses, pairs.manifolds, pairs.links);
    }
}

std::uint32_t add_pair(Engine& engine, const Worker::NewPair& added) {
    State& state = engine.state;
    Pairs& pairs = state.pairs;
    const std::uint32_t pair = pairs.pool.acquire();
    pairs.ends[pair] = added.ends;
    pairs.statuses[pair] = added.status;
    pairs.manifolds[pair] = {};
    refresh_material(engine, pair);

    Node& a = state.nodes[added.ends.body_a];
    Node& b = state.nodes[added.ends.body_b];
    push_edge(pairs.links, a.first_pair, 2 * pair);
    push_edge(pairs.links, b.first_pair, 2 * pair + 1);
    ++a.pair_count;
    ++b.pair_count;
    if (engine.is_awake(added.ends.body_a) || engine.is_awake(added.ends.body_b)) {
        pairs.active.insert(pair);
    }
    return pair;
}

void remove_pair(Engine& engine, std::uint32_t pair) {
    State& state = engine.state;
    Pairs& pairs = state.pairs;
    unlink(engine, pair);
    Node& a = state.nodes[pairs.ends[pair].body_a];
    Node& b = state.nodes[pairs.ends[pair].body_b];
    erase_edge(pairs.links, a.first_pair, 2 * pair);
    erase_edge(pairs.links, b.first_pair, 2 * pair + 1);
    --a.pair_count;
    --b.pair_count;
    pairs.statuses[pair] = {};
    refresh_reporting(engine, pair);
    pairs.active.erase(pair);
    pairs.pool.release(pair);
}

bool rejudge_pair(Engine& engine, std::uint32_t pair) {
    Pairs& pairs = engine.state.pairs;
    const PairEnds& ends = pairs.ends[pair];
    const Verdict verdict = judge_pair(engine, ends.part_a, ends.part_b);
    PairStatus& status = pairs.statuses[pair];
    const bool solidity_changed = verdict.solid() != ((status.rules & pair_rule::solid) != 0);
    const bool supported = may_support(engine.state, pair);

    const unsigned kept = pair_rule::linked | (verdict.reports() ? pair_rule::ignored : 0U);
    const bool veto_lapsed = (status.rules & pair_rule::ignored & ~kept) != 0;
    const auto rules = static_cast<std::uint8_t>((status.rules & kept) | rules_for(engine, ends, verdict));
    // The schedule notes which islands are on a conveyor.
    if (((std::exchange(status.rules, rules) ^ rules) & pair_rule::conveyor) != 0) {
        engine.schedule_is_current = false;
    }
    if ((solidity_changed || veto_lapsed) && (supported || may_support(engine.state, pair))) {
        wake_pair(engine, pair);
    }
    if (!verdict.passes() && !verdict.reports()) {
        remove_pair(engine, pair);
        return false;
    }
    if (!verdict.solid()) {
        unlink(engine, pair);
    }
    if ((status.rules & pair_rule::one_way) == 0) {
        status.flags &= static_cast<std::uint8_t>(~pair_flag::passing);
    }
    if (!verdict.solid() && !verdict.reports()) {
        status.flags = 0;
    }
    refresh_reporting(engine, pair);
    return true;
}

float mix(Mix rule, float a, float b) {
    switch (rule) {
        case Mix::geometric:
            return a == b ? a : std::sqrt(a * b);
        case Mix::multiply:
            return a * b;
        case Mix::min:
            return std::min(a, b);
        case Mix::max:
            return std::max(a, b);
        case Mix::average:
            break;
    }
    return 0.5F * (a + b);
}

float surface_speed(const Engine& engine, std::uint32_t part_a, std::uint32_t part_b, Vec2 normal) {
    const auto velocity = [&](std::uint32_t part) {
        return rotate(engine.state.motions[engine.body_of(part)].frame.rotation,
                      engine.shape_of(part).def.surface_velocity);
    };
    return dot(velocity(part_a) - velocity(part_b), perpendicular(normal));
}

void refresh_material(Engine& engine, std::uint32_t pair) {
    Pairs& pairs = engine.state.pairs;
    const PairEnds& ends = pairs.ends[pair];
    const Part& a = engine.catalog().parts[ends.part_a];
    const Part& b = engine.catalog().parts[ends.part_b];
    Manifold& manifold = pairs.manifolds[pair];
    manifold.grip.friction = mix(engine.state.def.friction_mix, a.friction, b.friction);
    manifold.grip.restitution = mix(engine.state.def.restitution_mix, a.restitution, b.restitution);
    manifold.forces.surface_speed = ((a.traits | b.traits) & part_trait::conveyor) == 0
                                        ? 0
                                        : surface_speed(engine, ends.part_a, ends.part_b, manifold.plane.normal);
}

void wake_pair(Engine& engine, std::uint32_t pair) {
    const PairEnds ends = engine.state.pairs.ends[pair];
    wake_ends(engine, ends.body_a, ends.body_b);
}

void refresh_reporting(Engine& engine, std::uint32_t pair) {
    Pairs& pairs = engine.state.pairs;
    const PairStatus status = pairs.statuses[pair];
    const bool reporting = (status.rules & pair_rule::reports) != 0 && (status.flags & pair_flag::has_points) != 0;
    if (reporting != pairs.reporting.contains(pair)) {
        pairs.reporting.assign(pair, reporting);
        engine.touches_are_current = false;
    }
}

void commit_links(Engine& engine) {
    Pairs& pairs = engine.state.pairs;
    StepLists& lists = engine.lists;
    lists.sorted.clear();
    for (const std::uint32_t pair : lists.changed) {
        if (!wants_link(pairs.statuses[pair])) {
            unlink(engine, pair);
        } else if (pairs.active.contains(pair)) {
            lists.sorted.push_back({scrambled(pairs.ends[pair]), pair});
        }
    }
    lists.changed.clear();

    sort_scrambled(lists.sorted, lists.spare);
    for (std::size_t i = 0; i < lists.sorted.size(); ++i) {
        prefetch_for_link(engine.state, std::span(lists.sorted).subspan(i));
        if (!pairs.linked.contains(lists.sorted[i].index)) {
            link(engine, lists.sorted[i].index);
        }
    }
}

}  // namespace carom::detail
