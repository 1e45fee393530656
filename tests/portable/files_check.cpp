// Files behave alike on every operating system. There is no GoogleTest where this is cross-compiled.
#include "base/files.hpp"

#include <cstdio>
#include <cstdlib>
#include <iterator>

namespace {

namespace fs = std::filesystem;
using carom::detail::read_file;
using carom::detail::write_file_atomically;

bool holds(const fs::path& path, const std::string& bytes) {
    const auto read = read_file(path, 100);
    return read && *read == bytes;
}

}  // namespace

int main() {
    bool passed = true;
    const auto expect = [&](bool condition, const char* what) {
        std::printf("%s: %s\n", condition ? "ok" : "FAILED", what);
        passed = passed && condition;
    };

    const fs::path folder = "files_check_scratch";
    fs::remove_all(folder);
    fs::create_directory(folder);
    const fs::path file = folder / u8"\u5173\u5361 \u00E9.bin";
    const std::string binary("a\nb\r\n\x1A\0z", 8);

    expect(!write_file_atomically(file, binary) && holds(file, binary), "bytes come back unchanged");
    expect(fs::file_size(file) == binary.size(), "line ends are not translated");
    expect(!write_file_atomically(file, "") && holds(file, ""), "a file is replaced");
    expect(!write_file_atomically(file, "four") && !read_file(file, 3), "a file over the limit is refused");
    expect(write_file_atomically(folder, "x") && !read_file(folder, 100), "a folder is refused");
    expect(!read_file(folder / "missing", 100), "a missing file is refused");

    const auto error = write_file_atomically(folder / u8"\u00E9" / "file", "x");
    expect(error && error->message.find("\xC3\xA9") != std::string::npos, "an error names the path in UTF-8");
    expect(std::distance(fs::directory_iterator(folder), {}) == 1, "no temporary file stays behind");

    fs::remove_all(folder);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
