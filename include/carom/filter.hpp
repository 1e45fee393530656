/// @file
/// Who collides with whom, and who reports it.
#pragma once

#include <cstdint>

namespace carom {

/// A set of the 64 categories, one bit each. A layer is a category with a name.
using Categories = std::uint64_t;

inline constexpr Categories all_categories = ~Categories{0};

/// Two shapes with the same negative group ignore each other, and two with the same positive group collide.
/// Otherwise they collide if each one's category meets the other's mask.
struct Filter {
    Categories category = 1;           ///< What this shape is.
    Categories mask = all_categories;  ///< What it collides with.
    std::int32_t group = 0;            ///< 0 is no group.
    Categories contact_test = 0;       ///< What it reports touching, whether or not they collide.

    friend bool operator==(const Filter&, const Filter&) = default;
};

enum class GroupKind {
    colliding,      ///< Positive: members always collide with each other.
    non_colliding,  ///< Negative: members ignore each other.
};

/// Which pairs of shapes give contact events.
enum class ReportWhen {
    either,     ///< One category meets the other's contact_test, or a listener names the pair.
    both,       ///< Each category meets the other's contact_test, as in Cocos2d-x.
    colliding,  ///< The pair passes the groups and masks, as in Matter.js.
};

}  // namespace carom
