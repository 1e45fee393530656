// Makes random calls through the C interface. tests/c/random_calls.hpp says what must hold.
#include "c/random_calls.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    carom::test::RandomCalls({data, size}).play();
    return 0;
}
