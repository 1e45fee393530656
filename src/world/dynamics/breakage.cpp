#include "world/dynamics/breakage.hpp"

#include <algorithm>
#include <cmath>

namespace carom::detail {
namespace {

// A joint slips just under its limit, so that others as strong, in line with it, hold.
constexpr float slipping_share = 0.98F;
// To give nothing is nearer the truth than to hold, for one that could bear less than this share.
constexpr float overwhelmed_share = 0.5F;

}  // namespace

// Calls `visit` with the joints of each.
template <class Visit>
void Breakage::for_each_mechanism(Visit visit) const {
    for (const Bundle& bundle : schedule_.bundles) {
        const MechanismPlan& plan = *bundle.plan;
        for (const std::uint32_t first : std::span(bundle.first_indices, bundle.count)) {
            visit(Indices(schedule_.mechanism_indices).subspan(first + plan.bodies + plan.anchors, plan.joint_count()));
        }
    }
}

bool Breakage::is_possible() const {
    bool found = false;
    for_each_mechanism([&](Indices joints) {
        found = found || std::any_of(joints.begin(), joints.end(), [&](std::uint32_t joint) {
                    const BreakingOf<Floats>& limits = state_.catalog->laws[joint].breaking;
                    return std::min(limits.force, limits.torque) < unlimited;
                });
    });
    return found;
}

float Breakage::bearable_share(std::uint32_t joint, const StepRates& rates) const {
    const auto share = [&](float limit, float load) {
        const float bearable = limit * (rates.breaking_time / rates.dt);
        return load > bearable ? bearable / load : 1;
    };
    const BreakingOf<Floats>& limits = state_.catalog->laws[joint].breaking;
    const ReactionOf<Floats>& reaction = state_.loads[joint].reaction;
    return std::min(share(limits.force, length(reaction.force)), share(limits.torque, std::abs(reaction.torque)));
}

// It gives that share of its last reaction, and breaks whatever comes of it.
void Breakage::weaken(std::uint32_t joint, float share) {
    const Vector<JointLaw>& whole = state_.catalog->laws;
    if (!std::exchange(has_weakened_, true)) {
        laws_.resize(whole.size());
        state_.awake_joints.for_each([&](std::uint32_t awake) { laws_[awake] = whole[awake]; });
    }
    JointLaw& law = laws_[joint];
    const ReactionOf<Floats>& reaction = state_.loads[joint].reaction;
    for (std::uint32_t index = 0; index < std::size(law.rows); ++index) {
        const bool turns = measures_angle(state_.catalog->joint_ends[joint].form, index);
        // The reaction is what B feels, through a gear or a pulley.
        const float most = share * std::abs((turns ? reaction.torque : length(reaction.force)) / law.frame.ratio);
        RowLaw& row = law.rows[index];
        row.stops.strength = std::min(row.stops.strength, most);
        row.drive.strength = std::min(row.drive.strength, most);
    }
    law.breaking.force = -1;
}

bool Breakage::slip_weakest(const StepRates& rates) {
    has_weakened_ = false;
    for_each_mechanism([&](Indices joints) {
        std::pair weakest(1.0F, 0U);
        for (const std::uint32_t joint : joints) {
            weakest = std::min(weakest, std::pair(bearable_share(joint, rates), joint));
        }
        if (const auto [share, joint] = weakest; joint != 0) {
            weaken(joint, slipping_share * share);
        }
    });
    return has_weakened_;
}

bool Breakage::release_overwhelmed(const StepRates& rates, bool all) {
    bool found = false;
    for_each_mechanism([&](Indices joints) {
        float least = overwhelmed_share;
        for (const std::uint32_t joint : joints) {
            least = std::min(least, bearable_share(joint, rates));
        }
        for (const std::uint32_t joint : joints) {
            if (const float share = bearable_share(joint, rates);
                share < overwhelmed_share && (all || share <= least / overwhelmed_share)) {
                weaken(joint, 0);
                found = true;
            }
        }
    });
    return found;
}

}  // namespace carom::detail
