// Written by the target update_hashes.
#pragma once

#include <cstdint>

namespace carom::detail {

inline constexpr std::uint64_t self_test_reference = 0x2D336C4A4C6A8695U;

}  // namespace carom::detail
