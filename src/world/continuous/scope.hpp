// What a sweep looks for.
#pragma once

#include <cstdint>

namespace carom::detail {

// A body that is too slow to be swept can sink into another by this share of its thickness.
inline constexpr float sinking_share = 0.5F;

// The bodies that can stop a sweep. The immovable ones are the static and the kinematic.
enum class Stoppers : std::uint8_t { fixed, immovable, all };

struct SweepScope {
    Stoppers stoppers = Stoppers::fixed;
    bool sees_awake = false;  // Otherwise no dynamic body is looked for.
    bool exact = true;        // Otherwise a graze that is no deeper than the part's skin is no hit.
    bool sees_resting = true;
    bool ends_at_wall = false;  // Hits after the first solid one on a static shape may be left out.
    bool only_sensors = false;  // Of the body's own parts.
};

}  // namespace carom::detail
