// The narrow phase: which pairs need new contact points, and those points in the solver's form.
#pragma once

#include "collision/follow_kernel.hpp"

namespace carom::detail::CAROM_ISA {

// It allows for the turn at which points are found again, twice over.
inline constexpr float same_face_cosine = 1 - 2 * reuse_angle * reuse_angle;

CAROM_INLINE void append(PairList& list, std::uint32_t pair) { list.pairs[list.count++] = pair; }

// While the bodies have barely drifted, a linked pair keeps its points and the solver keeps its gaps up to date.
// This is the contact recycling of Erin Catto's Box2D 3.2. It saves the work, and it keeps tall stacks still.
CAROM_KERNEL void scan_pairs(CollideJob& job, std::uint32_t first, std::uint64_t active) {
    for (; active != 0; first += width, active >>= width) {
        std::uint32_t lanes = static_cast<std::uint32_t>(active) & all_lanes;
        if (lanes == 0) {
            continue;
        }
        const PairEnds* ends = job.ends + first;
        const auto boxes_overlap = [&](Bounds PartBoxes::*box) {
            return bits(overlap(read([&](std::uint32_t lane) { return &(job.boxes[ends[lane].part_a].*box); }),
                                read([&](std::uint32_t lane) { return &(job.boxes[ends[lane].part_b].*box); })));
        };
        if (job.boxes_moved) {
            const std::uint32_t near = boxes_overlap(&PartBoxes::padded);
            for_each_lane(lanes & ~near, [&](std::uint32_t lane) { append(job.parted, first + lane); });
            lanes &= near;
        }

        const auto status = load<WideInt>(job.statuses + first);
        constexpr std::int32_t stale = pair_flag::stale << 8U;
        constexpr std::int32_t has_points = pair_flag::has_points << 8U;
        const Mask matters = (status & (pair_rule::solid | pair_rule::reports)) != 0;
        const Mask reusable = (status & (pair_rule::linked | stale)) == pair_rule::linked;
        lanes &= bits(matters & !reusable);

        const std::uint32_t with_points = bits((status & has_points) != 0);
        if ((lanes & ~with_points) != 0) {
            lanes &= with_points | boxes_overlap(&PartBoxes::tight);
        }
        for_each_lane(
            lanes, [&](std::uint32_t lane) { append(job.queues[job.statuses[first + lane].routine], first + lane); });
    }
}

// One side of a batch of pairs.
struct PairSide {
    std::uint32_t parts[width];
    std::uint32_t bodies[width];
    TransformOf<Lanes> frame;
    PartHullOf<Lanes> hull;
    InertiaOf<Lanes> inertia;
    SpeedOf<Lanes> speed;

    CAROM_INLINE PairSide(const CollideJob& job, const std::uint32_t* pairs, std::uint32_t PairEnds::*part,
                          std::uint32_t PairEnds::*body) {
        for (std::uint32_t lane = 0; lane < width; ++lane) {
            parts[lane] = job.ends[pairs[lane]].*part;
            bodies[lane] = job.ends[pairs[lane]].*body;
        }
        frame = read(job.motions, bodies, &Motion::frame);
        inertia = read(job.motions, bodies, &Motion::inertia);
        speed = read(job.motions, bodies, &Motion::speed);
        hull = read(job.covers, parts, &PartCover::hull);
    }

    // From the middle of the part to its farthest point, if it can be pushed.
    [[nodiscard]] CAROM_INLINE Wide size(const CollideJob& job) const {
        return select(inertia.inverse_mass > 0.0F, read(job.covers, parts, &PartCover::disc).reach + hull.radius,
                      splat(far_away));
    }

    // From the centre of mass to the body's farthest point, if it can be pushed.
    [[nodiscard]] CAROM_INLINE Wide reach(const CollideJob& job) const {
        return select(inertia.inverse_mass > 0.0F, read(job.motions, bodies, &Motion::traits).reach + hull.radius,
                      splat(far_away));
    }

    // `core_height` is from the part's core at the contact to the centre of mass.
    [[nodiscard]] CAROM_INLINE Stance stance(Wide body_reach, Wide core_height) const {
        return {core_height + hull.radius, hull.radius, body_reach,
                (inertia.inverse_inertia > 0.0F) | (speed.angular != 0.0F)};
    }

