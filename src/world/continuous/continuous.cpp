#include "world/continuous/continuous.hpp"

#include "world/contacts/contact_view.hpp"
#include "world/contacts/materials.hpp"

namespace carom::detail {
namespace {

constexpr std::uint32_t sweeps_per_job = 128;

void move_along(Motion& motion, const Motion::Center& start, Vec2 shift, float turn) {
    const SplitAngle angle = split_angle(double{start.angle.rest} + turn);
    motion.center = {start.position + shift, {angle.rest, start.angle.turns + angle.turns}};
    motion.frame.rotation = Rotation::from_angle(angle.rest);
    motion.frame.position = motion.center.position - rotate(motion.frame.rotation, motion.inertia.local_center);
}

Contact swept_contact(const State& state, const SweptHit& hit) {
    const Catalog& catalog = *state.catalog;
    const Part& a = catalog.parts[hit.target];
    const Part& b = catalog.parts[hit.part];
    const Vec2 relative = velocity_at(state.motions[state.body_of(hit.target)], hit.point) -
                          velocity_at(state.motions[state.body_of(hit.part)], hit.point);
    return {.a = side_of(state, hit.target_shape),
            .b = side_of(state, hit.shape),
            .solid = hit.solid,
            .normal = hit.normal,
            .points = {hit.point},
            .point_count = 1,
            .approach_speed = dot(relative, hit.normal),
            .friction = mix(state.def.friction_mix, a.friction, b.friction),
            .restitution = mix(state.def.restitution_mix, a.restitution, b.restitution),
            .surface_velocity = surface_speed(state, hit.target, hit.part, hit.normal) * perpendicular(hit.normal)};
}

bool still_holds(const State& state, const SweptHit& hit) {
    const auto holds = [&](ShapeId shape, std::uint32_t part) {
        return exists(state, shape) && state.catalog->part_pool.in_use(part) &&
               state.catalog->parts[part].shape == shape.index && state.nodes[state.body_of(part)].enabled;
    };
    return holds(hit.shape, hit.part) && holds(hit.target_shape, hit.target);
}

}  // namespace

void ContinuousPass::run(Indices fast_bodies, const StepRates& rates) {
    rates_ = rates;
    threads_.fit(executor_);
    sweep_fast_bodies(fast_bodies);
    sweep_bullets();
}

bool ContinuousPass::is_bullet(std::uint32_t body) const {
    return state_.catalog->bullets.contains(body) && state_.is_dynamic(body);
}

// A listener has a body swept in turn that would otherwise be swept in parallel, and that must change nothing. So the
// bodies that can stop others all go first, in order, and each of the rest is then on its own.
void ContinuousPass::sweep_fast_bodies(Indices bodies) {
    jointed_.clear();
    loose_.clear();
    for (const std::uint32_t body : bodies) {
        if (!is_bullet(body)) {
            (has_joints(state_, body) ? jointed_ : loose_).push_back(body);
        }
    }
    if (jointed_.empty() && loose_.empty()) {
        return;
    }
    const Catalog& catalog = *state_.catalog;
    const bool passing_reports = rules_.passing_pairs_may_report();
    const SweepScope scope{.sees_awake = catalog.testing_parts != 0 || (passing_reports && catalog.sensor_parts != 0),
                           .reports = passing_reports || catalog.testing_parts != 0};
    if (scope.sees_awake) {
        paths_.index_awake_parts();
    }

    sweep_each(jointed_, scope,
               [&](std::uint32_t body, Worker& worker) { worker.deferred.push_back(state_.body_id(body)); });
    sweep_each(loose_, scope, [&](std::uint32_t body, Worker& worker) {
        if (const auto hits = paths_.find_hits(body, {.reports = false}, worker.scratch); !hits.empty()) {
            stop_at(body, hits.front().fraction);
            worker.stopped.push_back(body);
        }
    });
}

// In parallel, calls `sweep_silently(body, worker)` for those that may hit something and concern no listener. Then
// sweeps in turn those that do concern one, and those that the call deferred.
template <class SweepSilently>
void ContinuousPass::sweep_each(Indices bodies, SweepScope scope, SweepSilently sweep_silently) {
    broadphase_.commit_resting();
    threads_[0].stopped.clear();
    threads_[0].deferred.clear();
    executor_.for_each_chunk(
        bodies, sweeps_per_job, bodies.size() > 2 * sweeps_per_job, [&](Indices chunk, int thread) {
            Worker& worker = threads_[thread];
            for (const std::uint32_t body : chunk) {
                if (!state_.is_awake(body)) {
                    continue;
                }
                const bool clear = paths_.is_clear_of_resting(body);
                if (scope.reports && (!clear || scope.sees_awake) && paths_.may_report(body, scope)) {
                    worker.deferred.push_back(state_.body_id(body));
                } else if (!clear) {
                    sweep_silently(body, worker);
                }
            }
        });

    for (const std::uint32_t body : threads_.gather(&Worker::stopped)) {
        settle(body);
    }
    std::vector<BodyId>& deferred = threads_.gather(&Worker::deferred);
    std::sort(deferred.begin(), deferred.end());
    for (const BodyId body : deferred) {
        sweep_in_turn(body, {.sees_awake = scope.sees_awake});
    }
}

void ContinuousPass::sweep_in_turn(BodyId body, SweepScope scope) {
    if (const std::optional<SweptHit> hit = first_stop(body, scope)) {
        stop_articulation(body.index, hit->fraction);
    }
}

void ContinuousPass::sweep_bullets() {
    bullets_.clear();
    state_.awake_bodies.for_each_shared(state_.catalog->bullets, [&](std::uint32_t body) {
        if (is_bullet(body)) {
            bullets_.push_back(state_.body_id(body));
        }
    });
    if (!bullets_.empty()) {
        paths_.index_awake_parts();
    }
    for (const BodyId body : bullets_) {
        sweep_bullet(body);
    }
}

void ContinuousPass::sweep_bullet(BodyId body) {
    const std::optional<SweptHit> hit = first_stop(body, {.stopped_by_moving = true, .sees_awake = true});
    if (!hit) {
        return;
    }
    const std::uint32_t target = state_.body_of(hit->target);
    if (!state_.is_awake(target)) {
        stop_articulation(body.index, hit->fraction);
        return;
    }
    Vec2 carried{};
    if (is_bullet(target) && target > body.index) {
        // That bullet has yet to be swept, so both can stop where they meet.
        stop_at(target, hit->fraction);
        settle(target);
    } else {
        // The target has moved on since, so the bullet keeps its place against it.
        const Sweep sweep = paths_.sweep_of(target);
        carried = to_world(sweep.at(1), to_local(sweep.at(hit->fraction), hit->point)) - hit->point;
    }
    stop_at(body.index, hit->fraction, carried);
    settle(body.index);
    if (carried != Vec2{}) {
        sweep_in_turn(body, {});
    }
}

// The first hit that stops the body, after telling the listeners of it and of those before it.
std::optional<SweptHit> ContinuousPass::first_stop(BodyId body, SweepScope scope) {
    if (!exists(state_, body) || !state_.is_awake(body.index)) {
        return std::nullopt;
    }
    broadphase_.commit_resting();
    for (const SweptHit& hit : paths_.find_hits(body.index, scope, threads_[0].scratch)) {
        if (!still_holds(state_, hit)) {
            continue;
        }
        const Answer answer = hit.reports ? ask_listeners(body, hit) : Answer::stop;
        if (answer == Answer::abandon) {
            break;
        }
        if (answer == Answer::stop && still_holds(state_, hit)) {
            return hit;
        }
    }
    return std::nullopt;
}

// The listeners see the body where it meets the shape. One that moves or removes it ends its sweep.
ContinuousPass::Answer ContinuousPass::ask_listeners(BodyId body, const SweptHit& hit) {
    const Travel travel = travels_[body.index];
    const Motion end = state_.motions[body.index];
    move_along(state_.motions[body.index], travel.start, hit.fraction * travel.shift.linear,
               hit.fraction * travel.shift.angular);
    const std::uint64_t box_changes = state_.space.box_changes.count();
    const bool stops = events_.report_swept_contact(swept_contact(state_, hit));
    if (!exists(state_, body)) {
        return Answer::abandon;
    }
    const Travel& now = travels_[body.index];
    if (!state_.is_awake(body.index) || now.shift.linear != travel.shift.linear ||
        now.start.position != travel.start.position) {
        settle(body.index);
        return Answer::abandon;
    }
    state_.motions[body.index].center = end.center;
    state_.motions[body.index].frame = end.frame;
    // A shape that a listener gave it got its box part of the way along.
    if (state_.space.box_changes.count() != box_changes) {
        broadphase_.place(body.index);
    }
    return stops ? Answer::stop : Answer::pass;
}

// Cuts the body's travel short. Its boxes and its pairs are left to settle().
void ContinuousPass::stop_at(std::uint32_t body, float fraction, Vec2 carried) {
    Motion& motion = state_.motions[body];
    Travel& travel = travels_[body];
    travel.shift = {fraction * travel.shift.linear + carried, fraction * travel.shift.angular};
    move_along(motion, travel.start, travel.shift.linear, travel.shift.angular);

    // A body in free flight has not fallen the rest of the way, so it must not keep the speed of doing so.
    if (state_.nodes[body].colors == 0 && !has_joints(state_, body)) {
        motion.speed.linear -= ((1 - fraction) * rates_.dt * motion.push.gravity_scale) * rates_.gravity;
    }
}

void ContinuousPass::settle(std::uint32_t body) {
    broadphase_.place(body);
    pairs_.forget_points(body);
}

void ContinuousPass::stop_articulation(std::uint32_t body, float fraction) {
    for (const std::uint32_t member : articulations_.around(body)) {
        stop_at(member, fraction);
        settle(member);
    }
}

}  // namespace carom::detail
