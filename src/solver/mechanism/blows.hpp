// Sorts the impacts on a group's mechanisms into blows, and has each resolved.
#pragma once

#include "base/scratch.hpp"
#include "solver/schedule.hpp"

namespace carom::detail {

struct StruckContact {
    std::uint64_t blow;   // Its mechanism and its restitution.
    std::uint64_t parts;  // They give an order that is the same at every width.
    std::uint32_t contact;
};

class Blows {
  public:
    void reserve(const Schedule& schedule, const Group& group);

    // Resolves the impacts that a bounce pass has noted, and returns their contacts.
    std::span<const StruckContact> resolve(const Schedule& schedule, const Group& group, const GroupJob& job,
                                           const Kernels& kernels);

  private:
    ScratchArray<StruckContact> struck_;
};

}  // namespace carom::detail
