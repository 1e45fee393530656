// Who collides and who reports. The step and World::explain both ask here, so they cannot disagree.
#pragma once

#include "world/rules/listeners.hpp"

namespace carom::detail {

// The first rule that applies.
enum class CollisionRule {
    // The pair is silent too.
    same_body,
    negative_group,
    disabled,
    both_static,
    joined,   // By a joint with `collide` off.
    ignored,  // By World::set_ignored.
    // The pair may still report.
    masks_differ,
    // The pair passes the filters.
    positive_group,
    masks_match,
};

enum class ReportRule {
    silenced,       // By the collision rule.
    nobody_asks,    // Or under ReportWhen::colliding, the pair does not pass the filters.
    one_side_only,  // Under ReportWhen::both.
    // The pair reports.
    contact_test,
    listener,
    colliding,
};

struct Verdict {
    CollisionRule collision = CollisionRule::same_body;
    ReportRule report = ReportRule::silenced;
    bool sensor = false;     // One of the two is.
    bool immovable = false;  // Neither body is dynamic.

    [[nodiscard]] bool passes() const { return collision >= CollisionRule::positive_group; }
    [[nodiscard]] bool solid() const { return passes() && !sensor && !immovable; }
    [[nodiscard]] bool reports() const { return report >= ReportRule::contact_test; }
    // A pair that passes is kept even if it is neither solid nor reporting, so a new listener needs no search.
    [[nodiscard]] bool needs_pair() const { return passes() || reports(); }
};

struct NewPair {
    PairEnds ends;
    PairStatus status;
    bool disturbs = false;  // The game put it in a sleeper's way, or let it through a sleeper's filter.
};

// It only reads, so any thread may ask.
class PairRules {
  public:
    PairRules(const State& state, const Listeners& listeners) : state_(state), listeners_(listeners) {}

    // All the parts of a shape get the same verdict, so ShapeInfo::first_part stands for the shape.
    [[nodiscard]] Verdict judge(std::uint32_t part_a, std::uint32_t part_b) const;

    // The pair that two parts should have, unless the rules keep them apart.
    [[nodiscard]] std::optional<NewPair> propose(std::uint32_t part_a, std::uint32_t part_b) const;

    // Whether a pair can report with no contact test, merely for passing the filters.
    [[nodiscard]] bool passing_pairs_may_report() const;
    // Whether a listener's scope names the two.
    [[nodiscard]] bool is_named(std::uint32_t shape_a, std::uint32_t shape_b) const;

  private:
    const State& state_;
    const Listeners& listeners_;
};

// The bits of PairStatus::rules that follow from a verdict.
[[nodiscard]] std::uint8_t rule_bits(const State& state, const PairEnds& ends, const Verdict& verdict);

// A joint between the two bodies that switches their collision off, or 0.
[[nodiscard]] std::uint32_t muting_joint(const State& state, std::uint32_t body_a, std::uint32_t body_b);

[[nodiscard]] Party party_of(const State& state, std::uint32_t shape);

}  // namespace carom::detail
