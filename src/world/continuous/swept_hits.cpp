#include "world/continuous/swept_hits.hpp"

#include "world/contacts/materials.hpp"
#include "world/contacts/seams.hpp"

#include <tuple>

namespace carom::detail {

// The share of a part's thickness that is its core, which nothing may ever reach.
constexpr float core_share = 0.25F;

template <class Visit>
void Paths::for_each_candidate(std::uint32_t part, SweepScope scope, Visit visit) const {
    const Bounds path = swept_bounds(part);
    state_.space.resting->query(path, visit);
    if (scope.sees_awake) {
        awake_paths_.query(path, [&](std::uint32_t target) {
            // A callback may have removed it, or put it to sleep, since the tree was built.
            if (state_.space.awake_parts.contains(target)) {
                visit(target);
            }
        });
    }
}

// Sweeps one part against the targets near its path.
class Paths::PartSweeper {
  public:
    PartSweeper(const Paths& paths, SweepScratch& scratch, std::uint32_t part, const Sweep& sweep)
        : paths_(paths),
          state_(paths.state_),
          scratch_(scratch),
          part_(state_.placed(part)),
          sweep_(sweep),
          slop_(state_.tolerances().slop),
          thickness_(state_.catalog->parts[part].thickness),
          skin_(std::min(core_share * thickness_, 3 * slop_)) {}

    void test(std::uint32_t target, SweepScope scope) {
        const std::uint32_t body = state_.body_of(target);
        const Verdict verdict = paths_.rules_.judge(part_.part, target);
        const bool reports = verdict.reports() && scope.reports;
        const bool is_static = state_.nodes[body].type == BodyType::fixed;
        if (verdict.solid() ? !is_static && !(scope.stopped_by_moving && state_.is_dynamic(state_.body_of(part_.part)))
                            : !reports) {
            return;
        }
        target_ = state_.placed(target);
        target_sweep_ = paths_.sweep_of(body);
        if (!is_static && is_slow_against(body)) {
            return;
        }

        std::optional<Impact> impact = verdict.solid() ? solid_impact(is_static) : std::nullopt;
        const bool solid = impact.has_value();
        if (!solid && reports && (!verdict.solid() || is_one_way())) {
            impact = overlap_impact(verdict.solid());
        }
        if (impact) {
            const Catalog& catalog = *state_.catalog;
            scratch_.hits.push_back({impact->fraction, part_.part, target,
                                     state_.shape_id(catalog.parts[part_.part].shape),
                                     state_.shape_id(catalog.parts[target].shape), impact->where.point_a,
                                     impact->where.normal, solid, reports});
        }
    }

  private:
    [[nodiscard]] bool is_slow_against(std::uint32_t body) const {
        const auto swing = [&](std::uint32_t of, const Sweep& sweep) {
            return std::abs(sweep.turn) * state_.motions[of].traits.reach;
        };
        return length(sweep_.travel - target_sweep_.travel) + swing(state_.body_of(part_.part), sweep_) +
                   swing(body, target_sweep_) <=
               0.5F * thickness_;
    }

    [[nodiscard]] bool is_one_way() const {
        const std::vector<Part>& parts = state_.catalog->parts;
        return ((parts[part_.part].traits | parts[target_.part].traits) & part_trait::one_way) != 0;
    }

    // How far the two points would close over the whole step, at the rate of the impact.
    [[nodiscard]] float closing(const Impact& impact) const {
        const auto motion = [&](const Sweep& sweep, Vec2 point) {
            return sweep.travel + sweep.turn * perpendicular(point - (sweep.center + impact.fraction * sweep.travel));
        };
        return dot(motion(target_sweep_, impact.where.point_a) - motion(sweep_, impact.where.point_b),
                   impact.where.normal);
    }

    [[nodiscard]] std::optional<Impact> impact_of(const Hull& hull, float target, float tolerance) const {
        return time_of_impact(target_.hull, target_sweep_, hull, sweep_, 1, target, std::max(tolerance, 1e-3F * slop_));
    }

    // The part less its skin, so that a surface that it merely slides along is no hit.
    [[nodiscard]] Hull skinned() {
        const Hull& hull = part_.hull;
        if (hull.radius >= skin_ || hull.count < 3) {
            return {hull.vertices, hull.count, std::max(hull.radius - skin_, 0.0F)};
        }
        std::vector<HullVertex>& inner = scratch_.vertices;
        inner.assign(hull.vertices, hull.vertices + hull.count);
        Vec2 before = inner.back().normal;
        for (HullVertex& vertex : inner) {
            const float miter = std::max(1 + dot(before, vertex.normal), 1e-6F);
            vertex.point -= (skin_ - hull.radius) / miter * (before + vertex.normal);
            before = vertex.normal;
        }
        return {inner.data(), hull.count, 0};
    }

    // Whether the impact is only with the hidden edge of a tile that the part is sliding onto.
    [[nodiscard]] bool is_seam(const Impact& impact) {
        scratch_.neighbors.clear();
        for (const std::uint32_t other : scratch_.candidates) {
            if (other != target_.part && state_.nodes[state_.body_of(other)].type == BodyType::fixed &&
                paths_.rules_.judge(part_.part, other).solid()) {
                scratch_.neighbors.push_back(state_.placed(other));
            }
        }
        if (scratch_.neighbors.empty()) {
            return false;
        }
        const PlacedPart mover{part_.part, part_.hull, sweep_.at(impact.fraction)};
        const Seam seam =
            judge_seam(state_, target_, mover, impact.where.point_a, impact.where.normal, scratch_.neighbors);
        const float sinking = -dot(sweep_.travel, seam.normal) * (1 - impact.fraction);
        return seam.verdict != Seam::Verdict::real && sinking < seam_tolerance(state_, target_.part, part_.part);
    }

