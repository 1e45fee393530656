// Whether each record of a snapshot file holds values that a world could have. References are checked as they are
// followed, in snapshot_file_rebuild.cpp.
#pragma once

#include "world/checks.hpp"
#include "world/snapshot_file_records.hpp"

namespace carom::detail::snapshot_file {

[[nodiscard]] Checks check_record(const SavedWorld& world);
[[nodiscard]] Checks check_record(const SavedBody& body);
[[nodiscard]] Checks check_record(const SavedPart& part);
[[nodiscard]] Checks check_record(const SavedPair& pair);

}  // namespace carom::detail::snapshot_file
