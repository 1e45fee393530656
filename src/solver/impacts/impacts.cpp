#include "solver/impacts/impacts.hpp"

#include "solver/group_contacts.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace carom::detail {

void Impacts::reserve(const Schedule& schedule, const Group& group) {
    contacts_.reserve(schedule, group);
    struck_.reserve(std::size_t{group.contacts.blocks.size()} * schedule.width);
    backing_counts_.reserve(std::size_t{group.slot_blocks.size()} * schedule.width);
    progress_.reserve(group.bodies);
    pending_.reserve(group.contacts.blocks.size() / 64 + 1);
}

std::uint32_t* Impacts::clear_backing_counts(const Schedule& schedule, const Group& group) {
    std::fill_n(backing_counts_.data(), std::size_t{group.slot_blocks.size()} * schedule.width, 0);
    return backing_counts_.data();
}

void Impacts::resolve_blows(const Schedule& schedule, const Group& group, const GroupJob& job, const Kernels& kernels) {
    detail::resolve_blows(schedule, group, job, kernels, contacts_, struck_.data());
}

bool Impacts::are_few(const Group& group, const GroupJob& job) {
    constexpr std::ptrdiff_t blocks_round_an_impact = 6;
    const std::span noted(job.noted_contacts, group.contacts.blocks.size());
    const auto struck = std::count_if(noted.begin(), noted.end(), [](std::uint16_t lanes) { return lanes != 0; });
    return blocks_round_an_impact * struck < std::ssize(noted);
}

void Impacts::follow(const Schedule& schedule, const Group& group, const GroupJob& job, const Kernels& kernels) {
    contacts_.list(schedule, group, job);
    std::fill_n(progress_.data(), group.bodies, Progress{});
    const std::uint32_t blocks = group.contacts.blocks.size();
    const std::span pending(pending_.data(), blocks / 64 + 1);
    const auto mark = [&](std::uint32_t block) { pending[block / 64] |= std::uint64_t{1} << block % 64; };
    const int lane_bits = std::countr_zero(schedule.width);
    std::uint32_t pass = 1;
    // A paddle in a crowd is struck many times in a pass. Only what the pass has cleared since needs marking again.
    const auto mark_contacts = [&](std::uint32_t slot, std::uint32_t struck_block) {
        const Indices contacts = contacts_.of(slot);
        Progress& body = progress_[slot];
        if (std::exchange(body.pass, pass) != pass) {
            body.ahead = 0;
            for (const std::uint32_t contact : contacts) {
                mark(contact >> lane_bits);
            }
            return;
        }
        for (; body.ahead < contacts.size() && contacts[body.ahead] >> lane_bits <= struck_block; ++body.ahead) {
            mark(contacts[body.ahead] >> lane_bits);
        }
    };
    const auto mark_around = [&](std::uint32_t block) {
        for_each_bit(job.noted_contacts[block], [&](std::uint32_t lane) {
            const std::uint32_t contact = block * schedule.width + lane;
            for (const std::uint32_t slot : {job.contacts.slots_a[contact], job.contacts.slots_b[contact]}) {
                if (slot < group.bodies) {
                    mark_contacts(slot, block);
                }
            }
        });
    };

    std::fill(pending.begin(), pending.end(), 0);
    for (std::uint32_t block = 0; block < blocks; ++block) {
        mark_around(block);
    }
    for (bool bounced = true; bounced;) {
        ++pass;
        resolve_blows(schedule, group, job, kernels);
        for_each_blow_contact(schedule, group, job, [&](std::uint32_t contact) {
            for (const std::uint32_t* slots : {job.contacts.slots_a, job.contacts.slots_b}) {
                const Indices moved = moved_with(schedule, group, job, slots[contact]);
                if (!moved.empty() && progress_[moved[0]].pass != pass) {
                    for (const std::uint32_t slot : moved) {
                        mark_contacts(slot, 0);
                    }
                }
            }
        });
        bounced = false;
        ++pass;
        for (std::uint32_t word = 0; word < pending.size(); ++word) {
            for (std::uint64_t ahead = ~std::uint64_t{0}; (pending[word] & ahead) != 0;) {
                const auto bit = static_cast<std::uint32_t>(std::countr_zero(pending[word] & ahead));
                pending[word] &= ~(std::uint64_t{1} << bit);
                ahead = ~std::uint64_t{1} << bit;
                const std::uint32_t block = 64 * word + bit;
                if (kernels.bounce_contacts(job, block, block + 1)) {
                    bounced = true;
                    mark_around(block);
                }
            }
        }
    }
}

}  // namespace carom::detail
