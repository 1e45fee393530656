#include "world/continuous/articulation.hpp"

namespace carom::detail {

bool Articulations::travels_far(std::uint32_t body) const {
    return length(travels_[body].shift.linear) > 0.5F * state_.motions[body].traits.thickness;
}

// False if there are too many. Which ones were found by then depends on the order of the lists, so none may be used.
bool Articulations::gather(std::uint32_t first, Ties ties) {
    const auto add = [&](std::uint32_t body) {
        if (!seen_.contains(body) && state_.is_dynamic(body) && state_.is_awake(body)) {
            seen_.insert(body);
            members_.push_back(body);
        }
    };
    members_.assign(1, first);
    seen_.insert(first);
    for (std::size_t i = 0; i < members_.size() && members_.size() <= small_island; ++i) {
        const std::uint32_t body = members_[i];
        for_each_joint(state_, body, [&](std::uint32_t /*joint*/, std::uint32_t other) { add(other); });
        if (ties == Ties::joints_and_riders) {
            for_each_pair(state_, body, [&](std::uint32_t pair, std::uint32_t other) {
                if (state_.pairs.linked.contains(pair) && travels_far(other)) {
                    add(other);
                }
            });
        }
    }
    for (const std::uint32_t body : members_) {
        seen_.erase(body);
    }
    return members_.size() <= small_island;
}

Indices Articulations::around(std::uint32_t body) {
    const bool found = has_joints(state_, body) && state_.is_dynamic(body) &&
                       (gather(body, Ties::joints_and_riders) || gather(body, Ties::joints));
    if (!found) {
        members_.assign(1, body);
    }
    return members_;
}

}  // namespace carom::detail
