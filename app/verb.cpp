#include "verb.hpp"

#include <cstdio>

namespace carom::app {
namespace {

void print_line(std::string_view prefix, std::string_view message) {
    const std::string line = std::string(prefix) + std::string(message) + '\n';
    static_cast<void>(std::fwrite(line.data(), 1, line.size(), stderr));
}

}  // namespace

void print(std::string_view text) { static_cast<void>(std::fwrite(text.data(), 1, text.size(), stdout)); }

int fail(std::string_view message, int status) {
    print_line("carom: ", message);
    return status;
}

int fail(const Error& error, int status) { return fail(error.message, status); }

void warn(std::string_view message) { print_line("carom: warning: ", message); }

}  // namespace carom::app
