#include "solver/footing/parallel_contacts.hpp"

#include "base/growth.hpp"
#include "solver/schedule.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace carom::detail {

void ParallelContacts::link(Schedule& schedule, Vector<std::uint32_t>& scratch) {
    next_.resize(schedule.contacts.items.size());
    firsts_.clear();
    for (Group& group : schedule.groups) {
        group.rings.begin = static_cast<std::uint32_t>(firsts_.size());
        link_group(schedule, group, scratch);
        group.rings.end = static_cast<std::uint32_t>(firsts_.size());
    }
}

// The table holds one more than the first contact of each ring, hashed by its slots.
void ParallelContacts::link_group(const Schedule& schedule, const Group& group, Vector<std::uint32_t>& table) {
    const LaneLists& lanes = schedule.contacts;
    const std::span blocks = std::span(lanes.blocks).subspan(group.contacts.blocks.begin, group.contacts.blocks.size());
    std::uint32_t count = 0;
    for (const Block& block : blocks) {
        count += static_cast<std::uint32_t>(std::popcount(block.seamed));
    }
    // No two in a block share a body.
    if (count < 2 || blocks.size() < 2) {
        return;
    }
    const std::uint32_t start = group.contacts.blocks.begin * schedule.width;
    const std::uint32_t mask = std::bit_ceil(2 * count) - 1;
    refill_with_zeros(table, std::size_t{mask} + 1);
    // Ghosts come after bodies, and all count as the first.
    const auto slots_of = [&](std::uint32_t contact) {
        const std::uint32_t a = lanes.slots_a[start + contact];
        const std::uint32_t b = lanes.slots_b[start + contact];
        return std::uint64_t{std::min(a, b)} << 32U | std::min(std::max(a, b), group.bodies);
    };
    std::uint32_t* const next = &next_[start];
    for (std::uint32_t block = 0; block < blocks.size(); ++block) {
        for_each_bit(blocks[block].seamed, [&](std::uint32_t lane) {
            const std::uint32_t contact = block * schedule.width + lane;
            const std::uint64_t slots = slots_of(contact);
            auto at = static_cast<std::uint32_t>(slots * 0x9E3779B97F4A7C15U >> 38U) & mask;
            while (table[at] != 0 && slots_of(table[at] - 1) != slots) {
                at = (at + 1) & mask;
            }
            next[contact] = contact;
            if (table[at] == 0) {
                table[at] = contact + 1;
                return;
            }
            const std::uint32_t first = table[at] - 1;
            if (next[first] == first) {
                firsts_.push_back(first);
            }
            std::swap(next[contact], next[first]);
        });
    }
}

Indices ParallelContacts::firsts_of(const Group& group) const {
    return Indices(firsts_).subspan(group.rings.begin, group.rings.size());
}

const std::uint32_t* ParallelContacts::rings_of(const Schedule& schedule, const Group& group) const {
    return group.rings.size() == 0 ? nullptr : &next_[group.contacts.blocks.begin * schedule.width];
}

}  // namespace carom::detail
