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

}  // namespace

float unstated_speed(const Session& session, const Touch& touch) {
    const auto of = [&](int body) {
        const bool is_lent = session.bodies.own[body].inverse_mass > 0 && !session.carriage.empty();
        return is_lent ? session.carriage[body] : unstated_velocity(session.bodies.own[body]);
    };
    return dot(of(touch.body_a) - of(touch.body_b), touch.normal);
}

void lend_carriage(Session& session) {
    std::vector<Debtor> debtors(session.bodies.own.size());
    session.carriage.resize(debtors.size());
    for (const int mover : session.movers) {
        debtors[mover].layer = 0;
    }
    for (int layer = 0; layer < most_layers && carry_next_layer(session, debtors, layer);) {
        ++layer;
    }
    for (int row = 0; row < session.bodies.size(); ++row) {
        if (const Vec2 owed = debtors[row].owed; owed != Vec2{}) {
            Body& body = session.bodies.own[row];
            session.loans.push_back({row, owed, std::min(dot(body.velocity.linear, owed), 0.0F)});
            set_velocity(session, body, body.velocity + Twist{session.carriage[row]});
        }
    }
}

}  // namespace carom::js
