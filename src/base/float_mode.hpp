// Every call into the library that does arithmetic does it in one floating-point mode.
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

// For arithmetic that reads and writes no memory, which the compiler would be free to move out of the mode.
template <class Function>
auto in_standard_mode(Function function) {
#if defined(__wasm__)
    return function();
#else
    const StandardFloatMode mode;
    const volatile auto opaque_call = +[](Function& inner) { return inner(); };
    return opaque_call(function);
#endif
}

}  // namespace carom::detail
