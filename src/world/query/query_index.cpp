#include "world/query/query_index.hpp"

namespace carom::detail {

ShapeIndex QueryIndex::trees() {
    const std::uint64_t revision = space_.awake_parts.revision() + space_.box_changes.count();
    if (built_at_.load(std::memory_order_acquire) != revision) {
        const std::lock_guard lock(mutex_);
        if (built_at_.load(std::memory_order_relaxed) != revision) {
            broadphase_.commit_resting();
            moving_.clear();
            space_.awake_parts.for_each([&](std::uint32_t part) { moving_.insert(part, space_.boxes[part].tight); });
            moving_.commit();
            built_at_.store(revision, std::memory_order_release);
        }
    }
    return {*space_.resting, moving_};
}

}  // namespace carom::detail
