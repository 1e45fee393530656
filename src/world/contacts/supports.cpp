#include "world/contacts/supports.hpp"

#include "geometry/distance.hpp"
#include "world/contacts/materials.hpp"
#include "world/contacts/placed_hulls.hpp"
#include "world/contacts/seam_neighbors.hpp"
#include "world/model/pair_status.hpp"

namespace carom::detail {
namespace {

// Every piece of a body may ask, so a longer search would cost their square.
constexpr int most_pieces_searched = 16;

struct Face {
    Vec2 normal{};  // None if nothing holds the mover.
    float separation = -unlimited;
};

// The face that holds the mover is the one that it is least far behind, among those that are solid to it.
Face holding_face(const State& state, const PlacedPart& support, const PlacedPart& mover) {
    Face face;
    for (std::uint32_t edge = 0; edge < support.hull.count && support.hull.count > 1; ++edge) {
        const float gap = separation_from(support, edge, mover);
        if (gap > face.separation && one_way_blocks(state, support.part, mover.part, normal_of(support, edge))) {
            face = {normal_of(support, edge), gap};
        }
    }
    return face;
}

bool may_be_passing_through(const State& state, std::uint32_t pair) {
    const PairStatus& status = state.pairs.statuses[pair];
    return has_rule(status, pair_rule::one_way) && !has_rule(status, pair_rule::linked);
}

// Calls `visit(piece)` for each other solid part of its body, if that is dynamic and has few.
template <class Visit>
void for_each_sibling(const State& state, const PlacedPart& mover, Visit visit) {
    const Node& node = state.nodes[state.body_of(mover.part)];
    if (node.type != BodyType::dynamic || !node.is_compound) {
        return;
    }
    int pieces = 0;
    for (std::uint32_t part = node.first_part; part != 0; part = state.catalog->parts[part].next) {
        if (!state.is_sensor(part) && ++pieces > most_pieces_searched) {
            return;
        }
    }
    for_each_part(state, state.body_of(mover.part), [&](std::uint32_t part) {
        if (part != mover.part && !state.is_sensor(part)) {
            visit(PlacedPart{part, state.placed(part).hull, mover.frame});
        }
    });
}

}  // namespace

float depth_in_supports(const State& state, std::uint32_t ground, const PlacedPart& mover, Vec2 outward) {
    float depth = 0;
    PairsWithNeighbors(state, ground, mover.part).for_each(state, [&](std::uint32_t pair) {
        if (const std::uint32_t part = neighbor_in(state, pair, ground, mover.part);
            part != 0 && has_rule(state.pairs.statuses[pair], pair_rule::linked)) {
            const Face face = holding_face(state, state.placed(part), mover);
            depth = dot(face.normal, outward) > one_way_cosine ? std::max(depth, -face.separation) : depth;
        }
    });
    return depth;
}

bool is_held_up(const State& state, std::uint32_t ground, const PlacedPart& mover, Vec2 outward, float cosine,
                float gap, const FindSupport& find) {
    return any_pair_of_part(state, mover.part, [&](std::uint32_t pair) {
        const std::uint32_t part = solid_part_in(state, pair, mover.part);
        // It need not be linked yet, since both may be new.
        if (part == 0 || state.body_of(part) == state.body_of(ground) || may_be_passing_through(state, pair)) {
            return false;
        }
        const std::optional<PlacedPart> support = find(pair, part);
        if (!support) {
            return false;
        }
        // Most of what it touches is beside it or above it, which one edge shows.
        const float separation = separation_from(*support, edge_facing(*support, outward), mover);
        return separation < gap && separation > -state.catalog->parts[mover.part].thickness &&
               dot(holding_face(state, *support, mover).normal, outward) > cosine;
    });
}

bool is_held_up_behind(const State& state, std::uint32_t ground, const PlacedPart& mover, Vec2 outward, Vec2 ahead) {
    const float front = dot(farthest(mover, ahead), ahead) + state.tolerances().slop;
    bool leads = true;
    bool is_held = false;
    for_each_sibling(state, mover, [&](const PlacedPart& piece) {
        leads = leads && dot(farthest(piece, ahead), ahead) <= front;
        is_held = is_held || (leads && depth_in_supports(state, ground, piece, outward) > 0);
    });
    return leads && is_held;
}

bool hangs_through_ledge(const State& state, const PlacedPart& mover, Vec2 outward, float least) {
    const float lowest = dot(farthest(mover, -outward), outward);
    bool hangs = false;
    for_each_sibling(state, mover, [&](const PlacedPart& piece) {
        const auto is_inside = [&](std::uint32_t pair) {
            const std::uint32_t part = solid_part_in(state, pair, piece.part);
            if (part == 0 || !may_be_passing_through(state, pair)) {
                return false;
            }
            const PlacedPart ledge = state.placed(part);
            return separation(ledge.hull, ledge.frame, piece.hull, piece.frame).distance <=
                   state.tolerances().speculative;
        };
        hangs = hangs || (lowest - dot(farthest(piece, -outward), outward) > least &&
                          any_pair_of_part(state, piece.part, is_inside));
    });
    return hangs;
}

}  // namespace carom::detail
