// Written by the target update_hashes.
#pragma once

#include <cstdint>

namespace carom::detail {

inline constexpr std::uint64_t self_test_reference = 0x40AE8A9672D0E5C8U;

}  // namespace carom::detail
