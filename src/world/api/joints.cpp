// World's calls for joints.
#include "base/growth.hpp"
#include "world/dynamics/effort.hpp"
#include "world/edit/lifetime.hpp"
#include "world/graph/sleep.hpp"
#include "world/model/joint_laws.hpp"
#include "world/model/parts.hpp"

namespace carom {
namespace detail {
namespace {

void wake_joint(Engine& engine, std::uint32_t joint) {
    const JointEnds ends = engine.catalog().joint_ends[joint];
    wake_ends(engine, ends.body_a, ends.body_b);
}

// The two bodies start or stop ignoring each other.
void set_muting(Engine& engine, const JointEnds& ends, bool muting) {
    if (ends.body_a == 0) {
        return;
    }
    State& state = engine.state;
    for (const std::uint32_t body : {ends.body_a, ends.body_b}) {
        muting ? ++state.nodes[body].muting_joints : --state.nodes[body].muting_joints;
    }
    // A static body may have a whole level's parts and pairs, so the work is done from the other.
    const std::uint32_t body = state.nodes[ends.body_b].type == BodyType::fixed ? ends.body_a : ends.body_b;
    if (muting) {
        state.rejudged_bodies.insert(body);
    } else {
        for_each_part(engine, body, [&](std::uint32_t part) { refilter_part(engine, part); });
    }
}

// Forces carry over as a warm start, unless they no longer mean the same.
void rederive(Engine& engine, std::uint32_t joint) {
    Catalog& catalog = engine.state.catalog.edit();
    const JointEnds before = catalog.joint_ends[joint];
    const JointLaw old = catalog.laws[joint];
    derive_joint(catalog, joint, engine.tolerances());

    const JointEnds& ends = catalog.joint_ends[joint];
    const JointLaw& law = catalog.laws[joint];
    JointLoad& load = engine.state.loads[joint];
    // A block skips the motor's or the stop's row if no lane has one, so a row that goes must leave no force behind.
    const auto rows_of = [](const JointLaw& of) {
        return std::pair(of.range.max_drive > 0, of.range.min > -far_away || of.range.max < far_away);
    };
    if (ends.kind != before.kind || rows_of(law) != rows_of(old) ||
        (ends.kind == JointKind::gear && law.frame.size != old.frame.size)) {
        load.rows = {};
    }
    if (law.frame.size != old.frame.size || law.frame.reference != old.frame.reference) {
        load.reaction.notch = -far_away;
    }
    if (ends.kind != before.kind || ends.driven != before.driven) {
        engine.schedule_is_current = false;
    }
    wake_joint(engine, joint);
}

// What is measured from the bodies has the same limits as what is given, or the joint could not be saved.
std::optional<Joint> measure_joint(const Engine& engine, const Joint& joint, const JointEnds& ends,
                                   std::string_view call) {
    const Joint complete = measured(joint, engine.state.motions[ends.body_a], engine.state.motions[ends.body_b]);
    return check_joint(complete).pass(engine, call) ? std::optional(complete) : std::nullopt;
}

void sort_by_creation(const Catalog& catalog, std::vector<JointId>& joints) {
    std::sort(joints.begin(), joints.end(),
              [&](JointId a, JointId b) { return catalog.joints[a.index].serial < catalog.joints[b.index].serial; });
}

}  // namespace

void remove_joint(Engine& engine, std::uint32_t joint) {
    wake_joint(engine, joint);
    Catalog& catalog = engine.state.catalog.edit();
    const JointEnds ends = std::exchange(catalog.joint_ends[joint], {});
    JointInfo& info = catalog.joints[joint];
    if (!info.def.collide) {
        set_muting(engine, ends, false);
    }
    erase_edge(catalog.joint_links, catalog.bodies[ends.body_a].first_joint, 2 * joint);
    erase_edge(catalog.joint_links, catalog.bodies[ends.body_b].first_joint, 2 * joint + 1);
    info.serial = 0;
    info.def = {};
    catalog.joint_pool.release(joint);
    engine.state.awake_joints.erase(joint);
    engine.schedule_is_current = false;
}

}  // namespace detail

JointId World::create_joint(BodyId a, BodyId b, const Joint& joint, const JointDef& def) {
    constexpr std::string_view call = "create_joint";
    detail::Engine& engine = *engine_;
    detail::State& state = engine.state;
    if ((a && !engine.check(a, call)) || !engine.check(b, call) ||
        !detail::check_joint(joint).require(a != b, "a body cannot be joined to itself").pass(engine, call) ||
        !detail::check_def(def).pass(engine, call)) {
        return {};
    }
    if (state.catalog->joint_pool.size() >= detail::most_objects) {
        engine.refuse(ErrorCode::limit_reached, call, "a world holds at most 2^26 joints");
        return {};
    }
    const detail::JointEnds ends{a ? a.index : 0, b.index};
    const std::optional<Joint> complete = detail::measure_joint(engine, joint, ends, call);
    if (!complete) {
        return {};
    }

    detail::Catalog& catalog = state.catalog.edit();
    const std::uint32_t index = catalog.joint_pool.acquire();
    if (index == catalog.joints.size()) {
        detail::extend(1, catalog.joints, catalog.joint_ends, catalog.laws, catalog.joint_links, state.loads);
    }
    catalog.joints[index] = {detail::next_generation(catalog.joints[index].generation), catalog.next_serial++,
                             *complete, def};
    catalog.joint_ends[index] = ends;
    state.loads[index] = {};
    detail::derive_joint(catalog, index, engine.tolerances());
    detail::push_edge(catalog.joint_links, catalog.bodies[ends.body_a].first_joint, 2 * index);
    detail::push_edge(catalog.joint_links, catalog.bodies[ends.body_b].first_joint, 2 * index + 1);
    if (!def.collide) {
        detail::set_muting(engine, ends, true);
    }

    const auto stirs = [&](std::uint32_t body) {
        return engine.is_awake(body) || (engine.is_dynamic(body) && !engine.is_new(body));
    };
    if (stirs(ends.body_a) || stirs(ends.body_b)) {
        detail::wake_joint(engine, index);
    }
    detail::start_carefully(engine, ends.body_a);
    detail::start_carefully(engine, ends.body_b);
    detail::refresh_joint_activity(engine, index);
    return engine.joint_id(index);
}

bool World::destroy(JointId joint) {
    if (!exists(joint)) {
        return false;
    }
    detail::remove_joint(*engine_, joint.index);
    return true;
}

bool World::exists(JointId joint) const { return detail::exists(engine_->state, joint); }

std::vector<JointId> World::joints() const {
    std::vector<JointId> all;
    engine_->catalog().joint_pool.for_each([&](std::uint32_t joint) { all.push_back(engine_->joint_id(joint)); });
    detail::sort_by_creation(engine_->catalog(), all);
    return all;
}

std::vector<JointId> World::joints(BodyId body) const {
    std::vector<JointId> all;
    if (engine_->check(body, "joints")) {
        detail::for_each_joint(*engine_, body.index, [&](std::uint32_t joint, std::uint32_t /*other*/) {
            all.push_back(engine_->joint_id(joint));
        });
    }
    detail::sort_by_creation(engine_->catalog(), all);
    return all;
}

std::pair<BodyId, BodyId> World::bodies(JointId joint) const {
    const detail::JointEnds& ends = engine_->catalog().joint_ends[engine_->check(joint, "bodies") ? joint.index : 0];
    return {engine_->body_id(ends.body_a), engine_->body_id(ends.body_b)};
}

Joint World::joint(JointId joint) const {
    return engine_->check(joint, "joint") ? engine_->catalog().joints[joint.index].joint : Joint{};
}

bool World::set_joint(JointId joint, const Joint& parameters) {
    detail::Engine& engine = *engine_;
    if (!engine.check(joint, "set_joint") ||
        !detail::check_joint(parameters)
             .require(parameters.index() == engine.catalog().joints[joint.index].joint.index(),
                      "the kind of joint cannot change")
             .pass(engine, "set_joint")) {
        return false;
    }
    const std::optional<Joint> complete =
        detail::measure_joint(engine, parameters, engine.catalog().joint_ends[joint.index], "set_joint");
    if (!complete) {
        return false;
    }
    engine.state.catalog.edit().joints[joint.index].joint = *complete;
    detail::rederive(engine, joint.index);
    return true;
}

JointDef World::def(JointId joint) const {
    return engine_->check(joint, "def") ? engine_->catalog().joints[joint.index].def : JointDef{};
}

bool World::set_def(JointId joint, const JointDef& def) {
    detail::Engine& engine = *engine_;
    if (!engine.check(joint, "set_def") || !detail::check_def(def).pass(engine, "set_def")) {
        return false;
    }
    if (std::exchange(engine.state.catalog.edit().joints[joint.index].def, def).collide != def.collide) {
        detail::set_muting(engine, engine.catalog().joint_ends[joint.index], !def.collide);
    }
    detail::rederive(engine, joint.index);
    return true;
}

JointReaction World::reaction(JointId joint) const {
    const auto& reaction = engine_->state.loads[engine_->check(joint, "reaction") ? joint.index : 0].reaction;
    return {reaction.force, reaction.torque};
}

}  // namespace carom
