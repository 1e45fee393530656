// Carries impacts through a group, by repeating the bounce pass until no contact is left closing.
#pragma once

#include "base/scratch.hpp"
#include "solver/mechanism/blows.hpp"

namespace carom::detail {

class Impacts {
  public:
    void reserve(const Schedule& schedule, const Group& group);

    // Whether the last pass found so few that most blocks could be left out of the next.
    [[nodiscard]] static bool are_few(const Group& group, const GroupJob& job);

    // Goes on from a whole pass. The result is that of more whole passes, but a block is looked at again only if one
    // of its bodies was struck, so the cost follows the wave and not the size of the group.
    void follow(const Schedule& schedule, const Group& group, const GroupJob& job, const Kernels& kernels);

    Blows blows;

  private:
    struct BodyContacts {
        std::uint32_t begin, end;
        std::uint32_t pass;   // The last one that struck it.
        std::uint32_t ahead;  // Those of its contacts before this are marked for the next pass.
    };

    void list_contacts(const Schedule& schedule, const Group& group, const GroupJob& job);

    ScratchArray<BodyContacts> bodies_;
    ScratchArray<std::uint32_t> blocks_;   // Of each body's contacts in turn, rising.
    ScratchArray<std::uint64_t> pending_;  // A bit for each block.
};

}  // namespace carom::detail
