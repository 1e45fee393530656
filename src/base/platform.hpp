// Which processor this is compiled for, and what compilers spell differently. The preprocessor decides and not the
// build system, since one build may be for several processors.
#pragma once

#if defined(__wasm_simd128__)
#define CAROM_SIMD128
#elif defined(__aarch64__) || defined(_M_ARM64) || defined(_M_ARM64EC)
#define CAROM_ARM64
#elif defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2)
#define CAROM_X86
#endif

// CAROM_KERNEL has its lambdas inlined too. CAROM_APART is the same, but too large to be inlined itself.
// The compiler decides where code is dear: WebAssembly is downloaded, and sanitized code takes long to compile.
#if defined(__wasm__) || defined(CAROM_SANITIZED)
#define CAROM_INLINE inline
#define CAROM_KERNEL inline
#define CAROM_APART [[gnu::noinline]] inline
#elif defined(__GNUC__) || defined(__clang__)
#define CAROM_INLINE [[gnu::always_inline]] inline
#define CAROM_KERNEL [[gnu::flatten]] inline
#define CAROM_APART [[gnu::flatten, gnu::noinline]] inline
#elif defined(_MSC_VER)
#define CAROM_INLINE __forceinline
#define CAROM_KERNEL [[msvc::flatten]] inline
#define CAROM_APART [[msvc::flatten]] __declspec(noinline) inline
#else
#define CAROM_INLINE inline
#define CAROM_KERNEL inline
#define CAROM_APART inline
#endif

#if defined(__GNUC__) || defined(__clang__)
#define CAROM_PREFETCH(address) __builtin_prefetch(address)
#elif defined(_MSC_VER) && defined(CAROM_ARM64)
#include <intrin.h>
#define CAROM_PREFETCH(address) __prefetch(address)
#elif defined(CAROM_X86)
#include <xmmintrin.h>
#define CAROM_PREFETCH(address) _mm_prefetch(reinterpret_cast<const char*>(address), _MM_HINT_T0)
#else
#define CAROM_PREFETCH(address) static_cast<void>(address)
#endif
