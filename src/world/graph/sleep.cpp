#include "world/graph/sleep.hpp"

#include "world/contacts/pairs.hpp"

namespace carom::detail {
namespace {

bool can_wake(const Engine& engine, std::uint32_t body) {
    const Node& node = engine.state.nodes[body];
    return node.enabled && node.type != BodyType::fixed;
}

void set_awake(Engine& engine, std::uint32_t body, bool awake) {
    State& state = engine.state;
    state.awake_bodies.assign(body, awake);
    state.motions[body].speed.rest_time = 0;
    engine.travels[body] = {state.motions[body].center, {}};
    if (!awake) {
        state.motions[body].speed = {};
    }

    BoxForest& resting = state.resting.edit();
    for_each_part(engine, body, [&](std::uint32_t part) {
        state.awake_parts.assign(part, awake);
        awake ? resting.erase(part) : resting.insert(part, state.boxes[part].padded);
    });
    for_each_pair(engine, body, [&](std::uint32_t pair, std::uint32_t other) {
        state.pairs.active.assign(pair, awake || engine.is_awake(other));
    });
    for_each_joint(engine, body,
                   [&](std::uint32_t joint, std::uint32_t /*other*/) { refresh_joint_activity(engine, joint); });

    engine.schedule_is_current = false;
    engine.awake_parts_are_listed = false;
    engine.index_is_current.store(false, std::memory_order_relaxed);
}

// Changes `first`, and all that `spreads_to` along linked pairs and joints.
template <class Spreads>
void flood(Engine& engine, std::uint32_t first, bool awake, Spreads spreads_to) {
    std::vector<std::uint32_t>& stack = engine.lists.flood;
    const auto reach = [&](std::uint32_t body) {
        set_awake(engine, body, awake);
        stack.push_back(body);
    };
    const auto consider = [&](std::uint32_t other) {
        if (engine.is_awake(other) != awake && spreads_to(other)) {
            reach(other);
        }
    };
    for (reach(first); !stack.empty();) {
        const std::uint32_t body = stack.back();
        stack.pop_back();
        for_each_pair(engine, body, [&](std::uint32_t pair, std::uint32_t other) {
            if (engine.state.pairs.linked.contains(pair)) {
                consider(other);
            }
        });
        for_each_joint(engine, body, [&](std::uint32_t /*joint*/, std::uint32_t other) { consider(other); });
    }
}

void wake_if_dynamic(Engine& engine, std::uint32_t body) {
    if (engine.is_dynamic(body)) {
        wake(engine, body);
    }
}

bool is_drowsy(const Engine& engine, const Island& island) {
    const std::uint32_t width = engine.schedule.width;
    const auto shift = static_cast<std::uint32_t>(std::countr_zero(width));
    for (std::uint32_t slot = island.first_slot; slot < island.first_slot + island.size; ++slot) {
        if ((engine.solver.outcomes[slot >> shift].drowsy >> (slot & (width - 1)) & 1U) == 0) {
            return false;
        }
    }
    return !island.restless;
}

}  // namespace

void wake(Engine& engine, std::uint32_t body) {
    if (engine.is_awake(body)) {
        engine.state.motions[body].speed.rest_time = 0;
    } else if (can_wake(engine, body)) {
        flood(engine, body, true,
              [&](std::uint32_t other) { return engine.is_dynamic(other) && can_wake(engine, other); });
    }
}

void wake_ends(Engine& engine, std::uint32_t body_a, std::uint32_t body_b) {
    wake_if_dynamic(engine, body_a);
    wake_if_dynamic(engine, body_b);
}

void wake_all(Engine& engine) {
    engine.catalog().body_pool.for_each([&](std::uint32_t body) { wake_if_dynamic(engine, body); });
}

void wake_neighbors(Engine& engine, std::uint32_t body) {
    const State& state = engine.state;
    for_each_pair(engine, body, [&](std::uint32_t pair, std::uint32_t other) {
        if (may_support(state, pair)) {
            wake_if_dynamic(engine, other);
        }
    });
    for_each_joint(engine, body, [&](std::uint32_t /*joint*/, std::uint32_t other) { wake_if_dynamic(engine, other); });
}

void put_island_to_sleep(Engine& engine, std::uint32_t body) {
    if (engine.is_awake(body)) {
        flood(engine, body, false, [&](std::uint32_t other) {
            engine.state.drives.erase(other);
            return true;
        });
        engine.state.drives.erase(body);
    }
}

void sleep_resting_islands(Engine& engine) {
    if (!engine.state.def.sleep) {
        return;
    }
    for (const Island& island : engine.schedule.islands) {
        if (is_drowsy(engine, island)) {
            for (const std::uint32_t body : engine.schedule.bodies(island)) {
                if (engine.state.drives.count(body) == 0) {
                    set_awake(engine, body, false);
                }
            }
        }
    }
}

void refresh_joint_activity(Engine& engine, std::uint32_t joint) {
    const JointEnds& ends = engine.catalog().joint_ends[joint];
    const std::vector<Node>& nodes = engine.state.nodes;
    const bool enabled = (ends.body_a == 0 || nodes[ends.body_a].enabled) && nodes[ends.body_b].enabled;
    engine.state.awake_joints.assign(joint, enabled && (engine.is_awake(ends.body_a) || engine.is_awake(ends.body_b)));
    if (!enabled) {
        engine.state.loads[joint].rows = {};
        engine.state.loads[joint].reaction.force = {};
        engine.state.loads[joint].reaction.torque = 0;
    }
    engine.schedule_is_current = false;
}

}  // namespace carom::detail
