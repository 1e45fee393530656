// The two directions of the snapshot file's encoding. A record lists its fields once, in a function
// `fields(io, record)` that serves both.
#pragma once

#include "snapshot/envelope.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace carom::detail::snapshot_file {

using BitList = std::initializer_list<std::uint8_t>;

template <class Allocator>
using Text = std::basic_string<char, std::char_traits<char>, Allocator>;

class Writer {
  public:
    template <class... Values>
    void operator()(Values&... values) {
        (put(values), ...);
    }

    // Floats that may be infinite.
    template <class... Floats>
    void unbounded(Floats&... values) {
        (put(values), ...);
    }

    // One byte, whose bit n says whether `set` has the n-th of `bits`.
    void flags(std::uint8_t set, BitList bits) {
        unsigned packed = 0;
        for (std::size_t n = 0; n < bits.size(); ++n) {
            packed |= (set & bits.begin()[n]) != 0 ? 1U << n : 0U;
        }
        put(static_cast<std::uint8_t>(packed));
    }

    static constexpr std::uint32_t version = format_version;
    std::string bytes;

  private:
    template <class T>
    void put(T value) requires std::is_scalar_v<T> {
        if constexpr (std::same_as<T, float>) {
            std::uint32_t bits = 0;
            std::memcpy(&bits, &value, sizeof bits);
            put(bits);
        } else if constexpr (std::same_as<T, double>) {
            std::uint64_t bits = 0;
            std::memcpy(&bits, &value, sizeof bits);
            put(bits);
        } else if constexpr (std::is_enum_v<T> || std::same_as<T, bool>) {
            put(static_cast<std::uint8_t>(value));
        } else {
            const auto bits = static_cast<std::make_unsigned_t<T>>(value);
            std::array<char, sizeof bits> little_endian{};
            for (std::size_t i = 0; i < sizeof bits; ++i) {
                little_endian[i] = static_cast<char>(bits >> (8 * i));
            }
            bytes.append(little_endian.data(), little_endian.size());
        }
    }

    template <class Allocator>
    void put(Text<Allocator>& text) {
        put(std::uint64_t{text.size()});
        bytes += text;
    }

    template <class T>
    void put(std::optional<T>& value) {
        put(value.has_value());
        if (value) {
            put(*value);
        }
    }

    template <class T, class Allocator>
    void put(std::vector<T, Allocator>& items) {
        put(static_cast<std::uint32_t>(items.size()));
        for (T& item : items) {
            put(item);
        }
    }

    template <class... Kinds>
    void put(std::variant<Kinds...>& value) {
        put(static_cast<std::uint8_t>(value.index()));
        std::visit([this](auto& kind) { this->put(kind); }, value);
    }

    template <class Record>
    void put(Record& record) requires std::is_class_v<Record> {
        fields(*this, record);
    }
};

// After its first failure it reads only zeros, so callers look once, at the end.
class Reader {
  public:
    Reader(std::string_view bytes, std::size_t start) : bytes_(bytes), at_(start) {}

    template <class... Values>
    void operator()(Values&... values) {
        (get(values), ...);
    }

    template <class... Floats>
    void unbounded(Floats&... values) {
        (get_float(values), ...);
    }

    void flags(std::uint8_t& set, BitList bits) {
        const unsigned packed = take<std::uint8_t>();
        require(packed >> bits.size() == 0, "an unknown flag is set");
        for (std::size_t n = 0; n < bits.size(); ++n) {
            set |= (packed >> n & 1U) != 0 ? bits.begin()[n] : std::uint8_t{0};
        }
    }

    bool require(bool holds, const char* cause) {
        if (!holds && !failure_) {
            failure_ = std::string(cause) + ", before byte " + std::to_string(at_);
        }
        return !failure_;
    }

    [[nodiscard]] std::size_t left() const { return bytes_.size() - at_; }
    [[nodiscard]] const std::optional<std::string>& failure() const { return failure_; }

    std::uint32_t version = format_version;  // Of the file.

  private:
    template <class Unsigned>
    Unsigned take() {
        std::uint64_t bits = 0;
        if (require(sizeof(Unsigned) <= left(), "a record is cut short")) {
            for (std::size_t i = 0; i < sizeof(Unsigned); ++i) {
                bits |= std::uint64_t{static_cast<unsigned char>(bytes_[at_++])} << (8 * i);
            }
        }
        return static_cast<Unsigned>(bits);
    }

    void get_float(float& value) {
        const auto bits = take<std::uint32_t>();
        std::memcpy(&value, &bits, sizeof value);
        require(!std::isnan(value), "a number is NaN");
    }

    // Whoever uses an enumerator checks its range.
    template <class T>
    void get(T& value) requires std::is_scalar_v<T> {
        if constexpr (std::same_as<T, float>) {
            get_float(value);
            require(std::isfinite(value), "a number is infinite");
        } else if constexpr (std::same_as<T, double>) {
            const auto bits = take<std::uint64_t>();
            std::memcpy(&value, &bits, sizeof bits);
            require(std::isfinite(value), "a number is not finite");
        } else if constexpr (std::same_as<T, bool>) {
            const auto byte = take<std::uint8_t>();
            value = require(byte <= 1, "a truth value is neither 0 nor 1") && byte == 1;
        } else if constexpr (std::is_enum_v<T>) {
            value = static_cast<T>(take<std::uint8_t>());
        } else {
            value = static_cast<T>(take<std::make_unsigned_t<T>>());
        }
    }

    template <class Allocator>
    void get(Text<Allocator>& text) {
        if (const auto size = take<std::uint64_t>(); require(size <= left(), "a text is longer than the file")) {
            text = bytes_.substr(at_, static_cast<std::size_t>(size));
            at_ += text.size();
        }
    }

    template <class T>
    void get(std::optional<T>& value) {
        bool present = false;
        get(present);
        if (present) {
            get(value.emplace());
        }
    }

    // The list grows only as its items arrive, so a false count cannot claim memory.
    template <class T, class Allocator>
    void get(std::vector<T, Allocator>& items) {
        const auto count = take<std::uint32_t>();
        require(count <= left(), "a list is longer than the file");
        while (items.size() < count && !failure_) {
            get(items.emplace_back());
        }
    }

    template <class... Kinds>
    void get(std::variant<Kinds...>& value) {
        const std::size_t wanted = take<std::uint8_t>();
        require(wanted < sizeof...(Kinds), "a shape or a joint is of an unknown kind");
        std::size_t kind = 0;
        ((kind++ == wanted ? get(value.template emplace<Kinds>()) : void()), ...);
    }

    template <class Record>
    void get(Record& record) requires std::is_class_v<Record> {
        fields(*this, record);
    }

    std::string_view bytes_;
    std::size_t at_;
    std::optional<std::string> failure_;
};

}  // namespace carom::detail::snapshot_file
