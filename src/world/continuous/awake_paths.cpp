#include "world/continuous/awake_paths.hpp"

namespace carom::detail {

Indices AwakePaths::candidates() {
    if (scope_.sees_awake) {
        return broadphase_.awake_parts();
    }
    kinematic_parts_.clear();
    for (const std::uint32_t body : kinematic_bodies_) {
        if (state_.is_awake(body)) {
            for_each_part(state_, body, [&](std::uint32_t part) { kinematic_parts_.push_back(part); });
        }
    }
    return kinematic_parts_;
}

CAROM_INLINE bool AwakePaths::matters(const Sweepers& to, std::uint32_t part) const {
    const bool may_stop = scope_.stoppers == Stoppers::all || !state_.is_dynamic(state_.body_of(part));
    return may_stop ? to.may_meet(state_, part) : to.may_cross(state_, part);
}

// At most.
CAROM_INLINE float AwakePaths::travel_of(std::uint32_t body) const {
    const Twist shift = legs_.shift(body);
    return std::abs(shift.linear.x) + std::abs(shift.linear.y) +
           std::abs(shift.angular) * state_.motions[body].traits.reach;
}

// If it and another each go no farther than this, it sinks into that one as a slow body may.
float AwakePaths::calm_limit(std::uint32_t body) const {
    return 0.5F * sinking_share * state_.motions[body].traits.thickness;
}

CAROM_INLINE bool AwakePaths::is_calm(std::uint32_t body) const {
    return calm_travel_ >= 0 && state_.is_dynamic(body) && travel_of(body) <= calm_travel_;
}

void AwakePaths::index(Indices bodies, Indices kinematic_bodies, SweepScope scope) {
    kinematic_bodies_ = kinematic_bodies;
    scope_ = scope;
    sweepers_ = {};
    quick_.clear();
    calm_.clear();
    calm_parts_.clear();
    has_dynamic_parts_ = false;
    if (!can_find_any()) {
        return;
    }
    std::size_t calm_bodies = 0;
    calm_travel_ = -1;
    for (const std::uint32_t body : bodies) {
        sweepers_.add(state_, body, scope_);
        if (scope.stoppers == Stoppers::all && travel_of(body) <= calm_limit(body)) {
            calm_travel_ = std::min(calm_bodies++ == 0 ? unlimited : calm_travel_, calm_limit(body));
        }
    }
    // Setting them apart takes a second list, which pays only if it spares most of the searches.
    const std::size_t others = bodies.size() - calm_bodies;
    calm_searches_ = calm_bodies > others ? std::optional(others) : std::nullopt;
    calm_travel_ = calm_searches_ ? calm_travel_ : -1;
    list_quick(bodies.size());
}

void AwakePaths::list_quick(std::size_t searches) {
    for (const std::uint32_t part : candidates()) {
        if (matters(sweepers_, part)) {
            const std::uint32_t body = state_.body_of(part);
            has_dynamic_parts_ = has_dynamic_parts_ || state_.is_dynamic(body);
            is_calm(body) ? calm_parts_.push_back(part) : quick_.insert(part, legs_.swept_bounds(part));
        }
    }
    quick_.expect_searches(searches);
}

void AwakePaths::list_calm(std::size_t searches) {
    for (const std::uint32_t part : calm_parts_) {
        if (state_.space.awake_parts.contains(part)) {
            calm_.insert(part, legs_.swept_bounds(part));
        }
    }
    calm_.expect_searches(searches);
}

void AwakePaths::prepare_for(std::uint32_t body) {
    if (!can_find_any()) {
        return;
    }
    if (calm_searches_) {
        list_calm(*std::exchange(calm_searches_, std::nullopt));
    }
    const Sweepers served = sweepers_;
    sweepers_.add(state_, body, scope_);
    if (sweepers_ != served) {
        for (const std::uint32_t part : candidates()) {
            if (!matters(served, part) && matters(sweepers_, part)) {
                quick_.move(part, legs_.swept_bounds(part));
            }
        }
    }
    quick_.count_search();
    calm_.count_search();
}

// A box that is left among the calm ones does no harm.
void AwakePaths::reindex(std::uint32_t body) {
    for_each_part(state_, body, [&](std::uint32_t part) { quick_.move(part, legs_.swept_bounds(part)); });
}

void AwakePaths::reindex_parts(Indices parts) {
    for (const std::uint32_t part : parts) {
        if (state_.space.awake_parts.contains(part)) {
            quick_.move(part, legs_.swept_bounds(part));
        }
    }
}

bool AwakePaths::is_undisturbed(std::uint32_t body) const {
    bool undisturbed = is_calm(body) && calm_travel_ <= calm_limit(body);
    if (undisturbed) {
        quick_.query(legs_.swept_disc_bounds(body), [&](std::uint32_t /*part*/) { undisturbed = false; });
    }
    return undisturbed;
}

}  // namespace carom::detail
