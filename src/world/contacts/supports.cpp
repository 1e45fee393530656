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

float depth_of_part(const State& state, std::uint32_t ground, const PlacedPart& mover, Vec2 outward) {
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

bool is_part_held_up(const State& state, std::uint32_t ground, const PlacedPart& mover, Vec2 outward, float cosine,
                     float gap, const FindSupport& find) {
    return any_pair_of_part(state, mover.part, [&](std::uint32_t pair) {
        const std::uint32_t part = solid_part_in(state, pair, mover.part);
        // It need not be linked yet, since both may be new. But the mover may be passing through a one-way part.
        const PairStatus& status = state.pairs.statuses[pair];
        if (part == 0 || state.body_of(part) == state.body_of(ground) ||
            (has_rule(status, pair_rule::one_way) && !has_rule(status, pair_rule::linked))) {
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

// The front of a sled may be over a gap, and held up only by the pieces behind it.
template <class Test>
bool any_piece(const State& state, const PlacedPart& mover, Test test) {
    const Node& node = state.nodes[state.body_of(mover.part)];
    bool found = test(mover);
    int left = node.type == BodyType::dynamic && node.is_compound ? most_pieces_searched : 0;
    for (std::uint32_t part = node.first_part; !found && left > 0 && part != 0;
         part = state.catalog->parts[part].next) {
        if (!state.is_sensor(part)) {
            --left;
            found = part != mover.part && test({part, state.placed(part).hull, mover.frame});
        }
    }
    return found;
}

}  // namespace

float depth_in_supports(const State& state, std::uint32_t ground, const PlacedPart& mover, Vec2 outward) {
    float depth = 0;
    any_piece(state, mover, [&](const PlacedPart& piece) {
        depth = depth_of_part(state, ground, piece, outward);
        return depth > 0;
    });
    return depth;
}

bool is_held_up(const State& state, std::uint32_t ground, const PlacedPart& mover, Vec2 outward, float cosine,
                float gap, const FindSupport& find) {
    return any_piece(state, mover, [&](const PlacedPart& piece) {
        return is_part_held_up(state, ground, piece, outward, cosine, gap, find);
    });
}

bool hangs_through_ledge(const State& state, const PlacedPart& mover, Vec2 outward, float least) {
    const float lowest = dot(farthest(mover, -outward), outward);
    return any_piece(state, mover, [&](const PlacedPart& piece) {
        const auto is_inside = [&](std::uint32_t pair) {
            const std::uint32_t part = solid_part_in(state, pair, piece.part);
            const PairStatus& status = state.pairs.statuses[pair];
            if (part == 0 || !has_rule(status, pair_rule::one_way) || has_rule(status, pair_rule::linked)) {
                return false;
            }
            const PlacedPart ledge = state.placed(part);
            return separation(ledge.hull, ledge.frame, piece.hull, piece.frame).distance <=
                   state.tolerances().speculative;
        };
        return lowest - dot(farthest(piece, -outward), outward) > least &&
               any_pair_of_part(state, piece.part, is_inside);
    });
}

}  // namespace carom::detail
