// A face that meets flush tiles or pieces has a contact with each. For the length of a solve one of them holds the two
// outermost points, the *footing*, and those in between rest. So the face stands as on a floor of one piece.
//
// Struck one by one, the first would tip it. Loaded side by side, they would be too stiff to damp a sway, and would
// hand each other what they shed of an impact.
#pragma once

#include "solver/contact_rows.hpp"

namespace carom::detail::CAROM_ISA {

// In radians. Tiles that are drawn a hundredth out of place are still flush.
inline constexpr float flush_angle = 0.03F;
// As in a corner between a floor and walls.
inline constexpr std::uint32_t most_footings_in_a_ring = 3;

// One of some parallel contacts.
struct Foot : ContactLane {
    bool body_is_b;  // Of two that can be pushed, the one with the higher index counts as the ground.

    CAROM_INLINE Foot(const GroupJob& job, std::uint32_t index) : ContactLane(job, index) {
        const auto rank = [&](std::uint32_t slot) {
            return job.masses[slot].inverse_mass > 0 ? job.bodies[slot] : ~0U;
        };
        body_is_b = rank(job.contacts.slots_b[index]) < rank(job.contacts.slots_a[index]);
    }

    [[nodiscard]] CAROM_INLINE float pressure() const {
        return (*this)[rows.first.impulse] + (*this)[rows.second.impulse];
    }
    // The body's own lever, which rises the same way along the face whichever of the two is A.
    [[nodiscard]] CAROM_INLINE float place_of(const PointRow& point) const {
        return body_is_b ? (*this)[point.lever_b] : -(*this)[point.lever_a];
    }
    [[nodiscard]] CAROM_INLINE float turning_coupling() const {
        const auto of = [&](const Wide& inertia, const Wide& first, const Wide& second) {
            return (*this)[inertia] * (*this)[first] * (*this)[second];
        };
        return of(rows.inertia.angular_a, rows.first.lever_a, rows.second.lever_a) +
               of(rows.inertia.angular_b, rows.first.lever_b, rows.second.lever_b);
    }
};

struct FootPoint {
    std::uint32_t index;  // Twice its contact's, plus one for the second.
    float place, gap;
};

// The outermost points. They are the same if two tiles both have one corner of the body, or the bottom of a ball.
struct Footing {
    FootPoint first{0, far_away, 0};
    FootPoint last{0, -far_away, 0};
};

CAROM_INLINE bool push_alike(const Foot& a, const Foot& b, float angle) {
    const float cosine = a[a.rows.normal.x] * b[b.rows.normal.x] + a[a.rows.normal.y] * b[b.rows.normal.y];
    const float sine = a[a.rows.normal.x] * b[b.rows.normal.y] - a[a.rows.normal.y] * b[b.rows.normal.x];
    return (a.body_is_b == b.body_is_b ? cosine : -cosine) > 0 && sine * sine < angle * angle;
}

// Whether the two push and drag the same way, bounce alike, and are on ground that moves as one. One's normal will
// stand for both, but only for changes: the warm start has each point's own.
CAROM_INLINE bool are_flush(const GroupJob& job, const Foot& a, const Foot& b) {
    const float bounce_a = a[a.rows.restitution];
    const float bounce_b = b[b.rows.restitution];
    const auto ground = [&](const Foot& foot) {
        const PairEnds& ends = job.pair_ends[job.contacts.items[foot.contact]];
        return foot.body_is_b ? ends.body_a : ends.body_b;
    };
    return push_alike(a, b, flush_angle) && (bounce_a == bounce_b || (bounce_a <= 0 && bounce_b <= 0)) &&
           a[a.rows.surface_speed] == b[b.rows.surface_speed] && move_as_one(job.motions, ground(a), ground(b));
}

// Calls `visit(foot, point)` for each point in use, of this contact and of those that are flush with it.
inline void for_each_flush_point(const GroupJob& job, const Foot& chosen, auto visit) {
    std::uint32_t contact = chosen.contact;
    do {
        if (const Foot foot(job, contact); contact == chosen.contact || are_flush(job, chosen, foot)) {
            for (std::uint32_t point = 2 * contact; point < 2 * contact + 2; ++point) {
                if (const PointRow& row = foot.row(point); foot[row.gap] < 0.5F * far_away && foot[row.mass] > 0) {
                    visit(foot, FootPoint{point, foot.place_of(row), foot[row.gap]});
                }
            }
        }
        contact = job.next_parallel[contact];
    } while (contact != chosen.contact);
}

// Trades a point of one contact for a point of another.
CAROM_APART void swap_points(const GroupJob& job, PointSwap swap) {
    const Foot a(job, swap.own / 2);
    const Foot b(job, swap.lent / 2);
    PointRow& row_a = a.row(swap.own);
    PointRow& row_b = b.row(swap.lent);
    const auto trade = [&](Wide& of_a, Wide& of_b, float sign) {
        const float kept = a[of_a];
        a.set(of_a, sign * b[of_b]);
        b.set(of_b, sign * kept);
    };
    const auto start_gap = [](const Foot& foot, std::uint32_t point) -> Wide& {
        return point % 2 == 0 ? foot.rows.start_gap_1 : foot.rows.start_gap_2;
    };
    const float straight_a = a[a.rows.coupling] - a.turning_coupling();
    const float straight_b = b[b.rows.coupling] - b.turning_coupling();
    const bool reversed = a.body_is_b != b.body_is_b;
    trade(row_a.lever_a, reversed ? row_b.lever_b : row_b.lever_a, reversed ? -1 : 1);
    trade(row_a.lever_b, reversed ? row_b.lever_a : row_b.lever_b, reversed ? -1 : 1);
    trade(row_a.mass, row_b.mass, 1);
    trade(row_a.gap, row_b.gap, 1);
    trade(row_a.impulse, row_b.impulse, 1);
    trade(start_gap(a, swap.own), start_gap(b, swap.lent), 1);
    a.set(a.rows.coupling, straight_a + a.turning_coupling());
    b.set(b.rows.coupling, straight_b + b.turning_coupling());
}

// Hands on the share of a contact's friction and sustained force that goes with one of its points.
CAROM_APART void hand_on_load(const Foot& from, std::uint32_t point, const Foot& to) {
    if (const float impulse = from[from.row(point).impulse]; impulse > 0) {
        const float share = impulse / from.pressure();
        for (Wide ContactRows::*const load : {&ContactRows::tangent_impulse, &ContactRows::sustained_force}) {
            const float part = share * from[from.rows.*load];
            from.add(from.rows.*load, -part);
            to.add(to.rows.*load, part);
        }
    }
}

// False if no point is in reach.
CAROM_INLINE bool find_footing(const GroupJob& job, const Foot& chosen, Footing& footing) {
    const Tolerances& tolerances = job.rates.tolerances;
    // A triangle that only reaches the surface with its tip has its other point down in the ground. That is out of
    // reach, or else lies under a true point.
    const Twist& a = job.velocities[job.contacts.slots_a[chosen.contact]];
    const Twist& b = job.velocities[job.contacts.slots_b[chosen.contact]];
    const float closing = (a.linear.x - b.linear.x) * chosen[chosen.rows.normal.x] +
                          (a.linear.y - b.linear.y) * chosen[chosen.rows.normal.y];
    const auto is_in_reach = [&](const Foot& foot, const FootPoint& point) {
        const PointRow& row = foot.row(point.index);
        const bool reversed = foot.body_is_b != chosen.body_is_b;
        const float turning =
            foot[row.lever_a] * (reversed ? b : a).angular - foot[row.lever_b] * (reversed ? a : b).angular;
        return point.gap <= tolerances.speculative || point.gap < job.rates.dt * (closing + turning);
    };
    const auto outwards = [](const FootPoint& point, float side) { return side * point.place - 0.5F * point.gap; };
    for_each_flush_point(job, chosen, [&](const Foot& foot, const FootPoint& point) {
        if (is_in_reach(foot, point)) {
            footing.first = outwards(point, -1) > outwards(footing.first, -1) ? point : footing.first;
            footing.last = outwards(point, 1) > outwards(footing.last, 1) ? point : footing.last;
        }
    });
    if (footing.last.place - footing.first.place <= tolerances.slop) {
        footing.last = footing.first;
    }
    return footing.first.place < far_away;
}

// The ends take over their impulses by the law of the lever, so the warm start still holds.
CAROM_INLINE void rest_inner_points(const GroupJob& job, const Foot& chosen, const Footing& footing) {
    const float slop = job.rates.tolerances.slop;
    const FootPoint& first = footing.first;
    const FootPoint& last = footing.last;
    const bool is_one_point = first.index == last.index;
    const Foot holder(job, first.index / 2);
    const Foot lender(job, last.index / 2);
    for_each_flush_point(job, chosen, [&](const Foot& foot, const FootPoint& point) {
        const float along = is_one_point ? 0 : (point.place - first.place) / (last.place - first.place);
        const bool is_inner = point.index != first.index && point.index != last.index &&
                              point.place > first.place - slop && point.place < last.place + slop;
        const bool stands_proud = point.gap + slop < first.gap + along * (last.gap - first.gap);
        const float friction = foot[foot.rows.friction];
        const bool grips_alike = friction == holder[holder.rows.friction] || friction == lender[lender.rows.friction];
        // A ball in a shallow groove needs both its sides.
        if (!is_inner || stands_proud || !grips_alike ||
            (is_one_point && !push_alike(holder, foot, least_reuse_angle))) {
            return;
        }
        PointRow& row = foot.row(point.index);
        const float to_last = foot[row.impulse] * (along < 0 ? 0 : along > 1 ? 1 : along);
        hand_on_load(foot, point.index, holder);
        holder.add(holder.row(first.index).impulse, foot[row.impulse] - to_last);
        lender.add(lender.row(last.index).impulse, to_last);
        foot.set(row.impulse, 0);
        foot.set(row.mass, 0);
    });
}

// Returns the swap that it made, in which both points are the same if there was no need.
CAROM_INLINE PointSwap make_footing(const GroupJob& job, const Foot& chosen) {
    Footing footing;
    // In a heap, a corner that two pieces share is left to both. With one, the heap would sink deeper.
    if (!find_footing(job, chosen, footing) ||
        (footing.first.index == footing.last.index && !job.contacts.blocks[chosen.contact / width].grounded)) {
        return {};
    }
    rest_inner_points(job, chosen, footing);
    const auto [first, last] = footing;
    const Foot holder(job, first.index / 2);
    const Foot lender(job, last.index / 2);
    if (holder.contact == lender.contact) {
        return {};
    }

    const float on_first = holder[holder.row(first.index).impulse];
    const float on_last = lender[lender.row(last.index).impulse];
    const float share = on_first + on_last > 0 ? on_last / (on_first + on_last) : 0.5F;
    holder.add(holder.rows.friction, share * (lender[lender.rows.friction] - holder[holder.rows.friction]));
    // A landing on either end is an impact.
    if (lender[lender.rows.restitution] > holder[holder.rows.restitution]) {
        holder.set(holder.rows.restitution, lender[lender.rows.restitution]);
    }
    const PointSwap swap{first.index ^ 1U, last.index};
    hand_on_load(lender, swap.lent, holder);
    swap_points(job, swap);
    return swap;
}

// Returns the number of swaps, which is less than that of the rings' contacts.
CAROM_KERNEL std::uint32_t make_footings(const GroupJob& job, const std::uint32_t* rings, std::uint32_t count) {
    std::uint32_t swaps = 0;
    for (const std::uint32_t* ring = rings; ring != rings + count; ++ring) {
        std::uint32_t chosen[most_footings_in_a_ring];
        std::uint32_t footings = 0;
        std::uint32_t contact = *ring;
        // The last has no other left to be flush with.
        for (; job.next_parallel[contact] != *ring && footings < most_footings_in_a_ring;
             contact = job.next_parallel[contact]) {
            const Foot foot(job, contact);
            bool is_new = true;
            for (std::uint32_t i = 0; i < footings && is_new; ++i) {
                is_new = !are_flush(job, Foot(job, chosen[i]), foot);
            }
            if (is_new) {
                chosen[footings++] = contact;
                const PointSwap swap = job.point_swaps[swaps] = make_footing(job, foot);
                swaps += swap.own != swap.lent ? 1 : 0;
            }
        }
    }
    return swaps;
}

// Listeners hear of a point's impulse from the contact that lent it.
CAROM_KERNEL void undo_footings(const GroupJob& job, std::uint32_t swaps) {
    while (swaps > 0) {
        const PointSwap swap = job.point_swaps[--swaps];
        const Foot holder(job, swap.own / 2);
        const Foot lender(job, swap.lent / 2);
        const float total = holder[holder.rows.total_normal];
        const float second = holder[holder.rows.total_second];
        if (const float lent = swap.own % 2 == 1 ? second : total - second; lent > 0 && total > 0) {
            const float rubbing = holder[holder.rows.total_tangent] * (lent / total);
            holder.add(holder.rows.total_normal, -lent);
            holder.add(holder.rows.total_tangent, -rubbing);
            lender.add(lender.rows.total_normal, lent);
            lender.add(lender.rows.total_tangent, rubbing);
        }
        hand_on_load(holder, swap.own, lender);
        swap_points(job, swap);
    }
}

}  // namespace carom::detail::CAROM_ISA
