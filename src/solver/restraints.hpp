// Axis locks and a body's own sleep speed, in lanes. None of this may be called without GroupJob::restraints.
#pragma once

#include "simd/wide_fields.hpp"
#include "solver/kernels.hpp"

namespace carom::detail::CAROM_ISA {

CAROM_INLINE WideVec locks_of(const GroupJob& job, const std::uint32_t* slots) {
    return read([&](std::uint32_t lane) { return job.restraints + job.bodies[slots[lane]]; }).locked;
}

CAROM_INLINE WideVec free_part(WideVec v, WideVec locked) {
    return {or_zero(locked.x == 0.0F, v.x), or_zero(locked.y == 0.0F, v.y)};
}

}  // namespace carom::detail::CAROM_ISA
