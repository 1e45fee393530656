// Matter's constraints. A soft one follows Matter's law: each iteration moves its bodies by a share of its error, and
// the move becomes velocity. One that would not sag under that law is a rod or a pin of the engine.
#include "session.hpp"

#include <algorithm>
#include <cmath>

namespace carom::js {

namespace {

// New rods that are not at their length share this speed, in pixels an update, to get there. One alone snaps shut.
// If all the links of a chain did, their speeds would add up and throw it about.
constexpr float shared_closing = 30;
constexpr float slowest_closing = 1;

// Matter solves its constraints before its contacts and again after them.
constexpr int passes = 2;

int iterations_of(const Session& session) { return static_cast<int>(session.settings.constraint_iterations); }

bool is_being_moved(const ConstraintRow& row) { return (static_cast<int>(row.changes) & change::velocity) != 0; }

// As the mouse's does.
bool drags(const ConstraintRow& row) {
    return row.angular_stiffness >= 1 && (row.body_a == no_row || row.body_b == no_row);
}

// Each pass starts by repeating a part of the last one's move. Once a pass leaves under a third of the error, that
// makes up for the rest, and a weight no longer sags.
bool is_rigid(const Session& session, const ConstraintRow& row) {
    double left = 1;
    for (int i = 0; i < iterations_of(session); ++i) {
        left *= 1 - std::min(row.stiffness, 1.0);
    }
    return left < 1.0 / 3 && !drags(row);
}

// A rod would give its bodies no speed when its ends or its length are changed.
bool is_rod(const Session& session, const ConstraintRow& row) { return is_rigid(session, row) && !is_being_moved(row); }

Joint rod_for(Vec2 a, Vec2 b, double length) {
    if (length < shortest_rod) {
        return PinJoint{.anchor_a = a, .anchor_b = b, .reference_angle = 0};
    }
    return DistanceJoint{.anchor_a = a, .anchor_b = b, .length = static_cast<float>(length)};
}

bool can_move(const Session& session, double body) {
    return body != no_row && session.bodies.own[static_cast<int>(body)].type == BodyType::dynamic;
}

bool acts(const Session& session, const ConstraintRow& row) {
    return row.holds != 0 && (can_move(session, row.body_a) || can_move(session, row.body_b));
}

Vec2 span_of(const Session& session, const ConstraintRow& row) {
    const auto place = [&](double index, Vec2 point) {
        const Body body = index == no_row ? Body{} : session.bodies.own[static_cast<int>(index)];
        return body.position + rotate(Rotation::from_angle(body.angle), point);
    };
    return place(row.body_a, Session::vec(row.x_a, row.y_a)) - place(row.body_b, Session::vec(row.x_b, row.y_b));
}

float error_of(const Session& session, const ConstraintRow& row) {
    return length(span_of(session, row)) - static_cast<float>(row.length);
}

// Of its error, that one iteration removes.
float share_of(const Session& session, const ConstraintRow& row) {
    const float pace = std::min(session.frames(), 1.0F);
    const bool rigid = row.stiffness >= 1 || row.length == 0;
    return static_cast<float>(std::min(row.stiffness, 1.0) * (rigid ? pace : pace * pace));
}

// Matter makes velocity of the error that the program leaves in a rod by moving or turning one of its bodies.
bool is_tugged(const Session& session, const ConstraintRow& row, const Hold& held) {
    const auto is_placed = [&](double body) {
        return body != no_row && session.bodies.own[static_cast<int>(body)].placed;
    };
    return (is_placed(row.body_a) || is_placed(row.body_b)) && row.changes == 0 && held.slack == 0 &&
           !session.physical() && acts(session, row) && std::abs(error_of(session, row)) > resting_depth;
}

// A soft constraint feels only its own two bodies, so all that hang on one that is being moved follow the same law.
void spread_moves(Session& session) {
    std::vector<ConstraintRow>& rows = session.constraints.rows;
    std::vector<int> is_drawn;
    is_drawn.resize(session.bodies.own.size());
    const auto is_at = [&](double body) { return can_move(session, body) && is_drawn[static_cast<int>(body)] != 0; };
    for (bool spreads = true; std::exchange(spreads, false);) {
        for (ConstraintRow& row : rows) {
            if (row.holds != 0 && (is_being_moved(row) || is_at(row.body_a) || is_at(row.body_b))) {
                row.changes = change::velocity;
                for (const double body : {row.body_a, row.body_b}) {
                    spreads = (body != no_row && std::exchange(is_drawn[static_cast<int>(body)], 1) == 0) || spreads;
                }
            }
        }
    }
}

// Returns how far each rod that is closing may do so in this update.
float find_closing_rods(Session& session) {
    int closing = 0;
    for (int index = 0; index < session.constraints.size(); ++index) {
        const ConstraintRow& row = session.constraints.rows[index];
        Hold& held = session.constraints.own[index];
        if (row.changes != 0 && !held.id && acts(session, row) && is_rod(session, row)) {
            const float error = error_of(session, row);
            held.slack = std::abs(error) > slowest_closing ? error : 0;
        }
        closing += held.slack != 0 ? 1 : 0;
    }
    return closing > 1 ? std::max(shared_closing / static_cast<float>(closing), slowest_closing) : unlimited;
}

// Where a body would go in this update, and what the constraints make of that.
struct Course {
    Twist free{};
    Twist move{};
    Vec2 braked{};  // What damping takes from its next move.
    bool plotted = false;
};

// One end of a soft constraint.
struct End {
    Body* body = nullptr;
    Course* course = nullptr;
    Vec2 point{};

