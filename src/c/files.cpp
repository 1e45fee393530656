// Snapshots on disk. These are apart, so that a build without files need not link them.
#include "c/forward.hpp"

namespace carom::detail::c_api {
namespace {

std::filesystem::path path_of(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

}  // namespace
}  // namespace carom::detail::c_api

using namespace carom;
using namespace carom::detail::c_api;

carom_status carom_snapshot_save(const carom_snapshot* snapshot, const char* path) {
    return run(__func__, [&] {
        if (present(snapshot, "the snapshot") && present(path, "the path")) {
            if (const std::optional<Error> error = snapshot->cpp.save(path_of(path))) {
                Call::current().fail(*error);
            }
        }
    });
}

carom_status carom_snapshot_load(carom_snapshot* into, const char* path) {
    return run(__func__, [&] {
        if (present(into, "the snapshot") && present(path, "the path")) {
            take(Snapshot::load(path_of(path)), into->cpp);
        }
    });
}
