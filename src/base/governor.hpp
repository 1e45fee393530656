// Decides whether a step's work is shared among threads, by now and then timing a few steps the other way.
//
// Sharing loses when cores trade cache lines slowly, as those on different dies do, or when they are busy elsewhere.
// That changes while a program runs, so no fixed threshold can tell. The choice affects no result.
#pragma once

namespace carom::detail {

class Governor {
  public:
    explicit Governor(int threads) : threads_(threads) {}

    // For the next step.
    [[nodiscard]] bool shares() const { return prefers_sharing_ != on_trial_; }

    // Takes the time of a step that had work worth sharing, and that was run as shares() said.
    void record(double milliseconds);

  private:
    [[nodiscard]] bool is_trial_due() const;
    void judge_trial(double trial_time);

    int threads_;
    bool prefers_sharing_ = true;
    bool on_trial_ = false;

    int steps_timed_ = 0;
    double least_time_ = 0;   // Of those steps. The least leaves out hiccups, and the cold caches after a change.
    double usual_time_ = 0;   // The latest such figure for the preferred way.
    double lowest_time_ = 0;  // The lowest of those since the last trial.
    double lead_ = 1;         // The other way's time over the preferred way's, at the last trial.
    double wait_ = 0;         // Stepping time that must pass before the next.
};

}  // namespace carom::detail
