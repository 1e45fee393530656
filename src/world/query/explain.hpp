// Puts the verdicts of PairRules into words. Nothing here decides whether a pair collides or reports.
#pragma once

#include "world/rules/pair_rules.hpp"

#include <carom/explain.hpp>

namespace carom::detail {

[[nodiscard]] PairExplanation explain(const State& state, const PairRules& rules, ShapeId a, ShapeId b);
[[nodiscard]] Explanation explain(const State& state, const PairRules& rules, BodyId a, BodyId b);

}  // namespace carom::detail
