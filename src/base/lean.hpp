// The npm package offers no pulleys, fields, locked axes, rolling resistance, ignored pairs, threads, timings or
// printing, and its listeners have no scope or owner and are never rolled back. So its build leaves those out, and
// pages need not download their code. It also leaves out some short cuts that change no result.
#pragma once

namespace carom::detail {

#ifdef CAROM_LEAN
inline constexpr bool is_lean = true;
#else
inline constexpr bool is_lean = false;
#endif

}  // namespace carom::detail
