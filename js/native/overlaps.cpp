// Overlap that the program makes, by adding, moving or reshaping a body. The engine would ease it out over many steps,
// so a player who is moved by `Body.translate` would walk through walls. Matter moves the bodies apart within the
// update, whatever their masses, with no turn and no change of velocity. So does this, once the step is over.
#include "session.hpp"

#include <algorithm>
#include <cmath>

namespace carom::js {

namespace {

// In pixels. A shallower overlap is the give of a loaded contact.
constexpr float least_intrusion = 0.25F;
constexpr float tolerated_error = 0.01F;
// A body that is moved this far may have been put inside something that it had no contact with.
constexpr float least_stride = 3;

// In pixels a step. A deep overlap that closes more slowly has nothing for the engine to stop.
constexpr float slowest_impact = 1;

constexpr int most_sweeps = 16;

struct Move {
    Twist travel{};  // In the step.
    Vec2 shift{};    // After it.
    Vec2 asked{};    // By its contacts, in one sweep.
    float askers = 0;
};

class Parting {
  public:
    explicit Parting(Session& session) : session_(session), moves_(session.bodies.own.size()) {
        for (const BodyId id : session.world.moved_bodies()) {
            const int row = session.body_rows[id.index];
            const Body& body = session.bodies.own[row];
            moves_[row].travel = {session.world.position(id) - body.position, session.world.angle(id) - body.angle};
        }
        for (Gap& gap : session.gaps) {
            const Touch& touch = session.touches.own[gap.touch];
            const Vec2 travel =
                moves_[touch.body_b].travel.at(touch.arm_b) - moves_[touch.body_a].travel.at(touch.arm_a);
            const float width = gap.width + dot(travel, touch.normal);
            gap.width = gap.intruded ? width + resting_depth : std::max(width, 0.0F);
        }
    }

    // Static bodies have the last word, and no body is taken far enough to pass one that it has yet to meet.
    void run() {
        settle(false);
        for_each_shifted([this](int row) { limit(row); });
        settle(true);
        for_each_shifted([this](int row) { apply(row); });
    }

  private:
    void settle(bool only_walls) {
        for (int count = 0; count < most_sweeps && sweep(only_walls);) {
            ++count;
        }
    }

    void for_each_shifted(auto visit) {
        for (int row = 0; row < session_.bodies.size(); ++row) {
            if (moves_[row].shift != Vec2{}) {
                visit(row);
            }
        }
    }

    [[nodiscard]] float lightness(int row) const {
        const float inverse_mass = session_.bodies.own[row].inverse_mass;
        return session_.physical() || inverse_mass == 0 ? inverse_mass : 1;
    }

    // Each body takes the mean of what its contacts ask, so one that is wedged stays in the middle.
    bool sweep(bool only_walls) {
        bool any = false;
        for (const Gap& gap : session_.gaps) {
            const Touch& touch = session_.touches.own[gap.touch];
            Move& a = moves_[touch.body_a];
            Move& b = moves_[touch.body_b];
            const float lack = dot(a.shift - b.shift, touch.normal) - gap.width;
            if (lack <= tolerated_error) {
                continue;
            }
            const float of_a = lightness(touch.body_a);
            const float of_b = lightness(touch.body_b);
            if (of_a + of_b > 0 && !(only_walls && of_a > 0 && of_b > 0)) {
                const Vec2 push = (lack / (of_a + of_b)) * touch.normal;
                a.asked -= of_a * push;
                b.asked += of_b * push;
                ++a.askers;
                ++b.askers;
                any = true;
            }
        }
        for (Move& move : moves_) {
            if (move.askers > 0) {
                move.shift += std::exchange(move.asked, {}) / std::exchange(move.askers, 0);
            }
        }
        return any;
    }

    void limit(int row) {
        const Vec2 size = size_of(session_, session_.bodies.own[row]);
        Vec2& shift = moves_[row].shift;
        shift = std::min(std::max(std::min(size.x, size.y) / 2, least_stride) / length(shift), 1.0F) * shift;
    }

    void apply(int row) {
        World& world = session_.world;
        const BodyId id = session_.bodies.own[row].id;
        world.teleport(id, world.position(id) + moves_[row].shift, world.angle(id));
        if (length(moves_[row].shift) > least_stride - tolerated_error) {
            note_change(session_.bodies.rows[row], change::intrusion);
        }
    }

    Session& session_;
    std::vector<Move> moves_;
};

}  // namespace

// Matter moves a body first, and then takes the shortest way out. So a player, which the program drives or keeps
// upright, climbs a low kerb and slips past a corner that it clips. Here it goes on into the kerb, and the next update
// lifts it. Nor does a ledge hold it up in the update that takes it clear.
bool rides_over(Session& session, int index, float depth) {
    const Touch& touch = session.touches.own[index];
    const Body& a = session.bodies.own[touch.body_a];
    const Body& b = session.bodies.own[touch.body_b];
    const bool a_plays = a.pushed || (a.rotation_locked && b.inverse_mass == 0);
    const bool b_plays = b.pushed || (b.rotation_locked && a.inverse_mass == 0);
    if (!(a_plays || b_plays) || touch.closing <= 0 || touch.round_a || touch.round_b || session.physical()) {
        return false;
    }
    const Vec2 side = std::abs(touch.normal.x) > std::abs(touch.normal.y) ? Vec2{0, 1} : Vec2{1, 0};
    const float drift = session.dt * dot(b.velocity.linear - a.velocity.linear, side);
    const bool slides = touch.lasting && std::abs(drift) > least_intrusion &&
                        touch.closing <= session.settings.resting_thresh * session.frames();
    if (!slides && depth <= least_intrusion) {
        return false;
    }
    const Bounds of_a = session.world.bounds(touch.a);
    const Bounds of_b = session.world.bounds(touch.b);
    const float height = std::min(dot(of_a.max - of_b.min, side) - drift, dot(of_b.max - of_a.min, side) + drift);
    const Bounds& driven = a_plays ? of_a : of_b;
    const float half_size = dot(driven.max - driven.min, side) / 2;
    // With a longer stride it might not yet touch the next tile, and would drop against its side.
    const bool strides_past = touch.lasting && std::abs(drift) >= half_size;
    if (strides_past || !(height < -least_intrusion ? slides : height < std::min(depth, half_size))) {
        return false;
    }
    note_change(session.bodies.rows[a_plays ? touch.body_a : touch.body_b], change::intrusion);
    return true;
}

bool note_gap(Session& session, int index, const Contact& contact) {
    const Touch& touch = session.touches.own[index];
    const Body& a = session.bodies.own[touch.body_a];
    const Body& b = session.bodies.own[touch.body_b];
    // A landing that sank in counts too, where it shows most. All through a pile that would slow a frame by 5%.
    const bool landed = !touch.lasting && (a.pushed || b.pushed || a.inverse_mass * b.inverse_mass == 0);
    const bool intruded = contact.gap < -least_intrusion && (a.placed || b.placed || landed);
    // The engine's own push would leave the neighbours with its speed.
    const bool is_solved = !intruded || contact.gap > -least_stride || touch.closing > slowest_impact;
    // Matter finds the way out once the move is made. So a body that is made in the middle of a ceiling falls.
    if (!is_solved && !touch.lasting && std::abs(dot(b.position - a.position, contact.normal)) < touch.closing) {
        note_change(session.bodies.rows[a.inverse_mass > 0 ? touch.body_a : touch.body_b], change::intrusion);
    } else {
        session.gaps.push_back({index, contact.gap, intruded});
    }
    return is_solved;
}

void push_out_intruders(Session& session) { Parting(session).run(); }

}  // namespace carom::js
