// Joints as the solver sees them. It knows no kinds of joint, only rows: a row measures one thing about two bodies, and
// has stops that keep it in a range and a drive that pushes it. world/joints says which rows each kind has.
#pragma once

#include "solver/records.hpp"

namespace carom::detail {

// Stiffer or stronger than this is as good as rigid, and could overflow.
inline constexpr float rigid = 1e24F;

// What a joint's rows measure, in order.
enum class JointForm : std::uint8_t {
    point,     // The gap between the anchors.
    hinge,     // That, and the angle.
    distance,  // The length of the gap.
    angle,     // The angle alone.
    slot,      // The gap across A's axis, and along it.
    rail,      // The gap across A's axis, the angle, and the gap along the axis.
    pulley,    // The length of a rope from each anchor to a point of the world: in all, on A's side, and on B's.
};

inline constexpr std::uint32_t joint_form_count = 7;

constexpr bool measures_angle(JointForm form, std::uint32_t row) {
    return form == JointForm::angle ? row == 0 : row == 1 && (form == JointForm::hinge || form == JointForm::rail);
}

template <class N>
struct AnchorsOf {
    typename N::Vector a{}, b{};
};

template <class N>
struct JointFrameOf {
    typename N::Vector axis{};                        // In A's frame. For a pulley, the world point of A's rope.
    typename N::Real reference{};                     // The angle or the distance that counts as zero.
    typename N::Real ratio = typename N::Real{} + 1;  // The angle is this times B's, less A's.
};

template <class N>
struct StopsOf {
    typename N::Real min = typename N::Real{} - far_away;
    typename N::Real max = typename N::Real{} + far_away;
    typename N::Real strength{};  // The most force or torque that the whole row has.
    typename N::Real tooth{};     // If not 0, a stop follows the angle in steps of this.
};

// force = -stiffness * position - damping * (speed - rate). So a motor is a rigid damper.
// A spring with less strength than its row has no limit. The rate and the strength are then those of a motor beside it.
// For the gap between the anchors a drive replaces the stops: a spring's two numbers are per unit of mass, and a motor
// runs along the axis.
template <class N>
struct DriveOf {
    typename N::Real stiffness{}, damping{}, rate{};
    typename N::Real strength{};
};

struct RowLaw {
    StopsOf<Floats> stops{};
    DriveOf<Floats> drive{};
};

template <class N>
struct BreakingOf {
    typename N::Real force = typename N::Real{} + unlimited;
    typename N::Real torque = typename N::Real{} + unlimited;
    typename N::Vector ground_b{};  // The world point of B's rope on a pulley, which has no room in the frame.
};

struct alignas(16) JointLaw {
    AnchorsOf<Floats> anchors{};
    JointFrameOf<Floats> frame{};
    BreakingOf<Floats> breaking{};
    RowLaw rows[3]{};
};

// The game has made four moves of a joint: of each row's lower and upper stop, and of its anchors apart, in world axes.
inline constexpr std::uint32_t anchors_move = 3;

// A move that is in the joint's law already, and that its bodies have yet to follow.
template <class N>
struct WindingOf {
    typename N::Vector move{};
    typename N::Real share{};  // That they follow in this step.
    typename N::Real unused{};
};

struct alignas(16) JointWinding {
    WindingOf<Floats> moves[anchors_move + 1]{};
};

template <class N>
struct ReactionOf {
    typename N::Vector force{};
    typename N::Real torque{};
    typename N::Real notch = typename N::Real{} - far_away;  // The farthest tooth that a ratchet has passed.
};

// In the last substep, row by row. The gap between the anchors has two.
template <class N>
struct JointForcesOf {
    typename N::Real of[3]{};
    typename N::Real found_by{};  // One of the two below, or 0 before the joint's first solve.
};

inline constexpr float found_by_mechanism = 1;
inline constexpr float found_by_net = 2;

struct alignas(16) JointLoad {
    JointForcesOf<Floats> rows{};
    ReactionOf<Floats> reaction{};
};

// What became of a joint in a step.
namespace joint_outcome {
inline constexpr std::uint8_t broken = 1U << 0U;
inline constexpr std::uint8_t running = 1U << 1U;  // Its motor is getting somewhere.
}  // namespace joint_outcome

}  // namespace carom::detail
