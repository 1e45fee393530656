// The trees that queries search. That of the awake parts is brought up to date by whichever thread asks first,
// at a cost that follows what has changed.
#pragma once

#include "world/proximity/broadphase.hpp"

#include <atomic>
#include <mutex>

namespace carom::detail {

// Every enabled part is in exactly one of the two, keyed by its index, under a box that holds it.
struct ShapeIndex {
    const BoxForest& resting;
    const BoxForest& moving;
};

class QueryIndex {
  public:
    QueryIndex(const Space& space, Broadphase& broadphase) : space_(space), broadphase_(broadphase) {}

    // Safe from several threads at once, while nothing changes the world.
    [[nodiscard]] ShapeIndex trees();

    // Building commits Space::resting, so a thread that copies the state must hold building off.
    [[nodiscard]] std::unique_lock<std::mutex> hold() { return std::unique_lock(mutex_); }

  private:
    [[nodiscard]] bool follow(const BoxJournal& journal);
    void rebuild();
    void insert(std::uint32_t part);
    [[nodiscard]] float refit();

    const Space& space_;
    Broadphase& broadphase_;

    std::mutex mutex_;
    std::atomic<std::uint64_t> built_at_{0};
    BoxForest moving_;
    float built_girth_ = 0;  // See BoxForest::refit.
};

}  // namespace carom::detail
