// Written by the target update_hashes.
#pragma once

#include <cstdint>

namespace carom::detail {

inline constexpr std::uint64_t self_test_reference = 0x7C5C491FD2600C7CU;

}  // namespace carom::detail
