#include "scene/json_writer.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "scene/text.hpp"

namespace carom::scene_file {

std::string to_text(float number) {
    std::array<char, 32> buffer{};
    return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), number).ptr};
}

void JsonWriter::begin(char opener, char closer, Layout layout) {
    separate();
    out_ += opener;
    levels_.push_back({.closer = closer, .layout = layout});
}

void JsonWriter::end() {
    const Level level = levels_.back();
    levels_.pop_back();
    if (level.layout == Layout::line_each && !level.empty) {
        new_line();
    }
    out_ += level.closer;
    if (levels_.empty()) {
        out_ += '\n';
    }
}

JsonWriter& JsonWriter::key(std::string_view name) {
    separate();
    out_.append(1, '"').append(name).append("\": ");
    after_key_ = true;
    return *this;
}

void JsonWriter::value(std::string_view text) {
    separate();
    append_json_string(out_, text);
}

void JsonWriter::value(float number) {
    constexpr float largest = std::numeric_limits<float>::max();
    if (std::isnan(number)) {
        null();
    } else if (number == 0 && std::signbit(number)) {
        literal("-0.0");  // Many readers take "-0" for an integer, and lose its sign.
    } else {
        literal(to_text(std::clamp(number, -largest, largest)));
    }
}

void JsonWriter::value(Vec2 vector) {
    begin_list();
    value(vector.x);
    value(vector.y);
    end();
}

void JsonWriter::separate() {
    if (std::exchange(after_key_, false) || levels_.empty()) {
        return;
    }
    Level& level = levels_.back();
    if (!std::exchange(level.empty, false)) {
        out_ += level.layout == Layout::one_line ? ", " : ",";
    }
    if (level.layout == Layout::line_each) {
        new_line();
    }
}

void JsonWriter::new_line() {
    out_ += '\n';
    for (const Level& level : levels_) {
        out_ += level.layout == Layout::line_each ? "  " : "";
    }
}

void JsonWriter::literal(std::string_view text) {
    separate();
    out_ += text;
}

}  // namespace carom::scene_file
