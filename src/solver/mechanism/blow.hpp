// A blow is the impacts that a mechanism takes at one moment. They are solved together and through its joints, so a
// welded frame lands as one body does. Taken in turn, the first would tip it and the last would throw it up.
#pragma once

#include "solver/schedule.hpp"

namespace carom::detail {

inline constexpr std::uint32_t most_contacts_in_blow = 8;

// The contacts have one restitution. If that is zero, each has already had the impulse that would stop free bodies.
void resolve_blow(const Schedule& schedule, const Group& group, const GroupJob& job, const Kernels& kernels,
                  Indices contacts, float restitution);

}  // namespace carom::detail
