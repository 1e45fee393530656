#include "kernels/dispatch.hpp"

#include "base/processor.hpp"
#include "kernels/built.hpp"

#include <carom/info.hpp>

#include <array>

namespace carom {
namespace detail {

namespace {

// From slowest to fastest, with null for those that cannot run.
std::array<const Kernels*, 5> usable_kernels() {
    return {scalar_kernels, sse2_kernels, neon_kernels, simd128_kernels, has_avx2() ? avx2_kernels : nullptr};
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
