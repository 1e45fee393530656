#include "solver/budget.hpp"

#include <algorithm>
#include <bit>

namespace carom::detail {
namespace {

int substep_spacing(int substeps) {
    return static_cast<int>(std::max(std::bit_floor(static_cast<unsigned>(substeps)) / 4, 1U));
}

}  // namespace

int round_substeps_down(int substeps) { return substeps - substeps % substep_spacing(substeps); }

int round_substeps_up(int substeps) { return round_substeps_down(substeps + substep_spacing(substeps) - 1); }

int SubstepBudget::granted(SubstepRequest request, int share) const {
    if (request.substeps <= least) {
        return least;
    }
    const int affordable = round_substeps_down(share / static_cast<int>(request.bodies));
    return std::max(least, std::min(request.substeps, affordable));
}

std::int64_t SubstepBudget::spent(std::span<const SubstepRequest> requests, int share) const {
    std::int64_t sum = 0;
    for (const SubstepRequest request : requests) {
        const int substeps = granted(request, share);
        sum += substeps > least ? std::int64_t{request.bodies} * substeps : 0;
    }
    return sum;
}

int SubstepBudget::fair_share(std::span<const SubstepRequest> requests) const {
    if (spent(requests, total) <= total) {
        return total;
    }
    int affordable = 0;
    for (int too_much = total; too_much - affordable > 1;) {
        const int share = affordable + (too_much - affordable) / 2;
        (spent(requests, share) <= total ? affordable : too_much) = share;
    }
    return affordable;
}

}  // namespace carom::detail
