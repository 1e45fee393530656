// Written by the target update_hashes.
#pragma once

#include <cstdint>

namespace carom::detail {

inline constexpr std::uint64_t self_test_reference = 0x5C49A45F50DBFD5EU;

}  // namespace carom::detail
