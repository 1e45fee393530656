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

Checks check_joint(const Joint& joint) {
    joint_kind::JointChecks checks;
    std::visit([&](const auto& kind) { check(kind, checks); }, joint);
    return checks.plain;
}

Joint measured(Joint joint, const Motion& a, const Motion& b) {
    std::visit([&](auto& kind) { measure(kind, joint_kind::JointBodies{a, b}); }, joint);
    return joint;
}

void derive_joint(Catalog& catalog, std::uint32_t joint, const Tolerances& tolerances) {
    const JointInfo& info = catalog.joints[joint];
    JointLaw& law = catalog.laws[joint];
    law = JointLaw();
    law.breaking = {.force = info.def.break_force, .torque = info.def.break_torque};
    const joint_kind::JointRows rows{law, info.def, tolerances};
    catalog.joint_ends[joint].form = std::visit([&](const auto& kind) { return write_rows(kind, rows); }, info.joint);
}

}  // namespace carom::detail
