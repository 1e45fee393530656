// The little that the engine asks of the processor outside its kernels.
#pragma once

#include "base/platform.hpp"

namespace carom::detail {

// Whether the processor and the operating system can run what a compiler makes of "AVX2".
[[nodiscard]] bool has_avx2();

// Tells the core that this thread is only waiting.
void spin_hint();

// Starts to bring a record of at most two cache lines into the cache.
template <class Record>
void prefetch_record(const Record& record) {
    CAROM_PREFETCH(&record);
    CAROM_PREFETCH(reinterpret_cast<const char*>(&record) + sizeof(Record) - 1);
#if defined(__GNUC__)
    asm volatile("");  // Else g++ finds that a function which only prefetches does nothing, and drops its calls.
#endif
}

}  // namespace carom::detail
