// Which way circles bounce off each other. Matter reads the normal where their move ends, inside each other, and from
// a facet. Both turn a glancing blow further aside. The engine bounces them true, and this turns the result.
#include "facets.hpp"
#include "session.hpp"

#include <algorithm>
#include <cmath>

namespace carom::js {

namespace {

// The side's normal along which two polygons overlap least, if their centres are `span` apart.
Vec2 facet_normal(const Facets& a, const Facets& b, Vec2 span) {
    const float direction = Rotation{span.x, span.y}.angle();
    Vec2 best{};
    float least = unlimited;
    for (const Facets* const owner : {&a, &b}) {
        const float side = direction - owner->offset(direction);
        const Rotation turn = Rotation::from_angle(side);
        const Vec2 normal{turn.cos, turn.sin};
        if (const float overlap = a.extent(side) + b.extent(side) - dot(span, normal); overlap < least) {
            least = overlap;
            best = normal;
        }
    }
    return best;
}

// Of B from A.
Vec2 relative_velocity(const Session& session, const Touch& touch) {
    return session.bodies.own[touch.body_b].velocity.linear - session.bodies.own[touch.body_a].velocity.linear;
}

}  // namespace

Vec2 glance(Session& session, int index, const Contact& contact) {
    const TouchRow& row = session.touches.rows[index];
    const Body& a = session.bodies.own[session.touches.own[index].body_a];
    const Body& b = session.bodies.own[session.touches.own[index].body_b];
    const Facets of_a(session, row.shape_a, a);
    const Facets of_b(session, row.shape_b, b);
    const float reach = of_a.radius + of_b.radius;
    const Vec2 velocity = b.velocity.linear - a.velocity.linear;

    // A pair that overlaps has made its move. One that met late in the last step has slid round by as much.
    const bool slid = std::find(session.overdue.begin(), session.overdue.end(), index) != session.overdue.end();
    const float depth = contact.gap < -resting_depth ? -contact.gap : slid ? 0 : static_cast<float>(row.depth);
    // Any deeper, and Matter is on its way to passing through.
    const Vec2 span = reach * contact.normal + (std::min(depth, reach / 2) / contact.approach_speed) * velocity;
    // A peg's facets always face the same ways. Those of two loose balls only add noise.
    const Vec2 normal = a.inverse_mass == 0 || b.inverse_mass == 0 ? facet_normal(of_a, of_b, span) : normalized(span);

    const auto rebound = [&](Vec2 along) {
        return velocity - ((1 + contact.restitution) * std::min(dot(velocity, along), 0.0F)) * along;
    };
    const Vec2 given = rebound(contact.normal);
    const Vec2 wanted = rebound(normal);
    session.glances.push_back({index, wanted - given, length(wanted) - length(given)});
    return normal;
}

// Other contacts may have had a say in the rebound. So its speed is set apart from its direction, or a perfect ball
// that meets two pegs at once would gain energy.
void finish_glances(Session& session) {
    for (const auto& [index, swerve, speed] : session.glances) {
        const Touch& touch = session.touches.own[index];
        const Vec2 velocity = relative_velocity(session, touch);
        const float wanted = std::max(length(velocity) + speed, 0.0F);
        Body& a = session.bodies.own[touch.body_a];
        Body& b = session.bodies.own[touch.body_b];
        const Vec2 impulse = (wanted * normalized(velocity + swerve) - velocity) / (a.inverse_mass + b.inverse_mass);
        rub(a, {}, -impulse);
        rub(b, {}, impulse);
    }
    session.glances.clear();
}

}  // namespace carom::js
