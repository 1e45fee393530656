// What the filters of some swept parts have in common, which tells cheaply that a part matters to none of them.
#pragma once

#include "world/continuous/scope.hpp"
#include "world/model/state.hpp"

namespace carom::detail {

class Sweepers {
  public:
    void add(const State& state, std::uint32_t body, SweepScope scope) {
        for_each_part(state, body, [&](std::uint32_t part) {
            if (scope.only_sensors && !state.is_sensor(part)) {
                return;
            }
            const auto& [collision, other] = state.catalog->filters[part];
            categories_ |= collision.category;
            masks_ |= collision.mask;
            shared_mask_ &= collision.category == 0 ? 0 : collision.mask;
            contact_tests_ |= other.contact_test;
            shared_group_ = shared_group_.value_or(other.group) == other.group ? std::min(other.group, 0) : 0;
            grouped_ = grouped_ || other.group > 0;
            sensor_ = sensor_ || state.is_sensor(part);
            kinematic_ = kinematic_ || !state.is_dynamic(body);
        });
    }

    // False only if the part would neither stop any of them nor report.
    [[nodiscard]] CAROM_INLINE bool may_meet(const State& state, std::uint32_t part) const {
        const PartFilter& filter = state.catalog->filters[part];
        return !is_in_shared_group(filter) && (may_collide(filter) || may_test(filter));
    }

    // False only if there is none that would report the part and yet go through it.
    [[nodiscard]] CAROM_INLINE bool may_cross(const State& state, std::uint32_t part) const {
        const PartFilter& filter = state.catalog->filters[part];
        if (sensor_ || state.is_sensor(part) || (kinematic_ && !state.is_dynamic(filter.other.body))) {
            return may_meet(state, part);
        }
        const bool masks_match =
            (filter.collision.category & shared_mask_) != 0 && (categories_ & ~filter.collision.mask) == 0;
        return !masks_match && may_test(filter);
    }

    friend bool operator==(const Sweepers&, const Sweepers&) = default;

  private:
    [[nodiscard]] bool is_in_shared_group(const PartFilter& filter) const {
        return filter.other.group < 0 && filter.other.group == shared_group_;
    }
    [[nodiscard]] bool may_collide(const PartFilter& filter) const {
        return ((filter.collision.category & masks_) != 0 && (filter.collision.mask & categories_) != 0) ||
               (grouped_ && filter.other.group > 0);
    }
    [[nodiscard]] bool may_test(const PartFilter& filter) const {
        return ((filter.collision.category & contact_tests_) | (filter.other.contact_test & categories_)) != 0;
    }

    Categories categories_ = 0;
    Categories masks_ = 0;
    Categories shared_mask_ = all_categories;  // What every one of them collides with.
    Categories contact_tests_ = 0;
    std::optional<std::int32_t> shared_group_;  // The negative one that they are all in, or else 0.
    bool grouped_ = false;
    bool sensor_ = false;
    bool kinematic_ = false;
};

}  // namespace carom::detail
