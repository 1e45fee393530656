/// @file
/// What this build is, and what a step cost.
#pragma once

#include <carom/api.hpp>
#include <carom/defs.hpp>

#include <cstddef>
#include <string_view>
#include <vector>

namespace carom {

/// As "major.minor.patch".
[[nodiscard]] CAROM_API std::string_view version();

/// What this build can run on this processor. The last is what Simd::automatic picks.
[[nodiscard]] CAROM_API std::vector<Simd> supported_simd();

/// "auto", "scalar", "sse2", and so on.
[[nodiscard]] CAROM_API std::string_view to_string(Simd simd);

/// Plays a small built-in scene with each of supported_simd(), and says whether all gave this release's reference bits.
/// If not, this build will drift from others: its compiler or flags change arithmetic. It takes a few milliseconds.
[[nodiscard]] CAROM_API bool self_test();

/// Wall time in one part of a step. The names are for people, and may change between releases.
struct PhaseTime {
    std::string_view name{};
    double milliseconds = 0;
};

struct Statistics {
    std::size_t bodies = 0;
    std::size_t awake_bodies = 0;
    std::size_t shapes = 0;
    std::size_t joints = 0;
    std::size_t pairs = 0;     ///< Pairs of convex pieces that are near each other.
    std::size_t contacts = 0;  ///< Those of them that the solver worked on in the last step.
    Simd simd = Simd::scalar;  ///< The one in use.
    int threads = 1;
    int substep_budget_spent = 0;  ///< How much of WorldDef::substep_budget the last step used.
    int most_substeps = 0;         ///< That any island took in the last step.
};

}  // namespace carom
