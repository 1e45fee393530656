// Matter shares out overlap whatever the masses, so a body that the program drives shoves a heavy one along.
#include "session.hpp"
#include "sides.hpp"

#include <algorithm>
#include <cmath>

namespace carom::js {

namespace {

// Matter's iterations, six by default, pass a shove on by one body each.
constexpr std::size_t longest_train = 6;

// The speed at which the program drives A into B, or if negative B into A. Forces that oppose each other cancel.
float drive_of(const Session& session, const Sides& sides, const Contact& contact) {
    if (sides.a.launched || sides.b.launched) {
        const bool a_drives = sides.a.launched == sides.b.launched
                                  ? dot(sides.a.velocity.linear + sides.b.velocity.linear, contact.normal) > 0
                                  : sides.a.launched;
        return (a_drives ? 1.0F : -1.0F) * std::max(contact.approach_speed, 0.0F);
    }
    const float of_a = session.dt * dot(acceleration_of(session, sides.touch.body_a).linear, contact.normal);
    const float of_b = session.dt * dot(acceleration_of(session, sides.touch.body_b).linear, contact.normal);
    const float closing = std::max(of_a - of_b, 0.0F);
    return std::clamp(of_a + of_b, -closing, closing);
}

// Adds the bodies that lie ahead of those in the train, which lean on each other that way. It returns their mass.
float lengthen_train(Session& session, Vec2 ahead) {
    std::vector<int>& train = session.train;
    float mass = 0;
    for (std::size_t place = 1; place < std::min(train.size(), longest_train); ++place) {
        const int last = train[place];
        for (int index = 0; session.props[last] > 1 && index < session.touches.size(); ++index) {
            const Touch& touch = session.touches.own[index];
            if (touch.body_a != last && touch.body_b != last) {
                continue;
            }
            const int next = touch.body_a == last ? touch.body_b : touch.body_a;
            const Vec2 normal = touch.body_a == last ? touch.normal : -touch.normal;
            const Body& body = session.bodies.own[next];
            if (touch.lasting && session.touches.rows[index].passes == 0 && body.inverse_mass > 0 && !body.launched &&
                dot(normal, ahead) > std::abs(cross(normal, ahead)) &&
                std::find(train.begin(), train.end(), next) == train.end()) {
                train.push_back(next);
                mass += 1 / body.inverse_mass;
            }
        }
    }
    return mass;
}

}  // namespace

// A body that drives into others shares their overlap with them equally. Those in front move again by `positionWarming`
// times their last move, unless that, with the ground's push, was against their velocity. Whatever of that momentum
// does not give is lent to all as velocity, for this step.
void shove(Session& session, int touch, const Contact& contact) {
    const Sides sides(session, touch);
    // A crowd of driven bodies has no one in front, and momentum comes nearer.
    if (session.rivals[sides.touch.body_a] + session.rivals[sides.touch.body_b] > 2 && sides.a.launched &&
        sides.b.launched) {
        return;
    }
    const float drive = drive_of(session, sides, contact);
    const float closing = std::min(std::abs(drive), static_cast<float>(sides.row.depth) / session.dt);
    if (closing < (sides.a.launched || sides.b.launched ? slowest_shove : weakest_shove)) {
        return;
    }
    const int row_in_front = drive > 0 ? sides.touch.body_b : sides.touch.body_a;
    const Body& front = drive > 0 ? sides.b : sides.a;
    const Body& rear = drive > 0 ? sides.a : sides.b;
    const Vec2 ahead = drive > 0 ? contact.normal : -contact.normal;
    session.train.clear();
    session.train.push_back(drive > 0 ? sides.touch.body_a : sides.touch.body_b);
    session.train.push_back(row_in_front);
    const float load = 1 / front.inverse_mass + lengthen_train(session, ahead);
    const float by_momentum = 1 / (1 + load * rear.inverse_mass);

    // One that is carried in the air has no ground to push it.
    const bool is_borne = session.rivals[row_in_front] + session.props[row_in_front] > 1;
    const Vec2 fall = (is_borne ? session.dt : 0) * front.acceleration.linear;
    const auto count = static_cast<float>(session.train.size() - 1);
    const float warmed = 1 / (1 + count * (1 - session.position_warming()));
    // One that the program sets going starts cold.
    const float push = std::abs(drive) * (front.launched ? 0.5F : warmed);
    const bool resists = push * dot(front.velocity.linear, ahead) < dot(fall, fall);
    const float lacking = (resists ? 1 / (1 + count) : warmed) - by_momentum;
    if (resists ? lacking == 0 : lacking <= 0) {
        return;
    }
    const Vec2 loan = lacking * closing * ahead;
    // They may be going the other way, as a raft that rises under its load is. They have not then been stopped.
    const auto course = [&](const Body& body) {
        return dot(body.velocity.linear + session.dt * body.acceleration.linear, loan);
    };
    const float against = by_momentum * course(rear) + (1 - by_momentum) * course(front);
    for (const int row : session.train) {
        if (Body& body = session.bodies.own[row]; !std::exchange(body.shoved, true)) {
            // Matter's drag is over before a body is shoved. The engine's would go on, and hold back the shover. One
            // that has an acceleration needs it, to fly as Matter's does.
            const bool undamped = !body.launched && body.acceleration.linear == Vec2{};
            if (undamped) {
                session.world.set_damping(body.id, 0, body.flight.damping);
            }
            const float kept = undamped ? session.kept_speed(body) / body.flight.speed : 1;
            const float left = undamped ? 1 : session.kept_speed(body);  // Of the loan, after the step.
            session.loans.push_back({row, left * loan, left * std::min(against, 0.0F), undamped});
            set_velocity(session, body, {kept * body.velocity.linear + loan, body.velocity.angular});
        }
    }
}

// A body that was stopped has nothing to give back.
void repay_loans(Session& session) {
    for (const auto& [row, lent, against, undamped] : session.loans) {
        Body& body = session.bodies.own[row];
        const float kept = std::clamp((dot(body.velocity.linear, lent) - against) / dot(lent, lent), 0.0F, 1.0F);
        if (undamped) {
            session.world.set_damping(body.id, body.flight.damping, body.flight.damping);
        }
        const float scale = undamped ? body.flight.speed : 1;
        set_velocity(session, body, {scale * (body.velocity.linear - kept * lent), body.velocity.angular});
    }
}

}  // namespace carom::js
