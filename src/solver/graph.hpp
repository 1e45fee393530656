// The constraint graph, as the world keeps it and the schedule reads it.
#pragma once

#include "base/index_set.hpp"
#include "solver/kernels.hpp"

namespace carom::detail {

// Contacts against bodies that cannot be pushed get the later colours, so that the ground has the last word.
inline constexpr std::uint8_t first_grounded_color = 24;
inline constexpr std::uint8_t overflow_color = 32;  // Its constraints may share bodies, and are solved one by one.

// A body's place in the constraint graph.
struct Node {
    std::uint32_t generation = 0;
    std::uint32_t first_part = 0;
    std::uint32_t first_pair = 0;  // An edge: twice the pair's index, plus one if this body is its B.
    std::uint32_t pair_count = 0;
    std::uint32_t colors = 0;  // A bit for each colour that its contacts use.
    std::uint32_t mutes = 0;   // Its joints that switch collision off, and the bodies that it ignores.
    float radius = 0;          // Of a disc about the centre of mass that holds its shapes. See Extents.

    // Kept only while its whole island is slow enough to sleep.
    float last_speed = 0;
    float unbalanced_time = 0;  // Since its speed was last steady or at a peak.
    bool speeding_up = false;

    std::uint8_t wanted_substeps = 0;  // For its island's loads. 0 if the world's own are enough.
    std::int8_t substep_trend = 0;     // Steps in a row that its island needed more, or if negative fewer.
    BodyType type = BodyType::fixed;
    bool alive = false;
    bool enabled = false;
    bool is_compound = false;  // It has several solid parts.
};

struct JointEnds {
    std::uint32_t body_a = 0;
    std::uint32_t body_b = 0;
    JointForm form{};
    std::uint8_t bars = 0;  // How many of their three freedoms it takes from the bodies.
};

struct Graph {
    const Node* nodes;
    const Motion* motions;
    std::uint32_t body_end;
    const IndexSet& awake_bodies;
    const PairEnds* pair_ends;
    const PairStatus* statuses;
    const IndexSet& active_pairs;
    const IndexSet& linked_pairs;
    const JointEnds* joint_ends;
    const JointLoad* joint_loads;
    const IndexSet& awake_joints;
};

struct Range {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    [[nodiscard]] std::uint32_t size() const { return end - begin; }
};

}  // namespace carom::detail
