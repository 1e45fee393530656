// Who collides and who reports. The step and World::explain both ask here, so they cannot disagree.
#pragma once

#include "world/engine.hpp"

namespace carom::detail {

// The first rule that applies.
enum class CollisionRule {
    // The pair is silent too.
    same_body,
    negative_group,
    disabled,
    both_static,
    joined,  // By a joint with `collide` off.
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
};

// All the parts of a shape get the same verdict, so ShapeInfo::first_part stands for the shape.
[[nodiscard]] Verdict judge_pair(const Engine& engine, std::uint32_t part_a, std::uint32_t part_b);

// A joint between the two bodies that switches their collision off, or 0.
[[nodiscard]] std::uint32_t muting_joint(const Engine& engine, std::uint32_t body_a, std::uint32_t body_b);

[[nodiscard]] Party party_of(const Engine& engine, std::uint32_t shape);

}  // namespace carom::detail
