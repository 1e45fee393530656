#include "base/float_mode.hpp"
#include "kit/self_test_reference.hpp"
#include "kit/self_test_scene.hpp"

#include <carom/info.hpp>

#include <algorithm>

namespace carom {

bool self_test() {
    const detail::StandardFloatMode mode;
    const std::vector<Simd> sets = supported_simd();
    return std::all_of(sets.begin(), sets.end(),
                       [](Simd simd) { return detail::play_self_test_scene(simd) == detail::self_test_reference; });
}

}  // namespace carom
