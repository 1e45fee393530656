#include "solver/impacts/blow.hpp"

#include "solver/group_contacts.hpp"
#include "solver/impacts/impulse_rows.hpp"

#include <utility>

namespace carom::detail {
namespace {

constexpr int most_jointed_trials = 4;

// A row's rate may be off by this share of the first error, or by this speed, in metres a second.
struct Precision {
    float share, speed;
};
// The substeps see to what a landing leaves, but nothing mends a bounce that is off.
constexpr Precision landing_precision{0.1F, 0.15F};
constexpr Precision bounce_precision{0.005F, 0.002F};
// Of the error that is allowed. A sweep costs far less than a trial.
constexpr float planned_share = 0.05F;

// If a row needs this many times the impulse that free bodies would, nothing can give way. That is a crush.
constexpr float greatest_mass_ratio = 5e4F;

constexpr float unbounded = 1e30F;

struct End {
    std::uint32_t slot;
    std::uint32_t mechanism;  // None if it does not answer.
    std::uint32_t member;
    Twist inverse_mass;

    [[nodiscard]] Twist change_alone(const Twist& push) const {
        return {{inverse_mass.linear.x * push.linear.x, inverse_mass.linear.y * push.linear.y},
                inverse_mass.angular * push.angular};
    }
};

// What ties a row to its bodies.
struct Line {
    const End* ends;
    Twist pushes[2];  // On each end, by a unit impulse.
    float goal;
    float first, applied, safe;  // Its impulse before the blow, on the bodies, and when last known to add no energy.
};

float power(const Twist& push, const Twist& velocity) {
    return dot(push.linear, velocity.linear) + push.angular * velocity.angular;
}

class Blow {
  public:
    Blow(const Schedule& schedule, const Group& group, const GroupJob& job, const Kernels& kernels, Indices contacts)
        : job_(job), kernels_(kernels), contacts_(contacts) {
        End* end = ends_;
        for (const std::uint32_t contact : contacts) {
            for (const std::uint32_t* slots : {job.contacts.slots_a, job.contacts.slots_b}) {
                *end++ = find_end(slots[contact], mechanism_at(schedule, group, job, slots[contact]));
            }
        }
    }

    void land() {
        if (mechanism_count_ != 0 || contacts_.size() > 1) {
            begin();
            settle(landing_precision);
            finish();
        }
    }

    // Newton's law, within the impulse of Poisson's. They agree unless a joint leaves its segment on the way. Then the
    // first alone would add energy where a stop is met, and the second where a brake gives way.
    void bounce(float restitution) {
        begin();
        measure();
        float goals[ImpulseRows::capacity];
        float frictions[ImpulseRows::capacity];
        for_each_bouncing([&](std::size_t r, ImpulseRows::Row& row) {
            goals[r] = std::exchange(lines_[r].goal, lines_[r].goal + row.excess * restitution / (1 + restitution));
            frictions[r] = std::exchange(row.limit, ImpulseRows::is_friction(r) ? 0 : unbounded);
        });
        settle(bounce_precision);
        for_each_bouncing([&](std::size_t r, ImpulseRows::Row& row) {
            lines_[r].goal = goals[r];
            row.limit = (1 + restitution) * row.impulse;
        });
        settle(bounce_precision);
        // As between free bodies, the points do not answer the friction. That could add energy.
        for_each_bouncing([&](std::size_t r, ImpulseRows::Row& row) {
            row.limit = frictions[r];
            row.free_mass = ImpulseRows::is_friction(r) ? row.free_mass : 0;
        });
        settle(bounce_precision);
        finish();
    }

  private:
    [[nodiscard]] Indices mechanisms() const { return {mechanisms_, mechanism_count_}; }

    void for_each_bouncing(auto visit) {
        for (std::size_t r = 0; r < ImpulseRows::in_contact * bouncing_contacts_; ++r) {
            visit(r, impulses_.rows[r]);
        }
    }

    End find_end(std::uint32_t slot, std::uint32_t mechanism) {
        const Indices known = mechanisms();
        if (std::find(known.begin(), known.end(), mechanism) == known.end()) {
            if (mechanism == no_mechanism || !kernels_.afford_blow(job_, mechanism)) {
                return {slot, no_mechanism, 0, {}};
            }
            mechanisms_[mechanism_count_++] = mechanism;
        }
        const Indices members = members_of(job_, mechanism);
        const auto member = std::find(members.begin(), members.end(), slot) - members.begin();
        return {slot, mechanism, static_cast<std::uint32_t>(member), {}};
    }

    void answer() const {
        for (const std::uint32_t mechanism : mechanisms()) {
            kernels_.answer_blow(job_, mechanism);
        }
    }

    void begin() {
        answer();
        End* ends = ends_;
        for (const std::uint32_t contact : contacts_) {
            ContactImpact impact;
            kernels_.read_impact(job_, contact, impact);
            ends[0].inverse_mass = impact.a;
            ends[1].inverse_mass = impact.b;
            bouncing_contacts_ += impact.bounces ? 1 : 0;
            for (const auto& [lever_a, lever_b, mass, goal, impulse] : impact.rows) {
                const std::size_t r = impulses_.count++;
                const bool is_friction = ImpulseRows::is_friction(r);
                const Vec2 direction = is_friction ? perpendicular(impact.normal) : impact.normal;
                impulses_.rows[r] = {impulse, is_friction ? impact.friction : unbounded, mass, 0};
                lines_[r] = {ends, {{-direction, -lever_a}, {direction, lever_b}}, goal, impulse, impulse, impulse};
            }
            ends += 2;
        }
    }

