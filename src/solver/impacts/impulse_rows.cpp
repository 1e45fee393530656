#include "solver/impacts/impulse_rows.hpp"

#include <utility>

namespace carom::detail {
namespace {

using Equations = float[ImpulseRows::capacity][ImpulseRows::capacity + 1];

// Of a row's own inverse mass. It keeps rows that repeat each other from making the matrix singular.
constexpr float give = 1e-5F;

// Gauss-Jordan elimination. The right-hand side comes after the last column, and the solution takes its place.
// Returns false if rounding has left the matrix indefinite.
bool eliminate(Equations& matrix, std::size_t size) {
    for (std::size_t pivot = 0; pivot < size; ++pivot) {
        if (!(matrix[pivot][pivot] > 0)) {
            return false;
        }
        for (std::size_t i = 0; i < size; ++i) {
            const float factor = i == pivot ? 0 : matrix[i][pivot] / matrix[pivot][pivot];
            for (std::size_t j = pivot + 1; j <= size; ++j) {
                matrix[i][j] -= factor * matrix[pivot][j];
            }
        }
    }
    for (std::size_t i = 0; i < size; ++i) {
        matrix[i][size] /= matrix[i][i];
    }
    return true;
}

}  // namespace

bool ImpulseRows::adds_no_energy(float tolerance) const {
    float surplus = 0;
    for (const Row& row : std::span(rows, count)) {
        surplus += row.free_mass > 0 ? row.impulse * row.excess - tolerance * std::abs(row.impulse) : 0;
    }
    return surplus <= 0;
}

void ImpulseRows::set_impulse(std::size_t r, float impulse) {
    const float added = impulse - std::exchange(rows[r].impulse, impulse);
    for (std::size_t other = 0; other < count; ++other) {
        rows[other].excess += added * columns_[r][other];
    }
}

// Sweeps are slow where a heavy body presses on a light one. This solves all the rows that are off their bounds at
// once, and goes that way until one reaches its bound. It then goes on with the others.
void ImpulseRows::leap() {
    std::size_t loose[capacity];
    std::size_t size = 0;
    for (std::size_t r = 0; r < count; ++r) {
        const bool could_grow = bounded(r, 2 * rows[r].impulse) != rows[r].impulse;
        if (masses_[r] > 0 && could_grow) {
            loose[size++] = r;
        }
    }
    for (Equations matrix; size > 0;) {
        for (std::size_t i = 0; i < size; ++i) {
            for (std::size_t j = 0; j < size; ++j) {
                matrix[i][j] = columns_[loose[j]][loose[i]];
            }
            matrix[i][i] = (1 + give) / masses_[loose[i]];
            matrix[i][size] = -rows[loose[i]].excess;
        }
        if (!eliminate(matrix, size)) {
            return;
        }
        float share = 1;
        std::size_t stopped = size;
        for (std::size_t i = 0; i < size; ++i) {
            const float impulse = rows[loose[i]].impulse;
            const float wanted = impulse + matrix[i][size];
            const float allowed = bounded(loose[i], wanted);
            if (allowed != wanted && (allowed - impulse) / matrix[i][size] < share) {
                share = std::max((allowed - impulse) / matrix[i][size], 0.0F);
                stopped = i;
            }
        }
        for (std::size_t i = 0; i < size; ++i) {
            set_impulse(loose[i], rows[loose[i]].impulse + share * matrix[i][size]);
        }
        if (stopped == size) {
            return;
        }
        loose[stopped] = loose[--size];
    }
}

}  // namespace carom::detail
