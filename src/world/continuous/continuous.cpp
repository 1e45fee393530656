#include "world/continuous/continuous.hpp"

#include "world/contacts/contact_view.hpp"
#include "world/contacts/materials.hpp"

#include <functional>

namespace carom::detail {
namespace {

constexpr std::uint32_t sweeps_per_job = 128;

// After this many hits in one step, a body or a company waits for the next.
constexpr std::uint32_t most_rebounds = 64;
constexpr std::uint32_t most_slides = 8;

constexpr float glancing_slope = 0.25F;
constexpr float burden_cosine = 0.7F;
constexpr float pinching_cosine = -0.5F;
constexpr float after_the_step = 2;

Contact swept_contact(const State& state, const SweptHit& hit) {
    const Catalog& catalog = *state.catalog;
    const Part& a = catalog.parts[hit.target];
    const Part& b = catalog.parts[hit.part];
    const auto side = [&](ShapeId shape, const Part& part) {
        ContactSide whole = side_of(state, shape);
        whole.segment = part.segment;
        return whole;
    };
    return {.a = side(hit.target_shape, a),
            .b = side(hit.shape, b),
            .solid = hit.solid,
            .normal = hit.normal,
            .points = hit.points,
            .point_count = hit.point_count,
            .friction = mix(state.def.friction_mix, a.friction, b.friction),
            .restitution = mix(state.def.restitution_mix, a.restitution, b.restitution),
            .surface_velocity = surface_speed(state, hit.target, hit.part, hit.normal) * perpendicular(hit.normal)};
}

bool still_holds(const State& state, const SweptHit& hit) {
    const auto holds = [&](ShapeId shape, std::uint32_t part) {
        return exists(state, shape) && state.catalog->part_pool.in_use(part) &&
               state.catalog->parts[part].shape == shape.index && state.nodes[state.body_of(part)].enabled;
    };
    return holds(hit.shape, hit.part) && holds(hit.target_shape, hit.target) && state.is_awake(state.body_of(hit.part));
}

bool is_on_static(const State& state, const SweptHit& hit) {
    return state.nodes[state.body_of(hit.target)].type == BodyType::fixed;
}

bool is_glancing(const State& state, const Legs& legs, const SweptHit& hit) {
    const auto travel = [&](std::uint32_t part) { return legs.rest_of(state.body_of(part), hit.time).shift.linear; };
    return hit.sinking < glancing_slope * length(travel(hit.part) - travel(hit.target));
}

// The contact margin is too short for a small ball at any speed worth the name, so it needs no flag to be a bullet.
// A limb does need one: holding it back opens its joints.
bool is_small_and_bouncy(const State& state, std::uint32_t body) {
    const Node& node = state.nodes[body];
    return node.radius < state.tolerances().max_padding && state.is_dynamic(body) && node.first_part != 0 &&
           state.catalog->parts[node.first_part].restitution > 0 && !has_joints(state, body);
}

struct ByBody {
    const State& state;

