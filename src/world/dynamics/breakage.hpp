// What a mechanism's joints do in the step in which they break. A solve that takes them as rigid finds which those are,
// but would have a thread stop a truck before it parted. So the step is solved again with weakened laws.
//
// Giving each breakable joint its limit from the start would not do: the exact solve does not settle when many rows
// slip at once.
#pragma once

#include "base/memory.hpp"
#include "solver/schedule.hpp"
#include "world/model/state.hpp"

namespace carom::detail {

class Breakage {
  public:
    Breakage(const State& state, const Schedule& schedule) : state_(state), schedule_(schedule) {}

    [[nodiscard]] bool is_possible() const;

    // These two follow a solve each, in this order, and return whether they changed a law.
    // In each mechanism, the joint that is furthest past its limit slips at that limit. That often relieves the others.
    bool slip_weakest(const StepRates& rates);
    // Those that still took far more than their limits give nothing. Unless it is `all`, that is only for the worst of
    // each mechanism, since a stronger joint may merely be in line with them.
    bool release_overwhelmed(const StepRates& rates, bool all);

    [[nodiscard]] const JointLaw* laws() const { return laws_.data(); }

  private:
    template <class Visit>
    void for_each_mechanism(Visit visit) const;
    // The share of the last solve's reaction that the joint could bear, up to 1.
    [[nodiscard]] float bearable_share(std::uint32_t joint, const StepRates& rates) const;
    void weaken(std::uint32_t joint, float share);

    const State& state_;
    const Schedule& schedule_;
    Vector<JointLaw> laws_;  // Only those of awake joints are up to date.
    bool has_weakened_ = false;
};

}  // namespace carom::detail
