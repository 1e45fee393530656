/// @file
/// Why two things collide and report, or do not.
#pragma once

#include <carom/ids.hpp>

#include <string>
#include <vector>

namespace carom {

struct PairExplanation {
    ShapeId shape_a{};
    ShapeId shape_b{};
    bool collides = false;        ///< The shapes could push each other.
    bool events = false;          ///< The shapes would report touching.
    std::string reason{};         ///< The rule that decided `collides`, in plain words.
    std::string change{};         ///< The smallest change that would reverse `collides`.
    std::string events_reason{};  ///< The rule that decided `events`.
    std::string events_change{};  ///< The smallest change that would reverse `events`.
};

struct Explanation {
    bool collides = false;  ///< Some pair of shapes could push.
    bool events = false;    ///< Some pair of shapes would report.
    std::string reason{};
    std::vector<PairExplanation> pairs{};
};

}  // namespace carom
