// Written by the target update_hashes.
#pragma once

#include <cstdint>

namespace carom::detail {

inline constexpr std::uint64_t self_test_reference = 0xC71C42093C6A81E4U;

}  // namespace carom::detail
