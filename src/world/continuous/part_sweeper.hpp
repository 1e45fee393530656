// Sweeps one part against the targets near its path.
#pragma once

#include "world/contacts/seam_judge.hpp"
#include "world/continuous/swept_hits.hpp"

namespace carom::detail {

inline constexpr float core_share = 0.25F;  // Of a part's thickness. It is its core, which nothing may ever reach.

class PartSweeper {
  public:
    PartSweeper(const State& state, const Legs& legs, const PairRules& rules, SweepScratch& scratch,
                std::uint32_t part);

    // Adds any hit along the rest of the path to the scratch, and returns whether it did. It may miss one after
    // `until`.
    bool test(std::uint32_t target, SweepScope scope, float until);
    // Adds a hit if the part touches the target at that time.
    void test_touch(std::uint32_t target, float time);

    [[nodiscard]] bool sinks_deep(std::uint32_t target);

  private:
    // The path of the body's centre as the target sees it: a straight line, to within `bend`.
    struct Course {
        Vec2 end;
        Vec2 travel;
        float bend;
    };

    void face(std::uint32_t target, float time);

    [[nodiscard]] bool is_already_inside(std::uint32_t target) const;
    [[nodiscard]] bool is_stopped_by(BodyType type, Stoppers stoppers) const;
    [[nodiscard]] Course course() const;
    [[nodiscard]] bool is_out_of_reach(float limit, float inset) const;
    [[nodiscard]] float relative_travel() const;
    [[nodiscard]] bool is_slow(BodyType type) const;

    [[nodiscard]] bool is_one_way() const;
    [[nodiscard]] bool blocks(const Impact& impact) const;
    [[nodiscard]] float closing(const Impact& impact) const;
    [[nodiscard]] float sinking(const Impact& impact) const;
    [[nodiscard]] PlacedPart mover_at(float fraction) const;
    [[nodiscard]] PlacedPart scenery_at(std::uint32_t part, float fraction) const;
    [[nodiscard]] Impact at(float fraction) const;

    [[nodiscard]] std::optional<Impact> impact_of(const Hull& hull, float tolerance, float limit = 1) const;
    [[nodiscard]] const BoxList& listed_candidates();
    [[nodiscard]] Neighbors targets_neighbors(const Bounds& box, float fraction);
    [[nodiscard]] Neighbors own_neighbors(const PlacedPart& own, const Bounds& box);
    [[nodiscard]] bool slaps_hidden_corner(const Impact& impact);
    [[nodiscard]] Seam target_seam(const PlacedPart& ground, const PlacedPart& mover, const Impact& impact);
    [[nodiscard]] bool is_own_edge_hidden(const PlacedPart& own, const PlacedPart& target, const Impact& impact);
    [[nodiscard]] std::optional<PlacedPart> support_in(std::uint32_t pair, std::uint32_t part) const;
    [[nodiscard]] Seam seam_at(const Impact& impact);
    [[nodiscard]] bool meets_surface(Impact& impact);
    [[nodiscard]] std::optional<Impact> solid_impact(bool exact, float limit);
    [[nodiscard]] std::optional<Impact> skin_impact() const;
    void back_out_of_skin(Impact& impact) const;
    [[nodiscard]] std::optional<Impact> core_impact();
    [[nodiscard]] bool is_leaving() const;
    [[nodiscard]] std::optional<Impact> overlap_impact(bool one_way) const;
    void add_hit(const Impact& impact, bool solid, bool reports);

    const State& state_;
    const Legs& legs_;
    const PairRules& rules_;
    SweepScratch& scratch_;
    PlacedPart part_;
    std::uint32_t body_;
    float slop_;
    float thickness_;
    float reach_;
    float radius_;  // Of a disc about the centre of mass that holds the part.
    float skin_;
    float nearness_;
    float least_sinking_;  // A touch that would go no deeper is no hit.
    bool has_listed_candidates_ = false;

    // Of the target that it faces.
    PlacedPart target_;
    std::uint32_t target_body_ = 0;
    float since_ = -1;  // Negative until it faces one.
    Sweep sweep_;
    Sweep target_sweep_;
};

}  // namespace carom::detail
