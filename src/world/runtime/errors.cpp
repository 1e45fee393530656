#include "world/runtime/errors.hpp"

#include <cstdio>

namespace carom::detail {

bool Errors::refuse(ErrorCode code, std::string_view call, std::string_view cause) const {
    const Error error{code, std::string(call) + ": " + std::string(cause)};
    if (handler_) {
        // A copy, so that the handler may replace itself.
        ErrorHandler{handler_}(error);
    } else {
        std::fputs(("carom: " + error.message + "\n").c_str(), stderr);
    }
    return false;
}

bool Errors::refuse_id(std::string_view noun, bool was_given_out, std::string_view call) const {
    const char* const fault = was_given_out ? " does not exist (it may have been removed)" : " id is null";
    return refuse(ErrorCode::stale_id, call, std::string("the ").append(noun).append(fault));
}

void Errors::rethrow() {
#if defined(__cpp_exceptions)
    if (thrown_) {
        std::rethrow_exception(std::exchange(thrown_, nullptr));
    }
#endif
}

}  // namespace carom::detail
