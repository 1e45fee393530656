#include "solver/impacts.hpp"

#include "solver/group_contacts.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace carom::detail {
namespace {

// The slots whose velocities change when this one is struck, since joints pass an impact on to any of their bodies.
Indices moved_with(const Schedule& schedule, const Group& group, const GroupJob& job, const std::uint32_t& slot) {
    const std::uint32_t mechanism = mechanism_at(schedule, group, job, slot);
    return mechanism == no_mechanism ? Indices(&slot, slot < group.bodies ? 1U : 0U) : members_of(job, mechanism);
}

}  // namespace

void Impacts::reserve(const Schedule& schedule, const Group& group) {
    const std::size_t contacts = std::size_t{group.contacts.blocks.size()} * schedule.width;
    blows.reserve(schedule, group);
    bodies_.reserve(group.bodies);
    blocks_.reserve(2 * contacts);
    pending_.reserve(group.contacts.blocks.size() / 64 + 1);
}

bool Impacts::are_few(const Group& group, const GroupJob& job) {
    constexpr std::ptrdiff_t blocks_round_an_impact = 6;
    const std::span noted(job.noted_contacts, group.contacts.blocks.size());
    const auto struck = std::count_if(noted.begin(), noted.end(), [](std::uint16_t lanes) { return lanes != 0; });
    return blocks_round_an_impact * struck < std::ssize(noted);
}

void Impacts::list_contacts(const Schedule& schedule, const Group& group, const GroupJob& job) {
    const auto for_each_end = [&](auto visit) {
        for (std::uint32_t block = 0, contact = 0; block < group.contacts.blocks.size(); ++block) {
            for (const std::uint32_t end = contact + schedule.width; contact < end; ++contact) {
                for (const std::uint32_t* slots : {job.contacts.slots_a, job.contacts.slots_b}) {
                    if (slots[contact] < group.bodies) {
                        visit(bodies_[slots[contact]], block);
                    }
                }
            }
        }
    };
    std::fill_n(bodies_.data(), group.bodies, BodyContacts{});
    for_each_end([](BodyContacts& body, std::uint32_t /*block*/) { ++body.end; });
    std::uint32_t listed = 0;
    for (BodyContacts& body : std::span(bodies_.data(), group.bodies)) {
        body.begin = listed;
        listed += std::exchange(body.end, listed);
    }
    for_each_end([&](BodyContacts& body, std::uint32_t block) { blocks_[body.end++] = block; });
}

void Impacts::follow(const Schedule& schedule, const Group& group, const GroupJob& job, const Kernels& kernels) {
    list_contacts(schedule, group, job);
    const std::uint32_t blocks = group.contacts.blocks.size();
    const std::span pending(pending_.data(), blocks / 64 + 1);
    const auto mark = [&](std::uint32_t block) { pending[block / 64] |= std::uint64_t{1} << block % 64; };
    std::uint32_t pass = 1;
    // A paddle in a crowd is struck many times in a pass. Only what the pass has cleared since needs marking again.
    const auto mark_contacts = [&](BodyContacts& body, std::uint32_t struck_block) {
        if (std::exchange(body.pass, pass) != pass) {
            body.ahead = body.begin;
            for (std::uint32_t i = body.begin; i < body.end; ++i) {
                mark(blocks_[i]);
            }
            return;
        }
        for (; body.ahead < body.end && blocks_[body.ahead] <= struck_block; ++body.ahead) {
            mark(blocks_[body.ahead]);
        }
    };
    const auto mark_around = [&](std::uint32_t block) {
        for_each_bit(job.noted_contacts[block], [&](std::uint32_t lane) {
            const std::uint32_t contact = block * schedule.width + lane;
            for (const std::uint32_t slot : {job.contacts.slots_a[contact], job.contacts.slots_b[contact]}) {
                if (slot < group.bodies) {
                    mark_contacts(bodies_[slot], block);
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
        for (const StruckContact& struck : blows.resolve(schedule, group, job, kernels)) {
            for (const std::uint32_t* slots : {job.contacts.slots_a, job.contacts.slots_b}) {
                const Indices moved = moved_with(schedule, group, job, slots[struck.contact]);
                if (!moved.empty() && bodies_[moved[0]].pass != pass) {
                    for (const std::uint32_t slot : moved) {
                        mark_contacts(bodies_[slot], 0);
                    }
                }
            }
        }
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
