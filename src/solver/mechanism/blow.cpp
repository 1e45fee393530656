#include "solver/mechanism/blow.hpp"

#include "solver/group_contacts.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace carom::detail {
namespace {

constexpr std::size_t rows_in_contact = 3;
constexpr std::size_t most_rows = rows_in_contact * most_contacts_in_blow;
constexpr int most_trials = 4;
constexpr int most_sweeps = 48;

// A row's rate may be off by this share of the first error, or by this speed, in metres a second.
struct Precision {
    float share, speed;
};
// The substeps see to what a landing leaves, but nothing mends a bounce that is off.
constexpr Precision landing_precision{0.1F, 0.15F};
constexpr Precision bounce_precision{0.005F, 0.002F};
// Of the error that is allowed. A sweep costs far less than a trial.
constexpr float planned_share = 0.05F;

// A row that is this many times as heavy through the joints as without them cannot give way, and is left as the
// blow found it.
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

struct Row {
    const End* ends;
    Twist pushes[2];  // On each end, by a unit impulse.
    float free_mass;  // Zero if its impulse is to stay as it is.
    float goal;
    float most;
    float impulse;
    float first, applied, safe;  // Its impulse before the blow, on the bodies, and when last known to add no energy.
    float mass;                  // Through the joints. Negative until its column is found.
};

float power(const Twist& push, const Twist& velocity) {
    return dot(push.linear, velocity.linear) + push.angular * velocity.angular;
}

bool is_friction(std::size_t row) { return row % rows_in_contact == 2; }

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
        if (mechanism_count_ != 0) {
            begin();
            has_friction_ = true;
            settle(landing_precision);
            finish();
        }
    }

    // Newton's law, within the impulse of Poisson's. They agree unless a joint leaves its segment on the way. Then the
    // first alone would add energy where a stop is met, and the second where a brake gives way.
    void bounce(float restitution) {
        begin();
        measure();
        float rebounds[most_rows];
        for (std::size_t r = 0; r < count_; ++r) {
            rebounds[r] = rows_[r].goal;
            rows_[r].goal += excesses_[r] * restitution / (1 + restitution);
        }
        settle(bounce_precision);
        for (std::size_t r = 0; r < count_; ++r) {
            rows_[r].goal = rebounds[r];
            rows_[r].most = (1 + restitution) * rows_[r].impulse;
        }
        settle(bounce_precision);
        // As between free bodies, the points do not answer the friction. That could add energy.
        for (std::size_t r = 0; r < count_; r += rows_in_contact) {
            rows_[r].free_mass = rows_[r + 1].free_mass = 0;
        }
        has_friction_ = true;
        settle(bounce_precision);
        finish();
    }

  private:
    [[nodiscard]] Indices mechanisms() const { return {mechanisms_, mechanism_count_}; }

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
        for (std::size_t c = 0; c < contacts_.size(); ++c) {
            ContactImpact impact;
            kernels_.read_impact(job_, contacts_[c], impact);
            End* const ends = &ends_[2 * c];
            ends[0].inverse_mass = impact.a;
            ends[1].inverse_mass = impact.b;
            frictions_[c] = impact.friction;
            for (const ContactImpact::Row& read : impact.rows) {
                const Vec2 direction = is_friction(count_) ? perpendicular(impact.normal) : impact.normal;
                Row& row = rows_[count_++];
                row.ends = ends;
                row.pushes[0] = {-direction, -read.lever_a};
                row.pushes[1] = {direction, read.lever_b};
                row.free_mass = read.mass;
                row.goal = read.goal;
                row.most = unbounded;
                row.impulse = row.first = row.applied = read.impulse;
            }
        }
    }

    void finish() const {
        for (std::size_t c = 0; c < contacts_.size(); ++c) {
            const Row* const rows = &rows_[rows_in_contact * c];
            const float added[]{rows[0].impulse - rows[0].first, rows[1].impulse - rows[1].first,
                                rows[2].impulse - rows[2].first};
            kernels_.add_impact(job_, contacts_[c], added, (unyielding_ >> (rows_in_contact * c) & 3U) != 0);
        }
        for (const std::uint32_t mechanism : mechanisms()) {
            for (const std::uint32_t slot : members_of(job_, mechanism)) {
                job_.shifts[slot] = {};
            }
        }
    }

    [[nodiscard]] float bounded(std::size_t r, float impulse) const {
        if (!is_friction(r)) {
            return std::clamp(impulse, 0.0F, rows_[r].most);
        }
        const float pressure = has_friction_ ? rows_[r - 2].impulse + rows_[r - 1].impulse : 0;
        const float grip = frictions_[r / rows_in_contact] * pressure;
        return std::clamp(impulse, -grip, grip);
    }

    // As a speed.
    [[nodiscard]] float error(std::size_t r) const {
        const Row& row = rows_[r];
        const float wanted = bounded(r, row.impulse - row.free_mass * excesses_[r]);
        return row.free_mass > 0 ? std::abs(wanted - row.impulse) / row.free_mass : 0;
    }

    // Returns the worst error.
    float measure() {
        float worst = 0;
        for (std::size_t r = 0; r < count_; ++r) {
            const Row& row = rows_[r];
            excesses_[r] = power(row.pushes[0], job_.velocities[row.ends[0].slot]) +
                           power(row.pushes[1], job_.velocities[row.ends[1].slot]) - row.goal;
            worst = std::max(worst, error(r));
        }
        return worst;
    }

    // What a unit impulse in one row does to each, while every joint stays on its present segment.
    void find_column(std::size_t r) {
        Row& row = rows_[r];
        float* const column = columns_[r];
        std::fill_n(column, count_, 0.0F);
        for (int side = 0; side < 2; ++side) {
            const End& struck = row.ends[side];
            const Twist alone = struck.change_alone(row.pushes[side]);
            const bool is_jointed = struck.mechanism != no_mechanism;
            if (is_jointed) {
                // Nothing has moved yet, so the answer borrows the shifts.
                kernels_.predict_answer(job_, struck.mechanism, struck.member, row.pushes[side], job_.shifts);
            }
            for (std::size_t other = 0; other < count_; ++other) {
                for (int i = 0; i < 2; ++i) {
                    const End& end = rows_[other].ends[i];
                    if (is_jointed ? end.mechanism == struck.mechanism : end.slot == struck.slot) {
                        column[other] += power(rows_[other].pushes[i], is_jointed ? job_.shifts[end.slot] : alone);
                    }
                }
            }
        }
        if (greatest_mass_ratio * row.free_mass * column[r] > 1) {
            row.mass = 1 / column[r];
        } else {
            row.mass = row.free_mass = 0;
            unyielding_ |= 1U << r;
        }
    }

    // Projected Gauss-Seidel. A row's column is found only once it has something to do.
    void plan(float tolerance) {
        float worst = unbounded;
        for (int sweep = 0; sweep < most_sweeps && worst > tolerance; ++sweep) {
            worst = 0;
            for (std::size_t r = 0; r < count_; ++r) {
                Row& row = rows_[r];
                const float wrong = error(r);
                if (!(wrong > 0)) {
                    continue;
                }
                worst = std::max(worst, wrong);
                if (row.mass < 0) {
                    find_column(r);
                }
                const float before = row.impulse;
                row.impulse = bounded(r, row.mass > 0 ? before - row.mass * excesses_[r] : row.first);
                for (std::size_t other = 0; other < count_; ++other) {
                    excesses_[other] += (row.impulse - before) * columns_[r][other];
                }
            }
        }
    }

    void apply() {
        for (Row& row : std::span(rows_, count_)) {
            const float added = row.impulse - std::exchange(row.applied, row.impulse);
            for (int side = 0; side < 2 && added != 0; ++side) {
                const Twist change = row.ends[side].change_alone(row.pushes[side]);
                Twist& velocity = job_.velocities[row.ends[side].slot];
                velocity.linear += added * change.linear;
                velocity.angular += added * change.angular;
            }
        }
        answer();
    }

    // Energy is convex in the impulses. So they have added none if, weighed by them, the rows are short of their goals.
    [[nodiscard]] bool is_safe(float tolerance) const {
        float surplus = 0;
        for (std::size_t r = 0; r < count_; ++r) {
            const float impulse = rows_[r].free_mass > 0 ? rows_[r].impulse : 0;
            surplus += impulse * excesses_[r] - tolerance * std::abs(impulse);
        }
        return surplus <= 0;
    }

    // Newton's method, which is exact after one trial unless a joint leaves its segment.
    void settle(Precision precision) {
        float worst = measure();
        const float tolerance = std::max(precision.share * worst, precision.speed * job_.rates.tolerances.meter);
        for (int trial = 0; worst > tolerance && trial <= most_trials; ++trial) {
            const bool is_kept = trial == 0 || is_safe(tolerance);
            for (Row& row : std::span(rows_, count_)) {
                row.safe = is_kept ? row.impulse : row.safe;
                row.impulse = trial == most_trials ? row.safe : row.impulse;
                row.mass = -1;
            }
            if (trial < most_trials) {
                plan(planned_share * tolerance);
            }
            apply();
            worst = measure();
        }
    }

    const GroupJob& job_;
    const Kernels& kernels_;
    const Indices contacts_;
    End ends_[2 * most_contacts_in_blow];
    std::uint32_t mechanisms_[2 * most_contacts_in_blow];  // Those that answer.
    std::size_t mechanism_count_ = 0;
    float frictions_[most_contacts_in_blow];
    Row rows_[most_rows];
    std::size_t count_ = 0;
    float excesses_[most_rows];  // Of each row's rate over its goal.
    float columns_[most_rows][most_rows];
    std::uint32_t unyielding_ = 0;  // A bit for each row.
    bool has_friction_ = false;
};

}  // namespace

void resolve_blow(const Schedule& schedule, const Group& group, const GroupJob& job, const Kernels& kernels,
                  Indices contacts, float restitution) {
    Blow blow(schedule, group, job, kernels, contacts);
    restitution > 0 ? blow.bounce(restitution) : blow.land();
}

}  // namespace carom::detail
