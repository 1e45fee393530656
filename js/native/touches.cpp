// Which pairs touch, by Matter's rule: from when they would overlap until they would be apart.
//
// All the pairs that start are announced at one point of a step, before anything has moved. A fast body may meet a
// shape later in the step. As in Matter, it then ends the step against that shape with its velocity unchanged, so its
// start and its impact both come in the next.
#include "session.hpp"

#include <algorithm>

// Runs the program's collisionStart handlers for the touches in the exchange, and says whether there were any.
extern "C" __attribute__((import_module("carom"), import_name("announce"))) bool carom_announce(int count);

namespace carom::js {

namespace {

// In pixels. Shapes that are only flush do not overlap, whatever rounding says.
constexpr float least_overlap = 0.001F;
// Shapes that touch go on doing so up to this gap.
constexpr float widest_gap = 0.5F;

// The first of a chain of touches, among which is that of these shapes if they have one.
int& chain_of(Session& session, ShapeId a, ShapeId b) {
    constexpr std::uint32_t scatter = 40503;
    return session.touch_chains[(a.index * scatter + b.index) % session.touch_chains.size()];
}

void enter_touch(Session& session, int index) {
    Touch& touch = session.touches.own[index];
    touch.next = std::exchange(chain_of(session, touch.a, touch.b), index);
}

int find_touch(Session& session, const Contact& contact) {
    const std::vector<Touch>& touches = session.touches.own;
    int index = chain_of(session, contact.a.shape, contact.b.shape);
    while (index != no_row && (touches[index].a != contact.a.shape || touches[index].b != contact.b.shape)) {
        index = touches[index].next;
    }
    return index;
}

int find_or_add_touch(Session& session, const Contact& contact) {
    int index = find_touch(session, contact);
    if (index == no_row) {
        index = session.touches.add();
        session.touches.own[index] = {.a = contact.a.shape,
                                      .b = contact.b.shape,
                                      .body_a = static_cast<int>(contact.a.body_user_data),
                                      .body_b = static_cast<int>(contact.b.body_user_data),
                                      .round_a = session.shapes.own[contact.a.shape_user_data].circle_sides != 0,
                                      .round_b = session.shapes.own[contact.b.shape_user_data].circle_sides != 0};
        session.touches.rows[index] = {.friction = -1,
                                       .restitution = -1,
                                       .shape_a = static_cast<double>(contact.a.shape_user_data),
                                       .shape_b = static_cast<double>(contact.b.shape_user_data)};
        enter_touch(session, index);
    }
    session.touches.own[index].near = true;
    return index;
}

// The depth is what the step would reach if nothing stopped it, which is what Matter reports.
void describe(Session& session, int index, const Contact& contact, bool certain) {
    TouchRow& row = session.touches.rows[index];
    Touch& touch = session.touches.own[index];
    const Body& a = session.bodies.own[touch.body_a];
    const Body& b = session.bodies.own[touch.body_b];
    const float gain = dot(a.acceleration.linear - b.acceleration.linear, contact.normal);
    touch.closing = session.dt * (contact.approach_speed + session.dt * gain);
    // A sensor starts an update late, when its bodies are already where Matter's would be.
    const float depth = (contact.solid ? touch.closing : 0) - contact.gap;
    const Vec2 last = contact.points[contact.point_count > 1 ? 1 : 0];
    const Vec2 middle = lerp(contact.points[0], last, 0.5F);
    touch.arm_a = middle - a.position;
    touch.arm_b = middle - b.position;
    touch.half_span = last - middle;
    touch.normal = contact.solid ? contact.normal : Vec2{};

    const bool meets = certain || depth > least_overlap || touch.closing > widest_gap;
    // Matter gives a pair its resting depth in each update, so only one that opens by more than that ends.
    const bool outruns = contact.normal_impulse == 0 && contact.gap > 0 && touch.closing < -resting_depth;
    const bool leaves = !certain && (outruns || (touch.closing < 0 && depth < -widest_gap));
    const bool starts = row.touching == 0 && (meets || (contact.normal_impulse > 0 && !touch.lasting));
    touch.owed = touch.owed || (starts && row.announced == 0);
    row.touching = (starts || row.touching != 0) && !leaves ? 1 : 0;

    row.normal_x = contact.normal.x;
    row.normal_y = contact.normal.y;
    row.depth = std::max(depth, 0.0F);
    row.normal_impulse = contact.normal_impulse / frames_per_second;
    row.friction_impulse = (contact.friction_impulse + touch.grip) / frames_per_second;
    row.point_count = contact.point_count;
    row.on_a = b.inverse_mass > 0 ? 0 : 1;
    const Vec2 arm = b.inverse_mass > 0 ? touch.arm_b : touch.arm_a;
    row.points[0] = arm.x - touch.half_span.x;
    row.points[1] = arm.y - touch.half_span.y;
    row.points[2] = arm.x + touch.half_span.x;
    row.points[3] = arm.y + touch.half_span.y;
}

bool is_between_static_bodies(const Session& session, const Contact& contact) {
    return session.bodies.rows[contact.a.body_user_data].is_static != 0 &&
           session.bodies.rows[contact.b.body_user_data].is_static != 0;
}

bool is_sensing(const Session& session, int index) {
    const TouchRow& row = session.touches.rows[index];
    return session.shapes.rows[static_cast<int>(row.shape_a)].sensor != 0 ||
           session.shapes.rows[static_cast<int>(row.shape_b)].sensor != 0;
}

// The program has made a sensor's pair solid. The next update asks whether the shape still needs to be.
void make_solid(Session& session, ShapeId shape, int body) {
    if (session.world.exists(shape)) {
        ShapeDef def = session.world.def(shape);
        def.sensor = false;
        session.world.set_def(shape, def);
        note_change(session.bodies.rows[body], change::material);
    }
}

void put_off_impact(Session& session, int index) {
    const Touch& touch = session.touches.own[index];
    if (session.bodies.own[touch.body_a].jointed || session.bodies.own[touch.body_b].jointed) {
        return;
    }
    session.late = index;
    // Matter's move would go on only for what is left of it.
    const auto travel = [&](int row) {
        return session.world.position(session.bodies.own[row].id) - session.bodies.own[row].position;
    };
    double& depth = session.touches.rows[index].depth;
    depth = std::max(depth - dot(travel(touch.body_a) - travel(touch.body_b), touch.normal), 0.0);
    for (const int row : {touch.body_a, touch.body_b}) {
        const Body& body = session.bodies.own[row];
        const auto is_noted = [row](const LateHit& hit) { return hit.body == row; };
        if (body.type == BodyType::dynamic &&
            std::none_of(session.late_hits.begin(), session.late_hits.end(), is_noted)) {
            session.late_hits.push_back(
                {row, {session.world.velocity(body.id), session.world.angular_velocity(body.id)}});
        }
    }
}

// Matter would have found the overlap that a move has made, even if the bodies are now on their way out of it.
bool has_run_into(const Session& session, int index, const Contact& contact) {
    const Touch& touch = session.touches.own[index];
    return contact.gap < -widest_gap && !session.bodies.own[touch.body_a].placed &&
           !session.bodies.own[touch.body_b].placed;
}

bool begin(Session& session, const Contact& contact) {
    if (!is_between_static_bodies(session, contact)) {
        const int index = find_or_add_touch(session, contact);
        const bool has_sunk = has_run_into(session, index, contact);
        describe(session, index, contact, !contact.solid || session.announced || has_sunk);
        if (has_sunk) {
            session.touches.rows[index].depth = -contact.gap;  // Its move has been made.
        }
        if (session.announced && contact.normal_impulse > 0) {
            session.unforeseen = index;
        } else if (session.announced && contact.solid && !session.physical() && !is_sensing(session, index)) {
            put_off_impact(session, index);
        }
    }
    return true;
}

void separate(Session& session, const Contact& contact) {
    if (const int index = find_touch(session, contact); index != no_row) {
        session.touches.own[index].near = false;
        session.touches.rows[index].touching = 0;
    }
}

float distance_of(const Session& session, const Touch& touch) {
    const bool present = session.world.exists(touch.a) && session.world.exists(touch.b);
    return present ? session.world.closest_points(touch.a, touch.b)->distance : unlimited;
}

// How far a handler has moved the body.
Vec2 shift_of(const Session& session, int body) {
    const BodyRow& row = session.bodies.rows[body];
    return Session::vec(row.x, row.y) - session.bodies.own[body].position;
}

// Matter's point of contact is a corner, and goes with its body when a handler moves that. The lever to the other body
// can then be so long that most of the impact is lost, whichever of the two has the corner.
bool is_carried_off(const Session& session, const Touch& touch) {
    const Body& a = session.bodies.own[touch.body_a];
    const Body& b = session.bodies.own[touch.body_b];
    const float lever = cross(shift_of(session, touch.body_b) - shift_of(session, touch.body_a), touch.normal);
    return std::min(a.inverse_inertia, b.inverse_inertia) * lever * lever > a.inverse_mass + b.inverse_mass;
}

void announce(Session& session) {
    session.announced = true;
    std::vector<double>& starts = exchange().numbers;
    starts.clear();
    for (std::vector<int>* const counts : {&session.struck, &session.rivals, &session.props}) {
        counts->clear();
        counts->resize(session.bodies.own.size());
    }
    if (session.constraints.size() != 0) {
        note_towed_bodies(session);
    }
    for (int index = 0; index < session.touches.size(); ++index) {
        Touch& touch = session.touches.own[index];
        TouchRow& row = session.touches.rows[index];
        // It left a sensor in the last update, and the program has put it back.
        if (touch.near && !touch.lasting && row.touching == 0 && is_sensing(session, index) &&
            distance_of(session, touch) <= 0) {
            row.touching = 1;
            touch.owed = true;
        }
        const bool a_launched = session.bodies.own[touch.body_a].launched;
        const bool b_launched = session.bodies.own[touch.body_b].launched;
        if (touch.lasting && row.passes == 0) {
            std::vector<int>& counts = a_launched && b_launched ? session.rivals : session.props;
            ++counts[touch.body_a];
            ++counts[touch.body_b];
        }
        if (std::exchange(touch.owed, false) && session.world.exists(touch.a) && session.world.exists(touch.b)) {
            starts.push_back(index);
            note_blow(session, touch);
        }
    }
    if (!starts.empty() && carom_announce(static_cast<int>(starts.size()))) {
        if (!session.physical()) {
            note_overshoots(session);
        }
        relaunch(session);
    }
    if (!session.overshoots.empty()) {
        lend_overshoots(session);
    }
    if (!session.movers.empty() && !session.physical()) {
        lend_carriage(session, false);
    }
}

bool pre_solve(Session& session, Contact& contact) {
    const int index = find_or_add_touch(session, contact);
    // A third body drove this pair together. To change it now would cost the engine a second solve.
    if (index == session.unforeseen) {
        return !is_sensing(session, index);
    }
    if (index == session.late) {
        contact.friction = contact.restitution = 0;
        return true;
    }
    const TouchRow& row = session.touches.rows[index];
    const double depth_at_start = row.depth;
    describe(session, index, contact, false);
    const Touch& touch = session.touches.own[index];
    const auto depth = static_cast<float>(row.announced != 0 && !touch.lasting ? depth_at_start : row.depth);
    if (row.passes != 0 || (row.announced == 0 && is_sensing(session, index)) || rides_over(session, index, depth) ||
        (row.announced != 0 && !touch.lasting && !session.physical() && is_carried_off(session, touch))) {
        return false;
    }
    if (row.touching == 0 && row.announced == 0 && touch.closing > -least_overlap) {
        session.waiting.push_back(index);
    }
    const bool is_solved = note_gap(session, index, contact);
    apply_contact_laws(session, index, contact, depth, is_solved);
    return is_solved;
}

}  // namespace

bool has_solid_pair(Session& session, int shape) {
    std::vector<int>& counts = session.solid_pairs;
    if (counts.empty()) {
        counts.resize(session.shapes.own.size());
        for (const TouchRow& row : session.touches.rows) {
            if (row.announced != 0 && row.passes == 0) {
                ++counts[static_cast<int>(row.shape_a)];
                ++counts[static_cast<int>(row.shape_b)];
            }
        }
    }
    return counts[shape] != 0;
}

void listen_for_touches(Session& session) {
    session.world.listen(scope::AllContacts{},
                         {.begin = [&session](const Contact& contact) { return begin(session, contact); },
                          .pre_solve = [&session](Contact& contact) { return pre_solve(session, contact); },
                          .separate = [&session](const Contact& contact) { separate(session, contact); },
                          .before_solve = [&session] { announce(session); }});
}

// Forgets the touches that both sides are done with, and chains the others afresh.
void begin_touches(Session& session) {
    session.announced = false;
    session.late = session.unforeseen = no_row;
    session.waiting.clear();
    session.sensed.clear();
    session.overdue.clear();
    session.late_hits.clear();
    session.gaps.clear();
    session.rebounds.clear();
    session.rolls.clear();
    session.touch_chains.resize(4 * session.touches.own.size() + session.shapes.own.size() + 1);
    std::fill(session.touch_chains.begin(), session.touch_chains.end(), no_row);
    for (int index = 0; index < session.touches.size(); ++index) {
        Touch& touch = session.touches.own[index];
        TouchRow& row = session.touches.rows[index];
        touch.lasting = row.announced != 0;
        row.friction = row.restitution = -1;
        if (touch.lasting && (row.passes != 0 || touch.normal == Vec2{}) && is_sensing(session, index)) {
            if (row.passes != 0) {
                session.sensed.push_back(index);
            } else {
                make_solid(session, touch.a, touch.body_a);
                make_solid(session, touch.b, touch.body_b);
            }
        }
        if (touch.owed) {
            session.overdue.push_back(index);
        }
        if (touch.near || touch.owed || touch.lasting) {
            enter_touch(session, index);
        } else if (touch.a) {
            session.touches.remove(index);
        }
    }
}

void finish_touches(Session& session) {
    // The engine would see only in the next step that a body has left a sensor.
    for (const int index : session.sensed) {
        const Touch& touch = session.touches.own[index];
        const bool moved = session.bodies.own[touch.body_a].velocity != session.bodies.own[touch.body_b].velocity ||
                           session.bodies.own[touch.body_a].velocity.angular != 0;
        if (moved && distance_of(session, touch) > least_overlap) {
            session.touches.rows[index].touching = 0;
        }
    }
    // Two bodies that were only near, and now fly apart, have passed on a blow.
    for (const int index : session.waiting) {
        Touch& touch = session.touches.own[index];
        const Vec2 relative = session.bodies.own[touch.body_b].velocity.at(touch.arm_b) -
                              session.bodies.own[touch.body_a].velocity.at(touch.arm_a);
        touch.owed = touch.owed || session.dt * dot(relative, touch.normal) > widest_gap;
    }
}

}  // namespace carom::js
