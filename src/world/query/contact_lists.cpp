#include "world/query/contact_lists.hpp"

#include "world/contacts/contact_view.hpp"
#include "world/contacts/pairs.hpp"

#include <tuple>

namespace carom::detail {
namespace {

void add_if_touching(const State& state, std::uint32_t pair, ShortList<KeyedPair>& pairs) {
    const PairStatus status = state.pairs.statuses[pair];
    const bool counts = is_solid(status) || has_rule(status, pair_rule::reports);
    if (counts && has_points(status) && is_touching(state, pair, false)) {
        pairs.push_back({shapes_key(state, pair), pair});
    }
}

std::size_t describe_all(const State& state, ShortList<KeyedPair>& pairs, std::uint32_t first_body,
                         Answers<Contact> out) {
    const auto rank = [&](const KeyedPair& item) {
        return std::tuple(item.key, state.pairs.ends[item.pair].part_a, state.pairs.ends[item.pair].part_b);
    };
    std::sort(pairs.begin(), pairs.end(), [&](const KeyedPair& x, const KeyedPair& y) { return rank(x) < rank(y); });

    const std::span<const KeyedPair> sorted(pairs.begin(), pairs.end());
    ShortList<std::uint32_t> starts;
    for (std::uint32_t first = 0; first < sorted.size(); first = run_end(sorted, first)) {
        starts.push_back(first);
    }
    return out.fill(starts, [&](std::uint32_t first) {
        ShapeId a = state.shape_id(static_cast<std::uint32_t>(sorted[first].key >> 32U));
        ShapeId b = state.shape_id(static_cast<std::uint32_t>(sorted[first].key));
        if (state.catalog->shapes[b.index].body == first_body) {
            std::swap(a, b);
        }
        Contact contact = describe(state, a, b, sorted.subspan(first, run_end(sorted, first) - first));
        contact.solid = contact.solid && !has_rule(state.pairs.statuses[sorted[first].pair], pair_rule::ignored);
        return contact;
    });
}

}  // namespace

std::size_t contacts_of_body(const State& state, std::uint32_t body, Answers<Contact> out) {
    ShortList<KeyedPair> pairs;
    for_each_pair(state, body,
                  [&](std::uint32_t pair, std::uint32_t /*other*/) { add_if_touching(state, pair, pairs); });
    return describe_all(state, pairs, body, out);
}

void all_contacts(const State& state, Answers<Contact> out) {
    ShortList<KeyedPair> pairs;
    state.pairs.pool.for_each([&](std::uint32_t pair) { add_if_touching(state, pair, pairs); });
    describe_all(state, pairs, 0, out);
}

}  // namespace carom::detail
