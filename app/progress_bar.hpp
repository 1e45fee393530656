// Shows how far a long run has got, on standard error and only if that is a terminal.
#pragma once

#include <chrono>

namespace carom::app {

class ProgressBar {
  public:
    ProgressBar(int total, bool wanted);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { erase(); }

    void update(int done);
    // Makes way for other text. The next update draws the bar again.
    void erase();

  private:
    using Clock = std::chrono::steady_clock;

    int total_;
    bool enabled_;
    bool visible_ = false;
    Clock::time_point start_ = Clock::now();
    Clock::time_point next_draw_ = start_ + std::chrono::milliseconds(500);
};

}  // namespace carom::app
