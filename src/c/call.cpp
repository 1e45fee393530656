#include "c/call.hpp"

#include "base/exceptions.hpp"

#include <charconv>
#include <cstring>
#include <exception>
#include <new>

namespace carom::detail::c_api {
namespace {

thread_local Call* innermost_call = nullptr;
thread_local Call::Message last_failure{};

carom_status status_of(ErrorCode code) {
    switch (code) {
        case ErrorCode::stale_id:
            return CAROM_ERROR_STALE_ID;
        case ErrorCode::invalid_argument:
            break;
        case ErrorCode::limit_reached:
            return CAROM_ERROR_LIMIT_REACHED;
        case ErrorCode::inside_step:
            return CAROM_ERROR_INSIDE_STEP;
        case ErrorCode::non_finite:
            return CAROM_ERROR_NON_FINITE;
        case ErrorCode::bad_file:
            return CAROM_ERROR_BAD_FILE;
        case ErrorCode::io:
            return CAROM_ERROR_IO;
    }
    return CAROM_ERROR_INVALID_ARGUMENT;
}

}  // namespace

Call::Call(const char* name, const carom_world* world, bool changes_world)
    : name_(name), world_(world), changes_world_(changes_world), outer_(std::exchange(innermost_call, this)) {}

Call& Call::current() { return *innermost_call; }

const char* Call::last_message() { return last_failure.data(); }

bool Call::has_usable_world() {
    for (const Call* outer = outer_; changes_world_ && outer != nullptr; outer = outer->outer_) {
        if (outer->world_ == world_ && world_ != nullptr && !outer->changes_world_) {
            return fail(CAROM_ERROR_INSIDE_STEP, "a callback of ", outer->name_, " cannot change the world");
        }
    }
    return present(world_, "the world");
}

bool Call::is_outside_callbacks() {
    for (const Call* outer = outer_; outer != nullptr; outer = outer->outer_) {
        if (outer->world_ == world_ && world_ != nullptr) {
            return fail(CAROM_ERROR_INSIDE_STEP, "it is not allowed from a callback of ", outer->name_);
        }
    }
    return true;
}

bool Call::fail(const Error& error) { return fail(status_of(error.code), error.message); }

void Call::fail_with_refusal(const Error& error) {
    const std::size_t colon = error.message.find(": ");
    fail(status_of(error.code), std::string_view(error.message).substr(colon == std::string::npos ? 0 : colon + 2));
}

void Call::fail_with_exception() {
#if defined(__cpp_exceptions)
    // It says more about the state of the world than any failure before it.
    status_ = CAROM_OK;
    length_ = 0;
    try {
        throw;
    } catch (const std::bad_alloc&) {
        fail(CAROM_ERROR_OUT_OF_MEMORY, "memory ran out");
    } catch (const std::exception& exception) {
        fail(CAROM_ERROR_EXCEPTION, "an exception was thrown: ", exception.what());
    } catch (...) {
        fail(CAROM_ERROR_EXCEPTION, "an exception was thrown");
    }
#endif
}

carom_status Call::finish() {
    innermost_call = outer_;
    if (!ok()) {
        if (world_ != nullptr && world_->error_handler != nullptr) {
            // The call has failed already, so what the handler throws has nowhere to go.
            static_cast<void>(attempt([&] { world_->error_handler(world_->error_context, status_, message_.data()); }));
        }
        std::memcpy(last_failure.data(), message_.data(), length_ + 1);
    }
    return status_;
}

void Call::append(std::string_view text) {
    length_ += copy_text(text, message_.data() + length_, message_.size() - length_);
}

void Call::append(std::size_t count) {
    std::array<char, 21> digits{};
    std::to_chars(digits.data(), &digits.back(), count);
    append(digits.data());
}

std::size_t copy_text(std::string_view text, char* into, std::size_t capacity) {
    if (capacity == 0) {
        return 0;
    }
    std::size_t length = std::min(text.size(), capacity - 1);
    const auto continues_a_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; };
    while (length > 0 && length < text.size() && continues_a_character(text[length])) {
        --length;
    }
    into[text.copy(into, length)] = '\0';
    return length;
}

}  // namespace carom::detail::c_api
