// Tells whether a contact is with the true surface of flush parts, or with an edge or corner that they hide.
#pragma once

#include "world/contacts/seam_neighbors.hpp"

namespace carom::detail {

// What to do about a contact with a hidden edge or corner.
struct Seam {
    enum class Verdict { real, use_edge, drop };

    Verdict verdict = Verdict::real;
    std::uint32_t edge = 0;  // The ground's edge that is the true surface there.
    float separation = 0;    // Of the mover from the true surface. Very low if that was sought in vain.
    Vec2 normal{};           // Of the true surface.

    [[nodiscard]] bool is_real() const { return verdict == Verdict::real; }
};

// How far apart two parts can be and still count as flush.
[[nodiscard]] float seam_tolerance(const State& state, std::uint32_t ground, std::uint32_t mover);

struct SeamContact {
    Vec2 point{};              // On the ground's surface.
    Vec2 normal{};             // From the ground to the mover.
    std::uint32_t corner = 0;  // The ground's nearest to the point.
    float length = 0;          // Along the surface.
    float gap = 0;
    bool bears_load = false;  // So it was found to be on the true surface before.
};

class SeamJudge {
  public:
    SeamJudge(const State& state, const PlacedPart& ground, const PlacedPart& mover, const SeamContact& contact);

    // `find(box)` gives the neighbours that may reach a box.
    template <class Find>
    [[nodiscard]] Seam judge(Find find) const {
        if (!is_at_corner_ && !may_be_buried()) {
            return {};
        }
        const Neighbors near = is_at_corner_ ? keep_those_at_corner(find(near_box())) : find(near_box());
        const Seam seam = is_at_corner_ ? judge_corner(near) : Seam{};
        if ((is_at_corner_ && seam.separation > -tolerance_) || !is_buried(near)) {
            return seam;
        }
        const Seam deep = judge_buried(find(burial_box()));
        return seam.is_real() || (!deep.is_real() && deep.separation > seam.separation) ? deep : seam;
    }

    [[nodiscard]] float tolerance() const { return tolerance_; }
    [[nodiscard]] bool only_clips_corner() const { return is_at_corner_ && contact_.length <= tolerance_; }
    // Only the parts that reach it can hide the contact's point.
    [[nodiscard]] Bounds near_box() const;

  private:
    [[nodiscard]] bool may_be_buried() const { return ground_.hull.count > 2 && !contact_.bears_load; }
    [[nodiscard]] Neighbors keep_those_at_corner(Neighbors neighbors) const;
    [[nodiscard]] Seam judge_corner(Neighbors neighbors) const;
    [[nodiscard]] bool is_buried(Neighbors neighbors) const;
    [[nodiscard]] Bounds burial_box() const;
    [[nodiscard]] Seam judge_buried(Neighbors neighbors) const;

    const State& state_;
    const PlacedPart& ground_;
    const PlacedPart& mover_;
    SeamContact contact_;
    float tolerance_;
    bool is_at_corner_;
};

}  // namespace carom::detail
