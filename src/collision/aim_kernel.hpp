// A contact is made before the shapes meet, or after. Its normal must still be that of the moment of impact, or a cut
// shot would go astray and a near miss would be turned. So shapes that are passing each other are collided again where
// they will meet, or where they will come nearest. The plane between them there is parallel to a path that misses.
#pragma once

#include "geometry/contact_points.hpp"
#include "solver/kernels.hpp"

namespace carom::detail::CAROM_ISA {

// The solver acts on what would close within this many steps.
inline constexpr float impact_horizon = 1.25F;
// A normal that is off by less than this many radians is left alone.
inline constexpr float least_aim = 0.002F;

CAROM_INLINE Wide least_gap(const ContactPoints& points) {
    return select(points.has_second, min(points.gap_1, points.gap_2), points.gap_1);
}

CAROM_INLINE WideVec deepest_point(const ContactPoints& points) {
    return select(points.has_second & (points.gap_2 < points.gap_1), points.point_2, points.point_1);
}

struct Aim {
    WideVec advance;  // Of B relative to A, from now to the impact.
    Mask ahead;
    Mask behind;  // They overlap, and met within the last step.
};

// `velocity` is that of B's core relative to A's, and `radii` is the sum of the two. Lanes that are `plunging`
// are aimed even if they come head on.
CAROM_INLINE Aim aim_at_impact(const CollideJob& job, const ContactPoints& points, WideVec velocity, Wide radii,
                               Mask plunging) {
    const Wide gap = least_gap(points);
    const Wide closing = -dot(velocity, points.normal);
    const Wide apart = radii + gap;

    // One corner meets another as a ray meets a circle. Without a root, this is the time of nearest approach.
    const Wide squared = dot(velocity, velocity);
    const Wide nearing = apart * closing;
    const Wide root = sqrt(max(nearing * nearing - squared * gap * (apart + radii), Wide{}));
    const Wide time = select(points.at_corner, (nearing - root) * inverse_or_zero(squared),
                             gap * inverse_or_zero(max(closing, Wide{})));

    const Wide sideways = abs(time * cross(points.normal, velocity));
    const Mask matters = (closing > job.tolerances.sleep_speed) &
                         (sideways > select(points.at_corner, least_aim * apart, splat(job.tolerances.slop)));
    const Mask bounces = points.at_corner & (closing > job.restitution_threshold) & (gap <= job.tolerances.slop);
    const float horizon = impact_horizon * job.dt;
    return {time * velocity, plunging | (matters & (gap > 0.0F) & (bounces | (gap < horizon * closing))),
            matters & (gap < 0.0F) & bounces & (time > -horizon)};
}

// Takes the points of the impact, and measures their gaps from where the shapes are now. B's centre is put where it
// would be with those gaps, so that the points have their levers of that moment.
CAROM_INLINE void take_aim(const Aim& aim, const ContactPoints& at_impact, float reach, ContactPoints& points,
                           WideVec& center_b) {
    const Wide gap = least_gap(at_impact);
    const Wide now = select(aim.behind, least_gap(points), max(gap - dot(aim.advance, at_impact.normal), Wide{}));
    const Wide lift = or_zero(gap <= reach, now - gap);
    const Mask aimed = aim.ahead | aim.behind;
    const WideVec half = (0.5F * lift) * at_impact.normal;
    center_b = select(aimed, center_b + aim.advance + (half + half), center_b);
    points.normal = select(aimed, at_impact.normal, points.normal);
    points.point_1 = select(aimed, at_impact.point_1 + half, points.point_1);
    points.point_2 = select(aimed, at_impact.point_2 + half, points.point_2);
    points.gap_1 = select(aimed, at_impact.gap_1 + lift, points.gap_1);
    points.gap_2 = select(aimed, at_impact.gap_2 + lift, points.gap_2);
    points.has_second = (aimed & at_impact.has_second) | ((!aimed) & points.has_second);
}

}  // namespace carom::detail::CAROM_ISA
