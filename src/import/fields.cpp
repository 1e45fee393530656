#include "import/fields.hpp"

#include "scene/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace carom::importing {
namespace {

template <class T>
std::optional<T> read_whole(std::string_view text, int base = 10) {
    T value{};
    const char* end = text.data() + text.size();
    const auto [stop, problem] = std::from_chars(text.data(), end, value, base);
    return problem == std::errc{} && stop == end ? std::optional(value) : std::nullopt;
}

}  // namespace

std::string_view trim(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    const std::size_t first = text.find_first_not_of(spaces);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(spaces) + 1 - first);
}

std::string fold(std::string_view name) {
    std::string folded;
    for (const char c : name) {
        if (c != ' ' && c != '-' && c != '_') {
            folded += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
        }
    }
    return folded;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        if (const std::string_view part = trim(text.substr(start, end - start)); !part.empty()) {
            parts.push_back(part);
        }
        start = end + 1;
    }
    return parts;
}

std::optional<double> to_number(std::string_view text) {
    const std::optional<double> value = scene_file::to_double(trim(text));
    return value && std::abs(*value) <= std::numeric_limits<float>::max() ? value : std::nullopt;
}

std::optional<std::int64_t> to_integer(std::string_view text) {
    text = trim(text);
    if (const auto decimal = read_whole<std::int64_t>(text)) {
        return decimal;
    }
    if (text.starts_with("0x") || text.starts_with("0X")) {
        const auto bits = read_whole<std::uint64_t>(text.substr(2), 16);
        return bits ? std::optional(static_cast<std::int64_t>(*bits)) : std::nullopt;
    }
    const std::optional<double> number = to_number(text);
    if (number && std::abs(*number) < 1e15 && *number == std::floor(*number)) {
        return static_cast<std::int64_t>(*number);
    }
    return std::nullopt;
}

std::optional<bool> to_flag(std::string_view text) {
    const std::string word = fold(trim(text));
    if (word == "true" || word == "yes" || to_number(text) == 1.0) {
        return true;
    }
    if (word == "false" || word == "no" || to_number(text) == 0.0) {
        return false;
    }
    return std::nullopt;
}

const Node* Fields::find(std::string_view name, bool optional) const {
    const Node* field = node_.find(name);
    const auto is_named = [name](const Node& child) { return child.name == name; };
    if (field == nullptr && !optional) {
        report_.fail(node_.place, in_quotes(name) + " is missing");
    } else if (field == nullptr && std::any_of(node_.children.begin(), node_.children.end(), is_named)) {
        report_.warn(node_.place, in_quotes(name) + " is null, so its default is used");
    }
    return field;
}

void Fields::refuse(const Node& field, std::string_view wanted) const {
    const std::string found = field.kind == Node::Kind::value ? ", not " + in_quotes(field.text) : "";
    report_.fail(field.place, in_quotes(field.name) + " must be " + std::string(wanted) + found);
}

double Fields::number(std::string_view name, std::optional<double> fallback) const {
    if (const Node* field = find(name, fallback.has_value())) {
        if (const auto value = to_number(field->text)) {
            return *value;
        }
        refuse(*field, "a finite number");
    }
    return fallback.value_or(0);
}

std::int64_t Fields::integer(std::string_view name, std::int64_t min, std::int64_t max,
                             std::optional<std::int64_t> fallback) const {
    if (const Node* field = find(name, fallback.has_value())) {
        if (const auto value = to_integer(field->text); value && *value >= min && *value <= max) {
            return *value;
        }
        refuse(*field, "a whole number from " + std::to_string(min) + " to " + std::to_string(max));
    }
    return fallback.value_or(min);
}

std::uint32_t Fields::bits(std::string_view name, std::optional<std::int64_t> fallback) const {
    return static_cast<std::uint32_t>(
        integer(name, std::numeric_limits<std::int32_t>::min(), std::numeric_limits<std::uint32_t>::max(), fallback));
}

bool Fields::flag(std::string_view name, bool fallback) const {
    if (const Node* field = find(name, true)) {
        if (const auto value = to_flag(field->text)) {
            return *value;
        }
        refuse(*field, "true or false");
    }
    return fallback;
}

}  // namespace carom::importing
