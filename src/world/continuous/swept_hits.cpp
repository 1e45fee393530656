#include "world/continuous/swept_hits.hpp"

#include "world/contacts/contact_view.hpp"
#include "world/contacts/seams.hpp"
#include "world/rules/pair_rules.hpp"

#include <tuple>

namespace carom::detail {
namespace {

// The share of a part's thickness that is its core, which nothing may ever reach.
constexpr float core_share = 0.25F;

template <class Visit>
void for_each_candidate(const Engine& engine, std::uint32_t part, SweepScope scope, Visit visit) {
    const Bounds path = swept_bounds(engine, part);
    engine.state.resting->query(path, visit);
    if (scope.sees_awake) {
        engine.swept.query(path, [&](std::uint32_t target) {
            // A callback may have removed it, or put it to sleep, since the tree was built.
            if (engine.state.awake_parts.contains(target)) {
                visit(target);
            }
        });
    }
}

// Sweeps one part against the targets near its path.
class PartSweeper {
  public:
    PartSweeper(const Engine& engine, Worker& worker, std::uint32_t part, const Sweep& sweep)
        : engine_(engine),
          worker_(worker),
          part_(engine.placed(part)),
          sweep_(sweep),
          slop_(engine.rates.tolerances.slop),
          thickness_(engine.catalog().parts[part].thickness),
          skin_(std::min(core_share * thickness_, 3 * slop_)) {}

    void test(std::uint32_t target, SweepScope scope) {
        const std::uint32_t body = engine_.body_of(target);
        const Verdict verdict = judge_pair(engine_, part_.part, target);
        const bool reports = verdict.reports() && scope.reports;
        const bool is_static = engine_.state.nodes[body].type == BodyType::fixed;
        if (verdict.solid()
                ? !is_static && !(scope.stopped_by_moving && engine_.is_dynamic(engine_.body_of(part_.part)))
                : !reports) {
            return;
        }
        target_ = engine_.placed(target);
        target_sweep_ = sweep_of(engine_, body);
        if (!is_static && is_slow_against(body)) {
            return;
        }

        std::optional<Impact> impact = verdict.solid() ? solid_impact(is_static) : std::nullopt;
        const bool solid = impact.has_value();
        if (!solid && reports && (!verdict.solid() || is_one_way())) {
            impact = overlap_impact(verdict.solid());
        }
        if (impact) {
            const Catalog& catalog = engine_.catalog();
            worker_.hits.push_back({impact->fraction, part_.part, target,
                                    engine_.shape_id(catalog.parts[part_.part].shape),
                                    engine_.shape_id(catalog.parts[target].shape), impact->where.point_a,
                                    impact->where.normal, solid, reports});
        }
    }

  private:
    [[nodiscard]] bool is_slow_against(std::uint32_t body) const {
        const auto swing = [&](std::uint32_t of, const Sweep& sweep) {
            return std::abs(sweep.turn) * engine_.state.motions[of].traits.reach;
        };
        return length(sweep_.travel - target_sweep_.travel) + swing(engine_.body_of(part_.part), sweep_) +
                   swing(body, target_sweep_) <=
               0.5F * thickness_;
    }

    [[nodiscard]] bool is_one_way() const {
        const std::vector<Part>& parts = engine_.catalog().parts;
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
        std::vector<HullVertex>& inner = worker_.vertices;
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
        worker_.neighbors.clear();
        for (const std::uint32_t other : worker_.candidates) {
            if (other != target_.part && engine_.state.nodes[engine_.body_of(other)].type == BodyType::fixed &&
                judge_pair(engine_, part_.part, other).solid()) {
                worker_.neighbors.push_back(engine_.placed(other));
            }
        }
        if (worker_.neighbors.empty()) {
            return false;
        }
        const PlacedPart mover{part_.part, part_.hull, sweep_.at(impact.fraction)};
        const Seam seam =
            judge_seam(engine_, target_, mover, impact.where.point_a, impact.where.normal, worker_.neighbors);
        const float sinking = -dot(sweep_.travel, seam.normal) * (1 - impact.fraction);
        return seam.verdict != Seam::Verdict::real && sinking < seam_tolerance(engine_, target_.part, part_.part);
    }

    [[nodiscard]] std::optional<Impact> solid_impact(bool is_static) {
        std::optional<Impact> impact = impact_of(skinned(), 0, 0.25F * std::min(skin_, slop_));
        if (!impact) {
            return std::nullopt;
        }
        const bool arrives = impact->fraction > 0 && !(is_static && is_seam(*impact));
        if (is_one_way() && (!arrives || !one_way_blocks(engine_, target_.part, part_.part, impact->where.normal))) {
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
        const HullVertex center{engine_.catalog().parts[part_.part].centroid, {1, 0}};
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
            (one_way && one_way_blocks(engine_, target_.part, part_.part, impact->where.normal))) {
            return std::nullopt;
        }
        return impact;
    }

    const Engine& engine_;
    Worker& worker_;
    PlacedPart part_;
    const Sweep& sweep_;
    float slop_;
    float thickness_;
    float skin_;
    PlacedPart target_;
    Sweep target_sweep_;
};

}  // namespace

Sweep sweep_of(const Engine& engine, std::uint32_t body) {
    const Motion& motion = engine.state.motions[body];
    const Travel travel = engine.is_awake(body) ? engine.travels[body] : Travel{motion.center, {}};
    return {motion.inertia.local_center, travel.start.position, travel.shift.linear, travel.start.angle.rest,
            travel.shift.angular};
}

Bounds swept_bounds(const Engine& engine, std::uint32_t part) {
    const std::uint32_t body = engine.body_of(part);
    const Travel::Shift& shift = engine.travels[body].shift;
    const Bounds& end = engine.state.boxes[part].tight;
    const float swing = std::min(std::abs(shift.angular), 2.0F) * engine.state.motions[body].traits.reach;
    return inflated(merged(end, {end.min - shift.linear, end.max - shift.linear}), swing);
}

void find_swept_hits(const Engine& engine, Worker& worker, std::uint32_t body, SweepScope scope) {
    worker.hits.clear();
    for_each_part(engine, body, [&](std::uint32_t part) {
        worker.candidates.clear();
        for_each_candidate(engine, part, scope, [&](std::uint32_t target) { worker.candidates.push_back(target); });
        if (worker.candidates.empty()) {
            return;
        }
        std::sort(worker.candidates.begin(), worker.candidates.end());  // No tie may go by the trees' order.
        const Sweep sweep = sweep_of(engine, body);
        PartSweeper sweeper(engine, worker, part, sweep);
        for (const std::uint32_t target : worker.candidates) {
            sweeper.test(target, scope);
        }
    });
    if (worker.hits.size() > 1) {
        std::sort(worker.hits.begin(), worker.hits.end(), [](const SweptHit& a, const SweptHit& b) {
            return std::tie(a.fraction, a.part, a.target) < std::tie(b.fraction, b.part, b.target);
        });
    }
}

bool path_may_report(const Engine& engine, std::uint32_t body, SweepScope scope) {
    bool found = false;
    for_each_part(engine, body, [&](std::uint32_t part) {
        for_each_candidate(engine, part, scope,
                           [&](std::uint32_t target) { found = found || judge_pair(engine, part, target).reports(); });
    });
    return found;
}

}  // namespace carom::detail
