// XML and JSON as one kind of tree, so that a format with both spellings needs one reader.
#pragma once

#include "import/report.hpp"

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace carom::importing {

inline constexpr std::size_t max_nodes = 4'000'000;
inline constexpr int max_depth = 100;

// An XML element, whose attributes come first among its children, or a JSON value. An array of numbers becomes
// one text with commas.
struct Node {
    enum class Kind { value, record, list, null };

    std::string name{};
    std::string text{};
    std::vector<Node> children{};
    Place place{};
    Kind kind = Kind::value;

    // A null child counts as missing.
    [[nodiscard]] const Node* find(std::string_view child) const;
    // Empty if there is no such child.
    [[nodiscard]] std::string_view text_of(std::string_view child) const;
    [[nodiscard]] std::span<const Node> children_of(std::string_view child) const;
    // What XML writes as a run of elements, and JSON as an array.
    [[nodiscard]] std::vector<const Node*> items(std::string_view element, std::string_view array) const;
};

// The root has a name only in XML.
[[nodiscard]] Node load_document(const std::filesystem::path& path, Report& report);
// Its two halves.
[[nodiscard]] std::string load_bytes(const std::filesystem::path& path, Report& report);
[[nodiscard]] Node parse_document(std::string_view bytes, Place file, Report& report);

// An encoding that the text declares counts only if no byte-order mark or wider encoding came before it.
[[nodiscard]] Node parse_xml(std::string_view text, bool trusts_declaration, Place file, Report& report);
[[nodiscard]] Node parse_json(std::string_view text, Place file, Report& report);

}  // namespace carom::importing
