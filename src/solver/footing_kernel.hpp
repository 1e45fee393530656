// A face that lands on flush tiles has a contact with each. Struck one by one, the first would tip it, and it would hop
// and spin. So a contact's impact takes the two outermost points of all of them, as on a floor of one piece.
#pragma once

#include "solver/contact_rows.hpp"

namespace carom::detail::CAROM_ISA {

// Tiles that are drawn a hundredth out of place are still flush.
inline constexpr float flush_cosine = 0.9995F;

// One contact between a body and the ground. Other threads may be at the other lanes of its rows.
struct Foot {
    ContactRows& rows;
    std::uint32_t lane;
    bool body_is_b;  // Ghosts come after bodies.
    std::uint32_t ground;

    CAROM_INLINE Foot(const GroupJob& job, std::uint32_t contact)
        : rows(contact_rows(job, contact / width)),
          lane(contact % width),
          body_is_b(job.contacts.slots_b[contact] < job.contacts.slots_a[contact]),
          ground(job.pair_ends[job.contacts.items[contact]].*(body_is_b ? &PairEnds::body_a : &PairEnds::body_b)) {}

    [[nodiscard]] CAROM_INLINE float operator[](const Wide& x) const {
        return load<float>(reinterpret_cast<const float*>(&x) + lane);
    }
    CAROM_INLINE void set(Wide& x, float value) const { store(reinterpret_cast<float*>(&x) + lane, value); }
};

struct FootPoint {
    std::uint32_t contact;
    float lever_a, lever_b, mass, gap;
};

// The outermost points, with levers as the struck contact has them.
struct Footing {
    FootPoint first, second;
};

// Whether the two push the same way, bounce alike, and are on ground that moves as one.
CAROM_INLINE bool are_flush(const GroupJob& job, const Foot& a, const Foot& b) {
    const float cosine = a[a.rows.normal.x] * b[b.rows.normal.x] + a[a.rows.normal.y] * b[b.rows.normal.y];
    const float bounce_a = a[a.rows.restitution];
    const float bounce_b = b[b.rows.restitution];
    return (a.body_is_b == b.body_is_b ? cosine : -cosine) > flush_cosine &&
           (bounce_a == bounce_b || (bounce_a <= 0 && bounce_b <= 0)) && move_as_one(job.motions, a.ground, b.ground);
}

// False if the contact is to be struck alone: no other is flush with it, or it stands proud of them.
CAROM_INLINE bool find_footing(const GroupJob& job, std::uint32_t contact, Footing& footing) {
    if (job.next_feet[contact] == contact) {
        return false;
    }
    const Foot struck(job, contact);
    const auto lever = [&](const FootPoint& point) { return struck.body_is_b ? point.lever_b : point.lever_a; };
    const PointRow& deepest =
        struck[struck.rows.second.gap] < struck[struck.rows.first.gap] ? struck.rows.second : struck.rows.first;
    footing.first = footing.second = {contact, struck[deepest.lever_a], struck[deepest.lever_b], struck[deepest.mass],
                                      struck[deepest.gap]};
    // A triangle that only reaches the surface with its tip has its other point far down in the ground.
    const Twist& a = job.velocities[job.contacts.slots_a[contact]];
    const Twist& b = job.velocities[job.contacts.slots_b[contact]];
    const float closing = (a.linear.x - b.linear.x) * struck[struck.rows.normal.x] +
                          (a.linear.y - b.linear.y) * struck[struck.rows.normal.y];
    const auto is_in_reach = [&](const FootPoint& point) {
        return point.gap <= job.rates.tolerances.speculative ||
               point.gap < job.rates.dt * (closing + point.lever_a * a.angular - point.lever_b * b.angular);
    };
    // If that is near, it lies under a true point.
    const auto outwards = [&](const FootPoint& point, float side) { return side * lever(point) - 0.5F * point.gap; };
    std::uint32_t next = contact;
    do {
        const Foot foot(job, next);
        const bool reversed = foot.body_is_b != struck.body_is_b;
        for (const PointRow* row : {&foot.rows.first, &foot.rows.second}) {
            const FootPoint point{next, reversed ? -foot[row->lever_b] : foot[row->lever_a],
                                  reversed ? -foot[row->lever_a] : foot[row->lever_b], foot[row->mass], foot[row->gap]};
            if (is_in_reach(point) && are_flush(job, struck, foot)) {
                footing.first = outwards(point, -1) > outwards(footing.first, -1) ? point : footing.first;
                footing.second = outwards(point, 1) > outwards(footing.second, 1) ? point : footing.second;
            }
        }
        next = job.next_feet[next];
    } while (next != contact);

    const float span = lever(footing.second) - lever(footing.first);
    const float slop = job.rates.tolerances.slop;
    const auto is_level = [&](const PointRow& row) {
        const float share = (struck[struck.body_is_b ? row.lever_b : row.lever_a] - lever(footing.first)) / span;
        return struck[row.gap] + slop > footing.first.gap + share * (footing.second.gap - footing.first.gap);
    };
    return span > slop && (footing.first.contact != contact || footing.second.contact != contact) &&
           is_level(struck.rows.first) && is_level(struck.rows.second);
}

// Gives one lane of `rows` the footing's points in place of its own.
CAROM_INLINE void stand_on(const GroupJob& job, const Footing& footing, const Foot& struck, ContactRows& rows) {
    const auto turning = [&] {
        return struck[rows.inertia.angular_a * rows.first.lever_a * rows.second.lever_a +
                      rows.inertia.angular_b * rows.first.lever_b * rows.second.lever_b];
    };
    const auto place = [&](PointRow& row, const FootPoint& point) {
        struck.set(row.lever_a, point.lever_a);
        struck.set(row.lever_b, point.lever_b);
        struck.set(row.mass, point.mass);
        struck.set(row.gap, point.gap);
    };
    const float straight = struck[rows.coupling] - turning();
    place(rows.first, footing.first);
    place(rows.second, footing.second);
    struck.set(rows.coupling, straight + turning());
    const Foot first(job, footing.first.contact);
    const Foot second(job, footing.second.contact);
    struck.set(rows.friction, 0.5F * (first[first.rows.friction] + second[second.rows.friction]));
}

// Listeners hear of the impulse from the contact that has the point.
CAROM_INLINE void credit(const GroupJob& job, const FootPoint& point, float normal, float tangent) {
    const Foot foot(job, point.contact);
    foot.set(foot.rows.total_normal, foot[foot.rows.total_normal] + normal);
    foot.set(foot.rows.total_tangent, foot[foot.rows.total_tangent] + tangent);
}

}  // namespace carom::detail::CAROM_ISA
