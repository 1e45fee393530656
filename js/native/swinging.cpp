// Matter moves a body first, and then draws it back along its rod as that now lies. So the rod's pull is turned against
// the swing by the angle of one update, and a pendulum runs down even with no air. The engine's rods lose nothing.
#include "session.hpp"

namespace carom::js {

void slow_swings(Session& session) {
    Body world;
    for (int index = 0; index < session.constraints.size(); ++index) {
        const ConstraintRow& row = session.constraints.rows[index];
        const JointId rod = session.constraints.own[index].id;
        if (!rod || row.length < shortest_rod) {
            continue;
        }
        Body& a = row.body_a == no_row ? world : session.bodies.own[static_cast<int>(row.body_a)];
        Body& b = row.body_b == no_row ? world : session.bodies.own[static_cast<int>(row.body_b)];
        const Vec2 arm_a = rotate(Rotation::from_angle(a.angle), Session::vec(row.x_a, row.y_a));
        const Vec2 arm_b = rotate(Rotation::from_angle(b.angle), Session::vec(row.x_b, row.y_b));
        const Vec2 across = perpendicular(normalized(b.position + arm_b - a.position - arm_a));
        const float speed = dot(b.velocity.at(arm_b) - a.velocity.at(arm_a), across);
        // To slow a slower swing would keep it awake.
        if (speed * speed > sleeping_motion) {
            const float pull = length(session.world.reaction(rod).force);
            const float drag = pull * session.dt * session.dt / static_cast<float>(row.length);
            const float lever_a = cross(arm_a, across);
            const float lever_b = cross(arm_b, across);
            const float lightness = a.inverse_mass + b.inverse_mass + a.inverse_inertia * lever_a * lever_a +
                                    b.inverse_inertia * lever_b * lever_b;
            // However hard the pull, it at most stops the swing.
            const Vec2 impulse = (speed * drag / (1 + drag * lightness)) * across;
            rub(a, arm_a, impulse);
            rub(b, arm_b, -impulse);
        }
    }
}

}  // namespace carom::js
