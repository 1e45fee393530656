// How trouble leaves the engine: refusals, the game's own exceptions, and failed allocations.
#pragma once

#include "base/exceptions.hpp"
#include "base/memory.hpp"

#include <carom/error.hpp>

#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string_view>
#include <utility>

namespace carom::detail {

class Errors {
  public:
    ErrorHandler replace_handler(ErrorHandler handler) { return std::exchange(handler_, std::move(handler)); }

    // These three tell the error handler. They are always false, so that a refused call can return them.
    bool refuse(const Error& error) const;
    bool refuse(ErrorCode code, std::string_view call, std::string_view cause) const;
    bool refuse_id(std::string_view noun, bool was_given_out, std::string_view call) const;
    [[nodiscard]] std::uint64_t refusals() const { return refusals_.load(std::memory_order_relaxed); }
    [[nodiscard]] std::optional<Error> last() const;
    void forget_last() { last_code_.reset(); }

    // Runs the game's code from inside a step. The first exception is kept, so that the step can finish.
    template <class Callback>
    void guard(Callback&& callback) {
        const std::exception_ptr thrown = attempt(callback);
        thrown_ = thrown_ ? thrown_ : thrown;
        if (failed_) {
            abandon_step();
        }
    }

    // Throws what guard() has kept, if anything.
    void rethrow() { rethrow_if_any(std::exchange(thrown_, nullptr)); }

    // Memory ran out in the middle of a change, so the world is fit only to be restored or destroyed.
    void note_failure() { failed_ = true; }
    [[nodiscard]] bool has_failed() const { return failed_; }
    bool refuse_failed(std::string_view call) const;

  private:
    static void abandon_step();

    ErrorHandler handler_;
    std::exception_ptr thrown_;
    mutable std::atomic<std::uint64_t> refusals_{0};  // Several threads may read a world at once.
    mutable std::mutex last_mutex_;
    mutable std::optional<ErrorCode> last_code_;
    mutable String last_message_;
    bool failed_ = false;
};

}  // namespace carom::detail
