// Carries impacts through a group, by repeating the bounce pass until no contact is left closing.
#pragma once

#include "base/scratch.hpp"
#include "solver/schedule.hpp"

namespace carom::detail {

class Impacts {
  public:
    void reserve(const Schedule& schedule, const Group& group);

    // Resolves the impacts on mechanisms that a pass has noted, and returns whether there were any.
    bool strike_mechanisms(const Schedule& schedule, const Group& group, const GroupJob& job, const Kernels& kernels);

    // Goes on from a whole pass. The result is that of more whole passes, but a block is looked at again only if one
    // of its bodies was struck, so the cost follows the wave and not the size of the group.
    void follow(const Schedule& schedule, const Group& group, const GroupJob& job, const Kernels& kernels);

  private:
    void link_contacts(const Schedule& schedule, const Group& group, const GroupJob& job);

    ScratchArray<std::uint32_t> order_;
    // Each slot's list of contacts. An end is twice the contact's lane, plus one for its B.
    ScratchArray<std::uint32_t> first_ends_;
    ScratchArray<std::uint32_t> next_ends_;
    ScratchArray<std::uint64_t> pending_;  // A bit for each block.
};

}  // namespace carom::detail
