// What surrounds each of the game's calls that may change a world.
#pragma once

#include "base/float_mode.hpp"
#include "world/engine.hpp"

namespace carom::detail {

class Edit {
  public:
    explicit Edit(Engine& engine) : errors_(engine.errors) { engine.edits.bump(); }
    Edit(const Edit&) = delete;
    Edit& operator=(const Edit&) = delete;

    // An exception is either the error handler's, and then nothing has changed, or a failed allocation.
    ~Edit() {
        if (exceptions_in_flight() > exceptions_ && errors_.refusals() == refusals_) {
            errors_.note_failure();
        }
    }

  private:
    StandardFloatMode float_mode_;
    Errors& errors_;
    int exceptions_ = exceptions_in_flight();
    std::uint64_t refusals_ = errors_.refusals();
};

}  // namespace carom::detail
