// Fails unless self_test() passes, in any rounding mode. Given the path of the reference header, it rewrites that.
#include "base/files.hpp"
#include "kit/self_test_scene.hpp"

#include <carom/info.hpp>

#include <cfenv>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>

namespace {

bool write_reference(const char* path) {
    char digits[17];
    std::snprintf(digits, sizeof digits, "%016" PRIX64, carom::detail::play_self_test_scene(carom::Simd::automatic));
    const auto error = carom::detail::write_file_atomically(path, std::string(R"(// Written by the target update_hashes.
#pragma once

#include <cstdint>

namespace carom::detail {

inline constexpr std::uint64_t self_test_reference = 0x)") + digits + R"(U;

}  // namespace carom::detail
)");
    if (error) {
        std::puts(error->message.c_str());
    }
    return !error;
}

bool check() {
    for (const int mode : {FE_TONEAREST, FE_UPWARD}) {
        std::fesetround(mode);
        if (!carom::self_test() || std::fegetround() != mode) {
            std::puts("self_test() failed. If the motion was meant to change, build the target update_hashes.");
            return false;
        }
    }
    return true;
}

}  // namespace

int main(int count, char** arguments) {
    return (count > 1 ? write_reference(arguments[1]) : check()) ? EXIT_SUCCESS : EXIT_FAILURE;
}
