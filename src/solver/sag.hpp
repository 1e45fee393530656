// How far an island gives under its loads. A contact is a spring whose stiffness goes with the masses of its own two
// bodies and with the square of the substep rate, so light bodies give under a heavy one, and low ones under many.
#pragma once

#include "solver/snags.hpp"

namespace carom::detail {

// An island's forces are scaled down together until none is above its weight or its drive. Any more is an impact, which
// is soon over, or a kinematic body or an unlimited motor crushing something, which a stiffer contact would not stop.
struct Sag {
    float weight = 0;  // Left at 0 if no contact gives enough to matter.
    float greatest_force = 0;
    float greatest_push = 0;   // The greatest force that the game or a limited motor applies to one of its bodies.
    float greatest_drive = 0;  // Of its springs and limited motors. Found only if a contact bears more than its weight.
    float churn = 0;           // The mean speed of its weight relative to the whole, in slops a second.
    float worst = 0;           // The greatest deflection of a contact, in slops.
    // The sum of force times deflection over the weight, which is how far the centre of mass has sunk. It is in fixed
    // point, so that the order of the lanes cannot change it.
    std::uint64_t sum = 0;

    static constexpr float sum_per_slop = 65536;
    [[nodiscard]] float mean() const { return static_cast<float>(sum) / sum_per_slop; }
};

// After the group's solve. `sags` has an entry for each island, and those of the group start at zero.
// `weights` and `parties` are scratch, for each of the group's slots. Returns whether any that sags has a push.
[[nodiscard]] bool measure_sag(const Schedule& schedule, const Group& group, const GroupJob& job, float* weights,
                               SnagParty* parties, std::span<Sag> sags);

// A contact's force counts as sustained at once, up to the greatest push, or a press would be shed like an impact.
void sustain_pushes(const Schedule& schedule, const Group& group, const GroupJob& job, std::span<const Sag> sags);

}  // namespace carom::detail
