#include "solver/snags.hpp"

#include "solver/group_contacts.hpp"

#include <algorithm>

namespace carom::detail {
namespace {

// Sums are in fixed point, since the order of the slots and lanes depends on the threads.
constexpr float whole = 0x1p20F;

class Snags {
  public:
    Snags(const Schedule& schedule, const Group& group, const GroupJob& job, SnagParty* parties)
        : schedule_(schedule),
          group_(group),
          job_(job),
          parties_(parties),
          ground_(group.body_blocks * schedule.width) {}

    // Returns whether there are any.
    bool find_rivals() {
        const float deep = allowed_sag * job_.rates.tolerances.slop;
        bool found = false;
        const auto deep_lanes = [&](std::uint32_t block) {
            std::uint32_t lanes = 0;
            for_each_bit(job_.noted_contacts[block], [&](std::uint32_t lane) {
                lanes |= job_.deflections[block * schedule_.width + lane] > deep ? 1U << lane : 0;
            });
            return lanes;
        };
        for_each_contact(schedule_, group_, job_, deep_lanes, [&](std::uint32_t /*island*/, std::uint32_t contact) {
            if (!is_jointed(job_.contacts.slots_a[contact]) && !is_jointed(job_.contacts.slots_b[contact])) {
                return;
            }
            if (!std::exchange(found, true)) {
                list_parties();
            }
            each_way(contact, [&, force = job_.contact_forces[contact]](SnagParty& party, std::uint32_t other) {
                if (std::pair(force, job_.bodies[other]) > std::pair(party.force, party.rival_body)) {
                    party = {party.leader, parties_[other].leader, job_.bodies[other], force, 0};
                }
            });
        });
        return found;
    }

    // Returns whether that leaves any two parties' forces to be accounted for.
    bool add_weights(const float* weights) {
        for (std::uint32_t slot = 0; slot < group_.bodies; ++slot) {
            burden(party_of(slot), weights[slot]);
        }
        return std::any_of(parties_, parties_ + group_.bodies, [&](const SnagParty& party) {
            return party.force > 0 && share_between(party.leader, party.rival) < 1;
        });
    }

    void add_other_contacts() {
        const auto all_lanes = [&](std::uint32_t block) { return job_.contacts.blocks[block].lanes; };
        for_each_contact(schedule_, group_, job_, all_lanes, [&](std::uint32_t /*island*/, std::uint32_t contact) {
            each_way(contact, [&](SnagParty& party, std::uint32_t other) {
                if (parties_[other].leader != party.rival) {
                    burden(party, job_.contact_forces[contact]);
                }
            });
        });
    }

    // Returns whether that changed any.
    bool scale_forces() {
        bool changed = false;
        for_each_deflected(schedule_, group_, job_, [&](std::uint32_t /*island*/, std::uint32_t contact) {
            const float share = share_between(parties_[job_.contacts.slots_a[contact]].leader,
                                              parties_[job_.contacts.slots_b[contact]].leader);
            if (share < 1) {
                job_.contact_forces[contact] *= share;
                job_.deflections[contact] *= share;
                changed = true;
            }
        });
        return changed;
    }

  private:
    // `force` is read only for a party with a rival. The weights of the others may never have been found.
    static void burden(SnagParty& party, const float& force) {
        if (party.force > 0) {
            party.other += static_cast<std::int64_t>(whole * std::min(1.0F, force / party.force));
        }
    }

    [[nodiscard]] bool is_jointed(std::uint32_t slot) const {
        return mechanism_at(schedule_, group_, job_, slot) != no_mechanism;
    }
    [[nodiscard]] SnagParty& party_of(std::uint32_t slot) const { return parties_[parties_[slot].leader]; }

    // A party's contacts with itself have no sides, and are left as they are.
    [[nodiscard]] float share_between(std::uint32_t a, std::uint32_t b) const {
        const auto of = [&](std::uint32_t own, std::uint32_t rival) {
            const SnagParty& party = parties_[own];
            const bool is_rival = party.force > 0 && party.rival == rival && own != rival;
            return own == ground_ ? 0 : is_rival ? static_cast<float>(party.other) / whole : 1;
        };
        return std::max(of(a, b), of(b, a));
    }

    // Calls `visit(one side's party, the other side's slot)`.
    void each_way(std::uint32_t contact, auto visit) const {
        visit(party_of(job_.contacts.slots_a[contact]), job_.contacts.slots_b[contact]);
        visit(party_of(job_.contacts.slots_b[contact]), job_.contacts.slots_a[contact]);
    }

    void list_parties() {
        for (std::uint32_t slot = 0; slot < ground_ + group_.ghosts; ++slot) {
            parties_[slot] = {.leader = std::min(slot, ground_)};
        }
        for (const Bundle& bundle : std::span(job_.mechanisms.bundles, group_.bundles.size())) {
            for (const std::uint32_t first : std::span(bundle.first_indices, bundle.count)) {
                const std::span slots(job_.mechanisms.indices + first, bundle.plan->bodies);
                for (const std::uint32_t slot : slots) {
                    parties_[slot].leader = slots.front();
                }
            }
        }
    }

    const Schedule& schedule_;
    const Group& group_;
    const GroupJob& job_;
    SnagParty* parties_;
    std::uint32_t ground_;  // The first ghost, which leads them all.
};

}  // namespace

bool discount_snags(const Schedule& schedule, const Group& group, const GroupJob& job, const float* weights,
                    SnagParty* parties) {
    Snags snags(schedule, group, job, parties);
    if (group.bundles.size() == 0 || !snags.find_rivals() || !snags.add_weights(weights)) {
        return false;
    }
    snags.add_other_contacts();
    return snags.scale_forces();
}

}  // namespace carom::detail
