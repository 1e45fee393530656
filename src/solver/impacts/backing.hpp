// A ball bounces off a crate as off the floor under it, and a weight that lands on one stops there. So a blow takes in
// the contacts without restitution that stand in its way, if they lead to the ground.
#pragma once

#include "solver/impacts/blow.hpp"
#include "solver/impacts/body_contacts.hpp"

namespace carom::detail {

// Whether the contact stands in the way of a push on its body A.
[[nodiscard]] bool backs(const Manifold& manifold, Vec2 push_on_a, const Tolerances& tolerances);

// Nearest first, as far as there is room.
void add_backing(const Schedule& schedule, const Group& group, const GroupJob& job, BodyContacts& body_contacts,
                 BlowContacts& blow);

}  // namespace carom::detail
