#include "solver/impacts/blows.hpp"

#include "solver/group_contacts.hpp"
#include "solver/impacts/backing.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace carom::detail {
namespace {

// The rest of a blow is kept for what backs them.
constexpr std::size_t most_impacts_in_blow = most_contacts_in_blow / 2;

// Nothing has moved yet, so a body's number of impacts borrows its shift.
float& impacts_on(const GroupJob& job, std::uint32_t slot) { return job.shifts[slot].angular; }

// A blow goes by its mechanism if it has one, and otherwise by the body with more impacts. Of two, the lower takes it.
StruckContact classify(const Schedule& schedule, const Group& group, const GroupJob& job, std::uint32_t contact) {
    std::pair best(0.0F, 0U);
    for (const std::uint32_t* slots : {job.contacts.slots_a, job.contacts.slots_b}) {
        if (const std::uint32_t slot = slots[contact]; slot < group.bodies) {
            // A mechanism's own number depends on the width.
            const std::uint32_t first = moved_with(schedule, group, job, slot)[0];
            const float claim = job.masses[slot].jointed > 0 ? far_away : impacts_on(job, slot);
            best = std::min(best, std::pair(-claim, job.bodies[first]));
        }
    }
    const std::uint32_t pair = job.contacts.items[contact];
    const PairEnds& ends = job.pair_ends[pair];
    return {best.second, job.manifolds[pair].grip.restitution, std::uint64_t{ends.part_a} << 32U | ends.part_b,
            contact};
}

void count_impacts(const Schedule& schedule, const Group& group, const GroupJob& job, float change) {
    for_each_blow_contact(schedule, group, job, [&](std::uint32_t contact) {
        impacts_on(job, job.contacts.slots_a[contact]) += change;
        impacts_on(job, job.contacts.slots_b[contact]) += change;
    });
}

}  // namespace

void resolve_blows(const Schedule& schedule, const Group& group, const GroupJob& job, const Kernels& kernels,
                   BodyContacts& body_contacts, StruckContact* scratch) {
    StruckContact* end = scratch;
    count_impacts(schedule, group, job, 1);
    for_each_blow_contact(schedule, group, job,
                          [&](std::uint32_t contact) { *end++ = classify(schedule, group, job, contact); });
    count_impacts(schedule, group, job, -1);
    std::sort(scratch, end, [](const StruckContact& x, const StruckContact& y) {
        return std::tie(x.body, x.restitution, x.parts) < std::tie(y.body, y.restitution, y.parts);
    });
    for (const StruckContact* last = scratch; last != end;) {
        const StruckContact* const first = last;
        while (last != end && last->body == first->body && last->restitution == first->restitution) {
            ++last;
        }
        // Too many are dealt out like cards, so that each share spans what is struck.
        const auto count = static_cast<std::size_t>(last - first);
        const std::size_t shares = (count - 1) / most_impacts_in_blow + 1;
        for (std::size_t share = 0; share < shares; ++share) {
            BlowContacts blow{first->restitution};
            for (std::size_t i = share; i < count; i += shares) {
                blow.add(first[i].contact);
            }
            if (job.rates.feels_backing) {
                add_backing(schedule, group, job, body_contacts, blow);
            }
            for (const std::uint32_t contact : blow.all()) {
                job.blow_contacts[contact / schedule.width] |=
                    static_cast<std::uint16_t>(1U << contact % schedule.width);
            }
            resolve_blow(schedule, group, job, kernels, blow);
        }
    }
}

}  // namespace carom::detail
