// Written by the target update_hashes.
#pragma once

#include <cstdint>

namespace carom::detail {

inline constexpr std::uint64_t self_test_reference = 0x81054FD2D4A0B5ACU;

}  // namespace carom::detail
