#include "base/processor.hpp"

#include "base/float_mode.hpp"

#include <cfloat>

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

static_assert(FLT_EVAL_METHOD == 0, "carom needs arithmetic without excess precision; on 32-bit x86, build for SSE2");

namespace carom::detail {
namespace {

#if defined(__x86_64__) || defined(_M_X64)
constexpr std::uint64_t standard_mode = 0x1F80;
constexpr std::uint64_t status_bits = 0x3F;
std::uint64_t read_mode() { return _mm_getcsr(); }
void write_mode(std::uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
void hint() { _mm_pause(); }
#elif defined(__aarch64__)
constexpr std::uint64_t standard_mode = 0;
constexpr std::uint64_t status_bits = 0;
std::uint64_t read_mode() {
    std::uint64_t mode = 0;
    asm volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}
void write_mode(std::uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
void hint() { asm volatile("yield"); }
#else
constexpr std::uint64_t standard_mode = 0;
constexpr std::uint64_t status_bits = 0;
std::uint64_t read_mode() { return standard_mode; }
void write_mode(std::uint64_t /*mode*/) {}
void hint() {}
#endif

bool is_standard(std::uint64_t mode) { return (mode & ~status_bits) == standard_mode; }

}  // namespace

StandardFloatMode::StandardFloatMode() : previous_(read_mode()) {
    if (!is_standard(previous_)) {
        write_mode(standard_mode);
    }
}

StandardFloatMode::~StandardFloatMode() {
    if (!is_standard(previous_)) {
        write_mode(previous_);
    }
}

void spin_hint() { hint(); }

}  // namespace carom::detail
