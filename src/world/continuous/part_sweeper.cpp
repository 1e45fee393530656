#include "world/continuous/part_sweeper.hpp"

#include "world/contacts/lips.hpp"
#include "world/contacts/materials.hpp"
#include "world/contacts/placed_hulls.hpp"
#include "world/contacts/slaps.hpp"
#include "world/model/pair_status.hpp"

namespace carom::detail {
namespace {

// Shares of a part's thickness.
constexpr float touch_share = 0.1F;      // Points this near take part in an impact.
constexpr float precise_share = 0.002F;  // An impact is placed this well.

constexpr float reach_margin = 0.3F;  // In slops. No search for an impact has a wider tolerance.

// The hull less a skin. A polygon loses less if one of its edges would vanish.
Hull skinned(const Hull& hull, float skin, Vector<HullVertex>& inner) {
    if (hull.radius >= skin || hull.count < 3) {
        return {hull.vertices, hull.count, std::max(hull.radius - skin, 0.0F)};
    }
    inner.assign(hull.vertices, hull.vertices + hull.count);
    Vec2 before = inner.back().normal;
    for (HullVertex& vertex : inner) {
        vertex.point = (before + vertex.normal) / std::max(1 + dot(before, vertex.normal), 1e-6F);
        before = vertex.normal;
    }
    float inset = skin - hull.radius;
    for (std::uint32_t i = 0, last = hull.count - 1; i < hull.count; last = i++) {
        const Vec2 along = perpendicular(inner[last].normal);
        const float room = 0.9F * dot(hull.vertices[i].point - hull.vertices[last].point, along);
        const float shrinking = dot(inner[i].point - inner[last].point, along);
        inset = shrinking * inset > room && shrinking > 0 ? room / shrinking : inset;
    }
    for (std::uint32_t i = 0; i < hull.count; ++i) {
        inner[i].point = hull.vertices[i].point - inset * inner[i].point;
    }
    return {inner.data(), hull.count, 0};
}

// How far across the normal a part's foremost vertices reach from `origin`, when it faces along `side` times it.
std::pair<float, float> front_of(const PlacedPart& part, Vec2 origin, Vec2 normal, float side, float tolerance) {
    const Vec2 ahead = unrotate(part.frame.rotation, normal);
    const Vec2 from = to_local(part.frame, origin);
    const std::span vertices(part.hull.vertices, part.hull.count);
    float foremost = -unlimited;
    for (const HullVertex& vertex : vertices) {
        foremost = std::max(foremost, side * dot(vertex.point, ahead));
    }
    std::pair span(unlimited, -unlimited);
    for (const HullVertex& vertex : vertices) {
        if (side * dot(vertex.point, ahead) >= foremost - tolerance) {
            const float across = cross(ahead, vertex.point - from);
            span = {std::min(span.first, across), std::max(span.second, across)};
        }
    }
    return span;
}

}  // namespace

PartSweeper::PartSweeper(const State& state, const Legs& legs, const PairRules& rules, SweepScratch& scratch,
                         std::uint32_t part)
    : state_(state),
      legs_(legs),
      rules_(rules),
      scratch_(scratch),
      part_(state_.placed(part)),
      body_(state_.body_of(part)),
      slop_(state_.tolerances().slop),
      thickness_(state_.catalog->parts[part].thickness),
      reach_(reach_of(state_, part)),
      radius_(state_.is_sensor(part) ? reach_ + part_.hull.radius : state_.nodes[body_].radius),
      skin_(std::min(core_share * thickness_, 3 * slop_)),
      nearness_(std::clamp(touch_share * thickness_, 0.02F * slop_, slop_)),
      least_sinking_(0.1F * nearness_) {}

bool PartSweeper::test(std::uint32_t target, SweepScope scope, float until) {
    if (is_already_inside(target)) {
        return false;
    }
    face(target, 0);
    const float limit = until < 1 && since_ < 1 ? std::max(until - since_, 0.0F) / (1 - since_) : 1;
    const BodyType type = state_.nodes[target_body_].type;
    // Against static shapes the solver has found the body fast, but that goes by its thinnest part.
    const bool may_be_slow =
        type != BodyType::fixed || state_.is_sensor(part_.part) || thickness_ > state_.motions[body_].traits.thickness;
    if (is_out_of_reach(limit, 0) || (may_be_slow && is_slow(type))) {
        return false;
    }
    const Verdict verdict = rules_.judge(part_.part, target);
    const bool reports = verdict.reports();
    if (verdict.solid() ? !is_stopped_by(type, scope.stoppers) : !reports) {
        return false;
    }

    std::optional<Impact> impact = verdict.solid() ? solid_impact(scope.exact, limit) : std::nullopt;
    const bool solid = impact.has_value();
    if (!solid && reports && (!verdict.solid() || is_one_way())) {
        impact = overlap_impact(verdict.solid());
    }
    if (impact) {
        add_hit(*impact, solid, reports);
    }
    return impact.has_value();
}

void PartSweeper::test_touch(std::uint32_t target, float time) {
    const Verdict verdict = rules_.judge(part_.part, target);
    if (!verdict.solid()) {
        return;
    }
    face(target, time);
    Impact impact = at(0);
    if (impact.where.distance > nearness_ || (is_one_way() && (impact.where.distance < -skin_ || !blocks(impact)))) {
        return;
    }
    if (seam_at(impact).is_real()) {
        add_hit(impact, true, verdict.reports());
    }
}

bool PartSweeper::sinks_deep(std::uint32_t target) {
    face(target, 0);
    return impact_of(skinned(part_.hull, sinking_share * thickness_, scratch_.vertices), 0.25F * skin_).has_value();
}

// Then their touch has begun, and lasts through the step whatever the sweep finds.
bool PartSweeper::is_already_inside(std::uint32_t target) const {
    if (!state_.is_sensor(part_.part) && !state_.is_sensor(target)) {
        return false;
    }
    const std::uint32_t pair = find_pair(state_, part_.part, target);
    return state_.pairs.reporting.contains(pair) && !has_rule(state_.pairs.statuses[pair], pair_rule::solid) &&
           least_gap(state_.pairs.manifolds[pair]) < 0;
}

// Takes up the part of the step that is on the last legs of both, and is not before `time`.
void PartSweeper::face(std::uint32_t target, float time) {
    const std::uint32_t body = state_.body_of(target);
    const float since = std::max({time, legs_[body_].since, legs_[body].since});
    target_ = state_.placed(target);
    if (since != since_) {
        sweep_ = legs_.outline_sweep_of(part_.part, since);
    }
    if (since != since_ || body != target_body_ || state_.sensor_carriers.contains(body)) {
        target_sweep_ = legs_.outline_sweep_of(target, since);
    }
    since_ = since;
    target_body_ = body;
}

bool PartSweeper::is_stopped_by(BodyType type, Stoppers stoppers) const {
    const Stoppers least = type == BodyType::fixed       ? Stoppers::fixed
                           : type == BodyType::kinematic ? Stoppers::immovable
                                                         : Stoppers::all;
    return stoppers >= least && state_.is_dynamic(body_);
}

PartSweeper::Course PartSweeper::course() const {
    const Vec2 end = sweep_.center + sweep_.travel;
    const Vec2 travel = sweep_.travel - target_sweep_.travel;
    if (target_sweep_.turn == 0) {
        return {end, travel, 0};
    }
    const Vec2 arm = end - (target_sweep_.center + target_sweep_.travel);
    const float turn = std::abs(target_sweep_.turn);
    return {end, travel - target_sweep_.turn * perpendicular(arm),
            turn * (0.5F * turn * (length(arm) + length(travel)) + length(travel))};
}

// Boxes are loose round long or turning shapes, so most targets are ruled out here, by the body's bounding disc.
bool PartSweeper::is_out_of_reach(float limit, float inset) const {
    const auto [end, travel, bend] = course();
    const Vec2 to = to_local(target_.frame, end);
    const Vec2 along = unrotate(target_.frame.rotation, travel);
    const float radius = radius_ - inset + reach_margin * slop_;
    return is_clear_of(target_.hull, to - along, to - (1 - limit) * along, radius + bend);
}

// The first bound is the tighter for a small target that spins, and the second for a body that rides a large one.
float PartSweeper::relative_travel() const {
    const float in_world = length(sweep_.travel - target_sweep_.travel) + std::abs(sweep_.turn) * reach_ +
                           std::abs(target_sweep_.turn) * reach_of(state_, target_.part);
    const Course seen = course();
    const float on_target = length(seen.travel) + seen.bend + std::abs(sweep_.turn - target_sweep_.turn) * reach_;
    return std::min(in_world, on_target);
}

// Too slow to need a sweep. As on static ground, being pressed deep into a kinematic shape counts as speed.
bool PartSweeper::is_slow(BodyType type) const {
    const float travel = relative_travel();
    const float harmless = sinking_share * std::max(thickness_, state_.tolerances().least_thickness);
    if (travel >
        (type == BodyType::dynamic ? harmless : std::min(harmless, state_.def.sweep_distance)) * (1 - since_)) {
        return false;
    }
    const Vec2 core = to_local(target_.frame, to_world(part_.frame, state_.catalog->parts[part_.part].centroid));
    return type == BodyType::dynamic || is_clear_of(target_.hull, core, core, core_share * thickness_ + travel);
}

bool PartSweeper::is_one_way() const { return state_.is_one_way(part_.part) || state_.is_one_way(target_.part); }

bool PartSweeper::blocks(const Impact& impact) const {
    return one_way_blocks(state_, target_.part, part_.part, impact.where.normal);
}

// How far the two points would close over the whole sweep, at the rate of the impact.
float PartSweeper::closing(const Impact& impact) const {
    return dot(target_sweep_.travel_of(impact.where.point_a, impact.fraction) -
                   sweep_.travel_of(impact.where.point_b, impact.fraction),
               impact.where.normal);
}

float PartSweeper::sinking(const Impact& impact) const { return closing(impact) * (1 - impact.fraction); }

PlacedPart PartSweeper::mover_at(float fraction) const { return {part_.part, part_.hull, sweep_.at(fraction)}; }

PlacedPart PartSweeper::scenery_at(std::uint32_t part, float fraction) const {
    PlacedPart placed = state_.placed(part);
    if (state_.is_awake(state_.body_of(part))) {
        placed.frame = legs_.outline_sweep_of(part, since_).at(fraction);
    }
    return placed;
}

Impact PartSweeper::at(float fraction) const {
    return {fraction,
            separation(target_.hull, scenery_at(target_.part, fraction).frame, part_.hull, sweep_.at(fraction))};
}

std::optional<Impact> PartSweeper::impact_of(const Hull& hull, float tolerance, float limit) const {
    return time_of_impact(target_.hull, target_sweep_, hull, sweep_, limit, 0, std::max(tolerance, 1e-3F * slop_));
}

// A plank may have a whole row of them, and a seam with each.
const BoxList& PartSweeper::listed_candidates() {
    BoxList& list = scratch_.listed_candidates;
    if (!std::exchange(has_listed_candidates_, true)) {
        list.clear();
        for (const std::uint32_t part : scratch_.candidates) {
            list.insert(part, legs_.swept_bounds(part));
        }
    }
    list.count_search();
    return list;
}

Neighbors PartSweeper::targets_neighbors(const Bounds& box, float fraction) {
    const auto same_surface = [&](std::uint32_t other) {
        const std::uint32_t body = state_.body_of(other);
        return state_.is_dynamic(target_body_) ? body == target_body_
                                               : state_.nodes[body].type == state_.nodes[target_body_].type;
    };
    const auto consider = [&](std::uint32_t other) {
        if (other != target_.part && same_surface(other) && stops(state_, rules_, other, part_.part)) {
            scratch_.neighbors.push_back(scenery_at(other, fraction));
        }
    };
    scratch_.neighbors.clear();
    if (state_.nodes[target_body_].type == BodyType::fixed) {
        // Not the candidates: the path may clear a low tile, and still meet the edge that it hides.
        state_.space.resting->query(box, consider);
    } else {
        listed_candidates().query(box, consider);
    }
    return sorted_neighbors(scratch_.neighbors);
}

Neighbors PartSweeper::own_neighbors(const PlacedPart& own, const Bounds& box) {
    return scratch_.siblings.find(state_, rules_, own, target_.part, box, scratch_.neighbors);
}

Seam PartSweeper::target_seam(const PlacedPart& ground, const PlacedPart& mover, const Impact& impact) {
    const SeamContact contact{impact.where.point_a, impact.where.normal, nearest_vertex(ground, impact.where.point_a)};
    return SeamJudge(state_, ground, mover, contact).judge([&](const Bounds& box) {
        return targets_neighbors(box, impact.fraction);
    });
}

// The other parts of its body may hide the part's own edge from the target.
bool PartSweeper::is_own_edge_hidden(const PlacedPart& own, const PlacedPart& target, const Impact& impact) {
    const auto find = [&](const Bounds& box) { return own_neighbors(own, box); };
    const SeamContact contact{impact.where.point_b, -impact.where.normal, nearest_vertex(own, impact.where.point_b)};
    return !SeamJudge(state_, own, target, contact).judge(find).is_real();
}

// The face's lower end has then sunk in, or was too slow to be swept.
bool PartSweeper::slaps_hidden_corner(const Impact& impact) {
    if (part_.hull.count < 2 || target_.hull.count < 2) {
        return false;
    }
    const PlacedPart target = scenery_at(target_.part, impact.fraction);
    const PlacedPart own = mover_at(impact.fraction);
    const Separation& at = impact.where;
    const auto near_target = [&](const Bounds& box) { return targets_neighbors(box, impact.fraction); };
    const auto near_own = [&](const Bounds& box) { return own_neighbors(own, box); };
    return Slap(state_, target, own, at.point_a, at.normal, least_sinking_).is_on_hidden_corner(near_target) ||
           (has_seams(state_, body_) &&
            Slap(state_, own, target, at.point_b, -at.normal, least_sinking_).is_on_hidden_corner(near_own));
}

// A dynamic one is taken as the step found it. Its own sweep may move it, and no other's may depend on that.
std::optional<PlacedPart> PartSweeper::support_in(std::uint32_t pair, std::uint32_t part) const {
    const std::uint32_t body = state_.body_of(part);
    PlacedPart support = state_.placed(part);
    if (!state_.is_dynamic(body)) {
        return may_support(state_, pair) ? std::optional(support) : std::nullopt;
    }
    support.frame = legs_.first_frame(body);
    return state_.pairs.linked.contains(pair) ? std::optional(support) : std::nullopt;
}

Seam PartSweeper::seam_at(const Impact& impact) {
    const PlacedPart target = scenery_at(target_.part, impact.fraction);
    const PlacedPart own = mover_at(impact.fraction);
    const Seam seam = target_seam(target, own, impact);
    const auto find = [this](std::uint32_t pair, std::uint32_t part) { return support_in(pair, part); };
    const bool passes =
        seam.is_real() && ((has_seams(state_, body_) && is_own_edge_hidden(own, target, impact)) ||
                           is_lip(state_, target, own, impact.where.point_a, impact.where.normal, 0, find));
    return passes ? Seam{Seam::Verdict::drop} : seam;
}

// Gives the impact the normal of the true surface. False if the part is only sliding onto the hidden edge of a
// tile.
bool PartSweeper::meets_surface(Impact& impact) {
    const Seam seam = seam_at(impact);
    if (seam.verdict != Seam::Verdict::use_edge) {
        return seam.is_real();
    }
    impact.where.point_b += part_.hull.radius * (impact.where.normal - seam.normal);
    impact.where.normal = seam.normal;
    impact.where.distance = seam.separation;
    // What is already behind that surface has met a step within the tolerance. What is not lands on it, as in a bend.
    const bool is_behind = seam.separation < -least_sinking_;
    return sinking(impact) > (is_behind ? seam_tolerance(state_, target_.part, part_.part) : least_sinking_);
}

std::optional<Impact> PartSweeper::solid_impact(bool exact, float limit) {
    const float precision = std::min(precise_share * thickness_, 0.1F * slop_);
    std::optional<Impact> touch = impact_of(part_.hull, precision, limit);
    if (!touch) {
        return std::nullopt;
    }
    const auto lands = [&] {
        return touch->fraction > 0 && sinking(*touch) > least_sinking_ && meets_surface(*touch) && blocks(*touch) &&
               !slaps_hidden_corner(*touch);
    };
    if (exact && lands()) {
        return touch;
    }

    // A surface that the part merely slides along does not get through its skin.
    std::optional<Impact> impact = skin_impact();
    if (!impact) {
        return std::nullopt;
    }
    if (!exact && lands()) {
        return touch;
    }
    if (impact->fraction > 0 && meets_surface(*impact)) {
        back_out_of_skin(*impact);
        if (!slaps_hidden_corner(*impact)) {
            return blocks(*impact) ? impact : std::nullopt;
        }
    }
    return is_one_way() ? std::nullopt : core_impact();
}

// Of the part less its skin. As in every solid impact, the distance is that of the whole part.
std::optional<Impact> PartSweeper::skin_impact() const {
    if (part_.hull.radius >= skin_ && is_out_of_reach(1, skin_)) {
        return std::nullopt;
    }
    std::optional<Impact> impact =
        impact_of(skinned(part_.hull, skin_, scratch_.vertices), 0.25F * std::min(skin_, slop_));
    if (impact) {
        impact->where.distance -= skin_;
    }
    return impact;
}

// Far enough to look right, and not so far that the shapes no longer touch.
void PartSweeper::back_out_of_skin(Impact& impact) const {
    const float excess = std::max(skin_ - 0.5F * slop_, 0.5F * skin_);
    const float rate = closing(impact);
    const float fraction = impact.fraction - (rate > 0 ? std::min(excess / rate, 0.9F * impact.fraction) : 0);
    impact.where.point_b += (fraction - impact.fraction) * sweep_.travel - skin_ * impact.where.normal;
    impact.where.distance += (impact.fraction - fraction) * rate;
    impact.fraction = fraction;
}

// The part is already deep in contact, which is the solver's business, as long as its core stays out.
std::optional<Impact> PartSweeper::core_impact() {
    const HullVertex center{state_.catalog->parts[part_.part].centroid, {1, 0}};
    const float radius = core_share * thickness_;
    std::optional<Impact> impact = impact_of({&center, 1, radius}, 0.1F * radius);
    if (!impact) {
        return std::nullopt;
    }
    const float clearance = impact->where.distance;
    impact->where.distance -= (1 - core_share) * thickness_;
    if (impact->fraction > 0) {
        return impact;
    }
    // A target that turns can close in later, on a core that is only sliding along it now.
    const float half_left = 0.5F * (clearance + radius);
    const bool sinks = closing(*impact) > 0.01F * radius || (target_sweep_.turn != 0 && half_left > 0 &&
                                                             impact_of({&center, 1, half_left}, 0.1F * half_left));
    return sinks && clearance >= -radius - slop_ && !is_leaving() ? impact : std::nullopt;
}

// Whether its centre is outside the plane of the solver's contact, and stays so. Its core can then only clip a corner,
// which the solver would never answer.
bool PartSweeper::is_leaving() const {
    if (target_sweep_.turn != 0) {
        return false;
    }
    const Separation start = at(0).where;
    const auto height = [&](float fraction) {
        const Vec2 center = to_world(sweep_.at(fraction), state_.catalog->parts[part_.part].centroid);
        return dot(center - fraction * target_sweep_.travel - start.point_a, start.normal);
    };
    const float first = height(0);
    return first >= 0 && height(1) >= first;
}

std::optional<Impact> PartSweeper::overlap_impact(bool one_way) const {
    const std::optional<Impact> impact = impact_of(part_.hull, 0.02F * slop_);
    if (!impact || (impact->fraction == 0 && closing(*impact) <= 0) || (one_way && blocks(*impact))) {
        return std::nullopt;
    }
    return impact;
}

// Two faces that meet do so at both ends of what they share.
void PartSweeper::add_hit(const Impact& impact, bool solid, bool reports) {
    const Vec2 point = impact.where.point_b;
    const Vec2 normal = impact.where.normal;
    const auto [low, high] = front_of(mover_at(impact.fraction), point, normal, -1, nearness_);
    const auto [target_low, target_high] =
        front_of(scenery_at(target_.part, impact.fraction), point, normal, 1, nearness_);
    const float from = std::max(low, target_low);
    const float to = std::min(high, target_high);
    const bool shares_face = to - from > nearness_;
    const Vec2 along = perpendicular(normal);
    const Catalog& catalog = *state_.catalog;
    scratch_.hits.push_back(
        {.time = std::min(since_ + impact.fraction * (1 - since_), 1.0F),
         .part = part_.part,
         .target = target_.part,
         .shape = state_.shape_id(catalog.parts[part_.part].shape),
         .target_shape = state_.shape_id(catalog.parts[target_.part].shape),
         .points = {shares_face ? point + from * along : point, shares_face ? point + to * along : Vec2{}},
         .point_count = shares_face ? 2 : 1,
         .normal = normal,
         .sinking = std::max(sinking(impact), 0.0F),
         .sunk = std::clamp(-impact.where.distance, 0.0F, skin_),
         .flat = target_high - target_low > nearness_,
         .solid = solid,
         .reports = reports});
}

}  // namespace carom::detail
