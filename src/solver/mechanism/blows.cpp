#include "solver/mechanism/blows.hpp"

#include "solver/group_contacts.hpp"
#include "solver/mechanism/blow.hpp"

#include <algorithm>
#include <bit>

namespace carom::detail {
namespace {

float restitution_of(const GroupJob& job, std::uint32_t contact) {
    return job.manifolds[job.contacts.items[contact]].grip.restitution;
}

// A mechanism's number depends on the width, so it goes by its first body. Of two, the lower takes the blow.
StruckContact classify(const Schedule& schedule, const Group& group, const GroupJob& job, std::uint32_t contact) {
    std::uint32_t first_body = ~0U;
    for (const std::uint32_t* slots : {job.contacts.slots_a, job.contacts.slots_b}) {
        if (const std::uint32_t mechanism = mechanism_at(schedule, group, job, slots[contact]);
            mechanism != no_mechanism) {
            first_body = std::min(first_body, job.bodies[members_of(job, mechanism)[0]]);
        }
    }
    const PairEnds& ends = job.pair_ends[job.contacts.items[contact]];
    return {std::uint64_t{first_body} << 32U | std::bit_cast<std::uint32_t>(restitution_of(job, contact)),
            std::uint64_t{ends.part_a} << 32U | ends.part_b, contact};
}

// Too many are dealt out like cards, so that each share spans the mechanism.
void resolve_in_shares(const Schedule& schedule, const Group& group, const GroupJob& job, const Kernels& kernels,
                       std::span<const StruckContact> struck) {
    const std::size_t shares = (struck.size() - 1) / most_contacts_in_blow + 1;
    for (std::size_t share = 0; share < shares; ++share) {
        std::uint32_t contacts[most_contacts_in_blow];
        std::size_t count = 0;
        for (std::size_t i = share; i < struck.size(); i += shares) {
            contacts[count++] = struck[i].contact;
        }
        resolve_blow(schedule, group, job, kernels, {contacts, count}, restitution_of(job, struck[0].contact));
    }
}

}  // namespace

void Blows::reserve(const Schedule& schedule, const Group& group) {
    struck_.reserve(group.bundles.size() != 0 ? std::size_t{group.contacts.blocks.size()} * schedule.width : 0);
}

std::span<const StruckContact> Blows::resolve(const Schedule& schedule, const Group& group, const GroupJob& job,
                                              const Kernels& kernels) {
    if (group.bundles.size() == 0) {
        return {};
    }
    StruckContact* const begin = struck_.data();
    StruckContact* end = begin;
    for (std::uint32_t block = 0; block < group.contacts.blocks.size(); ++block) {
        for_each_bit(job.mechanism_impacts[block], [&](std::uint32_t lane) {
            *end++ = classify(schedule, group, job, block * schedule.width + lane);
        });
    }
    std::sort(begin, end, [](const StruckContact& x, const StruckContact& y) {
        return x.blow != y.blow ? x.blow < y.blow : x.parts < y.parts;
    });
    for (const StruckContact* last = begin; last != end;) {
        const StruckContact* const first = last;
        while (last != end && last->blow == first->blow) {
            ++last;
        }
        resolve_in_shares(schedule, group, job, kernels, {first, last});
    }
    return {begin, end};
}

}  // namespace carom::detail
