#include "world/graph/sleep.hpp"

#include "world/model/pair_status.hpp"

#include <cassert>

namespace carom::detail {
namespace {

bool can_wake(const Node& node) { return node.enabled && node.type != BodyType::fixed; }

}  // namespace

void Sleep::set_awake(std::uint32_t body, bool awake) {
    assert(can_wake(state_.nodes[body]) && state_.is_awake(body) != awake);
    state_.awake_bodies.assign(body, awake);
    Motion& motion = state_.motions.edit(body);
    motion.speed.rest_time = 0;
    if (!awake) {
        motion.speed = {};
        state_.rejudged_bodies.insert(body);
    }
    travels_.reset(body, motion);
    broadphase_.refile(body);
    for_each_pair(state_, body, [&](std::uint32_t pair, std::uint32_t other) {
        state_.pairs.active.assign(pair, awake || state_.is_awake(other));
        // Its points are from before the last move. The solver keeps those of a linked pair up to date.
        if (!awake && !state_.pairs.linked.contains(pair)) {
            state_.pairs.statuses[pair].flags |= pair_flag::stale;
        }
    });
    for_each_joint(state_, body, [&](std::uint32_t joint, std::uint32_t /*other*/) { refresh_joint(joint); });
}

// Lists `first`, and all that it reaches along linked pairs and joints through bodies that `belong`.
template <class Belongs>
Indices Sleep::island_around(std::uint32_t first, Belongs belongs) {
    const auto consider = [&](std::uint32_t body) {
        if (!listed_.contains(body) && belongs(body)) {
            island_.push_back(body);
            listed_.insert(body);
        }
    };
    for (const std::uint32_t body : island_) {
        listed_.erase(body);
    }
    island_.assign(1, first);
    listed_.insert(first);
    for (std::size_t i = 0; i < island_.size(); ++i) {
        for_each_pair(state_, island_[i], [&](std::uint32_t pair, std::uint32_t other) {
            if (state_.pairs.linked.contains(pair)) {
                consider(other);
            }
        });
        for_each_joint(state_, island_[i], [&](std::uint32_t /*joint*/, std::uint32_t other) { consider(other); });
    }
    return island_;
}

void Sleep::wake(std::uint32_t body) {
    if (state_.is_awake(body)) {
        state_.motions.edit(body).speed.rest_time = 0;
    } else if (can_wake(state_.nodes[body])) {
        const auto sleeps = [&](std::uint32_t other) {
            return state_.is_dynamic(other) && state_.nodes[other].enabled && !state_.is_awake(other);
        };
        for (const std::uint32_t member : island_around(body, sleeps)) {
            set_awake(member, true);
        }
    }
}

void Sleep::wake_if_dynamic(std::uint32_t body) {
    if (state_.is_dynamic(body)) {
        wake(body);
    }
}

void Sleep::wake_all() {
    state_.catalog->body_pool.for_each([&](std::uint32_t body) { wake_if_dynamic(body); });
}

void Sleep::wake_neighbors(std::uint32_t body) {
    for_each_pair(state_, body, [&](std::uint32_t pair, std::uint32_t other) {
        if (may_support(state_, pair)) {
            wake_if_dynamic(other);
        }
    });
    for_each_joint(state_, body, [&](std::uint32_t /*joint*/, std::uint32_t other) { wake_if_dynamic(other); });
}

void Sleep::put_island_to_sleep(std::uint32_t body) {
    if (!state_.is_awake(body)) {
        return;
    }
    const auto keeps_it_awake = [&](std::uint32_t other) {
        const Motion::Speed& speed = state_.motions[other].speed;
        return !state_.catalog->bodies[other].can_sleep ||
               (other != body && !state_.is_dynamic(other) &&
                (speed.linear != Vec2{} || speed.angular != 0 || state_.drives.contains(other)));
    };
    state_.drives.erase(body);
    // A game may ask this of every body in an island that cannot sleep.
    if (listed_at_ != graph_revision(state_) || !listed_.contains(body) || !keeps_it_awake(keeper_)) {
        const Indices island = island_around(body, [&](std::uint32_t other) { return state_.is_awake(other); });
        const auto keeper = std::find_if(island.begin(), island.end(), keeps_it_awake);
        keeper_ = keeper != island.end() ? *keeper : 0;
        listed_at_ = graph_revision(state_);
    }
    if (keeper_ == 0) {
        put_to_sleep(island_);
    } else if (!state_.is_dynamic(body) && state_.catalog->bodies[body].can_sleep) {
        set_awake(body, false);
    }
}

void Sleep::put_to_sleep(Indices bodies) {
    for (const std::uint32_t body : bodies) {
        set_awake(body, false);
    }
}

void Sleep::refresh_body(std::uint32_t body) {
    if (!state_.nodes[body].enabled) {
        state_.awake_bodies.erase(body);
    }
    for_each_joint(state_, body, [&](std::uint32_t joint, std::uint32_t /*other*/) { refresh_joint(joint); });
}

void Sleep::refresh_pair(std::uint32_t pair) {
    Pairs& pairs = state_.pairs;
    const PairEnds& ends = pairs.ends[pair];
    pairs.active.assign(pair,
                        pairs.pool.in_use(pair) && (state_.is_awake(ends.body_a) || state_.is_awake(ends.body_b)));
}

void Sleep::refresh_joint(std::uint32_t joint) {
    const JointEnds& ends = state_.catalog->joint_ends[joint];
    const Vector<Node>& nodes = state_.nodes;
    const bool enabled = (ends.body_a == 0 || nodes[ends.body_a].enabled) && nodes[ends.body_b].enabled;
    state_.awake_joints.assign(joint, enabled && (state_.is_awake(ends.body_a) || state_.is_awake(ends.body_b)));
    if (!enabled) {
        JointLoad& load = state_.loads.edit(joint);
        load.rows = {};
        load.reaction.force = {};
        load.reaction.torque = 0;
    }
}

}  // namespace carom::detail
