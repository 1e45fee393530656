// Whether each record of a snapshot file holds values that a world could have. References are checked as they are
// followed, in snapshot/rebuild.cpp.
#pragma once

#include "snapshot/records.hpp"
#include "world/runtime/checks.hpp"

namespace carom::detail::snapshot_file {

[[nodiscard]] Checks check_record(const SavedWorld& world);
[[nodiscard]] Checks check_record(const SavedBody& body);
[[nodiscard]] Checks check_record(const SavedPart& part);
[[nodiscard]] Checks check_record(const SavedJoint& joint);
[[nodiscard]] Checks check_record(const SavedPair& pair);

}  // namespace carom::detail::snapshot_file