    [[nodiscard]] std::uint32_t body(const SweptHit& hit) const { return state.body_of(hit.part); }
    [[nodiscard]] static std::uint32_t body(std::uint32_t index) { return index; }
    bool operator()(const auto& a, const auto& b) const { return body(a) < body(b); }
};

}  // namespace

std::span<const BodyId> ContinuousPass::run(Indices fast_bodies, Indices kinematic_bodies, const StepRates& rates) {
    rates_ = rates;
    threads_.fit(executor_);
    woken_.clear();
    legs_.clear();
    sweep_fast_bodies(fast_bodies, kinematic_bodies);
    sweep_bullets();
    return woken_;
}

bool ContinuousPass::is_bullet(std::uint32_t body) const {
    return state_.catalog->bullets.contains(body) && state_.is_dynamic(body);
}

// Threads only find the first hits. Those bodies are then turned in order, by the same code whoever listens, and
// since no dynamic body turns them no company affects another.
void ContinuousPass::sweep_fast_bodies(Indices bodies, Indices kinematic_bodies) {
    fast_.clear();
    bullets_.clear();
    fast_bullets_.clear();
    for (const std::uint32_t body : bodies) {
        if (is_bullet(body)) {
            fast_bullets_.insert(body);
        } else if (state_.is_awake(body)) {
            is_small_and_bouncy(state_, body) ? bullets_.push_back(state_.body_id(body)) : fast_.push_back(body);
        }
    }
    if (fast_.empty()) {
        return;
    }
    const Catalog& catalog = *state_.catalog;
    const bool passing_reports = rules_.passing_pairs_may_report();
    const SweepScope scope{.stoppers = Stoppers::immovable,
                           .sees_awake = catalog.testing_parts != 0 || (passing_reports && catalog.sensor_parts != 0)};
    paths_.index_kinematic_parts(kinematic_bodies, fast_.size());
    if (scope.sees_awake) {
        paths_.index_awake_parts(fast_, false);
    }
    const bool may_cross_awake = scope.sees_awake && paths_.has_awake_paths();
    broadphase_.commit_resting();
    threads_[0].hitting.clear();
    threads_[0].first_hits.clear();
    executor_.for_each_chunk(fast_, sweeps_per_job, fast_.size() > 2 * sweeps_per_job, [&](Indices chunk, int thread) {
        Worker& worker = threads_[thread];
        Vector<SweptHit>& hits = worker.scratch.hits;
        for (const std::uint32_t body : chunk) {
            if (!may_cross_awake && paths_.is_in_the_open(body, scope)) {
                continue;
            }
            const bool exact = !has_joints(state_, body);
            hits.clear();
            paths_.find_hits(body, {scope.stoppers, scope.sees_awake, exact}, worker.scratch);
            if (!hits.empty()) {
                worker.hitting.push_back(state_.body_id(body));
            }
            if (exact && !may_cross_awake) {
                worker.first_hits.insert(worker.first_hits.end(), hits.begin(), hits.end());
            }
        }
    });
    Vector<SweptHit>& first_hits = threads_.gather(&Worker::first_hits);
    std::sort(first_hits.begin(), first_hits.end(), ByBody{state_});
    first_hits_ = first_hits;

    Vector<BodyId>& hitting = threads_.gather(&Worker::hitting);
    std::sort(hitting.begin(), hitting.end());
    hitting_.clear();
    swept_.clear();
    for (const BodyId body : hitting) {
        hitting_.insert(body.index);
    }
    for (const BodyId body : hitting) {
        if (!is_moving(body) || swept_.contains(body.index)) {
            continue;
        }
        company_.gather(body.index, swept_);
        leaders_.clear();
        for (const std::uint32_t member : company_.members()) {
            swept_.insert(member);
            if (hitting_.contains(member)) {
                leaders_.push_back(member);
            }
        }
        if (must_keep_together(scope)) {
            sweep_company(scope);
            continue;
        }
        for (const std::uint32_t leader : leaders_) {
            do {
                find_hits({&leader, 1}, scope);
            } while (turn_alone(scope));
            legs_.straighten(leader);
        }
    }
    first_hits_ = {};
    paths_.index_kinematic_parts({}, 0);
    legs_.clear();
}

// Bullets turn each other, so their hits are taken in order of time. What only reports has no say in that order.
void ContinuousPass::sweep_bullets() {
    std::erase_if(bullets_, [&](BodyId body) { return !is_moving(body) || is_bullet(body.index); });
    const bool is_in_order = bullets_.empty();
    state_.awake_bodies.for_each_shared(state_.catalog->bullets, [&](std::uint32_t body) {
        if (state_.is_dynamic(body)) {
            bullets_.push_back(state_.body_id(body));
        }
    });
    if (bullets_.empty()) {
        return;
    }
    if (!is_in_order) {
        std::sort(bullets_.begin(), bullets_.end());
    }
    leaders_.clear();
    for (const BodyId body : bullets_) {
        leaders_.push_back(body.index);
    }
    paths_.index_awake_parts(leaders_, true);
    swept_.clear();

    // Each is first looked at when the step begins, and most need no other appointment.
    appointments_.clear();
    for (auto first = bullets_.begin(); first != bullets_.end() || !appointments_.empty();) {
        if (first != bullets_.end() && (appointments_.empty() || Appointment{0, *first} <= appointments_.front())) {
            keep({0, *first++});
        } else {
            std::pop_heap(appointments_.begin(), appointments_.end(), std::greater());
            const Appointment earliest = appointments_.back();
            appointments_.pop_back();
            keep(earliest);
        }
    }
}

void ContinuousPass::keep(const Appointment& appointment) {
    const auto [time, body, earlier_legs] = appointment;
    if (!is_moving(body) || legs_[body.index].earlier != earlier_legs) {
        return;
    }
    if (time == after_the_step) {
        report_passings(body.index, time);
        return;
    }
    const SweepScope scope{.stoppers = Stoppers::all, .sees_awake = true};
    find_hits({&body.index, 1}, scope);
    const auto solid = std::find_if(path_.hits.begin(), path_.hits.end(), std::mem_fn(&SweptHit::solid));
    if (const float due = solid == path_.hits.end() ? after_the_step : solid->time; due > time) {
        if (!path_.hits.empty()) {
            appoint(due, body.index);
        }
        return;
    }
    leaders_.assign(1, body.index);
    company_.gather(body.index, swept_);
    if (must_keep_together(scope)) {
        sweep_company(scope);
    } else if (turn_alone(scope)) {
        appoint(time, body.index);
    }
}

// Against what stands still, a slow bullet is like any slow body.
bool ContinuousPass::is_slow_bullet(std::uint32_t body) const {
    return !fast_bullets_.contains(body) && legs_[body].earlier == 0 && is_bullet(body);
}

void ContinuousPass::appoint(float time, std::uint32_t body) {
    appointments_.push_back({time, state_.body_id(body), legs_[body].earlier});
    std::push_heap(appointments_.begin(), appointments_.end(), std::greater());
}

// Loose bodies that run in file along a wall, with none behind another, can each go their own way.
bool ContinuousPass::must_keep_together(SweepScope scope) {
    const Indices members = company_.members();
    if (company_.is_alone() ||
        std::any_of(members.begin(), members.end(), [&](std::uint32_t body) { return has_joints(state_, body); })) {
        return !company_.is_alone();
    }
    find_hits(leaders_, scope);
    return std::any_of(path_.hits.begin(), path_.hits.end(), [&](const SweptHit& hit) {
        const std::uint32_t body = state_.body_of(hit.part);
        bool burdened = false;
        for_each_pair(state_, body, [&](std::uint32_t pair, std::uint32_t other) {
            const float along = dot(state_.pairs.manifolds[pair].plane.normal, hit.normal);
            burdened = burdened || (state_.pairs.linked.contains(pair) && company_.contains(other) &&
                                    (state_.pairs.ends[pair].body_a == body ? along : -along) > burden_cosine);
        });
        return hit.solid && burdened;
    });
}

void ContinuousPass::sweep_company(SweepScope scope) {
    scope.exact = false;
    for (std::uint32_t slides = 1;; ++slides) {
        find_hits(leaders_, scope);
        if (!turn_company(scope, slides >= most_slides)) {
            break;
        }
        // Any of them may now be headed for something.
        leaders_.assign(company_.members().begin(), company_.members().end());
    }
    company_.drop_departed();
    for (const std::uint32_t member : company_.members()) {
        if (legs_[member].earlier != 0) {
            legs_.straighten(member);
            settle(member, scope);
        }
    }
}

// Returns whether the company has a new leg to sweep.
bool ContinuousPass::turn_company(SweepScope scope, bool last) {
    for (const SweptHit& hit : path_.hits) {
        Meeting meeting{hit, {}};
        const Answer answer = meet(meeting);
        if (answer == Answer::abandon) {
            // The other hits may be that body's too.
            company_.drop_departed();
            return true;
        }
        if (answer == Answer::pass) {
            continue;
        }
        const std::uint32_t target = state_.body_of(hit.target);
        const bool is_immovable = !state_.is_dynamic(target);
        if (!paths_.is_deep(hit, aside_)) {
            // The next solve will see to it, as it would for a slow body, unless it is over by then.
            if (is_immovable && paths_.is_fleeting(hit)) {
                rebounds_.jolt(meeting, rates_);
                report_impulse(meeting);
            }
            continue;
        }
        company_.drop_departed();
        if (!company_.contains(state_.body_of(hit.part))) {
            continue;
        }
        // It could keep its place against a moving target only by opening its joints, which only a bullet's may do.
        if (company_.is_anchored() && scope.stoppers != Stoppers::all && legs_.is_under_way(target)) {
            continue;
        }
        // Round a corner it would slide clear, and never feel the blow.
        if (last || !is_immovable || !(hit.flat || is_glancing(state_, legs_, hit)) || company_.is_anchored()) {
            hold(hit, scope);
            return false;
        }
        company_.slide(hit, rates_);
        for (const std::uint32_t member : company_.members()) {
            settle(member, scope);
        }
        return true;
    }
    return false;
}

// Whether the target's answer to an impulse is its own. Otherwise it takes the solver to find it.
bool ContinuousPass::gives_way(const SweptHit& hit) const {
    const std::uint32_t target = state_.body_of(hit.target);
    if (!state_.is_dynamic(target)) {
        return true;
    }
    bool free = !has_joints(state_, target) && legs_[target].earlier < most_rebounds;
    for_each_pair(state_, target, [&](std::uint32_t pair, std::uint32_t other) {
        free = free &&
               !(state_.pairs.linked.contains(pair) && state_.is_dynamic(other) && other != state_.body_of(hit.part));
    });
    return free;
}

// Returns whether the body has a new leg to sweep.
bool ContinuousPass::turn_alone(SweepScope scope) {
    for (const SweptHit& hit : path_.hits) {
        Meeting meeting{hit, {}};
        const Answer answer = meet(meeting);
        if (answer == Answer::abandon) {
            break;
        }
        if (answer == Answer::pass) {
            continue;
        }
        const std::uint32_t body = state_.body_of(hit.part);
        const std::uint32_t target = state_.body_of(hit.target);
        const bool yields = gives_way(hit);
        if (!yields && is_glancing(state_, legs_, hit) && !paths_.is_deep(hit, aside_)) {
            continue;
        }
        // Between a kinematic body and a wall it would gain speed with every hit.
        const Leg leg = legs_[body];
        const bool pinched = dot(leg.normal, hit.normal) < pinching_cosine &&
                             (leg.driven || state_.nodes[target].type == BodyType::kinematic);
        if (yields && !pinched && leg.earlier < most_rebounds && state_.is_dynamic(body)) {
            return rebound(meeting, scope);
        }
        company_.gather_alone(body);
        hold(hit, scope);
        break;
    }
    return false;
}

// Returns false if a listener took the body away.
bool ContinuousPass::rebound(const Meeting& first, SweepScope scope) {
    const SweptHit& hit = first.hit;
    const BodyId body = first.contact.b.body;
    const BodyId target = first.contact.a.body;
    meetings_.assign(1, first);
    if (is_on_static(state_, hit)) {
        broadphase_.commit_resting();
        aside_.hits.clear();
        paths_.find_touches(hit, aside_);
        for (const SweptHit& touch : aside_.hits) {
            Meeting meeting{touch, {}};
            const Answer answer = meet(meeting);
            if (answer == Answer::abandon) {
                return false;
            }
            if (answer == Answer::stop) {
                meetings_.push_back(meeting);
            }
        }
    } else if (state_.is_dynamic(target.index) && state_.is_awake(target.index)) {
        report_passings(target.index, hit.time);
    }
    std::erase_if(meetings_, [&](const Meeting& meeting) { return !still_holds(state_, meeting.hit); });
    if (meetings_.empty() || !state_.is_dynamic(body.index)) {
        return is_moving(body);
    }

    const bool struck = exists(state_, target) && state_.is_dynamic(target.index);
    if (struck && !state_.is_awake(target.index)) {
        sleep_.wake(target.index);
        woken_.push_back(target);
    }
    rebounds_.rebound(meetings_, rates_);
    for (const Meeting& meeting : meetings_) {
        report_impulse(meeting);
    }
    settle(body.index, scope);
    if (struck) {
        settle(target.index, scope);
        appoint(hit.time, target.index);
    }
    return true;
}

// The company keeps its place against the target until the step ends, and leaves the impact to the next solve.
void ContinuousPass::hold(SweptHit hit, SweepScope scope) {
    const std::uint32_t target = state_.body_of(hit.target);
    const Sweep sweep = legs_.sweep_of(target, hit.time);
    const Vec2 point = hit.points[0];
    const Vec2 carried =
        legs_.is_under_way(target) ? to_world(sweep.at(1), to_local(sweep.at(0), point)) - point : Vec2{};
    if ((legs_.is_under_way(target) && company_.is_anchored()) || company_.contains(target)) {
        company_.gather_alone(state_.body_of(hit.part));
    }
    const auto carry = [&](const SweptHit& from, Vec2 shift) {
        company_.carry(from, shift, rates_);
        for (const std::uint32_t member : company_.members()) {
            settle(member, scope);
        }
    };
    carry(hit, carried);
    if (carried == Vec2{}) {
        return;
    }

    // The target must not take it through a wall.
    find_hits(company_.members(), {.exact = false});
    for (const SweptHit& wall : path_.hits) {
        if (Meeting meeting{wall, {}}; meet(meeting) == Answer::stop) {
            company_.drop_departed();
            carry(wall, {});
            return;
        }
    }
}

bool ContinuousPass::recall_hits(std::uint32_t body, SweepScope scope) {
    if (!scope.exact || legs_[body].earlier != 0) {
        return false;
    }
    const auto [first, last] = std::equal_range(first_hits_.begin(), first_hits_.end(), body, ByBody{state_});
    path_.hits.insert(path_.hits.end(), first, last);
    return first != last;
}

void ContinuousPass::find_hits(Indices bodies, SweepScope scope) {
    broadphase_.commit_resting();
    path_.hits.clear();
    for (const std::uint32_t body : bodies) {
        if (recall_hits(body, scope)) {
            continue;
        }
        SweepScope own = scope;
        if (scope.stoppers == Stoppers::all && bodies.size() > 1 && !is_bullet(body)) {
            own.stoppers = Stoppers::immovable;
        }
        own.sees_resting = !is_slow_bullet(body);
        if (own.sees_awake) {
            paths_.prepare_for(body);
        }
        if (state_.is_awake(body) && (own.sees_awake || !paths_.is_in_the_open(body, own))) {
            paths_.find_hits(body, own, path_);
        }
    }
    sort_hits(path_.hits);
}

// Tells the listeners of what the body has gone through on its last leg.
void ContinuousPass::report_passings(std::uint32_t body, float until) {
    broadphase_.commit_resting();
    aside_.hits.clear();
    paths_.prepare_for(body);
    paths_.find_hits(body, {.stoppers = Stoppers::all, .sees_awake = true, .sees_resting = !is_slow_bullet(body)},
                     aside_);
    sort_hits(aside_.hits);
    for (const SweptHit& hit : aside_.hits) {
        if (Meeting meeting{hit, {}}; !hit.solid && hit.time <= until && meet(meeting) == Answer::abandon) {
            return;
        }
    }
}

ContinuousPass::Answer ContinuousPass::meet(Meeting& meeting) {
    if (!still_holds(state_, meeting.hit)) {
        return Answer::pass;
    }
    meeting.contact = swept_contact(state_, meeting.hit);
    const Answer answer = meeting.hit.reports ? ask_listeners(meeting) : Answer::stop;
    return answer == Answer::stop && !still_holds(state_, meeting.hit) ? Answer::pass : answer;
}

// The listeners see the body where it meets the shape. One that moves or removes it ends its sweep.
ContinuousPass::Answer ContinuousPass::ask_listeners(Meeting& meeting) {
    first_hits_ = {};
    auto& [hit, contact] = meeting;
    const BodyId body = contact.b.body;
    const Travel travel = legs_.travel(body.index);
    const Motion end = state_.motions[body.index];
    place_at(state_.motions[body.index], legs_.rest_of(body.index, hit.time).start);
    contact.approach_speed = dot(velocity_at(state_.motions[contact.a.body.index], hit.points[0]) -
                                     velocity_at(state_.motions[body.index], hit.points[0]),
                                 hit.normal);
    const std::uint64_t box_changes = state_.space.box_changes.count();
    const bool stops = events_.report_swept_contact(contact);
    if (!exists(state_, body)) {
        return Answer::abandon;
    }
    const Travel now = legs_.travel(body.index);
    if (!state_.is_awake(body.index) || now.shift.linear != travel.shift.linear ||
        now.start.position != travel.start.position) {
        settle(body.index, {});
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

void ContinuousPass::report_impulse(const Meeting& meeting) {
    if (meeting.hit.reports) {
        events_.add_swept_impulse(meeting.contact);
    }
}

// After the body's leg has changed.
void ContinuousPass::settle(std::uint32_t body, SweepScope scope) {
    broadphase_.place(body);
    pairs_.forget_points(body);
    if (scope.stoppers == Stoppers::all) {
        paths_.reindex(body);
    }
}

}  // namespace carom::detail
