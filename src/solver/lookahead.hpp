// Fetches the next group's records into the cache while this one is solved. A group reads its records at the start,
// with little arithmetic to hide the wait, and then leaves memory idle through all its substeps.
#pragma once

#include "base/processor.hpp"
#include "solver/schedule.hpp"

#include <algorithm>

namespace carom::detail {

class Lookahead {
  public:
    Lookahead() = default;
    Lookahead(const Schedule& schedule, const Group& next, const GroupJob& world)
        : world_(&world),
          bodies_(schedule.slot_bodies.data() + std::size_t{next.slot_blocks.begin} * schedule.width, next.bodies),
          pairs_(schedule.contacts.items.data() + std::size_t{next.contacts.blocks.begin} * schedule.width,
                 std::size_t{next.contacts.blocks.size()} * schedule.width) {}

    // Asks for a few more records, since many at once would stall the processor. False if there are none left.
    bool advance() {
        const bool any_left = !pairs_.empty() || !bodies_.empty();
        for (const std::uint32_t pair : take(pairs_, 8)) {
            prefetch_record(world_->manifolds[pair]);
        }
        for (const std::uint32_t body : take(bodies_, 4)) {
            prefetch_record(world_->motions[body]);
            prefetch_record(world_->travels[body]);
        }
        return any_left;
    }

  private:
    using Indices = std::span<const std::uint32_t>;

    static Indices take(Indices& from, std::size_t most) {
        const Indices taken = from.first(std::min(most, from.size()));
        from = from.subspan(taken.size());
        return taken;
    }

    const GroupJob* world_ = nullptr;
    Indices bodies_;
    Indices pairs_;
};

}  // namespace carom::detail
