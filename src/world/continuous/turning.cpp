// What a hit does to a lone body, or to a company.
#include "solver/impacts/backing.hpp"
#include "world/continuous/continuous.hpp"

namespace carom::detail {
namespace {

// After this many hits in one step, a body or a company waits for the next.
constexpr std::uint32_t most_rebounds = 256;
constexpr std::uint32_t most_slides = 8;
constexpr std::uint32_t most_nudges = 24;

// Of a step. To be held any sooner, by what it was touching already, is to stand still.
constexpr float stuck_share = 0.1F;
// In slops. A figure that would otherwise never move again goes on until a joint is this far open.
constexpr float greatest_nudge = 4;

constexpr float glancing_slope = 0.25F;
constexpr float burden_cosine = 0.7F;
constexpr float pinching_cosine = -0.5F;
constexpr float light_limb_share = 0.25F;  // Of the mass that it strikes. It gives way, whatever it is jointed to.

bool is_stuck(const SweptHit& hit) { return hit.time < stuck_share && hit.sunk > 0; }

bool is_glancing(const State& state, const Legs& legs, const SweptHit& hit) {
    const auto travel = [&](std::uint32_t part) { return legs.way_left(state.body_of(part), hit.time); };
    return hit.sinking < glancing_slope * length(travel(hit.part) - travel(hit.target));
}

}  // namespace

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
    for (const std::uint32_t member : company_.members()) {
        awake_paths_.prepare_for(member);  // Closing the joints may move any of them.
    }
    std::uint32_t turns = 0;
    SweptHit halt{.time = 1};
    do {
        find_hits(leaders_, scope);
    } while (turn_company(scope, ++turns, halt));
    if (halt.time < 1) {
        company_.drop_departed();
        if (still_holds(halt) && company_.contains(state_.body_of(halt.part))) {
            hold(company_, halt, scope);
        }
    }
    straighten(company_, scope);
}

void ContinuousPass::straighten(Company& company, SweepScope scope) {
    company.drop_departed();
    for (const std::uint32_t member : company.members()) {
        if (legs_[member].earlier != 0) {
            legs_.straighten(member);
            settle(member, scope);
        }
    }
}

// Returns whether its leaders are to be swept again. It may bring forward the `halt`, at which all are to be held.
bool ContinuousPass::turn_company(SweepScope scope, std::uint32_t turn, SweptHit& halt) {
    const bool last = turn >= most_slides;
    // What a leader's listener changes may be in the way of any member.
    walkers_.assign(company_.members().begin(), company_.members().end());
    Walk walk{.bodies = walkers_, .scope = scope, .until = halt.time};
    Meeting meeting;
    const SweptHit& hit = meeting.hit;
    Answer answer = Answer::pass;
    while ((answer = meet_next(walk, meeting)) == Answer::stop) {
        const std::uint32_t target = state_.body_of(hit.target);
        const bool is_immovable = !state_.is_dynamic(target);
        if (!paths_.is_deep(hit, aside_)) {
            // The next solve will see to it, as it would for a slow body, unless it is over by then.
            if (is_immovable && paths_.is_fleeting(hit, scope, aside_)) {
                rebounds_.jolt(meeting, rates_);
                report_impulse(meeting);
            }
            continue;
        }
        company_.drop_departed();
        if (!company_.contains(state_.body_of(hit.part))) {
            continue;
        }
        if (hand_over(hit)) {
            continue;
        }
        // The member could keep its place only by opening its joints, which only a bullet's may do. The others go on.
        if ((legs_.is_under_way(target) && !company_.can_follow(target)) || company_.contains(target)) {
            if (scope.stoppers != Stoppers::all || last) {
                continue;
            }
            hold_alone(hit, scope);
            return true;
        }
        if (is_immovable && !last && may_slide(hit)) {
            company_.slide(hit, rates_);
        } else if (turn < most_nudges && may_nudge(hit)) {
            company_.nudge(hit);
            if (const float widest = greatest_nudge * rates_.tolerances.slop;
                is_immovable && halt.time * hit.sinking > widest) {
                halt = hit;
                halt.time = widest / hit.sinking;
            }
        } else {
            halt.time = 1;
            hold(company_, hit, scope);
            return false;
        }
        for (const std::uint32_t member : company_.members()) {
            settle(member, scope);
        }
        break;
    }
    if (answer == Answer::pass) {
        return false;
    }
    if (answer == Answer::abandon) {
        // The other hits may be that body's too.
        company_.drop_departed();
    }
    // Any of them may now be headed for something.
    leaders_.assign(company_.members().begin(), company_.members().end());
    return true;
}

