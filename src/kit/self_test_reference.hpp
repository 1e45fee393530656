// Written by the target update_hashes.
#pragma once

#include <cstdint>

namespace carom::detail {

inline constexpr std::uint64_t self_test_reference = 0x65C906BAFA0C2A88U;

}  // namespace carom::detail
