#include "world/runtime/errors.hpp"

#include "base/lean.hpp"

#include <cstdio>
#include <new>

namespace carom::detail {

bool Errors::refuse(const Error& error) const {
    refusals_.fetch_add(1, std::memory_order_relaxed);
    {
        const std::lock_guard lock(last_mutex_);
        last_message_ = std::string_view(error.message);
        last_code_ = error.code;
    }
    if (handler_) {
        // A copy, so that the handler may replace itself.
        ErrorHandler{handler_}(error);
    } else if (!is_lean) {
        std::fputs(("carom: " + error.message + "\n").c_str(), stderr);
    }
    return false;
}

bool Errors::refuse(ErrorCode code, std::string_view call, std::string_view cause) const {
    return refuse({code, std::string(call) + ": " + std::string(cause)});
}

bool Errors::refuse_id(std::string_view noun, bool was_given_out, std::string_view call) const {
    const char* const fault = was_given_out ? " does not exist (it may have been removed)" : " id is null";
    return refuse(ErrorCode::stale_id, call, std::string("the ").append(noun).append(fault));
}

bool Errors::refuse_failed(std::string_view call) const {
    return refuse(ErrorCode::limit_reached, call,
                  "memory ran out in an earlier call, so the world must be restored first");
}

std::optional<Error> Errors::last() const {
    const std::lock_guard lock(last_mutex_);
    return last_code_ ? std::optional(Error{*last_code_, std::string(last_message_)}) : std::nullopt;
}

// An edit in a callback has failed. The step cannot go on, even if the game caught the exception.
void Errors::abandon_step() {
#if defined(__cpp_exceptions)
    throw std::bad_alloc();
#endif
}

}  // namespace carom::detail
