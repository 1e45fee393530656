// Keeps the boxes of moving parts up to date.
#pragma once

#include "simd/wide_math.hpp"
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
        const Quad frame = gather(job.motions, bodies, &Motion::frame);
        const Quad disc = gather(job.covers, parts, &PartCover::disc);
        const Quad axes = gather(job.covers, parts, &PartCover::axes);

        const WideVec center = xy(frame) + rotate(zw(frame), xy(disc));
        const WideVec u = rotate(zw(frame), xy(axes));
        const WideVec v = rotate(zw(frame), zw(axes));
        const WideVec half{min(abs(u.x) + abs(v.x), disc.z) + disc.w, min(abs(u.y) + abs(v.y), disc.z) + disc.w};
        const Quad tight{center.x - half.x, center.y - half.y, center.x + half.x, center.y + half.y};

        const Quad padded = gather(job.boxes, parts, &PartBoxes::padded);
        const Mask escaped = (tight.x < padded.x) | (tight.y < padded.y) | (tight.z > padded.z) | (tight.w > padded.w);
        Targets<PartBoxes> out(job.boxes, parts, lanes);
        out.write(&PartBoxes::tight, tight);
        if ((bits(escaped) & lanes) == 0) {
            continue;
        }

        const Wide padding = min(padding_share * (disc.z + disc.w), splat(job.max_padding));
        out.write(&PartBoxes::padded,
                  {select(escaped, tight.x - padding, padded.x), select(escaped, tight.y - padding, padded.y),
                   select(escaped, tight.z + padding, padded.z), select(escaped, tight.w + padding, padded.w)});
        for_each_lane(bits(escaped) & lanes, [&](std::uint32_t lane) { moved[moved_count++] = parts[lane]; });
    }
    return moved_count;
}

}  // namespace carom::detail::CAROM_ISA
