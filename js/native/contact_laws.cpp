// Where Matter's contacts differ from Coulomb's and Newton's. The laws are those of its Resolver.
//
// - Friction comes after the move, and takes a set speed from a slide whatever the load.
// - A rebound is shared between the points of contact.
//
// Matter lets all things creep. Here the engine's own friction holds a contact that is at rest.
#include "session.hpp"
#include "sides.hpp"

#include <wasm_simd128.h>

#include <algorithm>
#include <cmath>

namespace carom::js {

namespace {

void soften_rebound(const Session& session, int index, const Sides& sides, Contact& contact) {
    // Matter moves a body at the speed that it has after a step's gravity, which costs a rebound half a step's worth.
    // A body can have a gravity of its own, by a force or a time scale.
    const auto fall = [&](const Body& body) { return std::abs(dot(body.acceleration.linear, contact.normal)); };
    const float lost_speed = std::max(fall(sides.a), fall(sides.b)) * session.dt / 2;
    const bool on_facet = sides.touch.round_a != sides.touch.round_b;
    const float mass = on_facet ? sides.shared_mass(landing_corners(session, index)) : sides.shared_mass();
    float share = std::min(mass * sides.inverse_mass(contact.normal), 1.0F);
    // A soft constraint's pull was worked out for a body that goes on into the wall. It must take back its share of the
    // rebound too, or a ball that the mouse drags against a wall is shaken ever harder.
    if (sides.a.inverse_mass * sides.b.inverse_mass == 0 && sides.a.pull + sides.b.pull != Twist{}) {
        share *=
            freedom_along(session, sides.a.inverse_mass > 0 ? sides.touch.body_a : sides.touch.body_b, contact.normal);
    }
    const float stated = 1 - std::max(unstated_speed(session, sides.touch), 0.0F) / contact.approach_speed;
    contact.restitution =
        std::max((1 + contact.restitution * stated - lost_speed / contact.approach_speed) * share - 1, 0.0F);
}

// A ball that is free to turn works its way out of any wedge, as in Matter.
bool rolls_freely(const Body& body, bool round) { return round && body.inverse_inertia > 0 && !body.jointed; }

// Matter would have put it to sleep by now. The engine cannot while friction keeps setting its velocity.
bool dozes(const Body& body) { return body.inverse_mass == 0 || body.stillness <= -time_before_sleep; }

// To within `most` of 0. A host would branch on scalars, and often guess wrong.
float capped(float value, float most) {
    const v128_t above = wasm_f32x4_pmax(wasm_f32x4_splat(value), wasm_f32x4_splat(-most));
    return wasm_f32x4_extract_lane(wasm_f32x4_pmin(above, wasm_f32x4_splat(most)), 0);
}

// It may take back as much as `held` of an earlier impulse. Returns what is then left to take back.
float stop_approach(const Sides& sides, float held, float parting_speed = 0) {
    const float impulse = std::max((sides.approach() + parting_speed) / sides.inverse_mass(sides.touch.normal), -held);
    sides.give(impulse * sides.touch.normal);
    return held + impulse;
}

// Matter solves friction and normals together. That decides whether a ball that is pushed along the ground rolls, or
// is locked by the friction of what pushes it.
void note_pinch(const Sides& sides, Slide& slide) {
    const auto& [row, touch, a, b] = sides;
    a.pinched = a.pinched || ((b.pushed || b.pinched) && rolls_freely(a, touch.round_a));
    b.pinched = b.pinched || ((a.pushed || a.pinched) && rolls_freely(b, touch.round_b));
    // A pair that has come apart had no impulse in this step.
    if (sides.approach() < -weakest_shove) {
        slide.load = 0;
    }
}

// The engine lets a body that is about to strike keep the speed that takes it there. If gravity then holds it back, as
// from a ceiling, it would come on again and be rubbed twice.
void finish_blow(const Sides& sides) {
    if (dot(sides.b.acceleration.linear - sides.a.acceleration.linear, sides.touch.normal) > 0) {
        stop_approach(sides, 0);
    }
}

// Matter's iterations on one slip. Returns whether more are to come: a driven body takes them one at a time, or the
// ground would stop that body before it had dragged its load.
bool apply_friction(const Session& session, const Sides& sides, Slide& slide, int iteration) {
    Touch& touch = sides.touch;
    const bool pinched = touch.lasting && (sides.a.pinched || sides.b.pinched);
    if (pinched) {
        slide.load = stop_approach(sides, slide.load);
    }
    float slip = sides.slip() - sides.slip_of_lead();
    if (iteration == 0 && std::abs(slip) < slowest_slip && !pinched) {
        touch.grip = 0;
        return false;
    }
    const Vec2 tangent = perpendicular(touch.normal);
    const float lightness = sides.inverse_mass(tangent);
    const float mass = sides.shared_mass();
    const float frames = session.frames();
    // The engine's velocities are a little under Matter's, by the body's drag.
    const float pace = (sides.a.inverse_mass > sides.b.inverse_mass ? sides.a : sides.b).flight.speed;
    const float bite = pace * slide.presence * sides.friction() * frames * frames * frames_per_second;
    // Matter's bodies rest less deep in a short update, and it counts the distance by which they part as overlap.
    const float parting = std::max(session.dt * dot(sides.velocity(), touch.normal), 0.0F);
    const float sticking =
        std::min(resting_depth * std::min(frames, 1.0F) + parting, 1.0F) * sides.sticking_speed(session);
    const auto fastest_slow = static_cast<float>(session.settings.resting_thresh_tangent) * pace / session.dt;
    const bool driven = sides.a.pushed || sides.b.pushed || pinched;
    if (driven && std::abs(slip) > fastest_slow / 2) {
        // Nothing holds back so clear a slide, so it has all of its lead, even where a slope has taken a part.
        const Twist lead =
            full_lead(session, sides.b, sides.b.acceleration) - full_lead(session, sides.a, sides.a.acceleration);
        slip = sides.slip() - dot(lead.linear, tangent);
    }

    // It repeats the last update's impulse before it looks at the slip.
    float grip = touch.grip;
    float impulse = iteration == 0 ? grip : 0;
    slip += impulse * lightness;
    int left = driven ? 1 : static_cast<int>(session.settings.velocity_iterations);
    for (; left > 0 && (driven || std::abs(slip) >= slowest_slip); --left) {
        const float speed = std::abs(slip);
        float step = -mass * (speed <= sticking ? slip : capped(slip, bite));
        if (speed > fastest_slow) {
            grip = 0;
        } else {
            // A slow slide builds up an impulse, but no more than its slip times a unit mass for each point.
            const float built = speed <= sticking ? grip + step : capped(grip + step, slide.points * speed);
            step = built - std::exchange(grip, built);
        }
        impulse += step;
        slip += step * lightness;
    }
    // If they part by more than they overlap, Matter ends the pair and forgets its impulse.
    touch.grip = parting > resting_depth ? 0 : grip;
    sides.give(impulse * tangent);
    return driven;
}

}  // namespace

// Matter's default of 0.1 holds on a slope of 45 degrees.
float holding_friction(const Session& session, float friction) {
    return session.physical() ? std::max(friction, 0.0F) : 10 * std::clamp(friction, 0.0F, 0.5F);
}

// Friction that holds would grow with the force of a blow, and lock a struck post to all that it stands on or carries.
void note_blow(Session& session, const Touch& touch) {
    if (touch.normal != Vec2{} && touch.closing > session.settings.resting_thresh * session.frames()) {
        for (const int row : {touch.body_a, touch.body_b}) {
            session.struck[row] = session.bodies.own[row].inverse_mass > 0 ? 1 : 0;
        }
    }
}

void apply_contact_laws(Session& session, int index, Contact& contact, float depth, bool is_solved) {
    const Sides sides(session, index);
    const auto& [row, touch, a, b] = sides;
    if (row.restitution >= 0) {
        contact.restitution = static_cast<float>(row.restitution);
    }
    if (session.physical()) {
        contact.friction = sides.friction();
        return;
    }
    const bool meets = is_solved && row.touching != 0;
    // A static body strikes at its `velocity`, however little it moves. So one that stands still can be a launch pad.
    const Body& ground = a.inverse_mass == 0 ? a : b;
    const float excess = ground.surface != Vec2{} || ground.stillness > 0 ? -unstated_speed(session, touch) : 0;
    const bool kicks = meets && excess > weakest_shove;
    contact.approach_speed += kicks ? excess : 0;
    const auto resting_speed = static_cast<float>(session.settings.resting_thresh) * frames_per_second;
    Rebound rebound{index, contact.normal, contact.restitution};
    const bool is_perfect = contact.restitution >= 1;
    if (contact.restitution > 0 && contact.approach_speed > resting_speed / 2) {
        soften_rebound(session, index, sides, contact);
    }
    const bool bounces = meets && contact.restitution > 0 && contact.approach_speed > resting_speed;
    if ((a.pushed || b.pushed) && a.inverse_mass > 0 && b.inverse_mass > 0 && touch.lasting) {
        shove(session, index, contact);
    }
    if (!touch.lasting && row.touching != 0) {
        if (bounces && touch.round_a && touch.round_b) {
            glance(session, rebound, contact, depth);
        }
        topple(session, touch, contact, cross(contact.normal, rebound.normal));
    }
    // Matter's rebound moves a body only in the next update, by when the program may have set its velocity again. So a
    // bouncy player stays against a wall. A perfect ball that the last step stopped there has had its wait.
    const bool has_waited = is_perfect && !touch.lasting && contact.gap <= resting_depth;
    if (kicks || (bounces && (a.urged || b.urged) && !has_waited)) {
        const float speed = std::exchange(contact.restitution, 0) * (bounces ? contact.approach_speed : 0);
        session.send_offs.push_back({index, speed + (kicks ? excess : 0)});
    }
    if (is_perfect && meets) {
        session.rebounds.push_back(rebound);
    }
    if (!session.movers.empty()) {
        contact.surface_velocity -= unstated_turn(session, touch);
    }
    touch.surface_speed = cross(contact.normal, contact.surface_velocity);
    const bool driven = a.pushed || b.pushed || session.struck[touch.body_a] != 0 || session.struck[touch.body_b] != 0;
    const bool calm = is_solved && !driven;
    const bool rolls = is_solved && touch.round_a != touch.round_b &&
                       (contact.normal_impulse > 0 || a.rotation_locked || b.rotation_locked);
    Slide slide{index, contact.normal_impulse, touch.half_span == Vec2{} ? 1.0F : 2.0F};
    const float facet = rolls ? bear_on_facets(session, slide, contact, calm ? std::abs(sides.slip()) : unlimited) : 0;
    const bool holds =
        facet > 0 || (!rolls_freely(a, touch.round_a) && !rolls_freely(b, touch.round_b)) || (dozes(a) && dozes(b));
    const bool rests = calm && holds && std::abs(sides.slip()) <= sides.sticking_speed(session);
    // What carries a load seems to be falling away from it, if its velocity has just been set.
    const bool presses = contact.gap - touch.closing <= resting_depth ||
                         (contact.normal_impulse > 0 && (driven || contact.gap <= resting_depth));
    // A pair that starts is rubbed even if a handler has sent it apart.
    const bool starts = row.announced != 0 && !touch.lasting && (a.pushed || b.pushed);
    // The default `frictionStatic` is a half.
    const float friction = std::max(sides.friction(), 2 * sides.static_friction());
    if (rests || friction == 0 || !(starts || (row.touching != 0 && presses))) {
        touch.grip = 0;
    } else {
        if ((a.pushed || b.pushed) && contact.friction_impulse != 0) {
            // Matter repeats the impulse that held it. A load's share of the engine's would throw a light body.
            const float weight = session.dt * length(session.gravity()) * sides.shared_mass();
            touch.grip = capped(contact.friction_impulse, weight);
        }
        session.slides.push_back(slide);
    }
    contact.friction = rests ? std::min(holding_friction(session, friction), facet > 0 ? facet : unlimited) : 0;
}

void finish_contact_laws(Session& session) {
    repay_loans(session);
    if (!session.carriage.empty()) {
        limit_carried_speeds(session);
    }
    for (const auto& [touch, speed] : session.send_offs) {
        stop_approach(Sides(session, touch), 0, speed);
    }
    if (session.rebounds.empty()) {
        finish_glances(session);
    } else {
        finish_rebounds(session);
    }
    finish_rolls(session);
    for (Slide& slide : session.slides) {
        if (const Sides sides(session, slide.touch); sides.touch.lasting) {
            note_pinch(sides, slide);
        } else {
            finish_blow(sides);
        }
    }
    for (int iteration = 0; iteration < static_cast<int>(session.settings.velocity_iterations); ++iteration) {
        std::erase_if(session.slides, [&](Slide& slide) {
            return !apply_friction(session, Sides(session, slide.touch), slide, iteration);
        });
    }
    for (const int row : session.moved) {
        if (Body& body = session.bodies.own[row]; std::exchange(body.rubbed, false)) {
            session.world.set_velocity(body.id, body.velocity.linear);
            session.world.set_angular_velocity(body.id, body.velocity.angular);
        }
    }
    session.slides.clear();
    session.loans.clear();
    session.send_offs.clear();
}

}  // namespace carom::js
