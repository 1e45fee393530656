// Writes JSON that is easy to read and to diff, and whose floats read back exactly.
#pragma once

#include <carom/math.hpp>

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace carom::scene_file {

// The shortest text that reads back as the same float, whatever the locale.
[[nodiscard]] std::string to_text(float number);

enum class Layout { one_line, line_each };

class JsonWriter {
  public:
    void begin_object(Layout layout = Layout::one_line) { begin('{', '}', layout); }
    void begin_list(Layout layout = Layout::one_line) { begin('[', ']', layout); }
    void end();

    // The key is written as it is, with no escapes.
    JsonWriter& key(std::string_view name);

    void null() { literal("null"); }
    void value(std::string_view text);
    void value(std::same_as<bool> auto truth) { literal(truth ? "true" : "false"); }
    template <std::integral Integer>
    requires(!std::same_as<Integer, bool>) void value(Integer number) { literal(std::to_string(number)); }
    // JSON has no infinity, so the largest float stands for it.
    void value(float number);
    void value(Vec2 vector);

    template <class T>
    void value(const std::vector<T>& items) {
        begin_list();
        for (const T& item : items) {
            value(item);
        }
        end();
    }

    // What was written since the last call. The writer can go on from there.
    [[nodiscard]] std::string take() { return std::exchange(out_, {}); }

  private:
    struct Level {
        char closer = 0;
        Layout layout = Layout::one_line;
        bool empty = true;
    };

    void begin(char opener, char closer, Layout layout);
    void separate();
    void new_line();
    void literal(std::string_view text);

    std::string out_;
    std::vector<Level> levels_;
    bool after_key_ = false;
};

}  // namespace carom::scene_file
