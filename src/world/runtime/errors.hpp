// The two ways in which trouble leaves the engine: refusals, and the game's own exceptions.
#pragma once

#include <carom/error.hpp>

#include <exception>
#include <string_view>
#include <utility>

namespace carom::detail {

class Errors {
  public:
    ErrorHandler replace_handler(ErrorHandler handler) { return std::exchange(handler_, std::move(handler)); }

    // These two tell the error handler. They are always false, so that a refused call can return them.
    bool refuse(ErrorCode code, std::string_view call, std::string_view cause) const;
    bool refuse_id(std::string_view noun, bool was_given_out, std::string_view call) const;

    // Runs the game's code from inside a step. The first exception is kept, so that the step can finish.
    template <class Callback>
    void guard(Callback&& callback) {
#if defined(__cpp_exceptions)
        try {
            callback();
        } catch (...) {
            thrown_ = thrown_ ? thrown_ : std::current_exception();
        }
#else
        callback();
#endif
    }

    // Throws what guard() has kept, if anything.
    void rethrow();

  private:
    ErrorHandler handler_;
    std::exception_ptr thrown_;
};

}  // namespace carom::detail
