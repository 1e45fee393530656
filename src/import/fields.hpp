// Numbers and flags out of a document's text.
#pragma once

#include "import/document.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace carom::importing {

[[nodiscard]] std::string_view trim(std::string_view text);
// Lower case, without the spaces, hyphens and underscores by which people's spellings of a name differ.
[[nodiscard]] std::string fold(std::string_view name);
// The trimmed parts between any of the separators. Empty ones are dropped.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, std::string_view separators);

// Finite as a float.
[[nodiscard]] std::optional<double> to_number(std::string_view text);
// Decimal or hexadecimal. "3.0" counts.
[[nodiscard]] std::optional<std::int64_t> to_integer(std::string_view text);
[[nodiscard]] std::optional<bool> to_flag(std::string_view text);

// Reads the children of one node. A bad value, or a missing one that has no fallback, is an error.
class Fields {
  public:
    Fields(const Node& node, Report& report) : node_(node), report_(report) {}

    [[nodiscard]] double number(std::string_view name, std::optional<double> fallback = {}) const;
    [[nodiscard]] std::int64_t integer(std::string_view name, std::int64_t min, std::int64_t max,
                                       std::optional<std::int64_t> fallback = {}) const;
    // 32 bits, written with or without a sign.
    [[nodiscard]] std::uint32_t bits(std::string_view name, std::optional<std::int64_t> fallback = {}) const;
    [[nodiscard]] bool flag(std::string_view name, bool fallback) const;

  private:
    [[nodiscard]] const Node* find(std::string_view name, bool optional) const;
    void refuse(const Node& field, std::string_view wanted) const;

    const Node& node_;
    Report& report_;
};

}  // namespace carom::importing
