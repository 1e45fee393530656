// What the opaque pointers of the C interface point to.
#pragma once

#include "base/memory.hpp"

#include <carom/carom.h>
#include <carom/carom.hpp>

namespace carom::detail::c_api {

struct CallbackJobSystem final : JobSystem {
    carom_job_system callback = nullptr;
    void* context = nullptr;

    void run(int count, Job job, void* data) override { callback(context, count, job, data); }
};

}  // namespace carom::detail::c_api

// NOLINTBEGIN(readability-identifier-naming): C's names.

struct carom_world : carom::detail::EngineAllocated {
    carom::detail::c_api::CallbackJobSystem jobs;  // Before the world, which it must outlive.
    carom::World cpp;
    carom_error_handler error_handler = nullptr;
    void* error_context = nullptr;
};

struct carom_snapshot : carom::detail::EngineAllocated {
    carom::Snapshot cpp;
};

struct carom_prepared_geometry : carom::detail::EngineAllocated {
    carom::PreparedGeometry cpp;
};

// NOLINTEND(readability-identifier-naming)
