#include "world/rules/pair_rules.hpp"

namespace carom::detail {
namespace {

CollisionRule collision_rule(const Engine& engine, const PartFilter& a, const PartFilter& b) {
    if (a.other.body == b.other.body) {
        return CollisionRule::same_body;
    }
    const bool same_group = a.other.group == b.other.group;
    if (same_group && a.other.group < 0) {
        return CollisionRule::negative_group;
    }
    const Node& node_a = engine.state.nodes[a.other.body];
    const Node& node_b = engine.state.nodes[b.other.body];
    if (!node_a.enabled || !node_b.enabled) {
        return CollisionRule::disabled;
    }
    if (node_a.type == BodyType::fixed && node_b.type == BodyType::fixed) {
        return CollisionRule::both_static;
    }
    if (node_a.muting_joints != 0 && node_b.muting_joints != 0 &&
        muting_joint(engine, a.other.body, b.other.body) != 0) {
        return CollisionRule::joined;
    }
    if (same_group && a.other.group > 0) {
        return CollisionRule::positive_group;
    }
    const bool match = (a.collision.category & b.collision.mask) != 0 && (b.collision.category & a.collision.mask) != 0;
    return match ? CollisionRule::masks_match : CollisionRule::masks_differ;
}

ReportRule report_rule(const Engine& engine, std::uint32_t part_a, std::uint32_t part_b, bool passes) {
    const Catalog& catalog = engine.catalog();
    const PartFilter& a = catalog.filters[part_a];
    const PartFilter& b = catalog.filters[part_b];
    const bool a_asks = (a.other.contact_test & b.collision.category) != 0;
    const bool b_asks = (b.other.contact_test & a.collision.category) != 0;
    switch (engine.state.def.report_when) {
        case ReportWhen::colliding:
            return passes ? ReportRule::colliding : ReportRule::nobody_asks;
        case ReportWhen::both:
            if (a_asks != b_asks) {
                return ReportRule::one_side_only;
            }
            return a_asks ? ReportRule::contact_test : ReportRule::nobody_asks;
        case ReportWhen::either:
            break;
    }
    if (a_asks || b_asks) {
        return ReportRule::contact_test;
    }
    const bool named = passes && engine.listeners->naming != 0 &&
                       engine.listeners.name(party_of(engine, catalog.parts[part_a].shape),
                                             party_of(engine, catalog.parts[part_b].shape));
    return named ? ReportRule::listener : ReportRule::nobody_asks;
}

}  // namespace

Verdict judge_pair(const Engine& engine, std::uint32_t part_a, std::uint32_t part_b) {
    const Catalog& catalog = engine.catalog();
    const PartFilter& a = catalog.filters[part_a];
    const PartFilter& b = catalog.filters[part_b];
    Verdict verdict;
    verdict.collision = collision_rule(engine, a, b);
    verdict.sensor = ((catalog.parts[part_a].traits | catalog.parts[part_b].traits) & part_trait::sensor) != 0;
    verdict.immovable = !engine.is_dynamic(a.other.body) && !engine.is_dynamic(b.other.body);
    if (verdict.collision >= CollisionRule::masks_differ) {
        verdict.report = report_rule(engine, part_a, part_b, verdict.passes());
    }
    return verdict;
}

std::uint32_t muting_joint(const Engine& engine, std::uint32_t body_a, std::uint32_t body_b) {
    if (engine.state.nodes[body_a].muting_joints > engine.state.nodes[body_b].muting_joints) {
        std::swap(body_a, body_b);
    }
    std::uint32_t found = 0;
    for_each_joint(engine, body_a, [&](std::uint32_t joint, std::uint32_t other) {
        if (other == body_b && !engine.catalog().joints[joint].def.collide) {
            found = std::max(found, joint);
        }
    });
    return found;
}

Party party_of(const Engine& engine, std::uint32_t shape) {
    const ShapeInfo& info = engine.catalog().shapes[shape];
    return {engine.body_id(info.body), engine.shape_id(shape),
            info.def.tag ? *info.def.tag : engine.catalog().bodies[info.body].tag, info.def.filter.category,
            info.def.filter.group};
}

}  // namespace carom::detail
