// A face that lies on several tiles or pieces has a contact with each. They are parallel: they join the same two
// bodies, if all ground counts as one. Each is in a ring with the others, so that together they can act as one contact.
#pragma once

#include "base/memory.hpp"
#include "solver/graph.hpp"

namespace carom::detail {

class Schedule;
struct Group;

class ParallelContacts {
  public:
    // Once the schedule's lanes are filled. A ring is in the order of its colours, which is the same at every width.
    void link(Schedule& schedule, Vector<std::uint32_t>& scratch);

    // For GroupJob::next_parallel. Null if the group has no ring of two or more.
    [[nodiscard]] const std::uint32_t* rings_of(const Schedule& schedule, const Group& group) const;

    // A contact of each such ring.
    [[nodiscard]] Indices firsts_of(const Group& group) const;

  private:
    void link_group(const Schedule& schedule, const Group& group, Vector<std::uint32_t>& table);

    Vector<std::uint32_t> next_;    // For each lane of the schedule, counted from its group's first.
    Vector<std::uint32_t> firsts_;  // Of the rings of two or more, group by group.
};

}  // namespace carom::detail
