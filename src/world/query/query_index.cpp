#include "world/query/query_index.hpp"

namespace carom::detail {

ShapeIndex QueryIndex::trees() {
    const std::uint64_t revision = broadphase_.revision();
    if (built_at_.load(std::memory_order_acquire) != revision) {
        const std::lock_guard lock(mutex_);
        if (built_at_.load(std::memory_order_relaxed) != revision) {
            broadphase_.commit_resting();
            const BoxJournal* journal = broadphase_.journal_since(built_at_.exchange(0, std::memory_order_relaxed));
            if (journal == nullptr || !follow(*journal)) {
                rebuild();
            }
            broadphase_.start_journal();
            built_at_.store(revision, std::memory_order_release);
        }
    }
    return {*space_.resting, moving_};
}

// False if the bodies have wandered so far from their old neighbours that new trees would pay.
bool QueryIndex::follow(const BoxJournal& journal) {
    constexpr float most_spread = 1.25F;
    for (const std::uint32_t part : journal.parts) {
        moving_.erase(part);
    }
    if (journal.all_moved && refit() > most_spread * built_girth_) {
        return false;
    }
    for (const std::uint32_t part : journal.parts) {
        if (space_.awake_parts.contains(part)) {
            moving_.erase(part);  // It may be in the journal twice.
            insert(part);
        }
    }
    moving_.commit();
    return true;
}

void QueryIndex::rebuild() {
    moving_.clear();
    space_.awake_parts.for_each([&](std::uint32_t part) { insert(part); });
    moving_.commit();
    built_girth_ = refit();
}

void QueryIndex::insert(std::uint32_t part) { moving_.insert(part, space_.boxes[part].tight, broadphase_.marks(part)); }

float QueryIndex::refit() {
    return moving_.refit([&](std::uint32_t part) { return space_.boxes[part].tight; });
}

}  // namespace carom::detail
