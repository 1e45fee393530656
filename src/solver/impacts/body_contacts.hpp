// The contacts of each of a group's bodies. Few solves ask, so they are listed only when one does.
#pragma once

#include "base/scratch.hpp"
#include "solver/schedule.hpp"

namespace carom::detail {

class BodyContacts {
  public:
    void reserve(const Schedule& schedule, const Group& group);

    // Before each solve.
    void forget() { is_listed_ = false; }
    void list(const Schedule& schedule, const Group& group, const GroupJob& job);

    // Rising, which is in the order of their colours and so the same at every width.
    [[nodiscard]] Indices of(std::uint32_t slot) const {
        return {&contacts_[starts_[slot]], &contacts_[starts_[slot + 1]]};
    }

  private:
    ScratchArray<std::uint32_t> starts_;
    ScratchArray<std::uint32_t> contacts_;
    bool is_listed_ = false;
};

}  // namespace carom::detail
