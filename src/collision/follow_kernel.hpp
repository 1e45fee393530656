// Two kinds of contact cannot bear to lag behind their bodies, and are *followed*: their points are found in every
// step, and `solver/turning_kernel.hpp` moves them through it.
//
// - A rocker is a body that its contact turns back upright: a weighted ball, a plank on a log, a hook on a nail. A
//   lever that lagged would drive the rocking ever higher.
// - A rider stands on a kinematic or much larger body that turns, such as a deck. A normal that lagged would walk it
//   outwards.
#pragma once

#include "collision/aim_kernel.hpp"

namespace carom::detail::CAROM_ISA {

// A body that reaches this many times as far as another carries it.
inline constexpr float carrier_size = 3;

// How one of a pair's bodies stands on the other.
struct Stance {
    Wide height;  // Of its centre of mass, along the normal, above its own surface.
    Wide radius;
    Wide reach;  // Far away if it cannot be pushed.
    Mask turns;
};

// A round corner turns about its own centre. A face rolls on the other's corner, and then the point that keeps its
// height is that corner's radius above the face. A centre of mass that is lower must rise, and so is turned back.
CAROM_INLINE Mask must_follow(const ContactPoints& points, const Stance& a, const Stance& b, float slop) {
    const Wide at_face = select(points.on_face_of_b, a.radius, b.radius);
    const auto rocks_or_carries = [&](const Stance& body, const Stance& other) {
        const Wide neutral = select(points.at_corner, body.radius, at_face);
        return body.turns &
               ((body.height < neutral - negligible_lever * slop) | (body.reach > carrier_size * other.reach));
    };
    return rocks_or_carries(a, b) | rocks_or_carries(b, a);
}

}  // namespace carom::detail::CAROM_ISA
