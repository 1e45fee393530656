// Written by the target update_hashes.
#pragma once

#include <cstdint>

namespace carom::detail {

inline constexpr std::uint64_t self_test_reference = 0x1F6E4AB1AEF66397U;

}  // namespace carom::detail
