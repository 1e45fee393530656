// Bodies with a restitution of 1 or more. Each of Matter's iterations reverses their approach, which costs no energy
// however many touch. An impact that is too slow to bounce is undone by the next iteration, so a ball slides along what
// it grazes, and flies on at its old velocity once it is clear. The engine would stop a slow approach and share out two
// at once. So it says only where such bodies end up, and Matter's iterations give their velocities.
#include "session.hpp"

#include <algorithm>
#include <cmath>

namespace carom::js {

namespace {

// The share of a step's acceleration that comes before the rebound, which the engine puts at the start of the step.
// A half would keep the energy. The quarter that comes after it instead costs Matter's loss of half a step's speed.
constexpr float early_share = 0.25F;

struct Flier {
    Vec2 velocity{};
    bool near = false;   // It has a solid neighbour, so the engine may have changed its velocity.
    bool bound = false;  // To something that is not perfect. The engine's velocity stands.
};

float resting_speed(const Session& session) {
    return static_cast<float>(session.settings.resting_thresh) * frames_per_second;
}

// A slow approach that lasts is soon lost to the corners of a ball that is free to turn, or to the weight of a pile.
bool is_perfect(const Session& session, const Touch& touch, const TouchRow& row) {
    const Body& a = session.bodies.own[touch.body_a];
    const Body& b = session.bodies.own[touch.body_b];
    const bool leans =
        touch.lasting && row.touching != 0 && std::abs(touch.closing) <= session.dt * resting_speed(session);
    const bool piled = leans && dot(a.acceleration.linear, b.acceleration.linear) != 0;
    const auto is_free = [&](const Body& body, bool round, ShapeId shape) {
        const bool spins_idly =
            body.inverse_inertia == 0 || (round && !leans && length(session.world.def(shape).offset) < resting_depth);
        return body.inverse_mass == 0 || (spins_idly && !body.jointed && !body.rubbed && body.pull == Twist{});
    };
    const double restitution = row.restitution >= 0 ? row.restitution
                                                    : std::max(session.bodies.rows[touch.body_a].restitution,
                                                               session.bodies.rows[touch.body_b].restitution);
    return restitution >= 1 && !piled && is_free(a, touch.round_a, touch.a) && is_free(b, touch.round_b, touch.b);
}

void find_fliers(const Session& session, std::vector<Flier>& fliers) {
    for (bool spreads = true; std::exchange(spreads, false);) {
        for (int index = 0; index < session.touches.size(); ++index) {
            const Touch& touch = session.touches.own[index];
            const TouchRow& row = session.touches.rows[index];
            if (!touch.near || touch.normal == Vec2{} || row.passes != 0) {
                continue;
            }
            const bool binds =
                fliers[touch.body_a].bound || fliers[touch.body_b].bound || !is_perfect(session, touch, row);
            for (const int body : {touch.body_a, touch.body_b}) {
                if (session.bodies.own[body].inverse_mass > 0) {
                    fliers[body].near = true;
                    spreads = (binds && !std::exchange(fliers[body].bound, true)) || spreads;
                }
            }
        }
    }
}

}  // namespace

void finish_rebounds(Session& session) {
    std::vector<Flier> fliers(session.bodies.own.size());
    find_fliers(session, fliers);
    for (const int row : session.moved) {
        fliers[row].velocity =
            unhindered_velocity(session, row, early_share * session.bodies.own[row].acceleration).linear;
    }
    const auto velocity_of = [&](int row, Vec2 arm) {
        return fliers[row].near ? fliers[row].velocity : stated_velocity(session.bodies.rows[row]).at(arm);
    };
    for (auto left = static_cast<int>(session.settings.velocity_iterations); left > 0; --left) {
        for (auto& [index, normal, restitution, held] : session.rebounds) {
            const Touch& touch = session.touches.own[index];
            const float of_a = session.bodies.own[touch.body_a].inverse_mass;
            const float of_b = session.bodies.own[touch.body_b].inverse_mass;
            const float approach =
                dot(velocity_of(touch.body_a, touch.arm_a) - velocity_of(touch.body_b, touch.arm_b), normal);
            const float impulse = std::max((1 + restitution) * approach / (of_a + of_b), -held);
            held = approach > resting_speed(session) ? 0 : held + impulse;
            fliers[touch.body_a].velocity -= (of_a * impulse) * normal;
            fliers[touch.body_b].velocity += (of_b * impulse) * normal;
        }
    }
    finish_glances(session);
    for (const int row : session.moved) {
        if (Body& body = session.bodies.own[row]; fliers[row].near && !fliers[row].bound) {
            fly_on(session, body, fliers[row].velocity + ((1 - early_share) * session.dt) * body.acceleration.linear);
        }
    }
}

}  // namespace carom::js
