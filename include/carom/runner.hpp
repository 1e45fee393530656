/// @file
/// Turns any frame rate into the same fixed steps.
#pragma once

#include <carom/api.hpp>
#include <carom/math.hpp>

#include <functional>

namespace carom {

class World;

/// Steps a world as real time passes. It is plain data: copy it to save it.
struct Runner {
    using Callback = std::function<void(float dt)>;

    float dt = 1.0F / 60;  ///< The length of every step, in seconds, from 1e-6 to 10.
    int max_steps = 8;     ///< In one frame. Further time is dropped, so a slow frame cannot cause a slower one.
    double backlog = 0;    ///< Seconds that have passed but are too few for a step.

    /// Takes the steps that are due after a frame of `seconds`, with the callbacks around each. Returns how many.
    /// A refusal goes to the world's error handler.
    CAROM_API int advance(World& world, double seconds, const Callback& before_step = {},
                          const Callback& after_step = {});

    /// From 0 to 1: draw things this far from their pose before the last step to their pose after it.
    [[nodiscard]] CAROM_API float blend() const;
};

/// A pose between two others, turning the short way round.
[[nodiscard]] CAROM_API Transform lerp(const Transform& from, const Transform& to, float fraction);

}  // namespace carom
