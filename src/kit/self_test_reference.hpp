// Written by the target update_hashes.
#pragma once

#include <cstdint>

namespace carom::detail {

inline constexpr std::uint64_t self_test_reference = 0x08A9FE048FE4FEBBU;

}  // namespace carom::detail
