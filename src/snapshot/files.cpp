// Snapshots on disk. These are apart from the format, so that a build without files need not link them.
#include "base/files.hpp"

#include <carom/snapshot.hpp>

namespace carom {
namespace {

constexpr std::size_t max_snapshot_file_size = std::size_t{1} << 30U;

}  // namespace

std::optional<Error> Snapshot::save(const std::filesystem::path& path) const {
    if (empty()) {
        return Error{ErrorCode::invalid_argument, detail::display_name(path) + ": the snapshot is empty"};
    }
    const std::string bytes = encode();
    if (bytes.size() > max_snapshot_file_size) {
        return Error{ErrorCode::limit_reached,
                     detail::display_name(path) + ": the snapshot is larger than the limit of 1024 MiB"};
    }
    return detail::write_file_atomically(path, bytes);
}

Result<Snapshot> Snapshot::load(const std::filesystem::path& path) {
    const Result<std::string> bytes = detail::read_file(path, max_snapshot_file_size);
    if (!bytes) {
        return bytes.error();
    }
    Result<Snapshot> snapshot = decode(*bytes);
    if (!snapshot) {
        return Error{snapshot.error().code, detail::display_name(path) + ": " + snapshot.error().message};
    }
    return snapshot;
}

}  // namespace carom
