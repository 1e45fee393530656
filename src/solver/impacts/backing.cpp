#include "solver/impacts/backing.hpp"

#include "solver/group_contacts.hpp"

#include <algorithm>

namespace carom::detail {
namespace {

// Of the angle within which a contact stands in the way. A wider search would take in most of a heap, at great cost.
constexpr float backing_cosine = 0.9F;
// Bodies and contacts, behind one push. Every ball in a drum would otherwise go through all the others.
constexpr std::size_t most_looked_at = 64;

struct Search {
    const Schedule& schedule;
    const Group& group;
    const GroupJob& job;
    BodyContacts& body_contacts;
    BlowContacts& blow;
    bool leads_to_b[most_contacts_in_blow]{};
    bool is_grounded = false;

    [[nodiscard]] const Manifold& manifold_of(std::uint32_t contact) const {
        return job.manifolds[job.contacts.items[contact]];
    }

    [[nodiscard]] bool is_jointed(std::uint32_t slot) const {
        return mechanism_at(schedule, group, job, slot) != no_mechanism;
    }

    // A mechanism costs solves, so the search enters none, and leaves one only for the ground. In a landing it is the
    // mechanism's own impacts that matter.
    void look_behind(std::uint32_t pushed, Vec2 push) {
        const bool from_mechanism = is_jointed(pushed);
        if (pushed >= group.bodies || (from_mechanism && blow.restitution == 0)) {
            return;
        }
        body_contacts.list(schedule, group, job);
        std::size_t looked_at = 0;
        for (const std::uint32_t slot : moved_with(schedule, group, job, pushed)) {
            looked_at += 1 + body_contacts.of(slot).size();
            if (looked_at > most_looked_at) {
                return;
            }
            for (const std::uint32_t contact : body_contacts.of(slot)) {
                const bool is_a = job.contacts.slots_a[contact] == slot;
                const std::uint32_t other = (is_a ? job.contacts.slots_b : job.contacts.slots_a)[contact];
                const bool is_ground = other >= group.bodies;
                const Indices known = blow.all();
                if (blow.count < most_contacts_in_blow &&
                    backs(manifold_of(contact), is_a ? push : -push, job.rates.tolerances) &&
                    (is_ground || !(from_mechanism || is_jointed(other))) &&
                    std::find(known.begin(), known.end(), contact) == known.end()) {
                    leads_to_b[blow.count] = is_a;
                    blow.add(contact);
                    is_grounded = is_grounded || is_ground;
                }
            }
        }
    }
};

}  // namespace

bool backs(const Manifold& manifold, Vec2 push_on_a, const Tolerances& tolerances) {
    return manifold.grip.restitution == 0 && dot(manifold.plane.normal, push_on_a) > backing_cosine &&
           least_gap(manifold) <= tolerances.slop;
}

void add_backing(const Schedule& schedule, const Group& group, const GroupJob& job, BodyContacts& body_contacts,
                 BlowContacts& blow) {
    Search search{schedule, group, job, body_contacts, blow};
    const std::size_t struck = blow.count;
    for (std::size_t i = 0; i < blow.count; ++i) {
        const std::uint32_t contact = blow.contacts[i];
        const Vec2 normal = search.manifold_of(contact).plane.normal;
        for (const bool to_b : {false, true}) {
            if (i < struck || search.leads_to_b[i] == to_b) {
                search.look_behind((to_b ? job.contacts.slots_b : job.contacts.slots_a)[contact],
                                   to_b ? normal : -normal);
            }
        }
    }
    blow.count = search.is_grounded ? blow.count : struck;
}

}  // namespace carom::detail
