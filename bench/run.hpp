// Plays workloads on engines, and times them.
#pragma once

#include "engine.hpp"

#include <type_traits>

namespace carom::bench {

enum class Clock {
    wall,
    thread,  ///< The calling thread's processor time, which a busy machine disturbs less. For one thread only.
};

struct Settings {
    std::vector<Engine> engines{};  ///< carom, and then its peer unless carom runs alone.
    std::vector<int> threads{1};
    int repeats = 3;
    std::optional<int> steps{};  ///< Default: each workload's own.
    Clock clock = Clock::wall;
    bool quality = true;
    bool phases = false;
};

/// In milliseconds.
[[nodiscard]] double now(Clock clock);

template <class Work>
[[nodiscard]] double milliseconds_in(Clock clock, Work&& work) {
    const double start = now(clock);
    work();
    return now(clock) - start;
}

/// A workload under way. The workload must outlive it.
class Run {
  public:
    /// Makes an empty world. The first call of advance or build fills it.
    Run(const Workload& workload, const Engine& engine, int threads, Clock clock);

    /// Carries out the script up to the next step.
    void build();
    /// Builds and steps, `steps` times. Returns the milliseconds spent in the steps alone.
    double advance(int steps = 1);

    [[nodiscard]] Simulation& simulation() { return *simulation_; }
    /// Empty for bodies that do not exist now.
    [[nodiscard]] std::vector<std::optional<Transform>> poses() const;

  private:
    void apply(const Add& add);
    void apply(const Remove& remove);
    void apply(const SetVelocity& set);

    const Workload& workload_;
    Clock clock_;
    std::unique_ptr<Simulation> simulation_;
    std::vector<bool> exists_;
    std::size_t next_change_ = 0;
    int steps_done_ = 0;
};

/// Calls `measure(engine)` for each engine in turn, so that a change in the machine's pace hits all alike.
/// The engine that goes first alternates too. Returns the results by engine, then by repeat.
template <class Measure>
auto alternate(const Settings& settings, Measure&& measure) {
    const std::size_t count = settings.engines.size();
    std::vector<std::vector<std::invoke_result_t<Measure, const Engine&>>> results(count);
    for (int repeat = 0; repeat < settings.repeats; ++repeat) {
        for (std::size_t turn = 0; turn < count; ++turn) {
            const std::size_t engine = (turn + static_cast<std::size_t>(repeat)) % count;
            results[engine].push_back(measure(settings.engines[engine]));
        }
    }
    return results;
}

[[nodiscard]] double median(std::vector<double> values);
[[nodiscard]] double geometric_mean(std::span<const double> values);

/// The median of each column.
[[nodiscard]] std::vector<double> medians(const std::vector<std::vector<double>>& rows);

}  // namespace carom::bench
