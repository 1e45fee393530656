// Keeps the boxes of moving parts up to date.
#pragma once

#include "simd/wide_fields.hpp"
#include "solver/kernels.hpp"

namespace carom::detail::CAROM_ISA {

// A body is fetched later than its part, which has to arrive first to name it.
CAROM_INLINE void prefetch_parts(const BoxJob& job, const std::uint32_t* parts, std::uint32_t left) {
    constexpr std::uint32_t lead = 64;
    if (lead < left) {
        for (std::uint32_t lane = 0; lane < width; ++lane) {
            const std::uint32_t ahead = parts[lead + lane];
            prefetch(&job.covers[ahead]);
            prefetch(&job.boxes[ahead]);
            prefetch(&job.motions[job.covers[parts[lead / 2 + lane]].hull.body]);
        }
    }
}

// `parts` can be read up to a whole batch past `count`.
inline std::uint32_t update_boxes(const BoxJob& job, const std::uint32_t* parts, std::uint32_t count,
                                  std::uint32_t* moved) {
    std::uint32_t moved_count = 0;
    for (std::uint32_t i = 0; i < count; i += width, parts += width) {
        const std::uint32_t lanes = first_lanes(count - i);
        std::uint32_t bodies[width];
        for (std::uint32_t lane = 0; lane < width; ++lane) {
            bodies[lane] = job.covers[parts[lane]].hull.body;
        }
        prefetch_parts(job, parts, count - i);
        const auto frame = read(job.motions, bodies, &Motion::frame);
        const auto disc = read(job.covers, parts, &PartCover::disc);
        const auto axes = read(job.covers, parts, &PartCover::axes);

        const WideVec center = frame.position + rotate(frame.rotation, disc.center);
        const WideVec u = rotate(frame.rotation, axes.u);
        const WideVec v = rotate(frame.rotation, axes.v);
        const WideVec half{min(abs(u.x) + abs(v.x), disc.reach) + disc.margin,
                           min(abs(u.y) + abs(v.y), disc.reach) + disc.margin};
        const WideBounds tight{center - half, center + half};

        const WideBounds padded = read(job.boxes, parts, &PartBoxes::padded);
        const Mask escaped = (tight.min.x < padded.min.x) | (tight.min.y < padded.min.y) |
                             (tight.max.x > padded.max.x) | (tight.max.y > padded.max.y);
        Targets<PartBoxes> out(job.boxes, parts, lanes);
        out.write(&PartBoxes::tight, tight);
        if ((bits(escaped) & lanes) == 0) {
            continue;
        }

        const Wide padding = min(padding_share * (disc.reach + disc.margin), splat(job.max_padding));
        const WideVec room{padding, padding};
        out.write(&PartBoxes::padded,
                  {select(escaped, tight.min - room, padded.min), select(escaped, tight.max + room, padded.max)});
        for_each_lane(bits(escaped) & lanes, [&](std::uint32_t lane) { moved[moved_count++] = parts[lane]; });
    }
    return moved_count;
}

}  // namespace carom::detail::CAROM_ISA
