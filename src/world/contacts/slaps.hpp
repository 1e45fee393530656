// Lets a tilted face come down on flush parts as on one.
//
// The corners where they meet can be nearer to it than the ground under its raised end. It would pivot on one of them,
// and then be thrown up by that end. But no corner in a flat surface can be the first to touch.
#pragma once

#include "world/contacts/placed_hulls.hpp"
#include "world/contacts/seam_neighbors.hpp"

namespace carom::detail {

// A mover's face that comes down on a point of the ground. `normal` points from the ground to the mover. It is tilted
// if its height varies by more than `level` along what the two could share.
class Slap {
  public:
    Slap(const State& state, const PlacedPart& ground, const PlacedPart& mover, Vec2 point, Vec2 normal, float level);

    // `find(box)` gives the neighbours that may reach a box.
    template <class Find>
    [[nodiscard]] bool is_on_hidden_corner(Find find) const {
        return is_across_corner_ && is_hidden_by(find(box_round(ground_, corner_, tolerance_)));
    }

  private:
    [[nodiscard]] bool is_hidden_by(Neighbors neighbors) const;
    [[nodiscard]] bool meets_face_sooner(Vec2 direction) const { return dot(direction, towards_face_) > least_tilt_; }

    const State& state_;
    const PlacedPart& ground_;
    bool is_across_corner_ = false;  // The point is at a corner, and the face is tilted and goes on to both sides.
    float tolerance_ = 0;
    Vec2 corner_{};
    Vec2 up_{};       // The normal of the ground's edge.
    Vec2 onwards_{};  // Along that edge, and past the corner.
    Vec2 towards_face_{};
    float least_tilt_ = 0;
};

enum class PointsLeft { all, some, none };

// Takes the points that would strike a hidden corner out of the pair's fresh manifold.
[[nodiscard]] PointsLeft drop_hidden_points(const State& state, const PairRules& rules, std::uint32_t pair,
                                            Manifold& manifold, SeamNeighbors& neighbors);

}  // namespace carom::detail
