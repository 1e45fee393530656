#include "scene/read_values.hpp"

#include <algorithm>
#include <bitset>
#include <charconv>
#include <limits>

#include "scene/json_writer.hpp"
#include "scene/numbers.hpp"
#include "scene/text.hpp"

namespace carom::scene_file {
namespace {

constexpr std::uint64_t sign_bit = std::uint64_t{1} << 63U;

// A negative number is taken in two's complement, so that -1 is every bit.
std::optional<std::uint64_t> to_bits(std::optional<WholeNumber> whole) {
    if (!whole || (whole->negative && whole->magnitude > sign_bit)) {
        return std::nullopt;
    }
    return whole->negative ? 0 - whole->magnitude : whole->magnitude;
}

std::optional<Categories> categories_in_string(std::string_view text) {
    if (text == "all") {
        return all_categories;
    }
    int base = 10;
    if (text.starts_with("0x") || text.starts_with("0X") || text.starts_with("0b")) {
        base = text[1] == 'b' ? 2 : 16;
        text.remove_prefix(2);
    }
    Categories bits = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), bits, base);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(bits) : std::nullopt;
}

Categories read_layer(JsonValue value, Layers layers) {
    if (!value.expect(JsonKind::string, "a layer's name")) {
        return 0;
    }
    if (const auto layer = std::ranges::find(layers, value.text()); layer != layers.end()) {
        return Categories{1} << static_cast<unsigned>(layer - layers.begin());
    }
    Nearest nearest(value.text());
    for (const std::string& layer : layers) {
        nearest.consider(layer);
    }
    value.fail(in_quotes(value.text()) + " is not in the scene's \"layers\"" + nearest.suggestion());
    return 0;
}

Nearest nearest_of(std::string_view word, std::span<const std::string_view> candidates) {
    Nearest nearest(word);
    for (const std::string_view candidate : candidates) {
        nearest.consider(candidate);
    }
    return nearest;
}

}  // namespace

void read(JsonValue value, bool& target) {
    if (value.expect(JsonKind::boolean, "true or false")) {
        target = value.text() == "true";
    }
}

void read(JsonValue value, std::string& target) {
    if (value.expect(JsonKind::string, "a string")) {
        target = value.text();
    }
}

void read(JsonValue value, float& target) {
    if (!value.expect(JsonKind::number, "a number")) {
        return;
    }
    if (const std::optional<float> number = to_float(value.text())) {
        target = *number;
    } else {
        value.reject("a number that is finite as a 32-bit float");
    }
}

void read(JsonValue value, Vec2& target) {
    if (value.kind() != JsonKind::list || value.size() != 2) {
        value.reject("a list of two numbers");
        return;
    }
    read(value.first(), target.x);
    read(value.first().next(), target.y);
}

void read(JsonValue value, std::int32_t& target) {
    using Limits = std::numeric_limits<std::int32_t>;
    target = static_cast<std::int32_t>(read_integer(value, Limits::min(), Limits::max()));
}

void read(JsonValue value, std::int64_t& target) {
    using Limits = std::numeric_limits<std::int64_t>;
    target = read_integer(value, Limits::min(), Limits::max());
}

void read(JsonValue value, std::vector<Vec2>& target) {
    value.for_each([&](JsonValue point) { read(point, target.emplace_back()); });
}

std::int64_t read_integer(JsonValue value, std::int64_t min, std::int64_t max) {
    const auto whole = value.kind() == JsonKind::number ? to_whole_number(value.text()) : std::nullopt;
    if (!whole) {
        value.reject("a whole number");
        return min;
    }
    const std::optional<std::uint64_t> bits = to_bits(whole);
    const auto number = static_cast<std::int64_t>(bits.value_or(0));
    if (!bits || (number < 0) != whole->negative || number > max) {
        value.reject("a whole number from " + std::to_string(min) + " to " + std::to_string(max));
    } else if (number < min) {
        value.reject("a whole number of at least " + std::to_string(min));
    }
    return std::clamp(number, min, max);
}

Categories read_categories(JsonValue value, Layers layers) {
    std::optional<Categories> bits;
    if (value.kind() == JsonKind::list) {
        Categories named = 0;
        value.for_each([&](JsonValue item) { named |= read_layer(item, layers); });
        bits = named;
    } else if (value.kind() == JsonKind::number) {
        bits = to_bits(to_whole_number(value.text()));
    } else if (value.kind() == JsonKind::string) {
        bits = categories_in_string(value.text());
    }
    if (!bits) {
        value.reject(
            R"(64 bits: a list of layer names such as ["world"], an integer, a string such as "0xFF", or "all")");
    }
    return bits.value_or(0);
}

std::size_t read_choice(JsonValue value, std::span<const std::string_view> words) {
    const auto word = std::ranges::find(words, value.text());
    if (word != words.end()) {
        return static_cast<std::size_t>(word - words.begin());
    }
    if (const Nearest nearest = nearest_of(value.text(), words);
        value.kind() == JsonKind::string && nearest.is_close()) {
        value.fail(in_quotes(value.text()) + " is unknown" + nearest.suggestion());
    } else {
        value.reject(listed(words, "or"));
    }
    return 0;
}

void enforce(JsonValue value, float number, const Rule& rule) {
    if (number >= rule.min && number <= rule.max && (number != 0 || rule.zero_allowed)) {
        return;
    }
    if (rule.max != unlimited) {
        value.reject("a number from " + to_text(rule.min) + " to " + to_text(rule.max));
    } else if (rule.min == 0) {
        value.reject(rule.zero_allowed ? "a number that is not negative" : "a positive number");
    } else {
        value.reject("a number other than zero");
    }
}

ObjectReader::ObjectReader(JsonValue object, std::string_view what, Layers layers)
    : object_(object), what_(what), layers_(layers) {
    if (object.kind() != JsonKind::object) {
        object.reject(std::string(what) + " in { }");
        return;
    }
    JsonValue key = object.first();
    for (; member_count_ < std::min(object.size(), max_keys); key = key.next().next()) {
        members_[member_count_++] = {key.text(), key.next()};
    }
}

std::optional<JsonValue> ObjectReader::find(std::string_view key) {
    known_[known_count_++] = key;
    for (const Member& member : std::span(members_).first(member_count_)) {
        if (member.key == key) {
            return member.value;
        }
    }
    return std::nullopt;
}

void ObjectReader::finish() {
    const std::span known = std::span(known_).first(known_count_);
    std::bitset<max_keys> seen;
    for (const Member& member : std::span(members_).first(member_count_)) {
        const auto index = static_cast<std::size_t>(std::ranges::find(known, member.key) - known.begin());
        if (index == known.size()) {
            const Nearest nearest = nearest_of(member.key, known);
            const std::string help = "; the nearest is " + in_quotes(nearest.best()) + ", and its keys are ";
            object_.fail("unknown key " + in_quotes(member.key) + " in " + std::string(what_) +
                         (nearest.is_close() ? nearest.suggestion() : help + listed(known, "and")));
            return;
        }
        if (seen[index]) {
            object_.fail("the key " + in_quotes(member.key) + " is given twice");
            return;
        }
        seen[index] = true;
    }
    if (!missing_.empty()) {
        object_.fail(std::string(what_) + " needs the key " + in_quotes(missing_));
    }
}

}  // namespace carom::scene_file
