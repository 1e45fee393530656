// A blow is the impacts that a mechanism or a body takes at one moment, with what backs it. They are solved together
// and through the joints, so a welded frame lands as one body does. Taken in turn, the first would tip it and the last
// would throw it up.
#pragma once

#include "solver/schedule.hpp"

namespace carom::detail {

inline constexpr std::size_t most_contacts_in_blow = 12;

struct BlowContacts {
    // Of its own impacts. If it is zero, each has already had the impulse that would stop free bodies.
    float restitution = 0;
    std::uint32_t contacts[most_contacts_in_blow]{};
    std::size_t count = 0;

    void add(std::uint32_t contact) { contacts[count++] = contact; }
    [[nodiscard]] Indices all() const { return {contacts, count}; }
};

void resolve_blow(const Schedule& schedule, const Group& group, const GroupJob& job, const Kernels& kernels,
                  const BlowContacts& contacts);

}  // namespace carom::detail
