#include "terminal.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "scene/text.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <sys/ioctl.h>
#include <unistd.h>
#endif

namespace carom::app {
namespace {

// Characters of East Asian scripts, whose UTF-8 starts with these bytes, take two columns.
std::size_t width(std::string_view text) {
    std::size_t columns = 0;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        columns += byte >> 6U == 2 ? 0 : 1;
        columns += byte >= 0xE3 && byte <= 0xED ? 1 : 0;
    }
    return columns;
}

}  // namespace

bool is_terminal(std::FILE* stream) {
#ifdef _WIN32
    // The old console shows escape sequences as they are. Windows Terminal sets this variable.
    return _isatty(_fileno(stream)) != 0 && std::getenv("WT_SESSION") != nullptr;
#else
    const char* kind = std::getenv("TERM");
    return isatty(fileno(stream)) != 0 && (kind == nullptr || kind != std::string_view("dumb"));
#endif
}

TerminalSize terminal_size([[maybe_unused]] std::FILE* stream) {
#ifndef _WIN32
    if (winsize size{}; ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0) {
        return {.columns = size.ws_col, .rows = size.ws_row};
    }
#endif
    return {};
}

std::string counted(std::uint64_t count, std::string_view singular, std::string_view plural) {
    const std::string many = plural.empty() ? std::string(singular) + 's' : std::string(plural);
    return std::to_string(count) + ' ' + (count == 1 ? std::string(singular) : many);
}

std::string fixed(double number, int decimals) {
    std::array<char, 64> buffer{};
    static_cast<void>(std::snprintf(buffer.data(), buffer.size(), "%.*f", decimals, number));
    const std::string_view text = buffer.data();
    const bool is_negative_zero = text.starts_with('-') && text.find_first_not_of("-0.") == std::string_view::npos;
    return std::string(text.substr(is_negative_zero ? 1 : 0));
}

std::string printable(std::string_view name) {
    std::string text = scene_file::repaired(name);
    std::ranges::replace_if(
        text, [](char c) { return static_cast<unsigned char>(c) < 0x20 || c == 0x7F; }, '?');
    return text;
}

std::string lay_out(const Table& rows) {
    std::vector<std::size_t> widths;
    for (const auto& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i) {
            widths[i] = std::max(widths[i], width(row[i]));
        }
    }
    std::string text;
    for (const auto& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) {
            text.append("  ").append(row[i]).append(widths[i] - width(row[i]), ' ');
        }
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

}  // namespace carom::app
