// Matter's circles are polygons, so a ball that rolls on a flat side bears on its leading corner. That comes down half
// a facet ahead of the centre and passes under it, so on average the ball's weight holds it back by a lever of a
// quarter of a facet. A true circle would roll for ever on a floor, and down a plank that is ever so slightly off
// level.
#include "facets.hpp"
#include "session.hpp"

#include <algorithm>
#include <cmath>

namespace carom::js {

namespace {

// An angular damping, in 1/s, that stops a spin in each substep. To set the spin instead would keep the ball awake.
constexpr float spin_lock = 1e6F;

// In px/s. A ball that is slower, and on which friction did less in the last step, needs no facet to stand on.
constexpr float stillness = 0.001F;

}  // namespace

float bear_on_facets(Session& session, Slide& slide, const Contact& contact, float slip) {
    Touch& touch = session.touches.own[slide.touch];
    const TouchRow& row = session.touches.rows[slide.touch];
    Body& ball = session.bodies.own[touch.round_a ? touch.body_a : touch.body_b];
    const Body& ground = session.bodies.own[touch.round_a ? touch.body_b : touch.body_a];
    const Vec2 down = touch.round_a ? contact.normal : -contact.normal;
    const auto shape = static_cast<int>(touch.round_a ? row.shape_a : row.shape_b);
    const auto radius = static_cast<float>(session.shapes.rows[shape].radius);
    if (ball.inverse_inertia == 0 || ground.pushed) {
        // It has two corners on the ground if the side between them is level to within the overlap.
        const Facets facets(session, shape, ball);
        const float tilt = facets.offset(Rotation{down.x, down.y}.angle());
        slide.points = radius * facets.pitch * std::abs(tilt) < resting_depth + row.depth ? 2 : 1;
    }
    const float rim_speed = radius * std::abs(ball.velocity.angular - ground.velocity.angular);
    const float weight = session.dt * dot(ball.acceleration.linear, down);
    if (ball.inverse_inertia == 0 || contact.normal_impulse <= 0 || (weight <= 0 && !ground.pushed) ||
        touch.closing < -resting_depth ||
        slip + rim_speed + ball.inverse_mass * std::abs(contact.friction_impulse) < stillness) {
        return 0;
    }
    const float pitch = facet_pitch(session, shape);
    // A shorter update lets the ball follow its corners more closely, and it loses less.
    const float lever = pitch / 4 * std::min(session.frames(), 1.0F);
    // A load that lies on Matter's ball sinks it in, and is borne by the overlap, which turns nothing. One that comes
    // through a constraint, as a chassis does, or from a driven body, becomes the ball's own velocity.
    const float load =
        std::min(ball.jointed || ground.pushed ? unlimited : weight / ball.inverse_mass, contact.normal_impulse);
    const float resistance = lever * load;

    // Friction only moves momentum between travel and spin, so a ball that starts to roll does not stand again.
    const float momentum = (slip + rim_speed - 2 * slowest_slip) / ball.inverse_mass +
                           (rim_speed - slowest_slip) / (radius * radius * ball.inverse_inertia);
    // The lock would hold against a motor, or a weight that is off centre.
    const bool stands = momentum < resistance && !ball.jointed &&
                        session.dt * std::abs(cross(ball.acceleration.linear, down)) < lever * weight &&
                        std::abs(cross(touch.round_a ? touch.arm_a : touch.arm_b, down)) < lever * radius;
    if ((!stands && rim_speed < slowest_slip) ||
        side_length(session, touch.round_a ? touch.b : touch.a, ground, down) < pitch * radius) {
        return 0;
    }
    session.rolls.push_back({&ball, &ground, stands ? 0 : resistance * radius});
    if (!stands) {
        // A fast ball is thrown clear by each corner that lands, until its load has taken back that corner's speed.
        // Its pair then starts afresh.
        const float fall = ball.inverse_mass * contact.normal_impulse;
        const float hop = rim_speed * pitch / 4;
        if (session.dt * rim_speed * rim_speed > fall * radius && hop > fall) {
            slide.presence = fall / hop;
            touch.grip = 0;
        }
        return 0;
    }
    session.world.set_damping(ball.id, ball.flight.damping, spin_lock);
    return resistance / contact.normal_impulse;
}

std::array<Vec2, 2> landing_corners(const Session& session, int index) {
    const Touch& touch = session.touches.own[index];
    const TouchRow& row = session.touches.rows[index];
    const Body& ball = session.bodies.own[touch.round_a ? touch.body_a : touch.body_b];
    const Vec2 down = touch.round_a ? touch.normal : -touch.normal;
    const Facets facets(session, touch.round_a ? row.shape_a : row.shape_b, ball);
    const float tilt = facets.offset(Rotation{down.x, down.y}.angle());
    const auto corner = [&](float turn) {
        return facets.radius * Rotation::from_angle(turn - tilt).sin * perpendicular(down);
    };
    return {corner(facets.pitch / 2), corner(-facets.pitch / 2)};
}

void finish_rolls(Session& session) {
    for (const auto& [ball, ground, resistance] : session.rolls) {
        if (const float most = resistance * ball->inverse_inertia; most > 0) {
            ball->velocity.angular -= std::clamp(ball->velocity.angular - ground->velocity.angular, -most, most);
            ball->rubbed = true;
        } else {
            session.world.set_damping(ball->id, ball->flight.damping, ball->flight.damping);
        }
    }
}

}  // namespace carom::js