    void finish() const {
        std::size_t r = 0;
        for (const std::uint32_t contact : contacts_) {
            float added[ImpulseRows::in_contact];
            for (float& impulse : added) {
                impulse = impulses_.rows[r].impulse - lines_[r].first;
                ++r;
            }
            kernels_.add_impact(job_, contact, added, is_crush_);
        }
        for (const std::uint32_t mechanism : mechanisms()) {
            for (const std::uint32_t slot : members_of(job_, mechanism)) {
                job_.shifts[slot] = {};
            }
        }
    }

    // Returns the worst error.
    float measure() {
        float worst = 0;
        for (std::size_t r = 0; r < impulses_.count; ++r) {
            const Line& line = lines_[r];
            impulses_.rows[r].excess = power(line.pushes[0], job_.velocities[line.ends[0].slot]) +
                                       power(line.pushes[1], job_.velocities[line.ends[1].slot]) - line.goal;
            worst = std::max(worst, impulses_.error(r));
        }
        return worst;
    }

    // It holds while every joint stays on its present segment.
    void find_column(const Line& line, float* column) const {
        std::fill_n(column, impulses_.count, 0.0F);
        for (int side = 0; side < 2; ++side) {
            const End& struck = line.ends[side];
            const Twist alone = struck.change_alone(line.pushes[side]);
            const bool is_jointed = struck.mechanism != no_mechanism;
            if (is_jointed) {
                // Nothing has moved yet, so the answer borrows the shifts.
                kernels_.predict_answer(job_, struck.mechanism, struck.member, line.pushes[side], job_.shifts);
            }
            for (std::size_t r = 0; r < impulses_.count; ++r) {
                for (int i = 0; i < 2; ++i) {
                    const End& end = lines_[r].ends[i];
                    if (is_jointed ? end.mechanism == struck.mechanism : end.slot == struck.slot) {
                        column[r] += power(lines_[r].pushes[i], is_jointed ? job_.shifts[end.slot] : alone);
                    }
                }
            }
        }
    }

    void apply() {
        for (std::size_t r = 0; r < impulses_.count; ++r) {
            Line& line = lines_[r];
            const float impulse = impulses_.rows[r].impulse;
            const float added = impulse - std::exchange(line.applied, impulse);
            for (int side = 0; side < 2 && added != 0; ++side) {
                const Twist change = line.ends[side].change_alone(line.pushes[side]);
                Twist& velocity = job_.velocities[line.ends[side].slot];
                velocity.linear += added * change.linear;
                velocity.angular += added * change.angular;
            }
        }
        answer();
    }

    [[nodiscard]] bool asks_too_much(float speed) const {
        for (std::size_t r = 0; r < impulses_.count; ++r) {
            const ImpulseRows::Row& row = impulses_.rows[r];
            if (!(std::abs(row.impulse - lines_[r].safe) <= greatest_mass_ratio * row.free_mass * speed)) {
                return true;
            }
        }
        return false;
    }

    // Newton's method, which is exact after one trial unless a joint leaves its segment.
    void settle(Precision precision) {
        const float first_error = measure();
        const float tolerance = std::max(precision.share * first_error, precision.speed * job_.rates.tolerances.meter);
        const int most_trials = mechanism_count_ != 0 ? most_jointed_trials : 1;
        bool goes_on = first_error > tolerance && !is_crush_;
        for (int trial = 0; goes_on; ++trial) {
            if (trial == 0 || impulses_.adds_no_energy(tolerance)) {
                for (std::size_t r = 0; r < impulses_.count; ++r) {
                    lines_[r].safe = impulses_.rows[r].impulse;
                }
            }
            if (trial < most_trials) {
                impulses_.solve(planned_share * tolerance,
                                [&](std::size_t r, float* column) { find_column(lines_[r], column); });
                is_crush_ = asks_too_much(first_error);
            }
            const bool gives_up = is_crush_ || trial == most_trials;
            for (std::size_t r = 0; gives_up && r < impulses_.count; ++r) {
                impulses_.rows[r].impulse = lines_[r].safe;
            }
            apply();
            goes_on = !gives_up && measure() > tolerance;
        }
    }

    const GroupJob& job_;
    const Kernels& kernels_;
    const Indices contacts_;
    std::size_t bouncing_contacts_ = 0;  // They come first.
    End ends_[2 * most_contacts_in_blow];
    std::uint32_t mechanisms_[2 * most_contacts_in_blow];  // Those that answer.
    std::size_t mechanism_count_ = 0;
    Line lines_[ImpulseRows::capacity];
    ImpulseRows impulses_;
    bool is_crush_ = false;
};

}  // namespace

void resolve_blow(const Schedule& schedule, const Group& group, const GroupJob& job, const Kernels& kernels,
                  const BlowContacts& contacts) {
    Blow blow(schedule, group, job, kernels, contacts.all());
    contacts.restitution > 0 ? blow.bounce(contacts.restitution) : blow.land();
}

}  // namespace carom::detail
