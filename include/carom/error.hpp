/// @file
/// How carom says no. The library throws nothing of its own. If memory runs out, std::bad_alloc passes through,
/// and a world that the call was changing must then be restored or destroyed.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>

namespace carom {

enum class ErrorCode {
    stale_id,          ///< The id is null, or its object is gone.
    invalid_argument,  ///< A NaN, a degenerate shape, a minimum above its maximum, and the like.
    limit_reached,     ///< No category, group or room is left.
    inside_step,       ///< The call is not allowed from a callback.
    non_finite,        ///< A body's motion overflowed, so the body was disabled.
    bad_file,          ///< A file is damaged, mistaken or from a newer carom.
    io,                ///< A file could not be read or written.
};

struct Error {
    ErrorCode code = ErrorCode::invalid_argument;
    std::string message{};  ///< Names the cause, for people.
};

/// Told why a call was refused, on the thread that made the call.
using ErrorHandler = std::function<void(const Error&)>;

/// A value, or the reason why there is none.
template <class T>
class [[nodiscard]] Result {
  public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return value_.has_value(); }

    /// The value. The result must hold one.
    T& operator*() { return *value_; }
    const T& operator*() const { return *value_; }
    T* operator->() { return &*value_; }
    const T* operator->() const { return &*value_; }

    /// Meaningful only when the result holds no value.
    [[nodiscard]] const Error& error() const { return error_; }

  private:
    std::optional<T> value_;
    Error error_;
};

}  // namespace carom
