// Sets apart as many awake parts as it can that all ignore each other: shots, sparks, debris.
#pragma once

#include "world/model/state.hpp"

namespace carom::detail {

class SelfIgnoring {
  public:
    // `parts` are all that are awake.
    void update(const State& state, Indices parts);

    [[nodiscard]] Indices members() const { return members_; }
    [[nodiscard]] Indices others() const { return others_; }

  private:
    [[nodiscard]] std::span<const PartFilter> choose(std::span<const PartFilter> filters, Indices parts);

    Vector<std::uint32_t> members_;
    Vector<std::uint32_t> others_;
    Vector<PartFilter> chosen_;
    std::uint64_t updated_at_ = 0;
};

}  // namespace carom::detail
