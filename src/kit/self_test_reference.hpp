// Written by the target update_hashes.
#pragma once

#include <cstdint>

namespace carom::detail {

inline constexpr std::uint64_t self_test_reference = 0xE86BFF3B1A113199U;

}  // namespace carom::detail
