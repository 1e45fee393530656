#include "base/governor.hpp"

#include <algorithm>

namespace carom::detail {
namespace {

constexpr int steps_per_timing = 3;

// A trial alone may take `threads` times as long as a shared step, and that must still fit in a frame.
constexpr double longest_trial_step = 1000.0 / 60;

// Trials are spaced so that they lose one part in this many.
constexpr double thrift = 50;
constexpr double least_steps_between_trials = 9;

// A measured lead or loss is capped at these, since one stall of the system can inflate it without limit.
constexpr double trusted_lead = 1.3;
constexpr double trusted_loss = 1;  // In steps, for each step of a trial.

}  // namespace

void Governor::record(double milliseconds) {
    if (milliseconds <= 0) {
        return;
    }
    wait_ -= milliseconds;
    least_time_ = steps_timed_ == 0 ? milliseconds : std::min(least_time_, milliseconds);
    if (++steps_timed_ < steps_per_timing) {
        return;
    }
    steps_timed_ = 0;
    if (on_trial_) {
        judge_trial(least_time_);
        on_trial_ = false;
    } else {
        usual_time_ = least_time_;
        lowest_time_ = std::min(lowest_time_, least_time_);
        on_trial_ = is_trial_due();
    }
}

// One thread was last `lead` times slower, so it cannot win until usual time >= lowest time * lead. Waiting for that
// spares a steady game the slow steps of a trial.
bool Governor::is_trial_due() const {
    const bool is_doubtful = usual_time_ >= lowest_time_ * std::min(lead_, trusted_lead);
    return wait_ <= 0 && (!prefers_sharing_ || (is_doubtful && usual_time_ * threads_ <= longest_trial_step));
}

void Governor::judge_trial(double trial_time) {
    if (trial_time < usual_time_) {
        // This makes the lead 1, so the other way is tried again after the shortest wait.
        prefers_sharing_ = !prefers_sharing_;
        usual_time_ = trial_time;
    }
    lead_ = trial_time / usual_time_;
    lowest_time_ = usual_time_;
    const double steps_lost = steps_per_timing * std::min(lead_ - 1, trusted_loss);
    wait_ = usual_time_ * std::max(thrift * steps_lost, least_steps_between_trials);
}

}  // namespace carom::detail