// Holding leaves the hit to the next solve. But a member that is hooked or pressed down meets the ground again in every
// step, and would stop all the others for good.
bool ContinuousPass::may_slide(const SweptHit& hit) const {
    const float slop = rates_.tolerances.slop;
    if (company_.is_anchored()) {
        // Sliding opens its mounts until the next step. So does holding, if they move on, and that adds up.
        const float left_behind = (1 - hit.time) * company_.mounts_travel();
        return hit.sinking < slop + left_behind || (is_stuck(hit) && left_behind > slop);
    }
    // Round a corner it would slide clear, and never feel the blow.
    return hit.flat || is_stuck(hit) || hit.sinking < slop || is_glancing(state_, legs_, hit);
}

// Only a core is met at the very start of a step. A dynamic body gives way in the end, so it opens no joint for good.
bool ContinuousPass::may_nudge(const SweptHit& hit) const {
    return hit.time == 0 || (is_stuck(hit) && state_.is_dynamic(state_.body_of(hit.target)) &&
                             hit.sinking < state_.catalog->parts[hit.part].thickness);
}

void ContinuousPass::hold_alone(SweptHit hit, SweepScope scope) {
    const std::uint32_t body = state_.body_of(hit.part);
    strikers_.gather_alone(body);
    hold(strikers_, hit, scope);
    straighten(strikers_, scope);
    company_.drop_departed();
    std::erase(leaders_, body);
}

// A lighter target that does the striking would carry the company off with it. So it is swept in its turn instead,
// and held against the company. Returns whether that is so.
bool ContinuousPass::hand_over(const SweptHit& hit) {
    const std::uint32_t body = state_.body_of(hit.part);
    const std::uint32_t target = state_.body_of(hit.target);
    const auto advance = [&](std::uint32_t of) { return dot(legs_.way_left(of, hit.time), hit.normal); };
    if (!state_.is_dynamic(target) || advance(target) <= std::max(-advance(body), 0.0F)) {
        return false;
    }
    strikers_.gather(target, swept_);
    const auto mass = [&](std::uint32_t of) { return state_.catalog->bodies[of].properties.mass; };
    const bool is_light_company =
        !strikers_.is_anchored() && !strikers_.contains(body) && strikers_.mass() < company_.mass();
    if (!is_light_company && mass(target) >= light_limb_share * mass(body)) {
        return false;
    }
    // Once is enough, and no two can then hand a hit back and forth.
    if (!handed_over_.contains(target)) {
        handed_over_.insert(target);
        appoint(hit.time, target);
    }
    return true;
}

// Whether the target's answer to an impulse is its own. Otherwise it takes the solver to find it.
bool ContinuousPass::gives_way(const Meeting& meeting) const {
    const SweptHit& hit = meeting.hit;
    const std::uint32_t body = state_.body_of(hit.part);
    const std::uint32_t target = state_.body_of(hit.target);
    if (!state_.is_dynamic(target)) {
        return true;
    }
    bool free = !has_joints(state_, target) && legs_[target].earlier < most_rebounds;
    const auto inverse_mass = [&](std::uint32_t of) { return state_.motions[of].inertia.inverse_mass; };
    const bool feels_backing = rates_.feels_backing && meeting.contact.restitution > 0 &&
                               unfelt_mass_ratio * inverse_mass(target) > inverse_mass(body);
    for_each_pair(state_, target, [&](std::uint32_t pair, std::uint32_t other) {
        if (free && other != body && state_.pairs.linked.contains(pair)) {
            const Vec2 push_on_a = state_.pairs.ends[pair].body_a == target ? -hit.normal : hit.normal;
            free = !state_.is_dynamic(other) &&
                   !(feels_backing && backs(state_.pairs.manifolds[pair], push_on_a, rates_.tolerances));
        }
    });
    return free;
}

