// World's calls for joints.
#include "world/edit/joints.hpp"
#include "world/edit/edit.hpp"
#include "world/model/joint_laws.hpp"

namespace carom {
namespace detail {
namespace {

// What is measured from the bodies has the same limits as what is given, or the joint could not be saved.
std::optional<Joint> measure_joint(const Engine& engine, const Joint& joint, const JointEnds& ends,
                                   std::string_view call) {
    const Joint complete = measured(joint, engine.state.motions[ends.body_a], engine.state.motions[ends.body_b]);
    return check_joint(complete).pass(engine.errors, call) ? std::optional(complete) : std::nullopt;
}

void sort_by_creation(const Catalog& catalog, std::vector<JointId>& joints) {
    std::sort(joints.begin(), joints.end(),
              [&](JointId a, JointId b) { return catalog.joints[a.index].serial < catalog.joints[b.index].serial; });
}

}  // namespace
}  // namespace detail

JointId World::create_joint(BodyId a, BodyId b, const Joint& joint, const JointDef& def) {
    const detail::Edit edit(*engine_);
    constexpr std::string_view call = "create_joint";
    detail::Engine& engine = *engine_;
    const detail::State& state = engine.state;
    if ((a && !engine.check(a, call)) || !engine.check(b, call) ||
        !detail::check_joint(joint).require(a != b, "a body cannot be joined to itself").pass(engine.errors, call) ||
        !detail::check_def(def).pass(engine.errors, call)) {
        return {};
    }
    if (state.catalog->joint_pool.size() >= detail::most_objects) {
        engine.errors.refuse(ErrorCode::limit_reached, call, "a world holds at most 2^26 joints");
        return {};
    }
    const detail::JointEnds ends{a ? a.index : 0, b.index};
    const std::optional<Joint> complete = detail::measure_joint(engine, joint, ends, call);
    if (!complete) {
        return {};
    }
    return state.joint_id(detail::create_joint(engine, ends.body_a, ends.body_b, *complete, def));
}

bool World::destroy(JointId joint) {
    const detail::Edit edit(*engine_);
    if (!exists(joint)) {
        return false;
    }
    detail::remove_joint(*engine_, joint.index);
    return true;
}

bool World::exists(JointId joint) const { return detail::exists(engine_->state, joint); }

std::vector<JointId> World::joints() const {
    std::vector<JointId> all;
    engine_->state.catalog->joint_pool.for_each(
        [&](std::uint32_t joint) { all.push_back(engine_->state.joint_id(joint)); });
    detail::sort_by_creation(*engine_->state.catalog, all);
    return all;
}

std::vector<JointId> World::joints(BodyId body) const {
    std::vector<JointId> all;
    if (engine_->check(body, "joints")) {
        detail::for_each_joint(engine_->state, body.index, [&](std::uint32_t joint, std::uint32_t /*other*/) {
            all.push_back(engine_->state.joint_id(joint));
        });
    }
    detail::sort_by_creation(*engine_->state.catalog, all);
    return all;
}

std::pair<BodyId, BodyId> World::bodies(JointId joint) const {
    const detail::JointEnds& ends =
        engine_->state.catalog->joint_ends[engine_->check(joint, "bodies") ? joint.index : 0];
    return {engine_->state.body_id(ends.body_a), engine_->state.body_id(ends.body_b)};
}

Joint World::joint(JointId joint) const {
    return engine_->check(joint, "joint") ? engine_->state.catalog->joints[joint.index].joint : Joint{};
}

bool World::set_joint(JointId joint, const Joint& parameters) {
    const detail::Edit edit(*engine_);
    detail::Engine& engine = *engine_;
    if (!engine.check(joint, "set_joint") ||
        !detail::check_joint(parameters)
             .require(parameters.index() == engine.state.catalog->joints[joint.index].joint.index(),
                      "the kind of joint cannot change")
             .pass(engine.errors, "set_joint")) {
        return false;
    }
    const std::optional<Joint> complete =
        detail::measure_joint(engine, parameters, engine.state.catalog->joint_ends[joint.index], "set_joint");
    if (!complete) {
        return false;
    }
    detail::redefine_joint(engine, joint.index, *complete);
    return true;
}

JointDef World::def(JointId joint) const {
    return engine_->check(joint, "def") ? detail::unpacked(engine_->state.catalog->joints[joint.index].def)
                                        : JointDef{};
}

bool World::set_def(JointId joint, const JointDef& def) {
    const detail::Edit edit(*engine_);
    detail::Engine& engine = *engine_;
    if (!engine.check(joint, "set_def") || !detail::check_def(def).pass(engine.errors, "set_def")) {
        return false;
    }
    detail::redefine_joint(engine, joint.index, def);
    return true;
}

JointReaction World::reaction(JointId joint) const {
    const auto& reaction = engine_->state.loads[engine_->check(joint, "reaction") ? joint.index : 0].reaction;
    return {reaction.force, reaction.torque};
}

JointState World::joint_state(JointId joint) const {
    const detail::StandardFloatMode float_mode;
    if (!engine_->check(joint, "joint_state")) {
        return {};
    }
    const detail::State& state = engine_->state;
    const detail::JointEnds& ends = state.catalog->joint_ends[joint.index];
    return detail::state_of(state.catalog->joints[joint.index].joint, state.motions[ends.body_a],
                            state.motions[ends.body_b]);
}

}  // namespace carom
