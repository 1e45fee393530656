#include "geometry/orientation.hpp"

#include "geometry/precise.hpp"

#include <array>
#include <cmath>
#include <cstddef>

namespace carom::detail {
namespace {

// Rewrites the terms as an expansion (Shewchuk, 1997), whose largest part has the sign of the exact sum.
int sign_of_sum(std::array<double, 6> terms) {
    for (std::size_t i = 1; i < terms.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const double sum = terms[i] + terms[j];
            const double taken = sum - terms[i];
            terms[j] = (terms[i] - (sum - taken)) + (terms[j] - taken);
            terms[i] = sum;
        }
    }
    int sign = 0;
    for (const double part : terms) {
        if (part != 0) {
            sign = part > 0 ? 1 : -1;
        }
    }
    return sign;
}

}  // namespace

int orientation(Vec2 a, Vec2 b, Vec2 c) {
    const Vec2d p = widened(a);
    const Vec2d q = widened(b);
    const Vec2d r = widened(c);
    const double left = (q.x - p.x) * (r.y - p.y);
    const double right = (q.y - p.y) * (r.x - p.x);
    if (std::abs(left - right) > 1e-15 * (std::abs(left) + std::abs(right))) {
        return left > right ? 1 : -1;
    }
    // A product of two floats is exact as a double.
    return sign_of_sum({p.x * q.y, -p.y * q.x, q.x * r.y, -q.y * r.x, r.x * p.y, -r.y * p.x});
}

}  // namespace carom::detail
