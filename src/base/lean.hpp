// The npm package offers no pulleys, fields, locked axes, rolling resistance, ignored pairs, listeners with a scope or
// an owner, threads, timings or printing, so its build leaves them out, and pages need not download their code. It also
// leaves out some short cuts that change no result.
#pragma once

namespace carom::detail {

#ifdef CAROM_LEAN
inline constexpr bool is_lean = true;
#else
inline constexpr bool is_lean = false;
#endif

}  // namespace carom::detail
