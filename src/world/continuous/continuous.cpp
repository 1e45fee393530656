#include "world/continuous/continuous.hpp"

#include "world/contacts/contact_view.hpp"
#include "world/contacts/pairs.hpp"
#include "world/continuous/figure.hpp"
#include "world/continuous/swept_hits.hpp"
#include "world/events/touches.hpp"
#include "world/model/parts.hpp"

namespace carom::detail {
namespace {

constexpr std::uint32_t sweeps_per_job = 128;

void move_along(Motion& motion, const Motion::Center& start, Vec2 shift, float turn) {
    const SplitAngle angle = split_angle(double{start.angle.rest} + turn);
    motion.center = {start.position + shift, {angle.rest, start.angle.turns + angle.turns}};
    motion.frame.rotation = Rotation::from_angle(angle.rest);
    motion.frame.position = motion.center.position - rotate(motion.frame.rotation, motion.inertia.local_center);
}

// Cuts the body's travel short. Its boxes and its pairs are left to settle().
void stop_at(Engine& engine, std::uint32_t body, float fraction, Vec2 carried = {}) {
    Motion& motion = engine.state.motions[body];
    Travel& travel = engine.travels[body];
    travel.shift = {fraction * travel.shift.linear + carried, fraction * travel.shift.angular};
    move_along(motion, travel.start, travel.shift.linear, travel.shift.angular);

    // A body in free flight has not fallen the rest of the way, so it must not keep the speed of doing so.
    if (engine.state.nodes[body].colors == 0 && !has_joints(engine, body)) {
        motion.speed.linear -= ((1 - fraction) * engine.rates.dt * motion.push.gravity_scale) * engine.rates.gravity;
    }
}

void settle(Engine& engine, std::uint32_t body) {
    place_parts(engine, body);
    forget_points(engine, body);
}

void stop_figure(Engine& engine, std::uint32_t body, float fraction) {
    for (const std::uint32_t member : figure_of(engine, body)) {
        stop_at(engine, member, fraction);
        settle(engine, member);
    }
}

Contact swept_contact(const Engine& engine, const SweptHit& hit) {
    const Catalog& catalog = engine.catalog();
    const Part& a = catalog.parts[hit.target];
    const Part& b = catalog.parts[hit.part];
    const Vec2 relative = velocity_at(engine.state.motions[engine.body_of(hit.target)], hit.point) -
                          velocity_at(engine.state.motions[engine.body_of(hit.part)], hit.point);
    return {.a = side_of(engine, hit.target_shape),
            .b = side_of(engine, hit.shape),
            .solid = hit.solid,
            .normal = hit.normal,
            .points = {hit.point},
            .point_count = 1,
            .approach_speed = dot(relative, hit.normal),
            .friction = mix(engine.state.def.friction_mix, a.friction, b.friction),
            .restitution = mix(engine.state.def.restitution_mix, a.restitution, b.restitution),
            .surface_velocity = surface_speed(engine, hit.target, hit.part, hit.normal) * perpendicular(hit.normal)};
}

bool still_holds(const Engine& engine, const SweptHit& hit) {
    const auto holds = [&](ShapeId shape, std::uint32_t part) {
        return exists(engine.state, shape) && engine.catalog().part_pool.in_use(part) &&
               engine.catalog().parts[part].shape == shape.index && engine.state.nodes[engine.body_of(part)].enabled;
    };
    return holds(hit.shape, hit.part) && holds(hit.target_shape, hit.target);
}

enum class Answer { pass, stop, abandon };

// The listeners see the body where it meets the shape. One that moves or removes it ends its sweep.
Answer ask_listeners(Engine& engine, BodyId body, const SweptHit& hit) {
    const Travel travel = engine.travels[body.index];
    const Motion end = engine.state.motions[body.index];
    move_along(engine.state.motions[body.index], travel.start, hit.fraction * travel.shift.linear,
               hit.fraction * travel.shift.angular);
    const bool stops = report_swept_contact(engine, swept_contact(engine, hit));
    if (!exists(engine.state, body)) {
        return Answer::abandon;
    }
    const Travel& now = engine.travels[body.index];
    if (!engine.is_awake(body.index) || now.shift.linear != travel.shift.linear ||
        now.start.position != travel.start.position) {
        settle(engine, body.index);
        return Answer::abandon;
    }
    engine.state.motions[body.index].center = end.center;
    engine.state.motions[body.index].frame = end.frame;
    return stops ? Answer::stop : Answer::pass;
}

// The first hit that stops the body, after telling the listeners of it and of those before it.
std::optional<SweptHit> first_stop(Engine& engine, BodyId body, SweepScope scope) {
    Worker& worker = engine.worker(0);
    commit_resting(engine.state);
    find_swept_hits(engine, worker, body.index, scope);
    for (const SweptHit& hit : worker.hits) {
        if (!still_holds(engine, hit)) {
            continue;
        }
        const Answer answer = hit.reports ? ask_listeners(engine, body, hit) : Answer::stop;
        if (answer == Answer::abandon) {
            break;
        }
        if (answer == Answer::stop && still_holds(engine, hit)) {
            return hit;
        }
    }
    return std::nullopt;
}

bool is_still_moving(const Engine& engine, BodyId body) {
    return exists(engine.state, body) && engine.is_awake(body.index);
}

void sweep_in_turn(Engine& engine, BodyId body, SweepScope scope) {
    if (const std::optional<SweptHit> hit =
            is_still_moving(engine, body) ? first_stop(engine, body, scope) : std::nullopt) {
        stop_figure(engine, body.index, hit->fraction);
    }
}

void sweep_bullet(Engine& engine, BodyId body) {
    const std::optional<SweptHit> hit = is_still_moving(engine, body)
                                            ? first_stop(engine, body, {.stopped_by_moving = true, .sees_awake = true})
                                            : std::nullopt;
    if (!hit) {
        return;
    }
    const std::uint32_t target = engine.body_of(hit->target);
    if (!engine.is_awake(target)) {
        stop_figure(engine, body.index, hit->fraction);
        return;
    }
    Vec2 carried{};
    if (engine.catalog().bullets.contains(target) && target > body.index && engine.is_dynamic(target)) {
        // That bullet has yet to be swept, so both can stop where they meet.
        stop_at(engine, target, hit->fraction);
        settle(engine, target);
    } else {
        // The target has moved on since, so the bullet keeps its place against it.
        const Sweep sweep = sweep_of(engine, target);
        carried = to_world(sweep.at(1), to_local(sweep.at(hit->fraction), hit->point)) - hit->point;
    }
    stop_at(engine, body.index, hit->fraction, carried);
    settle(engine, body.index);
    if (carried != Vec2{}) {
        sweep_in_turn(engine, body, {});
    }
}

void index_paths(Engine& engine) {
    engine.swept.clear();
    engine.state.awake_parts.for_each(
        [&](std::uint32_t part) { engine.swept.insert(part, swept_bounds(engine, part)); });
    engine.swept.commit();
}

// Most fast bodies are in open space, and this finds that out without reading their parts.
bool is_path_clear(const Engine& engine, std::uint32_t body) {
    const Travel& travel = engine.travels[body];
    const Vec2 start = travel.start.position;
    const Vec2 end = start + travel.shift.linear;
    const float radius = engine.state.nodes[body].radius + engine.rates.tolerances.slop;
    bool clear = true;
    engine.state.resting->query(inflated(merged({start, start}, {end, end}), radius),
                                [&](std::uint32_t /*part*/) { clear = false; });
    return clear;
}

// Bodies that concern no listener and stop no figure are swept in parallel. The rest are left in StepLists::swept.
void sweep_in_parallel(Engine& engine, SweepScope scope, bool anything_reports) {
    StepLists& lists = engine.lists;
    const auto count = static_cast<std::uint32_t>(lists.fast.size());
    engine.team->for_each(
        (count + sweeps_per_job - 1) / sweeps_per_job, count > 2 * sweeps_per_job, [&](std::uint32_t job, int index) {
            Worker& worker = engine.worker(index);
            for (std::uint32_t i = job * sweeps_per_job; i < std::min(count, (job + 1) * sweeps_per_job); ++i) {
                const std::uint32_t body = lists.fast[i];
                if (!scope.sees_awake && is_path_clear(engine, body)) {
                    continue;
                }
                if (anything_reports && path_may_report(engine, body, scope)) {
                    worker.swept.push_back(body);
                    continue;
                }
                find_swept_hits(engine, worker, body, {.reports = false});
                if (worker.hits.empty()) {
                    continue;
                }
                if (has_joints(engine, body)) {
                    worker.swept.push_back(body);
                } else {
                    stop_at(engine, body, worker.hits.front().fraction);
                    worker.stopped.push_back(body);
                }
            }
        });

    lists.swept.clear();
    for (Worker& worker : engine.workers) {
        for (const std::uint32_t body : worker.stopped) {
            settle(engine, body);
        }
        for (const std::uint32_t body : worker.swept) {
            lists.swept.push_back(engine.body_id(body));
        }
        worker.stopped.clear();
        worker.swept.clear();
    }
    std::sort(lists.swept.begin(), lists.swept.end());
}

}  // namespace

void sweep_fast_bodies(Engine& engine) {
    StepLists& lists = engine.lists;
    const Catalog& catalog = engine.catalog();
    const auto is_bullet = [&](std::uint32_t body) {
        return catalog.bullets.contains(body) && engine.is_dynamic(body);
    };
    std::erase_if(lists.fast, [&](std::uint32_t body) { return is_bullet(body) || !engine.is_awake(body); });

    if (!lists.fast.empty()) {
        const bool passing_reports =
            engine.state.def.report_when == ReportWhen::colliding || engine.listeners->naming != 0;
        const SweepScope scope{.sees_awake =
                                   catalog.testing_parts != 0 || (passing_reports && catalog.sensor_parts != 0)};
        commit_resting(engine.state);
        if (scope.sees_awake) {
            index_paths(engine);
        }
        sweep_in_parallel(engine, scope, passing_reports || catalog.testing_parts != 0);
        for (const BodyId body : lists.swept) {
            sweep_in_turn(engine, body, scope);
        }
    }

    lists.swept.clear();
    engine.state.awake_bodies.for_each_shared(catalog.bullets, [&](std::uint32_t body) {
        if (is_bullet(body)) {
            lists.swept.push_back(engine.body_id(body));
        }
    });
    if (!lists.swept.empty()) {
        index_paths(engine);
    }
    for (const BodyId body : lists.swept) {
        sweep_bullet(engine, body);
    }
}

}  // namespace carom::detail
