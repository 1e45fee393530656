#include "world/graph/links.hpp"

#include "base/processor.hpp"
#include "base/radix_sort.hpp"

#include <cassert>

namespace carom::detail {
namespace {

// Colours follow the order of linking. That comes from the parts, so that pairs which only report cannot disturb it,
// and it is scrambled, one to one, because a regular order makes a regular stack lean to one side.
std::uint64_t scrambled(const PairEnds& ends) {
    const std::uint64_t mixed = (std::uint64_t{ends.part_a} << 32U | ends.part_b) * 0x9E3779B97F4A7C15U;
    return (mixed ^ (mixed >> 32U)) * 0xBF58476D1CE4E5B9U;
}

// The top bits nearly always decide, which leaves almost nothing for the insertion pass.
void sort_scrambled(Vector<KeyedPair>& items, Vector<KeyedPair>& spare) {
    const auto bits = static_cast<unsigned>(66 - std::countl_zero(std::uint64_t{items.size()}));
    radix_sort(items, spare, bits, [&](const KeyedPair& item) { return item.key >> (64 - bits); });
    for (std::size_t i = 1; i < items.size(); ++i) {
        for (std::size_t j = i; j > 0 && items[j].key < items[j - 1].key; --j) {
            std::swap(items[j], items[j - 1]);
        }
    }
}

// The scrambled order would miss the cache at each pair, and again at its bodies.
void prefetch_for_link(const State& state, std::span<const KeyedPair> queue) {
    constexpr std::size_t lead = 16;
    if (queue.size() > 2 * lead) {
        prefetch_record(state.pairs.ends[queue[2 * lead].pair]);
        prefetch_record(state.pairs.statuses[queue[2 * lead].pair]);
        const PairEnds& ends = state.pairs.ends[queue[lead].pair];
        prefetch_record(state.nodes[ends.body_a]);
        prefetch_record(state.nodes[ends.body_b]);
    }
}

std::uint32_t color_bit(PairStatus status) { return status.color == overflow_color ? 0 : 1U << status.color; }

}  // namespace

void Links::commit() {
    const Pairs& pairs = state_.pairs;
    queue_.clear();
    for (const std::uint32_t pair : pending_) {
        if (!wants_link(pairs.statuses[pair])) {
            unlink(pair);
        } else if (pairs.active.contains(pair)) {
            queue_.push_back({scrambled(pairs.ends[pair]), pair});
        }
    }
    pending_.clear();

    sort_scrambled(queue_, spare_);
    for (std::size_t i = 0; i < queue_.size(); ++i) {
        prefetch_for_link(state_, std::span(queue_).subspan(i));
        if (!pairs.linked.contains(queue_[i].pair)) {
            link(queue_[i].pair);
        }
    }
}

void Links::commit_unlinks() {
    for (const std::uint32_t pair : pending_) {
        if (!wants_link(state_.pairs.statuses[pair])) {
            unlink(pair);
        }
    }
    pending_.clear();
}

void Links::unlink(std::uint32_t pair) {
    Pairs& pairs = state_.pairs;
    PairStatus& status = pairs.statuses[pair];
    if (!has_rule(status, pair_rule::linked)) {
        return;
    }
    state_.nodes.edit(pairs.ends[pair].body_a).colors &= ~color_bit(status);
    state_.nodes.edit(pairs.ends[pair].body_b).colors &= ~color_bit(status);
    set_rule(status, pair_rule::linked, false);
    pairs.linked.erase(pair);
    Manifold& manifold = pairs.manifolds.edit(pair);
    manifold.forces = {.surface_speed = manifold.forces.surface_speed};
    manifold.impulses = {};
}

bool Links::link_saved(std::uint32_t pair) {
    const PairEnds& ends = state_.pairs.ends[pair];
    const std::uint32_t taken = state_.nodes[ends.body_a].colors | state_.nodes[ends.body_b].colors;
    take_color(pair);
    return (taken & color_bit(state_.pairs.statuses[pair])) == 0;
}

// Takes the first colour that both bodies have free.
void Links::link(std::uint32_t pair) {
    const PairEnds ends = state_.pairs.ends[pair];
    const bool grounded = !state_.is_dynamic(ends.body_a) || !state_.is_dynamic(ends.body_b);
    constexpr std::uint32_t early_colors = (1U << first_grounded_color) - 1;
    const std::uint32_t taken =
        state_.nodes[ends.body_a].colors | state_.nodes[ends.body_b].colors | (grounded ? early_colors : ~early_colors);
    static_assert(overflow_color == 32);
    state_.pairs.statuses[pair].color = static_cast<std::uint8_t>(std::countr_one(taken));
    take_color(pair);

    for (const std::uint32_t body : {ends.body_a, ends.body_b}) {
        if (state_.is_dynamic(body) && !state_.is_awake(body)) {
            sleep_.wake(body);
        }
    }
}

void Links::take_color(std::uint32_t pair) {
    Pairs& pairs = state_.pairs;
    assert(pairs.pool.in_use(pair) && !pairs.linked.contains(pair));
    for (const std::uint32_t body : {pairs.ends[pair].body_a, pairs.ends[pair].body_b}) {
        state_.nodes.edit(body).colors |= state_.is_dynamic(body) ? color_bit(pairs.statuses[pair]) : 0;
    }
    set_rule(pairs.statuses[pair], pair_rule::linked, true);
    pairs.linked.insert(pair);
}

}  // namespace carom::detail
