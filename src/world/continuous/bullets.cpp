// Bullets turn each other, so their hits are taken in order of time. What only reports has no say in that order.
#include "world/continuous/continuous.hpp"

#include <functional>

namespace carom::detail {
namespace {

constexpr float after_the_step = 2;

}  // namespace

bool ContinuousPass::is_bullet(std::uint32_t body) const {
    return state_.catalog->bullets.contains(body) && state_.is_dynamic(body);
}

// The contact margin is too short for a small ball at any speed worth the name, so it needs no flag to be a bullet.
// A limb does need one: holding it back opens its joints.
bool ContinuousPass::is_small_and_bouncy(std::uint32_t body) const {
    if (state_.nodes[body].radius >= state_.tolerances().max_padding || !state_.is_dynamic(body)) {
        return false;
    }
    std::uint32_t solid = state_.nodes[body].first_part;
    while (state_.is_sensor(solid)) {
        solid = state_.catalog->parts[solid].next;
    }
    return state_.catalog->parts[solid].restitution > 0 && !has_joints(state_, body);
}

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
    awake_paths_.index(leaders_, {}, {.stoppers = Stoppers::all, .sees_awake = true});
    swept_.clear();
    handed_over_.clear();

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
    foresight_.forget();
}

void ContinuousPass::keep(const Appointment& appointment) {
    const auto [time, body, earlier_legs] = appointment;
    if (!is_moving(body) || legs_[body.index].earlier != earlier_legs) {
        return;
    }
    if (is_slow_bullet(body.index) && awake_paths_.is_undisturbed(body.index)) {
        return;
    }
    const SweepScope scope{.stoppers = Stoppers::all, .sees_awake = true};
    if (time == after_the_step) {
        // It has only sensors to tell, unless their listeners put something in its way.
        find_hits({&body.index, 1}, scope);
        std::erase_if(path_.hits, std::mem_fn(&SweptHit::solid));
        if (turn_alone(body.index, scope)) {
            appoint(legs_[body.index].since, body.index);
        }
        return;
    }
    const SweepScope alone{.stoppers = Stoppers::all, .sees_awake = true, .ends_at_wall = true};
    look_ahead(body.index, alone);
    leave_to_lighter_bullets(body.index, time);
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
        return;
    }
    const std::optional<float> later = put_off_hits_on_bullets(time);
    if (turn_alone(body.index, alone)) {
        appoint(time, body.index);
    } else if (later && is_moving(body) && legs_[body.index].earlier == earlier_legs) {
        appoint(*later, body.index);
    }
}

void ContinuousPass::look_ahead(std::uint32_t body, SweepScope scope) {
    if (!foresight_.recall(body, path_.hits)) {
        find_hits({&body, 1}, scope);
        foresight_.keep(body, path_.hits);
    }
}

// The body may pass the hit that is due, and go on to the next. But a bullet cannot be struck ahead of time, since it
// may yet have a wall to meet first. Returns when the first such hit is.
std::optional<float> ContinuousPass::put_off_hits_on_bullets(float now) {
    const auto first = std::find_if(path_.hits.begin(), path_.hits.end(), [&](const SweptHit& hit) {
        const std::uint32_t target = state_.body_of(hit.target);
        return hit.solid && hit.time > now &&
               (is_bullet(target) || legs_[target].earlier != 0 || is_small_and_bouncy(target));
    });
    const std::optional<float> time = first != path_.hits.end() ? std::optional(first->time) : std::nullopt;
    path_.hits.erase(first, path_.hits.end());
    return time;
}

// A shot should be the one that is swept: callbacks then see it where it hits, and its blow can be slight. What is
// thinner finds the same hits, unless something else turns it first, so the body looks again once they are all past.
void ContinuousPass::leave_to_lighter_bullets(std::uint32_t body, float now) {
    float last = now;
    std::erase_if(path_.hits, [&](const SweptHit& hit) {
        const std::uint32_t other = state_.body_of(hit.target);
        const Vector<Part>& parts = state_.catalog->parts;
        const bool is_left = hit.solid && hit.time > now && fast_bullets_.contains(other) &&
                             legs_[other].earlier == 0 && !has_joints(state_, other) &&
                             parts[hit.target].thickness <= parts[hit.part].thickness &&
                             state_.motions[other].inertia.inverse_mass > state_.motions[body].inertia.inverse_mass;
        if (is_left) {
            appoint(hit.time, other);
            last = std::max(last, hit.time);
        }
        return is_left;
    });
    if (last > now) {
        appoint(last + instant, body);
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

}  // namespace carom::detail
