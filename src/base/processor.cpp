#include "base/processor.hpp"

#include "base/float_mode.hpp"

#include <array>
#include <bit>
#include <cfloat>

#if defined(_MSC_VER)
#include <intrin.h>
#elif defined(CAROM_X86)
#include <cpuid.h>
#endif
#if defined(CAROM_X86)
#include <immintrin.h>
#endif

static_assert(FLT_EVAL_METHOD == 0, "carom needs arithmetic without excess precision; on 32-bit x86, build for SSE2");
#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || defined(_M_FP_CONTRACT)
#error "carom needs exact arithmetic: build it without -ffast-math, /fp:fast and /fp:contract"
#endif

namespace carom::detail {
namespace {

#if defined(CAROM_X86)
constexpr std::uint64_t standard_mode = 0x1F80;
constexpr std::uint64_t status_bits = 0x3F;
std::uint64_t read_mode() { return _mm_getcsr(); }
void write_mode(std::uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
void hint() { _mm_pause(); }
#elif defined(CAROM_ARM64)
constexpr std::uint64_t standard_mode = 0;
constexpr std::uint64_t status_bits = 0;
#if defined(__GNUC__) || defined(__clang__)
std::uint64_t read_mode() {
    std::uint64_t mode = 0;
    asm volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}
void write_mode(std::uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
void hint() { asm volatile("yield"); }
#else
constexpr int fpcr = 0x5A20;
std::uint64_t read_mode() { return static_cast<std::uint64_t>(_ReadStatusReg(fpcr)); }
void write_mode(std::uint64_t mode) { _WriteStatusReg(fpcr, static_cast<std::int64_t>(mode)); }
void hint() { __yield(); }
#endif
#elif defined(__GNUC__) && defined(__ARM_FP)
constexpr std::uint64_t standard_mode = 0;
constexpr std::uint64_t status_bits = 0xF800009F;
std::uint64_t read_mode() {
    std::uint32_t mode = 0;
    asm volatile("vmrs %0, fpscr" : "=r"(mode));
    return mode;
}
void write_mode(std::uint64_t mode) { asm volatile("vmsr fpscr, %0" : : "r"(static_cast<std::uint32_t>(mode)) : "cc"); }
void hint() {}
#else
constexpr std::uint64_t standard_mode = 0;
constexpr std::uint64_t status_bits = 0;
std::uint64_t read_mode() { return standard_mode; }
void write_mode(std::uint64_t /*mode*/) {}
void hint() {}
#endif

#if defined(CAROM_X86)
struct CpuidLeaf {
    std::uint32_t eax, ebx, ecx, edx;
};

CpuidLeaf cpuid(int leaf) {
#if defined(_MSC_VER)
    std::array<int, 4> registers{};
    __cpuidex(registers.data(), leaf, 0);
    return std::bit_cast<CpuidLeaf>(registers);
#else
    CpuidLeaf result{};
    __cpuid_count(leaf, 0, result.eax, result.ebx, result.ecx, result.edx);
    return result;
#endif
}

// The kinds of register that the operating system saves when it switches threads.
std::uint64_t saved_registers() {
#if defined(__GNUC__) || defined(__clang__)
    std::uint32_t low = 0;
    asm volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
    return low;
#else
    return _xgetbv(0);
#endif
}

// MSVC has one switch for AVX2, both BMI sets and FMA, so all are asked for. Processors come with all or none.
bool detect_avx2() {
    const auto has = [](std::uint64_t bits, std::uint32_t wanted) { return (bits & wanted) == wanted; };
    constexpr std::uint32_t fma_xgetbv_avx = 1U << 12U | 1U << 27U | 1U << 28U;
    constexpr std::uint32_t bmi1_avx2_bmi2 = 1U << 3U | 1U << 5U | 1U << 8U;
    constexpr std::uint32_t xmm_ymm = 0b110;
    return cpuid(0).eax >= 7 && has(cpuid(1).ecx, fma_xgetbv_avx) && has(cpuid(7).ebx, bmi1_avx2_bmi2) &&
           has(saved_registers(), xmm_ymm);
}
#else
bool detect_avx2() { return false; }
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

bool has_avx2() {
    static const bool found = detect_avx2();  // A virtual machine takes microseconds over each cpuid.
    return found;
}

void spin_hint() { hint(); }

}  // namespace carom::detail
