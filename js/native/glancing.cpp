// How circles bounce off each other. Matter reads the normal where their move ends, inside each other, and from
// a facet. Both turn a glancing blow further aside. The blow lands on corners, so some of it goes into spin. The engine
// bounces them true, and this changes the result.
#include "facets.hpp"
#include "session.hpp"

#include <algorithm>
#include <cmath>

namespace carom::js {

namespace {

struct Overlap {
    Vec2 normal{};
    float depth = unlimited;
};

// Along the side's normal where it is least, for two polygons whose centres are `span` apart.
Overlap overlap_of(const Facets& a, const Facets& b, Vec2 span) {
    const float direction = direction_of(span);
    Overlap least;
    for (const Facets* const owner : {&a, &b}) {
        const float side = direction - owner->offset(direction);
        const Rotation turn = Rotation::from_angle(side);
        const Vec2 normal{turn.cos, turn.sin};
        if (const float depth = a.extent(side) + b.extent(side) - dot(span, normal); depth < least.depth) {
            least = {normal, depth};
        }
    }
    return least;
}

// From A's centre.
struct Supports {
    std::array<Vec2, 2> points{};
    int count = 0;
};

// Matter takes the leading corners that are inside the other polygon, those of the body with the higher id first.
Supports supports_of(const Facets& a, const Facets& b, Vec2 span, Vec2 normal, bool a_first) {
    Supports found;
    for (const bool of_a : {a_first, !a_first}) {
        for (const Vec2 corner : (of_a ? a : b).corners(direction_of(of_a ? normal : -normal))) {
            const Vec2 point = of_a ? corner : span + corner;
            if (found.count < 2 && (of_a ? b.contains(point - span) : a.contains(point))) {
                found.points[found.count++] = point;
            }
        }
    }
    return found;
}

// What stops an approach at the supports, each of which takes an equal part as though it alone had to turn the bodies.
struct Blow {
    float share = 1;  // Of the impulse that would stop true circles.
    float spin_a = 0;
    float spin_b = 0;
};

Blow blow_on(const Supports& supports, const Body& a, const Body& b, Vec2 span, Vec2 normal) {
    const float approach = dot(a.velocity.linear - b.velocity.linear, normal);
    if (supports.count == 0 || approach <= 0) {
        return {};
    }
    const float lightness = a.inverse_mass + b.inverse_mass;
    Blow blow{0};
    for (const Vec2 point : std::span(supports.points).first(supports.count)) {
        const float lever_a = cross(point, normal);
        const float lever_b = cross(point - span, normal);
        const float speed = std::max(approach + a.velocity.angular * lever_a - b.velocity.angular * lever_b, 0.0F);
        const float impulse =
            speed / static_cast<float>(supports.count) /
            (lightness + a.inverse_inertia * lever_a * lever_a + b.inverse_inertia * lever_b * lever_b);
        blow.share += impulse * lightness / approach;
        blow.spin_a -= impulse * a.inverse_inertia * lever_a;
        blow.spin_b += impulse * b.inverse_inertia * lever_b;
    }
    return blow;
}

float shared_restitution(float restitution, float share) { return std::max((1 + restitution) * share - 1, 0.0F); }

// Of B from A.
Vec2 relative_velocity(const Session& session, const Touch& touch) {
    return session.bodies.own[touch.body_b].velocity.linear - session.bodies.own[touch.body_a].velocity.linear;
}

}  // namespace

void glance(Session& session, Rebound& rebound, const Contact& contact, float first_depth) {
    const int index = rebound.touch;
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
    Vec2 span = reach * contact.normal + (std::min(depth, reach / 2) / contact.approach_speed) * velocity;
    rebound.normal = normalized(span);
    Blow blow;
    // A peg's facets always face the same ways. Those of two loose balls only add noise.
    if (a.inverse_mass == 0 || b.inverse_mass == 0) {
        rebound.normal = overlap_of(of_a, of_b, span).normal;
        if (a.inverse_inertia + b.inverse_inertia > 0) {
            span -= (slid ? std::min(first_depth, reach / 2) : 0) * contact.normal;
            // The polygons lie inside the circles, and may need another update to meet.
            if (overlap_of(of_a, of_b, span).depth < 0) {
                span -= std::min(session.dt * contact.approach_speed, reach / 2) * contact.normal;
            }
            const Supports supports = supports_of(of_a, of_b, span, rebound.normal, row.announced < 0);
            blow = blow_on(supports, a, b, span, rebound.normal);
        }
    }

    const auto bounced = [&](Vec2 along, float restitution) {
        return velocity - ((1 + restitution) * std::min(dot(velocity, along), 0.0F)) * along;
    };
    const Vec2 given = bounced(contact.normal, contact.restitution);
    const Vec2 wanted = bounced(rebound.normal, shared_restitution(contact.restitution, blow.share));
    const float force = 1 + contact.restitution;
    session.glances.push_back(
        {index, wanted - given, length(wanted) - length(given), force * blow.spin_a, force * blow.spin_b});
    rebound.restitution = shared_restitution(rebound.restitution, blow.share);
}

// Other contacts may have had a say in the rebound. So its speed is set apart from its direction, or a perfect ball
// that meets two pegs at once would gain energy.
void finish_glances(Session& session) {
    for (const auto& [index, swerve, speed, spin_a, spin_b] : session.glances) {
        const Touch& touch = session.touches.own[index];
        const Vec2 velocity = relative_velocity(session, touch);
        const float wanted = std::max(length(velocity) + speed, 0.0F);
        Body& a = session.bodies.own[touch.body_a];
        Body& b = session.bodies.own[touch.body_b];
        const Vec2 impulse = (wanted * normalized(velocity + swerve) - velocity) / (a.inverse_mass + b.inverse_mass);
        rub(a, {}, -impulse);
        rub(b, {}, impulse);
        a.velocity.angular += spin_a;
        b.velocity.angular += spin_b;
    }
    session.glances.clear();
}

}  // namespace carom::js
