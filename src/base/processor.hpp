// The little that the engine asks of the processor outside its kernels.
#pragma once

namespace carom::detail {

// Tells the core that this thread is only waiting.
void spin_hint();

// Starts to bring a record of at most two cache lines into the cache.
template <class Record>
void prefetch_record([[maybe_unused]] const Record& record) {
#if defined(__GNUC__)
    __builtin_prefetch(&record);
    __builtin_prefetch(reinterpret_cast<const char*>(&record) + sizeof(Record) - 1);
    asm volatile("");  // Else g++ finds that a function which only prefetches does nothing, and drops its calls.
#endif
}

}  // namespace carom::detail
