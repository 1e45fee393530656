// Parsed JSON whose values know their own place, so that any of them can be named in an error.
#pragma once

#include <carom/error.hpp>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

namespace carom::scene_file {

inline constexpr std::size_t max_file_size = std::size_t{1} << 30U;
inline constexpr std::size_t max_depth = 32;
inline constexpr std::size_t max_values = 100'000'000;
inline constexpr std::size_t max_list_size = 4'000'000;

enum class JsonKind : std::uint8_t { null, boolean, number, string, list, object };

class JsonValue;

// Keeps the first error that anyone finds in it. Readers carry on with defaults, and look when it suits them.
class JsonDocument {
  public:
    // Comments, trailing commas and every Unicode encoding are accepted.
    explicit JsonDocument(std::string_view bytes);
    JsonDocument(const JsonDocument&) = delete;
    JsonDocument& operator=(const JsonDocument&) = delete;

    // Null if the syntax was bad.
    [[nodiscard]] JsonValue root();
    [[nodiscard]] const std::optional<Error>& error() const { return error_; }

  private:
    friend class JsonValue;
    class Builder;

    // In the order of the text. An object's children are its keys and values in turn.
    struct Node {
        JsonKind kind = JsonKind::null;
        std::uint32_t size = 0;  // Of a scalar's text, or the count of items or members.
        std::uint32_t link = 0;  // Where a scalar's text starts, or the node after a container's last.
    };

    void parse(const std::string& text);
    [[nodiscard]] std::uint32_t after(std::uint32_t node) const;
    [[nodiscard]] std::string_view text(std::uint32_t node) const;
    [[nodiscard]] std::string place(std::uint32_t node) const;

    std::deque<Node> nodes_;
    std::string texts_;
    std::optional<Error> error_;
};

class JsonValue {
  public:
    JsonValue(JsonDocument& document, std::uint32_t node) : document_(&document), node_(node) {}

    [[nodiscard]] JsonKind kind() const { return document_->nodes_[node_].kind; }
    // A string's content, or any other scalar as it was written.
    [[nodiscard]] std::string_view text() const { return document_->text(node_); }
    // The count of a list's items or an object's members.
    [[nodiscard]] std::size_t size() const { return document_->nodes_[node_].size; }
    // The first item of a list, or the first key of an object.
    [[nodiscard]] JsonValue first() const { return {*document_, node_ + 1}; }
    // The next item, a key's value, or the key after a value.
    [[nodiscard]] JsonValue next() const { return {*document_, document_->after(node_)}; }
    [[nodiscard]] std::optional<JsonValue> find(std::string_view key) const;

    // Visits a list's items until the document has an error.
    template <class Visit>
    void for_each(Visit visit) const {
        if (!expect(JsonKind::list, "a list")) {
            return;
        }
        JsonValue item = first();
        for (std::size_t left = size(); left > 0 && ok(); --left, item = item.next()) {
            visit(item);
        }
    }

    // Whether the whole document is still free of errors.
    [[nodiscard]] bool ok() const { return !document_->error_; }
    // `inside` continues this value's place, as in ".shapes[0]".
    void fail(std::string_view cause, std::string_view inside = {}) const;
    // Fails with "expected `wanted`, found ...".
    void reject(std::string_view wanted) const;
    [[nodiscard]] bool expect(JsonKind wanted_kind, std::string_view wanted) const;

  private:
    JsonDocument* document_;
    std::uint32_t node_;
};

}  // namespace carom::scene_file
