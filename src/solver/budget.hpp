// Shares the world's budget of substeps among the islands that want more than the world's own number. Such an island
// is charged its bodies times its substeps. All get the same ceiling on that charge, the highest that the budget
// allows, so small islands are served first and the order of the islands does not matter.
#pragma once

#include <cstdint>
#include <span>

namespace carom::detail {

inline constexpr int most_adaptive_substeps = 64;

// Islands share lanes only if they take the same number of substeps, so that number keeps to three significant bits:
// ... 7, 8, 10, 12, 14, 16, 20 ...
[[nodiscard]] int round_substeps_down(int substeps);
[[nodiscard]] int round_substeps_up(int substeps);

struct SubstepRequest {
    std::uint32_t bodies = 0;
    int substeps = 0;
};

struct SubstepBudget {
    int least = 0;  // WorldDef::substeps.
    int total = 0;  // WorldDef::substep_budget.

    [[nodiscard]] int fair_share(std::span<const SubstepRequest> requests) const;
    [[nodiscard]] int granted(SubstepRequest request, int share) const;
    [[nodiscard]] std::int64_t spent(std::span<const SubstepRequest> requests, int share) const;
    [[nodiscard]] bool could_raise(std::uint32_t bodies) const { return std::int64_t{bodies} * (least + 1) <= total; }
};

}  // namespace carom::detail