// Returns whether the body has a new leg to sweep.
bool ContinuousPass::turn_alone(std::uint32_t body, SweepScope scope) {
    Walk walk{.bodies = {&body, 1},
              .scope = scope,
              .is_cut_short = scope.ends_at_wall && !path_.hits.empty() && is_on_wall(state_, path_.hits.back())};
    Meeting meeting;
    const SweptHit& hit = meeting.hit;
    while (meet_next(walk, meeting) == Answer::stop) {
        const std::uint32_t target = state_.body_of(hit.target);
        const bool yields = gives_way(meeting);
        if (!yields && is_glancing(state_, legs_, hit) && !paths_.is_deep(hit, aside_)) {
            continue;
        }
        // Between a moving kinematic body and a wall it would gain speed with every hit.
        const Leg leg = legs_[body];
        const bool pinched = dot(leg.normal, hit.normal) < pinching_cosine && (leg.driven || legs_.is_driven(target));
        const bool may_rebound = !pinched && leg.earlier < most_rebounds && state_.is_dynamic(body);
        if (may_rebound && yields) {
            return rebound(meeting, scope);
        }
        if (may_rebound && !leg.driven && rebounds_.rebound_off_paddle(meeting, rates_)) {
            report_impulse(meeting);
            settle(body, scope);
            return true;
        }
        company_.gather_alone(body);
        const bool has_had_its_turn = handed_over_.contains(target);
        if (!hand_over(hit)) {
            hold(company_, hit, scope);
            return false;
        }
        if (!has_had_its_turn) {
            appoint(hit.time + instant, body);  // A new leg now would hide this one from the striker.
            return false;
        }
    }
    return false;
}

// Returns false if a listener took the body away.
bool ContinuousPass::rebound(const Meeting& first, SweepScope scope) {
    const SweptHit& hit = first.hit;
    const BodyId body = first.contact.b.body;
    const BodyId target = first.contact.a.body;
    // A new leg costs a sweep of all the target's parts, against all that fly at it.
    const bool turns_target = state_.is_dynamic(target.index) && !rebounds_.is_slight(first, rates_);
    meetings_.assign(1, first);
    if (!state_.is_dynamic(target.index)) {
        aside_.hits.clear();
        paths_.find_touches(hit, scope, aside_);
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
    } else if (turns_target && state_.is_awake(target.index)) {
        report_passings(target.index,
                        {.stoppers = Stoppers::all, .sees_awake = true, .sees_resting = !is_slow_bullet(target.index)},
                        hit.time);
    }
    std::erase_if(meetings_, [&](const Meeting& meeting) { return !still_holds(meeting.hit); });
    if (meetings_.empty() || !state_.is_dynamic(body.index)) {
        return is_moving(body);
    }

    const bool struck = exists(state_, target) && state_.is_dynamic(target.index);
    if (struck && !state_.is_awake(target.index)) {
        sleep_.wake(target.index);
        woken_.push_back(target);
        foresight_.forget();
    }
    rebounds_.rebound(meetings_, turns_target, rates_);
    for (const Meeting& meeting : meetings_) {
        report_impulse(meeting);
    }
    settle(body.index, scope);
    if (struck && turns_target) {
        settle(target.index, scope);
        appoint(hit.time, target.index);
    } else if (struck) {
        pairs_.forget_points(target.index);
    }
    return true;
}

// The company keeps its place against the target until the step ends, and leaves the impact to the next solve.
void ContinuousPass::hold(Company& company, SweptHit hit, SweepScope scope) {
    const std::uint32_t target = state_.body_of(hit.target);
    const Sweep sweep = legs_.sweep_of(target, hit.time);
    const Vec2 point = hit.points[0];
    const Vec2 carried =
        legs_.is_under_way(target) ? to_world(sweep.at(1), to_local(sweep.at(0), point)) - point : Vec2{};
    company.carry(hit, carried, rates_);
    for (const std::uint32_t member : company.members()) {
        settle(member, scope);
    }
    if (carried == Vec2{}) {
        return;
    }

    // The target must not take it through anything firmer than itself.
    const Stoppers firmer = state_.is_dynamic(target) ? Stoppers::immovable : Stoppers::fixed;
    find_hits(company.members(), {.stoppers = firmer, .sees_awake = scope.sees_awake, .exact = false});
    for (const SweptHit& wall : path_.hits) {
        if (Meeting meeting{wall, {}}; meet(meeting) == Answer::stop) {
            company.drop_departed();
            hold(company, wall, scope);
            return;
        }
    }
}

// After the body's leg has changed.
void ContinuousPass::settle(std::uint32_t body, SweepScope scope) {
    if (!woken_.empty()) {
        woken_.push_back(state_.body_id(body));  // It may have woken with one of those.
    }
    broadphase_.place(body);
    foresight_.note_turn(body);
    pairs_.forget_points(body);
    if (scope.stoppers == Stoppers::all) {
        awake_paths_.reindex(body);
    }
}

}  // namespace carom::detail
