// Matter repeats a share of a body's push out of an overlap in each later update, until the body moves against it. An
// impact ends that at once, unless a collisionStart handler has turned the body round. So a jump that is made there
// goes higher, by about four times the depth of the landing.
#include "session.hpp"

#include <algorithm>

namespace carom::js {

namespace {

// A pair that lasts pulls the body back again. Two tiles that it lands on push it no further than one, and whatever it
// meets next takes away the part that leads into it.
void note_overshoot(Session& session, int index, Vec2 away, float depth) {
    const BodyRow& row = session.bodies.rows[index];
    const bool leaves = (static_cast<int>(row.changes) & change::velocity) != 0 &&
                        session.dt * dot(stated_velocity(row).linear, away) > resting_depth;
    if (leaves || !session.overshoots.empty()) {
        session.overshoots.resize(session.bodies.own.size());
        Vec2& shift = session.overshoots[index];
        shift += std::max((leaves ? depth : 0) - dot(shift, away), 0.0F) * away;
    }
}

}  // namespace

void note_overshoots(Session& session) {
    for (int index = 0; index < session.touches.size(); ++index) {
        const Touch& touch = session.touches.own[index];
        const TouchRow& row = session.touches.rows[index];
        if (row.announced != 0 && !touch.lasting && row.passes == 0) {
            const bool is_shared =
                session.bodies.own[touch.body_a].inverse_mass * session.bodies.own[touch.body_b].inverse_mass > 0;
            const float depth = (static_cast<float>(row.depth) - resting_depth) / (is_shared ? 2 : 1);
            note_overshoot(session, touch.body_a, -touch.normal, depth);
            note_overshoot(session, touch.body_b, touch.normal, depth);
        }
    }
}

void lend_overshoots(Session& session) {
    bool any = false;
    for (int index = 0; index < std::ssize(session.overshoots); ++index) {
        Body& body = session.bodies.own[index];
        const Vec2 shift = session.position_warming() * std::exchange(session.overshoots[index], {});
        if (length(shift) > resting_depth && body.inverse_mass > 0 && !is_held(session, session.bodies.rows[index])) {
            const Vec2 loan = (body.flight.speed / session.dt) * shift;
            const Vec2 owed = session.kept_speed(body) * loan;
            const float course = dot(body.velocity.linear + session.dt * body.acceleration.linear, owed);
            session.loans.push_back({index, owed, std::min(course, 0.0F)});
            set_velocity(session, body, body.velocity + Twist{loan});
            session.overshoots[index] = course < 0 ? Vec2{} : shift;
            any = true;
        }
    }
    if (!any) {
        session.overshoots.clear();
    }
}

}  // namespace carom::js
