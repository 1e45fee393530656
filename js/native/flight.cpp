// Matter's law of flight. An update takes the air's share of a body's velocity, adds all of the update's acceleration,
// and then moves the body at the result: v' = k v + a, x' = x + v'.
//
// The engine spreads both over its substeps, as stacks need in order to stand still. It keeps to Matter's path if its
// velocity is u = speed * v + lead * a, and its acceleration force * a. When `a` changes, so does the lead.
#include "session.hpp"

#include <wasm_simd128.h>

#include <algorithm>
#include <cmath>

namespace carom::js {

namespace {

// The part of `value` that lies between nothing and `limit`. A host would branch on scalars, and often guess wrong.
Twist within(const Twist& value, const Twist& limit) {
    const v128_t far = wasm_f32x4_make(limit.linear.x, limit.linear.y, limit.angular, 0);
    const v128_t none = wasm_f32x4_splat(0);
    v128_t part = wasm_f32x4_make(value.linear.x, value.linear.y, value.angular, 0);
    part = wasm_f32x4_pmin(wasm_f32x4_pmax(part, wasm_f32x4_pmin(far, none)), wasm_f32x4_pmax(far, none));
    return {{wasm_f32x4_extract_lane(part, 0), wasm_f32x4_extract_lane(part, 1)}, wasm_f32x4_extract_lane(part, 2)};
}

// A step of several frames has that many times the substeps.
float lead_of(const Session& session, const Body& body) {
    const auto substeps = static_cast<float>(session.settings.substeps);
    return session.physical() ? 0 : body.flight.lead + (1 - 1 / session.whole_frames()) / (2 * substeps);
}

// A body whose rise or fall the program has left alone keeps its lead. Or a walker would bear down with it afresh in
// every step.
bool send_stated_velocity(Session& session, const BodyRow& row, Body& body) {
    constexpr float rounding = 0.01F;
    const bool flies = body.type == BodyType::dynamic;
    const Twist stated = (flies ? body.flight.speed : 1) * stated_velocity(row);
    const Twist full = flies ? full_lead(session, body, body.acceleration) : Twist{};
    const Vec2 change = (stated + body.lead - body.velocity).linear;
    const float fall_change = dot(change, normalized(full.linear));
    body.urged = dot(change, stated.linear) > 0;
    body.lead = std::abs(fall_change) < rounding && !body.placed ? within(body.lead, full) : full;
    return set_velocity(session, body, stated + body.lead);
}

// One that was held back has only as much lead as it gained speed. One that has come clear set off with none, and
// would fall that much more slowly.
void take_lead(const Session& session, Body& body, const Twist& velocity) {
    const Twist full = full_lead(session, body, body.acceleration);
    const Twist gained = velocity - session.kept_speed(body) * std::exchange(body.velocity, velocity);
    const Twist before = std::exchange(body.lead, within((lead_of(session, body) / body.flight.gain) * gained, full));
    const float whole = dot(full.linear, full.linear);
    if (dot(before.linear, full.linear) < 0.5F * whole && dot(body.lead.linear, full.linear) > 0.99F * whole) {
        body.velocity.linear += body.lead.linear - before.linear;
        body.rubbed = true;
    }
}

// Matter puts a body to sleep once it has been slow for a while, even if it is still losing speed. The engine waits for
// a real stop, so the body is given one.
void time_rest(const Session& session, Body& body) {
    const auto& [linear, angular] = body.velocity;
    if (session.settings.sleeps == 0 || dot(linear, linear) + angular * angular >= sleeping_motion ||
        !session.world.is_awake(body.id)) {
        body.stillness = 0;
    } else if (body.stillness > -time_before_sleep) {
        body.stillness -= static_cast<int>(1e6F * session.dt) + 1;
        if (body.stillness <= -time_before_sleep && body.inverse_mass > 0 && !body.pushed && !body.jointed &&
            !session.physical()) {
            body.velocity = body.lead = {};
            body.rubbed = true;
        }
    }
}

// Of a share from 0 to 1, by Newton's method from above. The tables of std::pow would add over 1 KB to the download.
double root_of(double share, int degree) {
    for (double root = 1;;) {
        double power = 1;
        for (int i = 0; i < degree; ++i) {
            power *= root;
        }
        const double next = root - root * (1 - share / power) / degree;
        if (!(next < root)) {
            return root;
        }
        root = next;
    }
}

}  // namespace

Twist full_lead(const Session& session, const Body& body, const Twist& acceleration) {
    return (lead_of(session, body) * session.dt) * acceleration;
}

// In one frame the engine gives u' = k u + g c and x' = x + p u + q c, for an acceleration c. Matching those to
// Matter's law gives speed = k / p, and two equations for lead and force.
Flight flight_for(const Session& session, const BodyRow& row) {
    const double loss = std::clamp(row.friction_air * row.time_scale, 0.0, 0.9999);
    const int substeps = std::clamp(static_cast<int>(session.settings.substeps), 1, 1000);
    const double k = 1 - loss;
    const double keep = root_of(k, substeps);
    double left = 1;
    double g = 0;
    double p = 0;
    double q = 0;
    for (int substep = 0; substep < substeps; ++substep) {
        left *= keep;
        g = g * keep + 1.0 / substeps;
        p += left / substeps;
        q += g / substeps;
    }
    Flight flight{.loss = static_cast<float>(loss),
                  .damping = static_cast<float>((1 / keep - 1) * substeps * frames_per_second)};
    if (!session.physical()) {
        const double force = 1 / (loss * q + g * p);
        flight.speed = static_cast<float>(k / p);
        flight.lead = static_cast<float>((g - q * k / p) * force);
        flight.force = static_cast<float>(force);
        flight.gain = static_cast<float>(g * force);
    }
    return flight;
}

Twist stated_velocity(const BodyRow& row) {
    return static_cast<float>(frames_per_second * row.time_scale) *
           Twist{Session::vec(row.velocity_x, row.velocity_y), static_cast<float>(row.spin)};
}

Twist acceleration_of(const Session& session, int index) {
    const BodyRow& row = session.bodies.rows[index];
    const Body& body = session.bodies.own[index];
    const Twist forced{body.inverse_mass * Session::vec(row.force_x, row.force_y),
                       body.inverse_inertia * static_cast<float>(row.torque)};
    return static_cast<float>(row.time_scale * row.time_scale) *
           (force_scale * forced + Twist{static_cast<float>(row.gravity_scale) * session.gravity()});
}

Twist unhindered_velocity(const Session& session, int row, const Twist& acceleration) {
    return session.kept_speed(session.bodies.own[row]) * stated_velocity(session.bodies.rows[row]) +
           session.dt * acceleration;
}

void fly_on(const Session& session, Body& body, Vec2 velocity) {
    const Vec2 lead = full_lead(session, body, body.acceleration).linear;
    const Vec2 wanted = body.flight.speed * velocity + lead;
    if (length(wanted - body.velocity.linear) > slowest_slip) {
        body.lead.linear = lead;
        body.velocity.linear = wanted;
        body.rubbed = true;
    }
}

bool set_velocity(Session& session, Body& body, const Twist& velocity) {
    const Twist wanted{velocity.linear, body.rotation_locked ? 0 : velocity.angular};
    const Twist before = std::exchange(body.velocity, wanted);
    return (wanted.linear == before.linear || session.world.set_velocity(body.id, wanted.linear)) &&
           (wanted.angular == before.angular || session.world.set_angular_velocity(body.id, wanted.angular));
}

// Gives the engine the body's velocity and forces for this step.
bool launch(Session& session, int index, const Twist& pull) {
    Body& body = session.bodies.own[index];
    const BodyRow& row = session.bodies.rows[index];
    body.urged = false;
    if (!body.id || is_held(session, row)) {
        body.launched = body.pushed = false;
        body.acceleration = body.lead = {};
        return true;
    }
    const bool dynamic = body.type == BodyType::dynamic;
    const bool forced = dynamic && (row.force_x != 0 || row.force_y != 0 || row.torque != 0 || pull != Twist{});
    const bool falls = dynamic && (row.is_sleeping == 0 || forced);
    const Twist before = std::exchange(body.acceleration, falls ? acceleration_of(session, index) + pull : Twist{});
    body.pushed = std::exchange(body.shoved, false) || forced || body.launched;

    bool done = true;
    if (body.launched) {
        done = send_stated_velocity(session, row, body);
    } else if (falls && body.acceleration != before) {
        const Twist lead = within(body.lead + full_lead(session, body, body.acceleration - before),
                                  full_lead(session, body, body.acceleration));
        done = set_velocity(session, body, body.velocity + (lead - std::exchange(body.lead, lead)));
    }
    if (forced) {
        const auto pace = static_cast<float>(row.time_scale * row.time_scale);
        const Twist push = body.flight.force * pull;
        const float scale = body.flight.force * pace * force_scale;
        const Vec2 force = scale * Session::vec(row.force_x, row.force_y) + push.linear / body.inverse_mass;
        const float torque =
            body.rotation_locked ? 0 : scale * static_cast<float>(row.torque) + push.angular / body.inverse_inertia;
        done = session.world.apply_force(body.id, force) && session.world.apply_torque(body.id, torque) && done;
    }
    return done;
}

// Velocities that a collisionStart handler has set act on the step in progress. All else waits, as in Matter.
void relaunch(Session& session) {
    for (int index = 0; index < session.bodies.size(); ++index) {
        BodyRow& row = session.bodies.rows[index];
        Body& body = session.bodies.own[index];
        if (const auto changes = static_cast<int>(row.changes);
            (changes & change::velocity) != 0 && body.type == BodyType::dynamic) {
            row.changes = changes & ~change::velocity;
            body.pushed = true;
            send_stated_velocity(session, row, body);
        }
    }
}

// Reads where the step has taken the bodies.
void land(Session& session) {
    World& world = session.world;
    for (const LateHit& hit : session.late_hits) {
        const BodyId body = session.bodies.own[hit.body].id;
        world.set_velocity(body, hit.velocity.linear);
        world.set_angular_velocity(body, hit.velocity.angular);
    }
    for (const BodyId id : world.moved_bodies()) {
        const int index = session.body_rows[id.index];
        Body& body = session.bodies.own[index];
        const Twist velocity{world.velocity(id), world.angular_velocity(id)};
        take_lead(session, body, velocity);
        body.launched = false;
        if (body.stillness > 0) {
            // The row has moved on if a handler has changed it.
            const BodyRow& row = session.bodies.rows[index];
            body.position = row.changes == 0 ? Session::vec(row.x, row.y) : world.position(id);
            body.angle = row.changes == 0 ? static_cast<float>(row.angle) : world.angle(id);
        } else {
            body.position = world.position(id);
            body.angle = world.angle(id);
            time_rest(session, body);
            session.moved.push_back(index);
        }
    }
}

// A held body is reported only when it stops. One whose time stands still keeps its velocity for later.
MotionRow motion_of(const Session& session, int index) {
    const BodyRow& row = session.bodies.rows[index];
    const Body& body = session.bodies.own[index];
    const auto number = static_cast<double>(index);
    if (is_held(session, row) || row.time_scale == 0) {
        const double kept = is_held(session, row) ? 0 : 1;
        return {number,          row.x,          row.y, row.angle, kept * row.velocity_x, kept * row.velocity_y,
                kept * row.spin, row.is_sleeping};
    }
    const double scale = 1 / (frames_per_second * row.time_scale * (body.inverse_mass > 0 ? body.flight.speed : 1));
    const Twist velocity = body.velocity - body.lead;
    const bool asleep = session.settings.sleeps != 0 && !session.world.is_awake(body.id);
    return {number,
            body.position.x,
            body.position.y,
            body.angle,
            scale * velocity.linear.x,
            scale * velocity.linear.y,
            scale * velocity.angular,
            asleep ? 1.0 : 0.0};
}

}  // namespace carom::js
