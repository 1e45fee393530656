// Written by the target update_hashes.
#pragma once

#include <cstdint>

namespace carom::detail {

inline constexpr std::uint64_t self_test_reference = 0xD39CA68F7C50D4FCU;

}  // namespace carom::detail