    [[nodiscard]] std::optional<Impact> solid_impact(bool is_static) {
        std::optional<Impact> impact = impact_of(skinned(), 0, 0.25F * std::min(skin_, slop_));
        if (!impact) {
            return std::nullopt;
        }
        const bool arrives = impact->fraction > 0 && !(is_static && is_seam(*impact));
        if (is_one_way() && (!arrives || !one_way_blocks(state_, target_.part, part_.part, impact->where.normal))) {
            return std::nullopt;
        }
        if (arrives) {
            // Back out of the skin, far enough to look right and not so far that the shapes no longer touch.
            const float excess = std::max(skin_ - 0.5F * slop_, 0.5F * skin_);
            const float rate = closing(*impact);
            impact->fraction -= rate > 0 ? std::min(excess / rate, 0.5F * impact->fraction) : 0;
            return impact;
        }

        // It was already in contact, which is the solver's business, as long as its core stays out.
        const HullVertex center{state_.catalog->parts[part_.part].centroid, {1, 0}};
        const float radius = core_share * thickness_;
        impact = impact_of({&center, 1, radius}, 0, 0.1F * radius);
        if (impact && impact->fraction == 0 && (closing(*impact) <= 0 || impact->where.distance < -radius - slop_)) {
            return std::nullopt;
        }
        return impact;
    }

    [[nodiscard]] std::optional<Impact> overlap_impact(bool one_way) const {
        const std::optional<Impact> impact = impact_of(part_.hull, 0, 0.02F * slop_);
        if (!impact || (impact->fraction == 0 && closing(*impact) <= 0) ||
            (one_way && one_way_blocks(state_, target_.part, part_.part, impact->where.normal))) {
            return std::nullopt;
        }
        return impact;
    }

    const Paths& paths_;
    const State& state_;
    SweepScratch& scratch_;
    PlacedPart part_;
    const Sweep& sweep_;
    float slop_;
    float thickness_;
    float skin_;
    PlacedPart target_;
    Sweep target_sweep_;
};

Sweep Paths::sweep_of(std::uint32_t body) const {
    const Motion& motion = state_.motions[body];
    const Travel travel = state_.is_awake(body) ? travels_[body] : Travel{motion.center, {}};
    return {motion.inertia.local_center, travel.start.position, travel.shift.linear, travel.start.angle.rest,
            travel.shift.angular};
}

// Holds the part's whole path.
Bounds Paths::swept_bounds(std::uint32_t part) const {
    const std::uint32_t body = state_.body_of(part);
    const Travel::Shift& shift = travels_[body].shift;
    const Bounds& end = state_.space.boxes[part].tight;
    const float swing = std::min(std::abs(shift.angular), 2.0F) * state_.motions[body].traits.reach;
    return inflated(merged(end, {end.min - shift.linear, end.max - shift.linear}), swing);
}

std::span<const SweptHit> Paths::find_hits(std::uint32_t body, SweepScope scope, SweepScratch& scratch) const {
    scratch.hits.clear();
    for_each_part(state_, body, [&](std::uint32_t part) {
        scratch.candidates.clear();
        for_each_candidate(part, scope, [&](std::uint32_t target) { scratch.candidates.push_back(target); });
        if (scratch.candidates.empty()) {
            return;
        }
        std::sort(scratch.candidates.begin(), scratch.candidates.end());  // No tie may go by the trees' order.
        const Sweep sweep = sweep_of(body);
        PartSweeper sweeper(*this, scratch, part, sweep);
        for (const std::uint32_t target : scratch.candidates) {
            sweeper.test(target, scope);
        }
    });
    if (scratch.hits.size() > 1) {
        std::sort(scratch.hits.begin(), scratch.hits.end(), [](const SweptHit& a, const SweptHit& b) {
            return std::tie(a.fraction, a.part, a.target) < std::tie(b.fraction, b.part, b.target);
        });
    }
    return scratch.hits;
}

void Paths::index_awake_parts() {
    awake_paths_.clear();
    state_.space.awake_parts.for_each([&](std::uint32_t part) { awake_paths_.insert(part, swept_bounds(part)); });
    awake_paths_.commit();
}

bool Paths::is_clear_of_resting(std::uint32_t body) const {
    const Travel& travel = travels_[body];
    const Vec2 start = travel.start.position;
    const Vec2 end = start + travel.shift.linear;
    const float radius = state_.nodes[body].radius + state_.tolerances().slop;
    bool clear = true;
    state_.space.resting->query(inflated(merged({start, start}, {end, end}), radius),
                                [&](std::uint32_t /*part*/) { clear = false; });
    return clear;
}

bool Paths::may_report(std::uint32_t body, SweepScope scope) const {
    bool found = false;
    for_each_part(state_, body, [&](std::uint32_t part) {
        for_each_candidate(part, scope,
                           [&](std::uint32_t target) { found = found || rules_.judge(part, target).reports(); });
    });
    return found;
}

}  // namespace carom::detail
