// The engine throws nothing of its own, and can be built without exceptions. These carry what others throw.
#pragma once

#include <exception>

namespace carom::detail {

// What the call threw, if anything.
template <class Call>
std::exception_ptr attempt(Call&& call) {
#if defined(__cpp_exceptions)
    try {
        call();
    } catch (...) {
        return std::current_exception();
    }
#else
    call();
#endif
    return nullptr;
}

inline void rethrow_if_any([[maybe_unused]] const std::exception_ptr& exception) {
#if defined(__cpp_exceptions)
    if (exception) {
        std::rethrow_exception(exception);
    }
#endif
}

inline int exceptions_in_flight() {
#if defined(__cpp_exceptions)
    return std::uncaught_exceptions();
#else
    return 0;
#endif
}

}  // namespace carom::detail
