// Plays a scene on a terminal, in real time, with braille dots for pixels.
#pragma once

#include <carom/scene.hpp>

#include <chrono>

namespace carom::app {

class Animation {
  public:
    // The view fits the scene as it is now.
    Animation(const Scene& scene, std::string_view caption);

    // To be called after each step. It waits until that step is due.
    void show(const Scene& scene);

  private:
    using Clock = std::chrono::steady_clock;

    Bounds view_;
    std::string_view caption_;
    Clock::time_point due_ = Clock::now();
    Clock::time_point next_frame_ = due_;
    int lines_drawn_ = 0;
};

}  // namespace carom::app
