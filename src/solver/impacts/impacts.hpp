// Carries impacts through a group, by repeating the bounce pass until no contact is left closing.
#pragma once

#include "solver/impacts/blows.hpp"

namespace carom::detail {

class Impacts {
  public:
    void reserve(const Schedule& schedule, const Group& group);

    // Before a solve's first pass.
    void begin() { contacts_.forget(); }
    // For GroupJob::backing_counts, all zero.
    [[nodiscard]] std::uint32_t* clear_backing_counts(const Schedule& schedule, const Group& group);

    // Those that the last pass has left.
    void resolve_blows(const Schedule& schedule, const Group& group, const GroupJob& job, const Kernels& kernels);

    // Whether the last pass found so few that most blocks could be left out of the next.
    [[nodiscard]] static bool are_few(const Group& group, const GroupJob& job);

    // Goes on from a whole pass. The result is that of more whole passes, but a block is looked at again only if one
    // of its bodies was struck, so the cost follows the wave and not the size of the group.
    void follow(const Schedule& schedule, const Group& group, const GroupJob& job, const Kernels& kernels);

  private:
    struct Progress {
        std::uint32_t pass;   // The last one that struck the body.
        std::uint32_t ahead;  // This many of its contacts are marked for the next pass.
    };

    BodyContacts contacts_;
    ScratchArray<StruckContact> struck_;
    ScratchArray<std::uint32_t> backing_counts_;
    ScratchArray<Progress> progress_;
    ScratchArray<std::uint64_t> pending_;  // A bit for each block.
};

}  // namespace carom::detail
