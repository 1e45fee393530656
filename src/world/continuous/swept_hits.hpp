// Finds what a body met on its way through this step.
#pragma once

#include "geometry/time_of_impact.hpp"
#include "world/engine.hpp"

namespace carom::detail {

struct SweepScope {
    bool stopped_by_moving = false;  // Static shapes always stop it.
    bool sees_awake = false;         // Engine::swept is built, and is to be searched.
    bool reports = true;
};

[[nodiscard]] Sweep sweep_of(const Engine& engine, std::uint32_t body);

// Holds the part's whole path.
[[nodiscard]] Bounds swept_bounds(const Engine& engine, std::uint32_t part);

// Fills Worker::hits, in order along the path. Changes nothing else.
void find_swept_hits(const Engine& engine, Worker& worker, std::uint32_t body, SweepScope scope);

// Whether any shape near the body's path would report it. This reads nothing that another body's sweep changes.
[[nodiscard]] bool path_may_report(const Engine& engine, std::uint32_t body, SweepScope scope);

}  // namespace carom::detail
