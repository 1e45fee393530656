#include "world/continuous/figure.hpp"

namespace carom::detail {
namespace {

enum class Ties { joints, joints_and_cargo };

bool travels_far(const Engine& engine, std::uint32_t body) {
    return length(engine.travels[body].shift.linear) > 0.5F * engine.state.motions[body].traits.thickness;
}

// False if there are too many. Which ones were found by then depends on the order of the lists, so none may be used.
bool gather_figure(Engine& engine, std::uint32_t first, Ties ties) {
    std::vector<std::uint32_t>& members = engine.lists.figure;
    IndexSet& seen = engine.lists.in_figure;
    const auto add = [&](std::uint32_t body) {
        if (!seen.contains(body) && engine.is_dynamic(body) && engine.is_awake(body)) {
            seen.insert(body);
            members.push_back(body);
        }
    };
    members.assign(1, first);
    seen.insert(first);
    for (std::size_t i = 0; i < members.size() && members.size() <= small_island; ++i) {
        const std::uint32_t body = members[i];
        for_each_joint(engine, body, [&](std::uint32_t /*joint*/, std::uint32_t other) { add(other); });
        if (ties == Ties::joints_and_cargo) {
            for_each_pair(engine, body, [&](std::uint32_t pair, std::uint32_t other) {
                if (engine.state.pairs.linked.contains(pair) && travels_far(engine, other)) {
                    add(other);
                }
            });
        }
    }
    for (const std::uint32_t body : members) {
        seen.erase(body);
    }
    return members.size() <= small_island;
}

}  // namespace

std::span<const std::uint32_t> figure_of(Engine& engine, std::uint32_t body) {
    const bool found =
        has_joints(engine, body) && engine.is_dynamic(body) &&
        (gather_figure(engine, body, Ties::joints_and_cargo) || gather_figure(engine, body, Ties::joints));
    if (!found) {
        engine.lists.figure.assign(1, body);
    }
    return engine.lists.figure;
}

}  // namespace carom::detail
