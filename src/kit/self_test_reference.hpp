// Written by the target update_hashes.
#pragma once

#include <cstdint>

namespace carom::detail {

inline constexpr std::uint64_t self_test_reference = 0x51C4611A4EAAD164U;

}  // namespace carom::detail