    // Copies the vertices into lanes, each passed through `place`.
    template <class Place>
    CAROM_INLINE WideHull load_hull(const HullVertex* pool, WideVertex* out, Place place) const {
        const WideInt first = hull.first_vertex;
        const WideInt count = hull.vertex_count;
        WideInt at = first;
        std::uint32_t loaded = 0;
        do {
            std::uint32_t index[width];
            store(index, at);
            out[loaded++] = place(read(pool, index));
            at = select(at + 1 == first + count, first, at + 1);
        } while (any(count > static_cast<std::int32_t>(loaded)));

        // Only the longest lanes reach the closing entry, and for them it is the first.
        out[loaded] = out[0];
        return {out, loaded, hull.radius};
    }
};

// Each old force goes to the nearer new point, so no feature ids are needed.
CAROM_INLINE ContactForcesOf<Lanes> carry_forces(const ContactForcesOf<Lanes>& forces,
                                                 const LeversOf<Lanes>& old_levers, const LeversOf<Lanes>& levers,
                                                 Wide alignment) {
    const auto prefers_second = [&](Wide lever) -> Mask { return abs(levers.a_2 - lever) < abs(levers.a_1 - lever); };
    const Mask first_moves = prefers_second(old_levers.a_1);
    const Mask second_stays = prefers_second(old_levers.a_2);
    const Wide first = alignment * forces.normal_1;
    const Wide second = alignment * forces.normal_2;
    return {.normal_1 = or_zero(!first_moves, first) + or_zero(!second_stays, second),
            .normal_2 = or_zero(first_moves, first) + or_zero(second_stays, second),
            .tangent = alignment * forces.tangent,
            .surface_speed = forces.surface_speed};
}

// Lanes of a batch. All but the first are as in `pair_flag`.
struct Findings {
    std::uint32_t touching = 0;
    std::uint32_t to_follow = 0;
    std::uint32_t clips_corner = 0;
    std::uint32_t same_face = 0;
};

// `points` and the centres are in A's frame. A contact that is no longer than `lip` only clips a corner.
CAROM_INLINE Findings write_manifolds(const CollideJob& job, const std::uint32_t* pairs, std::uint32_t lanes,
                                      const ContactPoints& points, WideVec rotation_a, WideVec center_a,
                                      WideVec center_b, Wide lip) {
    const Wide gap_2 = select(points.has_second, points.gap_2, splat(far_away));
    const WideVec n = points.normal;
    const WideVec point_2 = select(points.has_second, points.point_2, points.point_1);
    const WideVec deepest = deepest_point(points);
    const LeversOf<Lanes> levers{.a_1 = cross(points.point_1 - center_a, n),
                                 .b_1 = cross(points.point_1 - center_b, n),
                                 .a_2 = cross(point_2 - center_a, n),
                                 .b_2 = cross(point_2 - center_b, n)};
    const WideVec normal = rotate(rotation_a, n);

    const auto old_plane = read(job.manifolds, pairs, &Manifold::plane);
    const Wide alignment = dot(normal, old_plane.normal);
    const auto forces =
        carry_forces(read(job.manifolds, pairs, &Manifold::forces), read(job.manifolds, pairs, &Manifold::levers),
                     levers, clamp(alignment, Wide{}, splat(1.0F)));
    auto surface = read(job.manifolds, pairs, &Manifold::grip);
    surface.lever_a = dot(deepest - center_a, n);
    surface.lever_b = dot(deepest - center_b, n);

    Targets<Manifold> out(job.manifolds, pairs, lanes);
    out.write(&Manifold::plane, {.normal = normal, .gap_1 = points.gap_1, .gap_2 = gap_2});
    out.write(&Manifold::levers, levers);
    out.write(&Manifold::grip, surface);
    out.write(&Manifold::forces, forces);
    out.write(&Manifold::drift, {});
    return {.touching = lanes,
            .clips_corner =
                lanes & bits((abs(levers.a_1 - levers.a_2) <= lip) & (forces.normal_1 + forces.normal_2 == 0.0F)),
            .same_face = bits(points.has_second & (alignment > same_face_cosine) &
                              (old_plane.gap_1 < 0.5F * job.tolerances.passed_gap))};
}

// Returns false, with `points` unset, if no lane's hulls are within `reach` of each other.
template <bool circle_b>
CAROM_INLINE bool find_points(const CollideJob& job, const WideHull& a, const WideHull& b, WideVec down, Wide reach,
                              Mask flat, ContactPoints& points) {
    if constexpr (circle_b) {
        points = hull_and_circle(a, b.vertices[0].point, b.radius, flat, job.tolerances.slop);
        return true;
    } else {
        return hull_and_hull(a, b, down, job.tolerances.slop, reach, points);
    }
}

// A bounce can come as soon as a pair has points, so shapes that bounce get them only when near for their size.
CAROM_INLINE Wide contact_margin(const CollideJob& job, const std::uint32_t* pairs, const PairSide& a,
                                 const PairSide& b) {
    const Wide widest = splat(job.tolerances.speculative);
    const Mask bouncy = read(job.manifolds, pairs, &Manifold::grip).restitution > 0.0F;
    if (!any(bouncy)) {
        return widest;
    }
    return select(bouncy, clamp(margin_share * min(a.size(job), b.size(job)), splat(job.tolerances.slop), widest),
                  widest);
}

// No sweep would keep two dynamic bodies from ending the step deep in each other, so they get points from any distance.
// `depth` is how far their travel would take them. It must allow for their turning, and a bounce must not come early.
CAROM_INLINE Mask is_plunging(const CollideJob& job, const std::uint32_t* pairs, const PairSide& a, const PairSide& b,
                              Wide gap, Wide depth) {
    const Mask arriving = (gap > job.tolerances.speculative) & (depth > 0.0F);
    if (!any(arriving)) {
        return arriving;
    }
    const Wide size_a = a.size(job);
    const Wide size_b = b.size(job);
    const Wide swing = job.dt * (abs(a.speed.angular) * size_a + abs(b.speed.angular) * size_b);
    return arriving & (max(size_a, size_b) < far_away) & (depth > margin_share * min(size_a, size_b) + swing) &
           (read(job.manifolds, pairs, &Manifold::grip).restitution == 0.0F);
}

// Only solid pairs have impacts, and those that already had points have had theirs. Returns the lanes that are left.
CAROM_INLINE std::uint32_t narrow_aim(const CollideJob& job, const std::uint32_t* pairs, Aim& aim) {
    PairStatus statuses[width];
    for (std::uint32_t lane = 0; lane < width; ++lane) {
        statuses[lane] = job.statuses[pairs[lane]];
    }
    const auto status = load<WideInt>(statuses);
    aim.ahead = aim.ahead & ((status & pair_rule::solid) != 0);
    aim.behind = aim.behind & ((status & (pair_rule::solid | pair_flag::has_points << 8U)) == pair_rule::solid);
    return bits(aim.ahead | aim.behind);
}

template <bool circle_b>
CAROM_KERNEL Findings collide_batch(const CollideJob& job, const std::uint32_t* pairs, std::uint32_t lanes) {
    const PairSide a(job, pairs, &PairEnds::part_a, &PairEnds::body_a);
    const PairSide b(job, pairs, &PairEnds::part_b, &PairEnds::body_b);
    // Working in A's frame keeps the numbers small, however far the pair is from the origin.
    const WideVec offset = unrotate(a.frame.rotation, b.frame.position - a.frame.position);
    const WideVec turn = unrotate(a.frame.rotation, b.frame.rotation);

    auto* scratch = static_cast<WideVertex*>(job.scratch);
    const WideHull hull_a = a.load_hull(job.vertices, scratch, [](const WideVertex& v) { return v; });
    WideVertex* const vertices_b = scratch + hull_a.count + 1;
    const WideHull hull_b = b.load_hull(job.vertices, vertices_b, [&](const WideVertex& v) {
        return WideVertex{offset + rotate(turn, v.point), rotate(turn, v.normal)};
    });

    const WideVec down = unrotate(a.frame.rotation, {splat(job.down.x), splat(job.down.y)});
    const WideVec approach = unrotate(a.frame.rotation, b.speed.linear - a.speed.linear);
    const Wide near = splat(job.tolerances.speculative);

    // A body would rock too quickly to follow on a circle that is flat to half a slop all along it.
    // A sensor can be larger than its body.
    const Wide reach_a = a.reach(job);
    const auto is_flat_along = [&](Wide reach) -> Mask { return reach * reach < job.tolerances.slop * hull_b.radius; };
    const Mask flat = circle_b && any(is_flat_along(reach_a)) ? is_flat_along(max(reach_a, a.size(job))) : Mask{};

    ContactPoints points;
    if (!find_points<circle_b>(job, hull_a, hull_b, down, max(near, job.dt * length(approach)), flat, points)) {
        return {};
    }
    const Wide gap = least_gap(points);
    const Mask plunging = is_plunging(job, pairs, a, b, gap, -job.dt * dot(approach, points.normal) - gap);
    lanes &= bits(plunging | (gap <= contact_margin(job, pairs, a, b)));
    if (lanes == 0) {
        return {};
    }

    const WideVec center_a = a.inertia.local_center;
    WideVec center_b = offset + rotate(turn, b.inertia.local_center);
    const WideVec point = deepest_point(points);
    const WideVec arm_a = midway(point, points.normal, hull_a.radius, gap) - center_a;
    const WideVec arm_b = midway(point, -points.normal, hull_b.radius, gap) - center_b;
    const WideVec velocity = approach + perpendicular(b.speed.angular * arm_b - a.speed.angular * arm_a);
    const Mask followed =
        (!flat) & must_follow(points, a.stance(reach_a, dot(arm_a, points.normal)),
                              b.stance(b.reach(job), -dot(arm_b, points.normal)), job.tolerances.slop);
    Aim aim = aim_at_impact(job, points, velocity, hull_a.radius + hull_b.radius, plunging);
    Mask certain{};
    if ((bits(aim.ahead | aim.behind) & lanes) != 0 && (narrow_aim(job, pairs, aim) & lanes) != 0) {
        const WideVec advance = select(aim.ahead | aim.behind, aim.advance, WideVec{});
        for (std::uint32_t i = 0; i <= hull_b.count; ++i) {
            vertices_b[i].point = vertices_b[i].point + advance;
        }
        ContactPoints at_impact = points;
        if (!find_points<circle_b>(job, hull_a, hull_b, down, near, flat, at_impact)) {
            at_impact.gap_1 = at_impact.gap_2 = splat(far_away);
        }
        certain = aim.ahead & (least_gap(at_impact) <= job.tolerances.slop);
        take_aim(aim, at_impact, job.tolerances.speculative, points, center_b);
    }
    lanes &= bits((plunging & certain) | ((!plunging) & (least_gap(points) <= near)));
    if (lanes == 0) {
        return {};
    }
    // What is on the move may have just landed, and lie deep in what holds it.
    const Wide lip = select(dot(approach, points.normal) < -job.tolerances.running_speed,
                            splat(job.tolerances.sunken_lip), splat(job.tolerances.lip));
    const Findings found = write_manifolds(job, pairs, lanes, points, a.frame.rotation, center_a, center_b, lip);
    return {lanes, lanes & bits(followed), circle_b ? 0 : found.clips_corner, found.same_face};
}

CAROM_INLINE void note_result(CollideJob& job, std::uint32_t pair, const Findings& found, std::uint32_t lane) {
    const auto has = [&](std::uint32_t lanes) { return lanes >> lane & 1U; };
    const std::uint32_t has_points = has(found.touching);
    constexpr std::uint32_t second_look = pair_rule::seamed | pair_rule::one_way | pair_rule::conveyor;
    PairStatus& status = job.statuses[pair];
    const std::uint32_t changed = (status.flags & pair_flag::has_points) ^ has_points;
    const std::uint32_t unusual = ((status.rules ^ pair_rule::linked) & (second_look | pair_rule::linked)) != 0 ? 1 : 0;
    const std::uint32_t same_face = has(found.same_face) & has_points & ~changed;
    const std::uint32_t requests =
        has(found.to_follow) * pair_flag::to_follow | (has(found.clips_corner) & ~same_face) * pair_flag::clips_corner;
    status.flags = static_cast<std::uint8_t>((status.flags & pair_flag::passing) | has_points | requests |
                                             (same_face & unusual) * pair_flag::same_face);
    // Written without a branch, which would be mispredicted often.
    job.noted.pairs[job.noted.count] = pair;
    job.noted.count += changed | (requests != 0 ? 1 : 0) | (unusual & has_points);
}

inline void update_manifolds(CollideJob& job) {
    static_assert(pair_flag::has_points == 1);
    for (std::uint32_t routine = 0; routine < contact_routines; ++routine) {
        PairList& queue = job.queues[routine];
        store(queue.pairs + queue.count, WideInt{});
        for (std::uint32_t i = 0; i < queue.count; i += width) {
            const std::uint32_t* pairs = queue.pairs + i;
            const std::uint32_t lanes = first_lanes(queue.count - i);
            for (std::uint32_t lane = 0; lane < width; ++lane) {
                prefetch(&job.manifolds[pairs[lane]].plane);
                prefetch(&job.manifolds[pairs[lane]].drift);
            }
            const Findings found = routine < size_classes ? collide_batch<true>(job, pairs, lanes)
                                                          : collide_batch<false>(job, pairs, lanes);
            for_each_lane(lanes, [&](std::uint32_t lane) { note_result(job, pairs[lane], found, lane); });
        }
        queue.count = 0;
    }
}

}  // namespace carom::detail::CAROM_ISA
