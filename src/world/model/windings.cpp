#include "world/model/windings.hpp"

namespace carom::detail {
namespace {

// Of the last change's pace. A series that starts by slowing more is a jump that the game is easing, and a change that
// is quicker has a jump in it.
constexpr float least_steady_pace = 0.99F;
constexpr float most_steady_pace = 2;

// In seconds. A frame may have several steps, but changes that are further apart are no series.
constexpr float longest_frame = 0.055F;

// Lengths and angles are added up, since only the ratio of two sizes matters.
float size_of(const JointChange& change) {
    float sum = 0;
    for (const Vec2 move : change.moves) {
        sum += length(move);
    }
    return sum;
}

void scale(JointChange& change, float share) {
    for (Vec2& move : change.moves) {
        move = share * move;
    }
}

// Keeps the part that is steady, and spreads it over as many steps as the last frame had.
void take_up(JointChange& change, float dt) {
    const float pace = size_of(change) / dt;
    const bool is_steady = change.is_winding || pace >= least_steady_pace * change.last_pace;
    const float share = is_steady && pace > 0 ? std::min(most_steady_pace * change.last_pace / pace, 1.0F) : 0;
    scale(change, share);
    change = {change.moves, pace, std::max(change.steps_since, 1U), 0, share > 0, false};
}

}  // namespace

void note_change(State& state, std::uint32_t joint, const JointLaw& old) {
    const JointEnds& ends = state.catalog->joint_ends[joint];
    const JointLaw& law = state.catalog->laws[joint];
    JointChange made;
    // A spring follows its anchors by itself.
    if (ends.form != JointForm::pulley && law.rows[0].drive.stiffness + law.rows[0].drive.damping == 0) {
        made.moves[anchors_move] = rotate(state.motions[ends.body_b].frame.rotation, law.anchors.b - old.anchors.b) -
                                   rotate(state.motions[ends.body_a].frame.rotation, law.anchors.a - old.anchors.a);
    }
    for (std::uint32_t row = 0; row < std::size(law.rows); ++row) {
        const StopsOf<Floats>& stops = law.rows[row].stops;
        const bool from_reference = ends.form == JointForm::distance || measures_angle(ends.form, row);
        const auto moved = [&](float to, float from) {
            const bool is_stop = std::max(std::abs(to), std::abs(from)) < far_away && stops.tooth == 0;
            return is_stop ? (to - from) + (from_reference ? law.frame.reference - old.frame.reference : 0) : 0;
        };
        made.moves[row] = {moved(stops.min, old.rows[row].stops.min), moved(stops.max, old.rows[row].stops.max)};
    }
    if (size_of(made) > 0) {
        JointChange& change = state.joint_changes[joint];
        std::transform(made.moves.begin(), made.moves.end(), change.moves.begin(), change.moves.begin(), std::plus());
        change.is_fresh = true;
    }
}

bool take_up_changes(State& state, Vector<JointWinding>& windings) {
    bool any = false;
    for (auto& [joint, change] : state.joint_changes) {
        if (change.is_fresh) {
            take_up(change, state.last_dt);
        }
        if (size_of(change) > 0) {
            if (!std::exchange(any, true)) {
                windings.resize(state.loads.size());
                state.awake_joints.for_each([&](std::uint32_t awake) { windings[awake] = JointWinding(); });
            }
            const float share = 1 / static_cast<float>(change.steps_left);
            std::transform(change.moves.begin(), change.moves.end(), windings[joint].moves, [&](Vec2 move) {
                return WindingOf<Floats>{move, share};
            });
        }
    }
    return any;
}

void age_changes(State& state) {
    for (auto entry = state.joint_changes.begin(); entry != state.joint_changes.end();) {
        JointChange& change = entry->second;
        scale(change, 1 - 1 / static_cast<float>(change.steps_left));
        change.steps_left = std::max(change.steps_left - 1, 1U);
        const bool is_over =
            ++change.steps_since > 1 && static_cast<float>(change.steps_since) * state.last_dt > longest_frame;
        entry = is_over ? state.joint_changes.erase(entry) : std::next(entry);
    }
}

}  // namespace carom::detail
