// Sorts the impacts that a bounce pass has left into blows, finds what backs each, and has them resolved.
#pragma once

#include "solver/impacts/body_contacts.hpp"

namespace carom::detail {

struct StruckContact {
    std::uint32_t body;  // With the restitution, this tells its blow.
    float restitution;
    std::uint64_t parts;  // They give an order that is the same at every width.
    std::uint32_t contact;
};

// Adds the contacts that it finds behind them to the job's `blow_contacts`. `scratch` has room for every contact.
void resolve_blows(const Schedule& schedule, const Group& group, const GroupJob& job, const Kernels& kernels,
                   BodyContacts& body_contacts, StruckContact* scratch);

}  // namespace carom::detail
