#include "solver/parallel_contacts.hpp"

#include "base/growth.hpp"
#include "solver/schedule.hpp"

#include <algorithm>
#include <utility>

namespace carom::detail {
namespace {

constexpr std::uint32_t ground = ~0U;

}  // namespace

void ParallelContacts::link(const Graph& graph, const Schedule& schedule) {
    const LaneLists& lanes = schedule.contacts;
    next_.resize(lanes.items.size());
    firsts_.clear();
    group_starts_.assign(1, 0);
    for (const Group& group : schedule.groups) {
        const Range blocks = group.contacts.blocks;
        const std::uint32_t start = blocks.begin * schedule.width;
        refill_with_zeros(last_rings_, blocks.size() > 1 ? group.bodies : 0);
        rings_.resize(1);
        const auto add = [&](std::uint32_t contact, std::uint32_t slot, std::uint32_t other) {
            std::uint32_t ring = last_rings_[slot];
            while (ring != 0 && rings_[ring].other != other) {
                ring = rings_[ring].next_of_body;
            }
            if (ring == 0) {
                rings_.push_back(
                    {other, contact, std::exchange(last_rings_[slot], static_cast<std::uint32_t>(rings_.size()))});
                return;
            }
            const std::uint32_t first = rings_[ring].first;
            if (next_[start + first] == first) {
                firsts_.push_back(first);
            }
            std::swap(next_[start + contact], next_[start + first]);
        };
        for (std::uint32_t block = blocks.begin; block < blocks.end && blocks.size() > 1; ++block) {
            for_each_bit(lanes.blocks[block].seamed, [&](std::uint32_t lane) {
                const std::uint32_t at = block * schedule.width + lane;
                const std::uint32_t a = lanes.slots_a[at];
                const std::uint32_t b = lanes.slots_b[at];
                next_[at] = at - start;
                // Ghosts come after bodies.
                if (std::max(a, b) >= group.bodies) {
                    add(at - start, std::min(a, b), ground);
                    return;
                }
                // A deck may have a long list.
                const PairEnds& ends = graph.pair_ends[lanes.items[at]];
                const auto rank = [&](std::uint32_t body) { return std::pair(graph.nodes[body].pair_count, body); };
                rank(ends.body_a) < rank(ends.body_b) ? add(at - start, a, b) : add(at - start, b, a);
            });
        }
        group_starts_.push_back(static_cast<std::uint32_t>(firsts_.size()));
    }
}

Indices ParallelContacts::firsts_of(const Schedule& schedule, const Group& group) const {
    const auto index = static_cast<std::size_t>(&group - schedule.groups.data());
    return {firsts_.data() + group_starts_[index], firsts_.data() + group_starts_[index + 1]};
}

const std::uint32_t* ParallelContacts::rings_of(const Schedule& schedule, const Group& group) const {
    return firsts_of(schedule, group).empty() ? nullptr : &next_[group.contacts.blocks.begin * schedule.width];
}

}  // namespace carom::detail
