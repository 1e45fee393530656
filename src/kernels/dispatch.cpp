#include "kernels/dispatch.hpp"

#include <carom/info.hpp>

#include <array>

namespace carom {
namespace detail {

extern const Kernels scalar_kernels;
extern const Kernels sse2_kernels;
extern const Kernels avx2_kernels;
extern const Kernels neon_kernels;
extern const Kernels simd128_kernels;

namespace {

// From slowest to fastest, with null for those that cannot run.
std::array<const Kernels*, 3> usable_kernels() {
#if defined(CAROM_KERNELS_X86)
    __builtin_cpu_init();
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi");
    return {&scalar_kernels, &sse2_kernels, avx2 ? &avx2_kernels : nullptr};
#elif defined(CAROM_KERNELS_NEON)
    return {&scalar_kernels, &neon_kernels};
#elif defined(CAROM_KERNELS_SIMD128)
    return {&simd128_kernels};  // Every byte is downloaded, and a module with SIMD cannot load without it anyway.
#else
    return {&scalar_kernels};
#endif
}

}  // namespace

const Kernels* find_kernels(Simd simd) {
    const Kernels* found = nullptr;
    for (const Kernels* kernels : usable_kernels()) {
        if (kernels != nullptr && (simd == Simd::automatic || simd == kernels->simd)) {
            found = kernels;
        }
    }
    return found;
}

}  // namespace detail

std::vector<Simd> supported_simd() {
    std::vector<Simd> names;
    for (const detail::Kernels* kernels : detail::usable_kernels()) {
        if (kernels != nullptr) {
            names.push_back(kernels->simd);
        }
    }
    return names;
}

std::string_view to_string(Simd simd) {
    constexpr std::array<std::string_view, 6> names{"auto", "scalar", "sse2", "neon", "simd128", "avx2"};
    const auto index = static_cast<std::size_t>(simd);
    return index < names.size() ? names[index] : "unknown";
}

std::string_view version() { return CAROM_VERSION; }

}  // namespace carom
