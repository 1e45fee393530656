// What surrounds a snapshot file's content. It is the same in every version of the format.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace carom::detail::snapshot_file {

// As in PNG: the first byte shows that it is not text, and the rest shows whether line ends were converted.
inline constexpr std::string_view signature =
    "\x89"
    "carom\r\n";
inline constexpr std::uint32_t format_version = 5;
inline constexpr std::size_t header_size = 20;  // The signature, the version and the content's size.
inline constexpr std::size_t checksum_size = 4;

// A whole file.
[[nodiscard]] std::string wrap(std::string_view content, std::uint32_t version = format_version);

}  // namespace carom::detail::snapshot_file
