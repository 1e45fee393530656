// Written by the target update_hashes.
#pragma once

#include <cstdint>

namespace carom::detail {

inline constexpr std::uint64_t self_test_reference = 0xD79603ED7816C4C9U;

}  // namespace carom::detail
