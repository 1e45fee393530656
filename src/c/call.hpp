// One call of the C interface, from its start to its status.
#pragma once

#include "c/handles.hpp"

#include <array>
#include <string_view>

namespace carom::detail::c_api {

// Calls nest when a callback makes one. Each keeps its own first failure, and allocates nothing to do so.
class Call {
  public:
    using Message = std::array<char, 1024>;

    Call(const char* name, const carom_world* world, bool changes_world);
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;

    // This thread's innermost. The engine's callbacks always run inside one.
    [[nodiscard]] static Call& current();
    [[nodiscard]] static const char* last_message();

    [[nodiscard]] bool ok() const { return status_ == CAROM_OK; }
    [[nodiscard]] carom_world* world() const { return const_cast<carom_world*>(world_); }

    // These fail the call unless they hold.
    [[nodiscard]] bool has_usable_world();
    [[nodiscard]] bool is_outside_callbacks();

    // The cause is made of texts and counts. Always false, so that a check can return it.
    template <class... Pieces>
    bool fail(carom_status status, const Pieces&... cause) {
        if (ok()) {
            status_ = status;
            add_to_message(name_, ": ", cause...);
        }
        return false;
    }
    bool fail(const Error& error);
    // The same for a message that starts with the name of the C++ call.
    void fail_with_refusal(const Error& error);
    // From a catch block.
    void fail_with_exception();

    template <class... Pieces>
    void add_to_message(const Pieces&... pieces) {
        (append(pieces), ...);
    }

    // Ends the call, and tells the thread and the world's handler of any failure.
    [[nodiscard]] carom_status finish();

  private:
    void append(std::string_view text);
    void append(std::size_t count);

    const char* name_;
    const carom_world* world_;
    bool changes_world_;
    Call* outer_;
    carom_status status_ = CAROM_OK;
    std::size_t length_ = 0;
    Message message_;  // Left unset, since most calls have nothing to say.
};

[[nodiscard]] inline bool ok() { return Call::current().ok(); }

// Fails the current call unless the condition holds.
template <class... Pieces>
bool require(bool holds, const Pieces&... cause) {
    return holds || Call::current().fail(CAROM_ERROR_INVALID_ARGUMENT, cause...);
}

inline bool present(const void* pointer, std::string_view name) {
    return require(pointer != nullptr, name, " is null");
}

inline bool is_array(const void* items, std::size_t count, std::string_view name) {
    return require(items != nullptr || count == 0, name, " is null, but its length is ", count);
}

// Copies as many whole characters as fit, and a zero. Returns the bytes that they took, without the zero.
std::size_t copy_text(std::string_view text, char* into, std::size_t capacity);

// Runs the body as a call that lets no exception out.
template <class Body>
carom_status run(const char* name, const carom_world* world, bool changes_world, Body body) {
    Call call(name, world, changes_world);
#if defined(__cpp_exceptions)
    try {
        body();
    } catch (...) {
        call.fail_with_exception();
    }
#else
    body();
#endif
    return call.finish();
}

template <class Body>
carom_status run(const char* name, Body body) {
    return run(name, nullptr, false, body);
}

}  // namespace carom::detail::c_api
