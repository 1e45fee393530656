// The build has the instruction sets that this processor offers, and their operations are exact.
#include "base/platform.hpp"

#if defined(CAROM_X86)
#include "simd/sets/sse2.hpp"
#define CAROM_ISA sse2
#define CAROM_LANES 4
#elif defined(CAROM_ARM64)
#include "simd/sets/neon.hpp"
#define CAROM_ISA neon
#define CAROM_LANES 4
#endif
#include "lane_cases.hpp"

#include <carom/info.hpp>

#include <cstdlib>

bool avx2_lanes_agree();

int main() {
    using carom::Simd;
    bool passed = carom::detail::CAROM_ISA::lanes_agree();
    Simd fastest = Simd::CAROM_ISA;
#if defined(CAROM_X86) && defined(__GNUC__)
    if (__builtin_cpu_supports("avx2")) {
        fastest = Simd::avx2;
        passed = avx2_lanes_agree() && passed;
    }
#elif defined(CAROM_X86)
    fastest = carom::supported_simd().back();  // There is no second opinion here.
#endif
    if (carom::supported_simd().back() != fastest) {
        std::printf("The fastest kernels are not those for %s\n", carom::to_string(fastest).data());
        passed = false;
    }
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
