/// @file
/// Runs a world's parallel work on a game's own threads.
#pragma once

namespace carom {

class JobSystem {
  public:
    using Job = void (*)(void* context, int index);

    virtual ~JobSystem() = default;

    /// Calls `job(context, i)` once for each i in [0, count), and returns when all those calls have.
    /// Any threads and any order will do, even one call after another. Jobs run no user code and never throw.
    virtual void run(int count, Job job, void* context) = 0;
};

}  // namespace carom
