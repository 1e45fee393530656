// Conservative advancement (Mirtich, 1996) with a second-order bound. The separating axis is carried along by one
// hull, and each vertex of the other is bounded by a parabola. Sliding and grazing therefore cost a step or two,
// where a bound on speed alone would creep.
#include "geometry/time_of_impact.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace carom::detail {
namespace {

constexpr int max_advances = 100;
constexpr double spinning_turn = 1;  // Radians. Beyond this a hull's bounding disc may promise more than the hull.

// A hull, and where its sweep has got to.
struct MovingHull {
    Hull hull;
    Sweep sweep;
    double reach = 0;  // Of the core, from the centre.
    Vec2d center{};
    PreciseFrame frame{};

    MovingHull(const Hull& shape, const Sweep& motion) : hull(shape), sweep(motion) {
        if (hull.count == 1 && hull.vertices[0].point == sweep.local_center) {
            sweep.turn = 0;
        }
        frame.rotation = widened(rotation_by(sweep.angle));
        move_to(0);
    }

    [[nodiscard]] Vec2d arm(std::uint32_t vertex) const {
        return widened(hull.vertices[vertex].point) - widened(sweep.local_center);
    }

    [[nodiscard]] bool spins() const { return std::abs(sweep.turn) > spinning_turn; }

    void measure_reach() {
        double squared = 0;
        for (std::uint32_t i = 0; i < hull.count; ++i) {
            squared = std::max(squared, dot(arm(i), arm(i)));
        }
        reach = std::sqrt(squared);
    }

    void move_to(float fraction) {
        if (sweep.turn != 0 && fraction != 0) {
            frame.rotation = widened(rotation_by(sweep.angle + fraction * sweep.turn));
        }
        center = widened(sweep.center) + fraction * widened(sweep.travel);
        frame.position = center - rotate(frame.rotation, widened(sweep.local_center));
    }

    // The disc that holds the hull at every angle.
    [[nodiscard]] MovingHull disc() const {
        static constexpr HullVertex origin{{0, 0}, {1, 0}};
        MovingHull result = *this;
        result.hull = {&origin, 1, static_cast<float>(hull.radius + reach)};
        result.sweep.local_center = {};
        result.sweep.turn = 0;
        result.reach = 0;
        result.frame = {center, {1, 0}};
        return result;
    }
};

// When gap + rate t - bend t^2 / 2 first reaches zero, or `horizon` if that is sooner.
double time_to_close(double gap, double rate, double bend, double horizon) {
    if (gap + horizon * (rate - 0.5 * bend * horizon) >= 0) {
        return horizon;
    }
    const double root = std::sqrt(rate * rate + 2 * bend * gap);
    return rate > 0 ? (rate + root) / bend : 2 * gap / (root - rate);
}

// How long `other` certainly stays beyond a line that is fixed to `carrier`, and is now `gap` short of it.
double time_beyond_line(const MovingHull& carrier, const MovingHull& other, Vec2d normal, double gap, double horizon) {
    const Vec2d offset = other.center - carrier.center;
    const Vec2d travel = widened(other.sweep.travel) - widened(carrier.sweep.travel);
    const double swing = carrier.sweep.turn;
    const double turn = other.sweep.turn - swing;
    const double rate = dot(normal, travel) + swing * cross(normal, offset);
    double bend = turn * turn * other.reach;
    if (swing != 0) {
        const double farthest = std::max(length(offset), length(offset + horizon * travel));
        bend += swing * swing * farthest + 2 * std::abs(swing) * length(travel);
    }
    if (turn == 0) {
        return time_to_close(gap, rate, bend, horizon);
    }

    const Vec2d axis = unrotate(other.frame.rotation, normal);
    double lowest = std::numeric_limits<double>::infinity();
    for (std::uint32_t i = 0; i < other.hull.count; ++i) {
        lowest = std::min(lowest, dot(axis, other.arm(i)));
    }
    for (std::uint32_t i = 0; i < other.hull.count; ++i) {
        const Vec2d arm = other.arm(i);
        horizon = time_to_close(gap + (dot(axis, arm) - lowest), rate + turn * cross(arm, axis), bend, horizon);
    }
    return horizon;
}

// How long the hulls certainly stay more than `aim` apart.
double time_apart(const MovingHull& a, const MovingHull& b, const Separation& now, double aim, double horizon) {
    const double gap = now.distance - aim;
    if (gap <= 0) {
        return 0;
    }
    const Vec2d normal = widened(now.normal);
    const double time = time_beyond_line(a, b, normal, gap, horizon);
    if (time >= horizon || (a.sweep.turn == 0 && b.sweep.turn == 0)) {
        return time;
    }
    return std::max(time, time_beyond_line(b, a, -normal, gap, horizon));
}

double time_discs_apart(const MovingHull& a, const MovingHull& b, double aim, double horizon) {
    const auto measure = [&](const MovingHull& first, const MovingHull& second) {
        return time_apart(first, second, separation(first.hull, first.frame, second.hull, second.frame), aim, horizon);
    };
    const double as_a = a.spins() ? measure(a.disc(), b) : 0;
    const double as_b = b.spins() ? measure(a, b.disc()) : 0;
    const double as_both = a.spins() && b.spins() ? measure(a.disc(), b.disc()) : 0;
    return std::max({as_a, as_b, as_both});
}

}  // namespace

std::optional<Impact> time_of_impact(const Hull& a, const Sweep& sweep_a, const Hull& b, const Sweep& sweep_b,
                                     float limit, float target, float tolerance) {
    MovingHull moving_a(a, sweep_a);
    MovingHull moving_b(b, sweep_b);
    if (moving_a.sweep.turn != 0 || moving_b.sweep.turn != 0) {
        moving_a.measure_reach();
        moving_b.measure_reach();
    }
    // Aiming inside the band leaves room for rounding on one side, and ends the approach on the other.
    const double aim = target + 0.25 * tolerance;

    float fraction = 0;
    for (int iteration = 1;; ++iteration) {
        const Separation now = separation(a, moving_a.frame, b, moving_b.frame);
        if (now.distance <= target + tolerance) {
            return Impact{fraction, now};
        }
        const double horizon = static_cast<double>(limit) - fraction;
        double time = time_apart(moving_a, moving_b, now, aim, horizon);
        if (time < horizon && (moving_a.spins() || moving_b.spins())) {
            time = std::max(time, time_discs_apart(moving_a, moving_b, aim, horizon));
        }
        if (time >= horizon) {
            return std::nullopt;
        }

        // Rounding up could step past the target on a long sweep.
        auto next = static_cast<float>(fraction + time);
        if (next > fraction + time) {
            next *= 1 - std::numeric_limits<float>::epsilon() / 2;
        }
        if (!(next > fraction) || iteration == max_advances) {
            return Impact{fraction, now};
        }
        fraction = next;
        moving_a.move_to(fraction);
        moving_b.move_to(fraction);
    }
}

}  // namespace carom::detail
