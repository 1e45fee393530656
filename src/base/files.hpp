// Whole files in and out. Every error message starts with the path.
#pragma once

#include <carom/error.hpp>

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace carom::detail {

// Refuses a file of more than `max_bytes`. Pipes and devices work too.
Result<std::string> read_file(const std::filesystem::path& path, std::size_t max_bytes);

// Afterwards the file holds either all of `bytes` or what it held before, even after a full disk or a kill.
// No temporary file stays behind after a failure or a signal that can be held, nor on Linux after a kill in mid-write.
// A symbolic link is followed and kept. A pipe or a device cannot be replaced, so it is written to directly.
[[nodiscard]] std::optional<Error> write_file_atomically(const std::filesystem::path& path, std::string_view bytes);

// The path as UTF-8, for messages.
[[nodiscard]] std::string display_name(const std::filesystem::path& path);

}  // namespace carom::detail
