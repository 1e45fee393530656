// How a cache notices that it is stale, with no flag for anyone to clear.
#pragma once

#include <cstdint>

namespace carom::detail {

// Counts the changes to the data that it lies beside. A cache keeps the sum of the counts that it was built from.
// Counts only rise, so the sum changes whenever one of them does, and it is never 0.
class Revision {
  public:
    Revision() = default;
    Revision(const Revision&) = default;
    ~Revision() = default;

    // Being overwritten is a change like any other, so restoring a snapshot makes every cache stale.
    Revision& operator=(const Revision& /*other*/) {
        bump();
        return *this;
    }

    void bump() { ++count_; }
    [[nodiscard]] std::uint64_t count() const { return count_; }

  private:
    std::uint64_t count_ = 1;
};

}  // namespace carom::detail
