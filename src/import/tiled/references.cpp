#include "import/tiled/references.hpp"

#include "base/files.hpp"

#include <algorithm>
#include <system_error>

namespace carom::importing::tiled {

std::optional<std::filesystem::path> resolve(const Node& reference, std::string_view kind,
                                             const std::filesystem::path& folder, Report& report) {
    std::u8string name(reference.text.begin(), reference.text.end());
    std::replace(name.begin(), name.end(), u8'\\', u8'/');
    const std::filesystem::path path = folder / name;
    // Tiled drops ".." by name, whereas the file system follows links first. Either may be meant.
    for (const std::filesystem::path& candidate : {path.lexically_normal(), path}) {
        if (std::error_code ignored; !report.failed() && is_regular_file(candidate, ignored)) {
            return candidate;
        }
    }
    report.fail(reference.place, "the " + std::string(kind) + " " + in_quotes(reference.text) +
                                     " is missing: there is no file " + detail::display_name(path));
    return std::nullopt;
}

std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> files;
    std::error_code problem;
    for (std::filesystem::directory_iterator entry(folder / ".", problem), end; !problem && entry != end;
         entry.increment(problem)) {
        if (std::error_code ignored; entry->is_regular_file(ignored)) {
            files.push_back(folder / entry->path().filename());
        }
    }
    std::sort(files.begin(), files.end());
    return files;
}

}  // namespace carom::importing::tiled
