// Memory for the geometry of one query, which seldom has to be allocated.
#pragma once

#include "geometry/cook.hpp"

#include <atomic>

namespace carom::detail {

// A world has one to lend. A query that finds it taken, by another thread or from its own filter, brings its own.
class QueryShape {
  public:
    struct Spare {
        std::atomic<bool> is_taken{false};
        CookedShape shape;
    };

    explicit QueryShape(Spare& spare)
        : borrowed_(spare.is_taken.exchange(true, std::memory_order_acquire) ? nullptr : &spare) {}
    QueryShape(const QueryShape&) = delete;
    QueryShape& operator=(const QueryShape&) = delete;
    ~QueryShape() {
        if (borrowed_ != nullptr) {
            borrowed_->is_taken.store(false, std::memory_order_release);
        }
    }

    CookedShape& operator*() { return borrowed_ != nullptr ? borrowed_->shape : own_; }

  private:
    Spare* borrowed_;
    CookedShape own_;
};

}  // namespace carom::detail