    [[nodiscard]] Vec2 arm() const {
        return body == nullptr || point == Vec2{}
                   ? point
                   : rotate(Rotation::from_angle(body->angle + course->move.angular), point);
    }
    [[nodiscard]] Vec2 start() const { return body != nullptr ? body->position : Vec2{}; }
    [[nodiscard]] Vec2 move() const { return body != nullptr ? course->move.linear : Vec2{}; }
    [[nodiscard]] Vec2 speed() const { return body != nullptr ? course->move.linear - course->braked : Vec2{}; }
    [[nodiscard]] float inverse_mass() const { return body != nullptr ? body->inverse_mass : 0; }
    [[nodiscard]] float inverse_inertia() const { return body != nullptr ? body->inverse_inertia : 0; }
};

struct Soft {
    const ConstraintRow* row = nullptr;
    End a{};
    End b{};
    float share = 0;
};

void relax(const Session& session, const Soft& soft) {
    const auto& [row, a, b, share] = soft;
    const float pace = std::min(session.frames(), 1.0F);
    const Vec2 arm_a = a.arm();
    const Vec2 arm_b = b.arm();
    const Vec2 span = (a.start() - b.start()) + (a.move() - b.move()) + (arm_a - arm_b);
    const Vec2 along = normalized(span);
    const Vec2 correction = share * (span - static_cast<float>(row->length) * along);
    const Vec2 brake = (pace * static_cast<float>(row->damping) * dot(along, b.speed() - a.speed())) * along;
    const float lightness = a.inverse_mass() + b.inverse_mass();
    const float turning = static_cast<float>(session.settings.torque_dampen * (1 - row->angular_stiffness)) /
                          (lightness + a.inverse_inertia() + b.inverse_inertia());
    const auto apply = [&](const End& end, Vec2 arm, float sign) {
        if (end.inverse_mass() > 0) {
            const float part = sign * end.inverse_mass() / lightness;
            const Twist move{part * correction, sign * turning * end.inverse_inertia() * cross(arm, correction)};
            end.course->move = end.course->move + move;
            end.course->braked += part * brake;
            end.body->pull = end.body->pull + move;
        }
    };
    apply(a, arm_a, -1);
    apply(b, arm_b, 1);
}

// Scratch, shared by all sessions.
std::vector<Course> courses;
std::vector<int> plotted;
std::vector<Soft> softs;
std::vector<Twist> pulls;

Course& plot(Session& session, int index) {
    courses.resize(session.bodies.rows.size());
    Course& course = courses[index];
    if (!std::exchange(course.plotted, true)) {
        const Body& body = session.bodies.own[index];
        const Twist velocity = body.type != BodyType::dynamic
                                   ? body.velocity
                                   : unhindered_velocity(session, index, acceleration_of(session, index));
        course.free = session.dt * velocity;
        course.move = course.free - Twist{body.launched ? Vec2{} : session.kept_speed(body) * body.brake};
        plotted.push_back(index);
    }
    return course;
}

End end_of(Session& session, double body, double x, double y) {
    const auto index = static_cast<int>(body);
    return index == no_row ? End{.point = Session::vec(x, y)}
                           : End{&session.bodies.own[index], &plot(session, index), Session::vec(x, y)};
}

// As in Matter, those that hang from something fixed come first. Last is the rod on which a dragged body hangs: the
// mouse would otherwise pull for a place out of reach, so hard that the body swings past it further in each step.
enum class Turn : std::uint8_t { anchored, loose, leash, none };

Turn turn_of(const Session& session, const ConstraintRow& row, double dragged) {
    const bool loose = can_move(session, row.body_a) && can_move(session, row.body_b);
    if (!is_rod(session, row)) {
        return loose ? Turn::loose : Turn::anchored;
    }
    const bool holds_dragged = dragged != no_row && (row.body_a == dragged || row.body_b == dragged);
    return holds_dragged && !loose && row.length >= shortest_rod ? Turn::leash : Turn::none;
}

// Within a turn the world's order holds: of two that pull against each other, the later is the stronger. A body that
// has just been let go still has its pull.
void gather_soft_constraints(Session& session) {
    const Table<ConstraintRow, Hold>& table = session.constraints;
    const std::span order(exchange().numbers.data(), table.rows.size() - table.unused.size());
    courses.clear();
    plotted.clear();
    softs.clear();
    double dragged = no_row;
    for (const Turn turn : {Turn::anchored, Turn::loose, Turn::leash}) {
        for (const double index : order.first(turn == Turn::leash && dragged == no_row ? 0 : order.size())) {
            const ConstraintRow& row = table.rows[static_cast<int>(index)];
            if (acts(session, row) && turn == turn_of(session, row, dragged)) {
                dragged = drags(row) ? std::max(row.body_a, row.body_b) : dragged;
                softs.push_back({&row, end_of(session, row.body_a, row.x_a, row.y_a),
                                 end_of(session, row.body_b, row.x_b, row.y_b),
                                 turn == Turn::leash ? 1 : share_of(session, row)});
            }
        }
    }
    for (int index = 0; index < session.bodies.size(); ++index) {
        Body& body = session.bodies.own[index];
        constexpr float negligible = 1e-6F;
        if (body.inverse_mass > 0 && (body.pull != Twist{} || body.brake != Vec2{}) &&
            length(body.pull.linear) + length(body.brake) > negligible) {
            plot(session, index);
        } else {
            body.pull = {};
            body.brake = {};
        }
    }
}

}  // namespace

bool update_rods(Session& session) {
    bool any_moved = false;
    for (int index = 0; index < session.constraints.size(); ++index) {
        ConstraintRow& row = session.constraints.rows[index];
        if ((is_being_moved(row) || is_tugged(session, row, session.constraints.own[index])) &&
            is_rigid(session, row)) {
            row.changes = change::velocity;
            any_moved = true;
        }
    }
    if (any_moved) {
        spread_moves(session);
    }
    const float stride = find_closing_rods(session);
    for (int index = 0; index < session.constraints.size(); ++index) {
        const ConstraintRow& row = session.constraints.rows[index];
        Hold& held = session.constraints.own[index];
        const bool changed = row.changes != 0 || held.slack != 0;
        // The engine's B is always a body.
        const bool swap = row.body_b == no_row;
        const auto body_a = static_cast<int>(swap ? row.body_b : row.body_a);
        const auto body_b = static_cast<int>(swap ? row.body_a : row.body_b);
        if (!acts(session, row) || !is_rod(session, row)) {
            let_go(session, held);
        } else if (!keep_holding(session, held, body_a, body_b) || changed) {
            const Vec2 a = Session::vec(row.x_a, row.y_a);
            const Vec2 b = Session::vec(row.x_b, row.y_b);
            const float slack = held.slack - std::clamp(held.slack, -stride, stride);
            if (!hold(session, held, body_a, body_b, rod_for(swap ? b : a, swap ? a : b, row.length + slack), {})) {
                return blame(false, TableId::constraint, index);
            }
            held.slack = slack;
        }
    }
    return true;
}

// Matter moves the bodies of a rod before friction has its say. A chain's links come in order, one way or the other.
void note_towed_bodies(Session& session) {
    const auto is_driven = [&](int body) { return session.bodies.own[body].pushed || session.struck[body] != 0; };
    const int count = session.constraints.size();
    for (int turn = 0; turn < 2 * count; ++turn) {
        const int index = turn < count ? turn : 2 * count - 1 - turn;
        const ConstraintRow& row = session.constraints.rows[index];
        const auto a = static_cast<int>(row.body_a);
        const auto b = static_cast<int>(row.body_b);
        if (session.constraints.own[index].id && can_move(session, a) && can_move(session, b) &&
            (is_driven(a) || is_driven(b))) {
            session.struck[a] = session.struck[b] = 1;
        }
    }
}

float freedom_along(const Session& session, int body, Vec2 direction) {
    float left = 1;
    for (int index = 0; index < session.constraints.size(); ++index) {
        const ConstraintRow& row = session.constraints.rows[index];
        if (row.holds != 0 && !session.constraints.own[index].id && (row.body_a == body || row.body_b == body) &&
            can_move(session, row.body_a) != can_move(session, row.body_b)) {
            const float along = row.length < shortest_rod ? 1 : dot(normalized(span_of(session, row)), direction);
            float kept = 1;
            for (int count = passes * iterations_of(session); count > 0; --count) {
                kept *= 1 - share_of(session, row);
            }
            left *= 1 - (1 - kept) * along * along;
        }
    }
    return left;
}

std::span<const Twist> pull_soft_constraints(Session& session) {
    gather_soft_constraints(session);
    for (ConstraintRow& row : session.constraints.rows) {
        row.changes = 0;
    }
    for (int pass = 0; pass < passes; ++pass) {
        for (const int index : plotted) {
            courses[index].move = courses[index].move + session.bodies.own[index].pull;
        }
        for (int iteration = 0; iteration < iterations_of(session); ++iteration) {
            for (const Soft& soft : softs) {
                relax(session, soft);
            }
        }
        for (const int index : plotted) {
            Twist& pull = session.bodies.own[index].pull;
            pull = static_cast<float>(session.settings.warming) * pull;
        }
    }
    pulls.clear();
    pulls.resize(courses.size());
    for (const int index : plotted) {
        const Course& course = courses[index];
        pulls[index] = (1 / (session.dt * session.dt)) * (course.move - course.free);
        session.bodies.own[index].brake = course.braked;
    }
    return pulls;
}

}  // namespace carom::js
