#include "solver/impacts/body_contacts.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace carom::detail {

void BodyContacts::reserve(const Schedule& schedule, const Group& group) {
    starts_.reserve(std::size_t{group.bodies} + 1);
    contacts_.reserve(2 * std::size_t{group.contacts.blocks.size()} * schedule.width);
}

void BodyContacts::list(const Schedule& schedule, const Group& group, const GroupJob& job) {
    if (std::exchange(is_listed_, true)) {
        return;
    }
    const auto for_each_end = [&](auto visit) {
        for (std::uint32_t contact = group.contacts.blocks.size() * schedule.width; contact-- > 0;) {
            for (const std::uint32_t* slots : {job.contacts.slots_a, job.contacts.slots_b}) {
                if (slots[contact] < group.bodies) {
                    visit(starts_[slots[contact]], contact);
                }
            }
        }
    };
    const std::span starts(starts_.data(), std::size_t{group.bodies} + 1);
    std::fill(starts.begin(), starts.end(), 0);
    for_each_end([](std::uint32_t& count, std::uint32_t /*contact*/) { ++count; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for_each_end([&](std::uint32_t& end, std::uint32_t contact) { contacts_[--end] = contact; });
}

}  // namespace carom::detail
