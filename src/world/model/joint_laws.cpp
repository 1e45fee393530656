#include "world/model/joint_laws.hpp"

#include "world/joints/distance.hpp"
#include "world/joints/fixed.hpp"
#include "world/joints/gear.hpp"
#include "world/joints/groove.hpp"
#include "world/joints/limit.hpp"
#include "world/joints/motor.hpp"
#include "world/joints/mouse.hpp"
#include "world/joints/pin.hpp"
#include "world/joints/ratchet.hpp"
#include "world/joints/rotary_limit.hpp"
#include "world/joints/rotary_spring.hpp"
#include "world/joints/slider.hpp"
#include "world/joints/spring.hpp"
#include "world/joints/wheel.hpp"

namespace carom::detail {
namespace {

// A rope counts as taut.
std::uint8_t bars_in(JointForm form, const JointLaw& law) {
    const auto holds = [](const RowLaw& row) { return row.stops.min == row.stops.max ? 1 : 0; };
    const int first = form == JointForm::distance ? (law.rows[0].stops.max < far_away ? 1 : 0)
                                                  : (form <= JointForm::hinge ? 2 : 1) * holds(law.rows[0]);
    return static_cast<std::uint8_t>(first + holds(law.rows[1]) + holds(law.rows[2]));
}

}  // namespace

Checks check_joint(const Joint& joint) {
    joint_kind::JointChecks checks;
    std::visit([&](const auto& kind) { check(kind, checks); }, joint);
    return checks.plain;
}

Joint measured(Joint joint, const Motion& a, const Motion& b) {
    std::visit([&](auto& kind) { measure(kind, joint_kind::JointBodies{a, b}); }, joint);
    return joint;
}

JointState state_of(const Joint& joint, const Motion& a, const Motion& b) {
    const joint_kind::JointBodies bodies{a, b};
    const auto of_kind = [&](const auto& kind) {
        const auto [travel, speed] = travelling(kind, bodies);
        JointState state{bodies.angle(), b.speed.angular - a.speed.angular, travel, speed};
        if constexpr (requires { kind.reference_angle; }) {
            state.angle -= kind.reference_angle.value_or(0);
        }
        return state;
    };
    return std::visit(of_kind, joint);
}

void derive_joint(State& state, std::uint32_t joint) {
    Catalog& catalog = state.catalog.edit();
    const Tolerances tolerances = state.tolerances();
    JointEnds& ends = catalog.joint_ends[joint];
    const JointInfo& info = catalog.joints[joint];
    JointLaw& law = catalog.laws[joint];
    law = JointLaw();
    law.breaking = {.force = info.def.break_force, .torque = info.def.break_torque};
    const joint_kind::JointRows rows{law,
                                     info.def.max_force,
                                     info.def.max_torque,
                                     tolerances,
                                     state.motions[ends.body_a].inertia,
                                     state.motions[ends.body_b].inertia};
    ends.form = std::visit([&](const auto& kind) { return write_rows(kind, rows); }, info.joint);
    ends.bars = bars_in(ends.form, law);
}

void refit_joints(State& state, std::uint32_t body) {
    for_each_joint(state, body, [&](std::uint32_t joint, std::uint32_t /*other*/) {
        if (std::visit([](const auto& kind) { return joint_kind::follows_masses(kind); },
                       state.catalog->joints[joint].joint)) {
            derive_joint(state, joint);
        }
    });
}

}  // namespace carom::detail
