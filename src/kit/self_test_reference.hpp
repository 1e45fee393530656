// Written by the target update_hashes.
#pragma once

#include <cstdint>

namespace carom::detail {

inline constexpr std::uint64_t self_test_reference = 0x91332E7C26A78888U;

}  // namespace carom::detail
