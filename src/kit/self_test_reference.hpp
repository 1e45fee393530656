// Written by the target update_hashes.
#pragma once

#include <cstdint>

namespace carom::detail {

inline constexpr std::uint64_t self_test_reference = 0x77E64A33516538E3U;

}  // namespace carom::detail
