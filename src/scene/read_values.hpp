// Typed values and objects out of JSON. A mistake is recorded in the document, and leaves the target as it was.
#pragma once

#include <span>
#include <type_traits>

#include "scene/json_document.hpp"
#include "scene/keys.hpp"

namespace carom::scene_file {

// The names of the category bits.
using Layers = std::span<const std::string>;

void read(JsonValue value, bool& target);
void read(JsonValue value, std::string& target);
void read(JsonValue value, float& target);
void read(JsonValue value, Vec2& target);
void read(JsonValue value, std::int32_t& target);
void read(JsonValue value, std::int64_t& target);
void read(JsonValue value, std::vector<Vec2>& target);

[[nodiscard]] std::int64_t read_integer(JsonValue value, std::int64_t min, std::int64_t max);
[[nodiscard]] Categories read_categories(JsonValue value, Layers layers);
// The index of the word that the value is.
[[nodiscard]] std::size_t read_choice(JsonValue value, std::span<const std::string_view> words);
void enforce(JsonValue value, float number, const Rule& rule);

template <class Enum>
requires std::is_enum_v<Enum>
void read(JsonValue value, Enum& target) { target = static_cast<Enum>(read_choice(value, words_for(Enum{}))); }

// Reads one object. It learns the known keys from being asked for them, and `finish` refuses any other.
class ObjectReader {
  public:
    // `what` is for messages, as in "a body".
    ObjectReader(JsonValue object, std::string_view what, Layers layers = {});

    [[nodiscard]] std::optional<JsonValue> find(std::string_view key);

    template <class T>
    void get(std::string_view key, T& target, const Rule& rule = {}) {
        if (const std::optional<JsonValue> value = find(key)) {
            assign(*value, target, rule);
        } else if (rule.required && missing_.empty()) {
            missing_ = key;
        }
    }

    template <class Struct>
    void get_all(Struct& target) {
        Keys<Struct>::list(
            [&](std::string_view key, auto member, const Rule& rule = {}) { this->get(key, target.*member, rule); });
    }

    // The value of a key, which is an object.
    template <Nested Struct>
    void assign(JsonValue value, Struct& target, const Rule& /*rule*/ = {}) const {
        ObjectReader reader(value, Keys<Struct>::what, layers_);
        reader.get_all(target);
        reader.finish();
    }

    // An unknown key is reported before a missing one, which is usually the same slip.
    void finish();

  private:
    template <class T>
    void assign(JsonValue value, std::optional<T>& target, const Rule& rule) const {
        assign(value, target.emplace(), rule);
    }

    template <class T>
    void assign(JsonValue value, T& target, const Rule& rule) const {
        if constexpr (std::is_same_v<T, Categories>) {
            target = read_categories(value, layers_);
        } else {
            read(value, target);
        }
        if constexpr (std::is_same_v<T, float> || std::is_same_v<T, std::int32_t>) {
            enforce(value, static_cast<float>(target), rule);
        }
    }

    static constexpr std::size_t max_keys = 32;

    struct Member {
        std::string_view key{};
        std::optional<JsonValue> value{};
    };

    JsonValue object_;
    std::string_view what_;
    Layers layers_;
    std::array<Member, max_keys> members_{};  // With any more, one of these is unknown or repeated.
    std::size_t member_count_ = 0;
    std::array<std::string_view, max_keys> known_{};
    std::size_t known_count_ = 0;
    std::string_view missing_;
};

}  // namespace carom::scene_file
