// A static body that is moved with no velocity of its own shifts what is in its way, and in Matter gives it no speed:
// a rider stays on a lift that stops. The engine's mover does have a velocity. So what it is about to push is lent that
// for the step, and so is whatever that will push in turn.
#include "session.hpp"

#include <algorithm>
#include <limits>

namespace carom::js {

namespace {

// Bodies further from the mover than this many contacts keep the speed that they are given.
constexpr int most_layers = 32;
constexpr int unreached = std::numeric_limits<int>::max();

Vec2 unstated_velocity(const Body& body) {
    return body.surface == Vec2{} ? Vec2{} : -rotate(Rotation::from_angle(body.angle), body.surface);
}

float approach_speed(const Session& session, const Touch& touch) {
    const auto velocity = [&](int body, Vec2 arm) {
        return session.bodies.own[body].velocity.at(arm) + session.carriage[body];
    };
    return dot(velocity(touch.body_a, touch.arm_a) - velocity(touch.body_b, touch.arm_b), touch.normal);
}

// Only a touch that has just started can have one.
float gap_of(const TouchRow& row, const Touch& touch) {
    return touch.lasting || row.touching == 0 ? 0 : std::max(touch.closing - static_cast<float>(row.depth), 0.0F);
}

// A body that the mover reaches partway through the step is lent less than it will have to give back.
struct Debtor {
    int layer = unreached;
    Vec2 owed{};
};

// Returns whether the layer pushes anything.
bool carry_next_layer(Session& session, std::vector<Debtor>& debtors, int layer) {
    bool pushes = false;
    for (int index = 0; index < session.touches.size(); ++index) {
        const Touch& touch = session.touches.own[index];
        const TouchRow& row = session.touches.rows[index];
        if (!touch.near || std::min(debtors[touch.body_a].layer, debtors[touch.body_b].layer) != layer) {
            continue;
        }
        const bool from_a = debtors[touch.body_a].layer == layer;
        const int pushed = from_a ? touch.body_b : touch.body_a;
        if (debtors[pushed].layer == layer || session.bodies.own[pushed].inverse_mass == 0 || row.passes != 0) {
            continue;
        }
        const float approach = approach_speed(session, touch);
        const Vec2 away = from_a ? touch.normal : -touch.normal;
        const float fall = std::max(-session.dt * dot(session.bodies.own[pushed].acceleration.linear, away), 0.0F);
        const float owed = std::min(unstated_speed(session, touch), approach + fall);
        const float lent = std::min(owed, approach - gap_of(row, touch) / session.dt);
        if (lent > 0) {
            session.carriage[pushed] += lent * away;
            debtors[pushed] = {layer + 1, debtors[pushed].owed + owed * away};
            pushes = true;
        }
    }
    return pushes;
}

// With its spin, as the speed that would hold as much energy.
float vigour_of(const Body& body, const Twist& velocity) {
    const float spin = body.inverse_inertia > 0 ? velocity.angular * velocity.angular / body.inverse_inertia : 0;
    return std::sqrt(dot(velocity.linear, velocity.linear) + spin * body.inverse_mass);
}

}  // namespace

Vec2 unstated_turn(const Session& session, const Touch& touch) {
    const auto of = [&](int row, Vec2 arm) {
        const Body& body = session.bodies.own[row];
        const bool turns = body.stillness > 0 && !body.coasting && body.velocity.angular != 0;
        const auto stated = static_cast<float>(session.bodies.rows[row].spin) * frames_per_second;
        return (turns ? body.velocity.angular - stated : 0) * perpendicular(arm);
    };
    return of(touch.body_a, touch.arm_a) - of(touch.body_b, touch.arm_b);
}

float unstated_speed(const Session& session, const Touch& touch) {
    const auto of = [&](int body) {
        const bool is_lent = session.bodies.own[body].inverse_mass > 0 && !session.carriage.empty();
        return is_lent ? session.carriage[body] : unstated_velocity(session.bodies.own[body]);
    };
    return dot(of(touch.body_a) - of(touch.body_b) + unstated_turn(session, touch), touch.normal);
}

void lend_carriage(Session& session, bool is_over) {
    std::vector<Debtor> debtors(session.bodies.own.size());
    session.carriage.resize(debtors.size());
    for (int row = 0; row < session.bodies.size(); ++row) {
        debtors[row].layer = session.carriage[row] == Vec2{} ? unreached : 0;
    }
    for (const int mover : session.movers) {
        debtors[mover].layer = 0;
    }
    for (int layer = 0; layer < most_layers && carry_next_layer(session, debtors, layer);) {
        ++layer;
    }
    for (int row = 0; row < session.bodies.size(); ++row) {
        if (const Vec2 owed = debtors[row].owed; owed != Vec2{}) {
            Body& body = session.bodies.own[row];
            session.loans.push_back({row, owed, dot(body.velocity.linear, owed)});
            if (!is_over) {
                set_velocity(session, body, body.velocity + Twist{session.carriage[row]});
            }
        }
    }
}

// The debts miss what a body gains by being squeezed or turned. But in Matter only an approach by `velocity` gives
// speed, and a perfect rebound at most twice its own.
void limit_carried_speeds(Session& session) {
    std::vector<float> approaches(session.carriage.size());
    for (const Touch& touch : session.touches.own) {
        const auto is_carried = [&](int row) { return session.carriage[row] != Vec2{}; };
        if (touch.near && touch.normal != Vec2{} && (is_carried(touch.body_a) || is_carried(touch.body_b))) {
            const float approach = length(stated_velocity(session.bodies.rows[touch.body_a]).at(touch.arm_a) -
                                          stated_velocity(session.bodies.rows[touch.body_b]).at(touch.arm_b));
            for (const int row : {touch.body_a, touch.body_b}) {
                approaches[row] = std::max(approaches[row], approach);
            }
        }
    }
    for (const int row : session.moved) {
        if (Body& body = session.bodies.own[row]; session.carriage[row] != Vec2{} && !body.jointed) {
            const float most =
                vigour_of(body, unhindered_velocity(session, row, body.acceleration)) + 2 * approaches[row];
            const Twist velocity = body.velocity - body.lead;
            if (const float vigour = vigour_of(body, velocity) / body.flight.speed; vigour > most) {
                set_velocity(session, body, (most / vigour) * velocity + body.lead);
            }
        }
    }
}

}  // namespace carom::js
