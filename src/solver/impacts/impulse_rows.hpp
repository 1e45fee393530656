// The impulses of a blow, as a small complementarity problem. Each contact has two rows for its points and one for its
// friction. A row's impulse brings its rate to its goal, unless a bound stops it.
#pragma once

#include "solver/impacts/blow.hpp"

#include <algorithm>
#include <cmath>

namespace carom::detail {

class ImpulseRows {
  public:
    static constexpr std::size_t in_contact = 3;
    static constexpr std::size_t capacity = in_contact * most_contacts_in_blow;

    struct Row {
        float impulse;
        float limit;      // Of a point's impulse. For friction, its coefficient.
        float free_mass;  // That of its two bodies alone. Zero if its impulse is to stay as it is.
        float excess;     // Of its rate over its goal.
    };

    [[nodiscard]] static bool is_friction(std::size_t r) { return r % in_contact == 2; }

    // How far it is from doing what it should, as a speed.
    [[nodiscard]] float error(std::size_t r) const {
        const Row& row = rows[r];
        const float wanted = bounded(r, row.impulse - row.free_mass * row.excess);
        return row.free_mass > 0 ? std::abs(wanted - row.impulse) / row.free_mass : 0;
    }

    // Energy is convex in the impulses. So they have added none if, weighed by them, the rows are short of their goals.
    [[nodiscard]] bool adds_no_energy(float tolerance) const;

    // Projected Gauss-Seidel. `find_column(r, column)` writes what a unit impulse in that row does to each one's rate.
    // It is asked only once the row has something to do.
    void solve(float tolerance, auto find_column) {
        std::fill_n(masses_, count, 0.0F);
        for (int sweep = 1; sweep <= most_sweeps; ++sweep) {
            float worst = 0;
            for (std::size_t r = 0; r < count; ++r) {
                if (const float wrong = error(r); wrong > 0) {
                    worst = std::max(worst, wrong);
                    if (masses_[r] == 0) {
                        find_column(r, columns_[r]);
                        masses_[r] = 1 / std::max(columns_[r][r], least_yield / rows[r].free_mass);
                    }
                    set_impulse(r, bounded(r, rows[r].impulse - masses_[r] * rows[r].excess));
                }
            }
            if (worst <= tolerance) {
                return;
            }
            if (sweep % sweeps_between_leaps == 0) {
                leap();
            }
        }
    }

    Row rows[capacity];
    std::size_t count = 0;

  private:
    static constexpr int most_sweeps = 14;
    static constexpr int sweeps_between_leaps = 3;
    static constexpr float least_yield = 1e-6F;  // Of that of free bodies. Less is rounding.

    [[nodiscard]] float bounded(std::size_t r, float impulse) const {
        const float limit = rows[r].limit;
        if (!is_friction(r)) {
            return std::min(std::max(impulse, 0.0F), limit);
        }
        const float grip = limit * (rows[r - 2].impulse + rows[r - 1].impulse);
        return std::min(std::max(impulse, -grip), grip);
    }

    void set_impulse(std::size_t r, float impulse);
    void leap();

    float masses_[capacity];  // Zero until the row's column is found.
    float columns_[capacity][capacity];
};

}  // namespace carom::detail
