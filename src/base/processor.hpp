// The little that the engine asks of the processor outside its kernels.
#pragma once

#include <cstdint>

namespace carom::detail {

// While it lives, this thread rounds to nearest, keeps denormals and traps on nothing, as WebAssembly always does.
// Audio and graphics libraries often change these, and any difference would change the bits.
class StandardFloatMode {
  public:
    StandardFloatMode();
    ~StandardFloatMode();
    StandardFloatMode(const StandardFloatMode&) = delete;
    StandardFloatMode& operator=(const StandardFloatMode&) = delete;

  private:
    std::uint64_t previous_;
};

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
