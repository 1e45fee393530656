#include "world/edit/joints.hpp"

#include "world/model/joint_laws.hpp"
#include "world/model/joints.hpp"
#include "world/model/windings.hpp"

namespace carom::detail {
namespace {

void refilter_joined(Engine& engine, const JointEnds& ends, bool muting) {
    if (ends.body_a != 0) {
        refilter_bodies(engine, ends.body_a, ends.body_b, muting);
    }
}

// Forces carry over as a warm start, unless they no longer mean the same.
void rederive(Engine& engine, std::uint32_t joint, bool may_wind) {
    Catalog& catalog = engine.state.catalog.edit();
    const JointEnds before = catalog.joint_ends[joint];
    const JointLaw old = catalog.laws[joint];
    derive_joint(engine.state, joint);

    const JointEnds& ends = catalog.joint_ends[joint];
    const JointLaw& law = catalog.laws[joint];
    JointLoad& load = engine.state.loads.edit(joint);
    if (ends.form != before.form || law.frame.ratio != old.frame.ratio) {
        load.rows = {.found_by = load.rows.found_by};
    }
    if (ends.form != before.form) {
        engine.state.joint_changes.erase(joint);
    } else if (may_wind) {
        note_change(engine.state, joint, old);
    }
    if (law.rows[0].stops.tooth != old.rows[0].stops.tooth || law.frame.reference != old.frame.reference) {
        load.reaction.notch = -far_away;
    }
    if (ends.form != before.form || ends.bars != before.bars) {
        engine.state.constraint_changes.bump();
    }
    engine.sleep.wake_ends(ends);
}

}  // namespace

void refilter_bodies(Engine& engine, std::uint32_t a, std::uint32_t b, bool muting) {
    State& state = engine.state;
    // A static body may have a whole level's parts and pairs, so the work is done from the other.
    const std::uint32_t body = state.nodes[b].type == BodyType::fixed ? a : b;
    if (muting) {
        state.rejudged_bodies.insert(body);
    } else {
        for_each_part(engine.state, body, [&](std::uint32_t part) { engine.broadphase.refilter(part); });
    }
}

std::uint32_t create_joint(Engine& engine, std::uint32_t body_a, std::uint32_t body_b, const Joint& joint,
                           const JointDef& def) {
    State& state = engine.state;
    Catalog& catalog = state.catalog.edit();
    const std::uint32_t index = catalog.joint_pool.acquire();
    if (index == catalog.joints.size()) {
        extend(1, catalog.joints, catalog.joint_ends, catalog.laws, catalog.joint_links, state.loads);
    }
    catalog.joints[index] = {next_generation(catalog.joints[index].generation), catalog.next_serial++, joint,
                             stored(def)};
    state.loads.edit(index) = {};
    attach_joint(state, index, body_a, body_b);
    const JointEnds& ends = catalog.joint_ends[index];
    if (!def.collide) {
        refilter_joined(engine, ends, true);
    }

    // Bodies that were made asleep stay so while they are joined up.
    const auto should_wake = [&](std::uint32_t body) {
        return state.is_awake(body) || (state.is_dynamic(body) && !state.is_new(body));
    };
    if (should_wake(body_a) || should_wake(body_b)) {
        engine.sleep.wake_ends(ends);
    }
    engine.sleep.refresh_joint(index);
    return index;
}

void remove_joint(Engine& engine, std::uint32_t joint) {
    const Catalog& catalog = *engine.state.catalog;
    engine.sleep.wake_ends(catalog.joint_ends[joint]);
    if (!catalog.joints[joint].def.collide) {
        refilter_joined(engine, catalog.joint_ends[joint], false);
    }
    release_joint(engine.state, joint);
    engine.state.joint_changes.erase(joint);
    engine.sleep.refresh_joint(joint);
}

void redefine_joint(Engine& engine, std::uint32_t joint, const Joint& parameters) {
    engine.state.catalog.edit().joints[joint].joint = parameters;
    rederive(engine, joint, true);
}

void redrive_joint(Engine& engine, std::uint32_t joint, const Joint& parameters) {
    engine.state.catalog.edit().joints[joint].joint = parameters;
    rederive(engine, joint, false);
}

void redefine_joint(Engine& engine, std::uint32_t joint, const JointDef& def) {
    Catalog& catalog = engine.state.catalog.edit();
    if (std::exchange(catalog.joints[joint].def, stored(def)).collide != def.collide) {
        count_muting(engine.state, catalog.joint_ends[joint], !def.collide);
        refilter_joined(engine, catalog.joint_ends[joint], !def.collide);
    }
    rederive(engine, joint, false);
}

}  // namespace carom::detail
