// Static bodies that a program moves. Matter puts them in place and pushes out whatever they then overlap. Here a
// steady mover travels through the step instead, so that nothing is squeezed into it. Friction still sees only the
// body's `velocity`, as in Matter: scenery that scrolls drags nothing along, and a belt that stands still does.
#include "session.hpp"

#include <algorithm>
#include <cmath>

namespace carom::js {

namespace {

// A body stays ready to move for this many steps, and moves that are at most a few apart are one motion.
constexpr int steps_before_rest = 30;
constexpr int longest_pause = 4;

// In pixels. Far from the origin, equal moves differ by this much.
constexpr float rounding = 0.01F;

// A free body is in its new place when the step begins, and so must be the ground that was moved along with it.
bool is_scrolled(const Session& session, Vec2 shift) {
    return std::any_of(session.free_shifts.begin(), session.free_shifts.end(),
                       [&](Vec2 other) { return dot(other - shift, other - shift) < rounding * rounding; });
}

// A move that the body's velocity does not account for, and that is longer than the body is thick, is a jump.
bool is_travel(const Session& session, const Body& body, const Twist& shift, const Twist& stated) {
    if (shift.angular == 0 && stated == Twist{} && is_scrolled(session, shift.linear)) {
        return false;
    }
    const Vec2 size = size_of(session, body);
    const auto stride = [&](const Twist& of) { return length(of.linear) + std::abs(of.angular) * length(size) / 2; };
    const bool steady = stated != Twist{} || body.stillness >= steps_before_rest - longest_pause;
    return steady && stride(shift) <= std::min(size.x, size.y) + 2 * stride(stated);
}

bool travel(Session& session, int index, const Twist& shift) {
    Body& body = session.bodies.own[index];
    const BodyRow& row = session.bodies.rows[index];
    body.stillness = steps_before_rest;
    if (std::exchange(body.type, BodyType::kinematic) != BodyType::kinematic && !define_body(session, index)) {
        return false;
    }
    body.velocity = (1 / session.dt) * shift;
    return session.world.drive_to(body.id, Session::vec(row.x, row.y), static_cast<float>(row.angle));
}

// Whether the velocity is the move itself, as `updateVelocity` makes it.
bool is_coasting(const Twist& stated, const Twist& shift) {
    const Twist error = stated - shift;
    return stated != Twist{} && length(error.linear) < rounding && std::abs(error.angular) < rounding;
}

}  // namespace

bool is_held(const Session& session, const BodyRow& row) {
    return row.is_static != 0 || (row.is_sleeping != 0 && session.settings.sleeps == 0);
}

bool move_held_body(Session& session, int index, bool changed) {
    const BodyRow& row = session.bodies.rows[index];
    Body& body = session.bodies.own[index];
    const Vec2 position = Session::vec(row.x, row.y);
    const auto angle = static_cast<float>(row.angle);
    const Twist shift{position - body.position, angle - body.angle};
    const bool moves = shift != Twist{};
    Twist stated{Session::vec(row.velocity_x, row.velocity_y), static_cast<float>(row.spin)};
    if (!changed && body.coasting) {
        stated = {};
        session.moved.push_back(index);
    }
    body.coasting = moves && is_coasting(stated, shift);
    body.velocity = {};

    bool done = true;
    if (moves && is_travel(session, body, shift, stated)) {
        done = travel(session, index, shift);
    } else if (moves) {
        done = session.world.teleport(body.id, position, angle);
        body.stillness = steps_before_rest;
        body.placed = true;
    } else if (stated.angular != 0) {
        // A roller: it turns for friction's sake, and ends each step where it began.
        const float turn = stated.angular * session.frames();
        done = session.world.teleport(body.id, position, angle - turn) && travel(session, index, {{}, turn});
    } else if (body.stillness > 0 && --body.stillness == 0) {
        done = define_body(session, index);
    }
    if (body.velocity == Twist{}) {
        body.position = position;
        body.angle = angle;
    }

    const Vec2 slip = body.coasting ? Vec2{} : frames_per_second * stated.linear - body.velocity.linear;
    if (moves && !body.coasting && body.velocity != Twist{}) {
        session.movers.push_back(index);
    }
    const Vec2 surface = rotate(Rotation::from_angle(-angle), slip);
    return (std::exchange(body.surface, surface) == surface || dress_shapes(session, index)) && done;
}

}  // namespace carom::js
