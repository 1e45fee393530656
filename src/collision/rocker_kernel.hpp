// A rocker is a body that its contact turns back upright: a weighted ball, a plank on a log, a hook on a nail. The
// lever that does so changes as it turns, and one that lagged behind would drive the rocking ever higher. So a
// rocker's points are never reused, and `world/contacts/rockers.cpp` takes them on to the middle of the step.
#pragma once

#include "collision/aim_kernel.hpp"

namespace carom::detail::CAROM_ISA {

// How one of a pair's bodies stands on the other.
struct Stance {
    Wide height;  // Of its centre of mass, along the normal, above its own surface.
    Wide radius;
    Mask turns;
};

// A round corner turns about its own centre. A face rolls on the other's corner, and then the point that keeps its
// height is that corner's radius above the face. A centre of mass that is lower must rise, and so is turned back.
CAROM_INLINE Mask is_rocker(const ContactPoints& points, const Stance& a, const Stance& b, float slop) {
    const Wide at_face = select(points.on_face_of_b, a.radius, b.radius);
    const auto rocks = [&](const Stance& body) {
        return body.turns & (body.height < select(points.at_corner, body.radius, at_face) - negligible_lever * slop);
    };
    return rocks(a) | rocks(b);
}

}  // namespace carom::detail::CAROM_ISA
