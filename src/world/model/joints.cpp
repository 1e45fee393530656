#include "world/model/joints.hpp"

#include "world/model/joint_laws.hpp"

namespace carom::detail {

void attach_joint(State& state, std::uint32_t joint, std::uint32_t body_a, std::uint32_t body_b) {
    Catalog& catalog = state.catalog.edit();
    catalog.joint_ends[joint] = {body_a, body_b};
    derive_joint(state, joint);
    push_edge(catalog.joint_links, catalog.bodies[body_a].first_joint, 2 * joint);
    push_edge(catalog.joint_links, catalog.bodies[body_b].first_joint, 2 * joint + 1);
    if (!catalog.joints[joint].def.collide) {
        count_muting(state, catalog.joint_ends[joint], true);
    }
}

void release_joint(State& state, std::uint32_t joint) {
    Catalog& catalog = state.catalog.edit();
    const JointEnds ends = std::exchange(catalog.joint_ends[joint], {});
    JointInfo& info = catalog.joints[joint];
    if (!info.def.collide) {
        count_muting(state, ends, false);
    }
    erase_edge(catalog.joint_links, catalog.bodies[ends.body_a].first_joint, 2 * joint);
    erase_edge(catalog.joint_links, catalog.bodies[ends.body_b].first_joint, 2 * joint + 1);
    info.serial = 0;
    info.def = {};
    catalog.joint_pool.release(joint);
}

void count_muting(State& state, const JointEnds& ends, bool muting) {
    if (ends.body_a != 0) {
        for (const std::uint32_t body : {ends.body_a, ends.body_b}) {
            muting ? ++state.nodes.edit(body).mutes : --state.nodes.edit(body).mutes;
        }
    }
}

}  // namespace carom::detail
