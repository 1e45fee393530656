// How rows follow the anchors and stops that the game is winding. A change that only catches up with the bodies, as
// when a joint is measured anew, is no winding. Few joints need any of this, so it is kept out of line.
#pragma once

#include "solver/joints/row_law.hpp"

namespace carom::detail::CAROM_ISA {

CAROM_APART WindingOf<DoubleLanes> read_winding(const GroupJob& job, const std::uint32_t* joints, std::uint32_t move) {
    return read<DoubleLanes>([&](std::uint32_t lane) { return &job.windings[joints[lane]].moves[move]; });
}

// As much of the anchors' move as a pin still has to close.
CAROM_APART DoubleVec yet_to_close(const DoubleVec& gap, const DoubleVec& move) {
    return clamp(dot(gap, move) * inverse_or_zero(dot(move, move)), WideDouble{}, splat(1.0)) * move;
}

struct WoundStops {
    Band<WideDouble> rates;   // Those that keep pace with the stops. Nothing else is read unless a joint is wound.
    Band<WideDouble> travel;  // In this step.

    // Takes the stops back to where they begin the step.
    CAROM_APART void unwind(StopsOf<DoubleLanes>& stops, const WideDouble& position, const WindingOf<DoubleLanes>& by) {
        const auto take_back = [&](WideDouble& stop, WideDouble change) {
            const WideDouble ahead = stop - position;
            const WideDouble left = clamp(change, min(ahead, WideDouble{}), max(ahead, WideDouble{}));
            stop -= left;
            return by.share * left;
        };
        travel = {take_back(stops.min, by.move.x), take_back(stops.max, by.move.y)};
    }

    // `parting` is what the anchors' travel adds to the row's position.
    CAROM_APART void wind(StopsOf<DoubleLanes>& stops, const WideDouble& parting, double share, double inverse_dt) {
        stops.min += share * travel.low;
        stops.max += share * travel.high;
        rates = {inverse_dt * (travel.low - parting), inverse_dt * (travel.high - parting)};
    }
};

}  // namespace carom::detail::CAROM_ISA
