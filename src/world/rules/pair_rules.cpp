#include "world/rules/pair_rules.hpp"

#include "world/model/ignored.hpp"
#include "world/model/pair_status.hpp"

namespace carom::detail {
namespace {

CollisionRule collision_rule(const State& state, const PartFilter& a, const PartFilter& b) {
    if (a.other.body == b.other.body) {
        return CollisionRule::same_body;
    }
    const bool same_group = a.other.group == b.other.group;
    if (same_group && a.other.group < 0) {
        return CollisionRule::negative_group;
    }
    const Node& node_a = state.nodes[a.other.body];
    const Node& node_b = state.nodes[b.other.body];
    if (!node_a.enabled || !node_b.enabled) {
        return CollisionRule::disabled;
    }
    if (node_a.type == BodyType::fixed && node_b.type == BodyType::fixed) {
        return CollisionRule::both_static;
    }
    if (node_a.mutes != 0 && node_b.mutes != 0) {
        if (muting_joint(state, a.other.body, b.other.body) != 0) {
            return CollisionRule::joined;
        }
        if (is_ignored(*state.catalog, a.other.body, b.other.body)) {
            return CollisionRule::ignored;
        }
    }
    if (same_group && a.other.group > 0) {
        return CollisionRule::positive_group;
    }
    return masks_match(a, b) ? CollisionRule::masks_match : CollisionRule::masks_differ;
}

ReportRule report_rule(const State& state, const Listeners& listeners, std::uint32_t part_a, std::uint32_t part_b,
                       bool passes) {
    const Catalog& catalog = *state.catalog;
    const PartFilter& a = catalog.filters[part_a];
    const PartFilter& b = catalog.filters[part_b];
    const bool a_asks = (a.other.contact_test & b.collision.category) != 0;
    const bool b_asks = (b.other.contact_test & a.collision.category) != 0;
    switch (state.def.report_when) {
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
    const bool named =
        passes && listeners.name_any_pair() &&
        listeners.name(party_of(state, catalog.parts[part_a].shape), party_of(state, catalog.parts[part_b].shape));
    return named ? ReportRule::listener : ReportRule::nobody_asks;
}

}  // namespace

Verdict PairRules::judge(std::uint32_t part_a, std::uint32_t part_b) const {
    const Catalog& catalog = *state_.catalog;
    const PartFilter& a = catalog.filters[part_a];
    const PartFilter& b = catalog.filters[part_b];
    Verdict verdict;
    verdict.collision = collision_rule(state_, a, b);
    verdict.sensor = ((catalog.parts[part_a].traits | catalog.parts[part_b].traits) & part_trait::sensor) != 0;
    verdict.immovable = !state_.is_dynamic(a.other.body) && !state_.is_dynamic(b.other.body);
    if (verdict.collision >= CollisionRule::masks_differ) {
        verdict.report = report_rule(state_, listeners_, part_a, part_b, verdict.passes());
    }
    return verdict;
}

std::optional<NewPair> PairRules::propose(std::uint32_t part_a, std::uint32_t part_b) const {
    const Verdict verdict = judge(part_a, part_b);
    if (!verdict.needs_pair()) {
        return std::nullopt;
    }
    const PartHull* a = &state_.catalog->covers[part_a].hull;
    const PartHull* b = &state_.catalog->covers[part_b].hull;
    const bool a_is_circle = a->vertex_count == 1;
    if (a_is_circle == (b->vertex_count == 1) ? part_a > part_b : a_is_circle) {
        std::swap(part_a, part_b);
        std::swap(a, b);
    }
    const PairEnds ends{part_a, part_b, a->body, b->body};
    return NewPair{
        ends,
        {.rules = rule_bits(state_, ends, verdict), .routine = contact_routine(a->vertex_count, b->vertex_count)}};
}

bool PairRules::passing_pairs_may_report() const {
    return state_.def.report_when == ReportWhen::colliding || listeners_.name_any_pair();
}

bool PairRules::is_named(std::uint32_t shape_a, std::uint32_t shape_b) const {
    return listeners_.name(party_of(state_, shape_a), party_of(state_, shape_b));
}

std::uint8_t rule_bits(const State& state, const PairEnds& ends, const Verdict& verdict) {
    unsigned rules = verdict.reports() ? pair_rule::reports : 0U;
    if (verdict.solid()) {
        const unsigned traits = state.catalog->parts[ends.part_a].traits | state.catalog->parts[ends.part_b].traits;
        rules |= pair_rule::solid;
        rules |= may_have_seams(state, ends.body_a) || may_have_seams(state, ends.body_b) ? pair_rule::seamed : 0U;
        rules |= (traits & part_trait::one_way) != 0 ? pair_rule::one_way : 0U;
        rules |= (traits & part_trait::conveyor) != 0 ? pair_rule::conveyor : 0U;
    }
    return static_cast<std::uint8_t>(rules);
}

std::uint32_t muting_joint(const State& state, std::uint32_t body_a, std::uint32_t body_b) {
    if (state.nodes[body_a].mutes > state.nodes[body_b].mutes) {
        std::swap(body_a, body_b);
    }
    std::uint32_t found = 0;
    for_each_joint(state, body_a, [&](std::uint32_t joint, std::uint32_t other) {
        if (other == body_b && !state.catalog->joints[joint].def.collide) {
            found = std::max(found, joint);
        }
    });
    return found;
}

Party party_of(const State& state, std::uint32_t shape) {
    const ShapeInfo& info = state.catalog->shapes[shape];
    return {state.body_id(info.body), state.shape_id(shape),
            info.def.tag ? *info.def.tag : state.catalog->bodies[info.body].tag, info.def.filter.category,
            info.def.filter.group};
}

}  // namespace carom::detail
