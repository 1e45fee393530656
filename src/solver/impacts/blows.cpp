#include "solver/impacts/blows.hpp"

#include "solver/group_contacts.hpp"
#include "solver/impacts/backing.hpp"

#include <algorithm>
#include <tuple>

namespace carom::detail {
namespace {

// A blow goes by its mechanism if it has one, and otherwise by a body. Of two, the lower takes it.
StruckContact classify(const Schedule& schedule, const Group& group, const GroupJob& job, std::uint32_t contact) {
    std::uint32_t member = ~0U;
    for (const std::uint32_t* slots : {job.contacts.slots_a, job.contacts.slots_b}) {
        if (const std::uint32_t mechanism = mechanism_at(schedule, group, job, slots[contact]);
            mechanism != no_mechanism) {
            // The mechanism's own number depends on the width.
            member = std::min(member, job.bodies[members_of(job, mechanism)[0]]);
        }
    }
    const std::uint32_t pair = job.contacts.items[contact];
    const PairEnds& ends = job.pair_ends[pair];
    return {member != ~0U ? member : std::min(ends.body_a, ends.body_b), job.manifolds[pair].grip.restitution,
            std::uint64_t{ends.part_a} << 32U | ends.part_b, contact};
}

}  // namespace

void resolve_blows(const Schedule& schedule, const Group& group, const GroupJob& job, const Kernels& kernels,
                   BodyContacts& body_contacts, StruckContact* scratch) {
    StruckContact* end = scratch;
    for_each_blow_contact(schedule, group, job,
                          [&](std::uint32_t contact) { *end++ = classify(schedule, group, job, contact); });
    std::sort(scratch, end, [](const StruckContact& x, const StruckContact& y) {
        return std::tie(x.body, x.restitution, x.parts) < std::tie(y.body, y.restitution, y.parts);
    });
    for (const StruckContact* last = scratch; last != end;) {
        const StruckContact* const first = last;
        while (last != end && last->body == first->body && last->restitution == first->restitution) {
            ++last;
        }
        // Too many are dealt out like cards, so that each share spans the mechanism.
        const auto count = static_cast<std::size_t>(last - first);
        const std::size_t shares = (count - 1) / most_contacts_in_blow + 1;
        for (std::size_t share = 0; share < shares; ++share) {
            BlowContacts blow{first->restitution};
            for (std::size_t i = share; i < count; i += shares) {
                blow.add(first[i].contact);
            }
            add_backing(schedule, group, job, body_contacts, blow);
            for (const std::uint32_t contact : blow.all()) {
                job.blow_contacts[contact / schedule.width] |=
                    static_cast<std::uint16_t>(1U << contact % schedule.width);
            }
            resolve_blow(schedule, group, job, kernels, blow);
        }
    }
}

}  // namespace carom::detail
