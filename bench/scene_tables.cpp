#include "scene_tables.hpp"

#include "quality.hpp"
#include "report.hpp"

#include <algorithm>
#include <numeric>

namespace carom::bench {
namespace {

/// One engine's go at one scene.
struct Trial {
    std::vector<double> step_times{};
    std::vector<PhaseTime> phases{};  ///< Means.
    double awake_bodies = 0;          ///< Mean.
};

/// All of an engine's trials of one scene.
struct Outcome {
    double mean_step = 0;
    double slowest_step = 0;
    std::size_t slowest_step_number = 0;
    double awake_bodies = 0;
    std::vector<PhaseTime> phases{};
    Quality quality{};
};

/// By engine.
using Outcomes = std::vector<Outcome>;

void add_phases(std::vector<PhaseTime>& totals, const std::vector<PhaseTime>& phases, double weight) {
    for (const PhaseTime& phase : phases) {
        auto total =
            std::find_if(totals.begin(), totals.end(), [&](const PhaseTime& t) { return t.name == phase.name; });
        if (total == totals.end()) {
            total = totals.insert(total, {phase.name});
        }
        total->milliseconds += weight * phase.milliseconds;
    }
}

Trial run_trial(const Workload& workload, const Engine& engine, const Settings& settings, int threads) {
    const int steps = settings.steps.value_or(workload.steps);
    Trial trial;
    Run run(workload, engine, threads, settings.clock);
    for (int step = 1; step <= steps; ++step) {
        trial.step_times.push_back(run.advance());
        trial.awake_bodies += static_cast<double>(run.simulation().awake_bodies()) / steps;
        if (settings.phases) {
            add_phases(trial.phases, run.simulation().phase_times(), 1.0 / steps);
        }
    }
    return trial;
}

/// The worst overlap lasts a step or two, so every step is looked at. That would spoil a timing, so it has its own run.
/// Both engines give the same bits in every repeat and at every thread count, so one is enough.
Quality judge(const Workload& workload, const Engine& engine, const Settings& settings) {
    QualityMeter meter(workload);
    Run run(workload, engine, 1, settings.clock);
    for (int step = 0; step < settings.steps.value_or(workload.steps); ++step) {
        run.advance();
        meter.sample(run.poses());
    }
    return meter.result();
}

Outcome summarize(const std::vector<Trial>& trials) {
    std::vector<double> means;
    std::vector<std::vector<double>> step_times;
    Outcome outcome{.awake_bodies = trials.front().awake_bodies};
    for (const Trial& trial : trials) {
        const double total = std::accumulate(trial.step_times.begin(), trial.step_times.end(), 0.0);
        means.push_back(total / static_cast<double>(trial.step_times.size()));
        step_times.push_back(trial.step_times);
        add_phases(outcome.phases, trial.phases, 1.0 / static_cast<double>(trials.size()));
    }
    outcome.mean_step = median(means);

    // Each repeat does the same work in the same step, so a step's median leaves out the machine's hiccups.
    const std::vector<double> typical = medians(step_times);
    const auto slowest = std::max_element(typical.begin(), typical.end());
    outcome.slowest_step = *slowest;
    outcome.slowest_step_number = static_cast<std::size_t>(slowest - typical.begin()) + 1;
    return outcome;
}

/// By thread count. Those take turns within each repeat, as the engines do, since their times are compared too.
std::vector<Outcomes> run_scene(const Workload& workload, const Settings& settings) {
    const auto go = [&](const Engine& engine) {
        std::vector<Trial> trials;
        trials.reserve(settings.threads.size());
        for (const int threads : settings.threads) {
            trials.push_back(run_trial(workload, engine, settings, threads));
        }
        return trials;
    };
    std::vector<Outcomes> by_threads(settings.threads.size());
    for (std::vector<std::vector<Trial>>& repeats : alternate(settings, go)) {
        for (std::size_t i = 0; i < by_threads.size(); ++i) {
            std::vector<Trial> trials;
            trials.reserve(repeats.size());
            for (std::vector<Trial>& repeat : repeats) {
                trials.push_back(std::move(repeat[i]));
            }
            by_threads[i].push_back(summarize(trials));
        }
    }
    for (std::size_t i = 0; settings.quality && i < settings.engines.size(); ++i) {
        by_threads.front()[i].quality = judge(workload, settings.engines[i], settings);
    }
    return by_threads;
}

void print_time_head(const Settings& settings, int threads, bool has_baseline) {
    Cells columns{"Scene"};
    add_time_heads(columns, settings.engines, "");
    add_time_heads(columns, settings.engines, " slowest");
    columns.emplace_back("Awake");
    if (has_baseline) {
        columns.push_back("carom's gain over " + threads_in_words(settings.threads.front()));
    }
    print_table_head("Milliseconds per step, " + threads_in_words(threads), columns);
}

void print_time_row(std::string_view scene, const Outcomes& outcomes, const Outcome* baseline) {
    Cells cells{std::string(scene)};
    add_time_cells(cells, outcomes, &Outcome::mean_step);
    add_time_cells(cells, outcomes, &Outcome::slowest_step);
    cells.push_back(counts_cell(outcomes, &Outcome::awake_bodies));
    if (baseline != nullptr) {
        cells.push_back(ratio(baseline->mean_step / outcomes[0].mean_step));
    }
    print_row(cells);
}

void print_means(std::span<const double> speed_ups) {
    std::string text = "Geometric mean of the ratios: **" + ratio(geometric_mean(speed_ups)) + "**";
    if (speed_ups.size() == standard_workloads().size()) {
        text +=
            " over all, **" + ratio(geometric_mean(speed_ups.first(workloads_from_box2d))) + "** over the first ten";
    }
    print_paragraph(text + ".");
}

void print_phases(std::span<const NamedWorkload> scenes, const std::vector<Outcomes>& table, const Settings& settings) {
    for (std::size_t engine = 0; engine < settings.engines.size(); ++engine) {
        std::vector<PhaseTime> every_phase;
        for (const Outcomes& outcomes : table) {
            add_phases(every_phase, outcomes[engine].phases, 0);
        }
        Cells columns{"Scene"};
        for (const PhaseTime& phase : every_phase) {
            columns.emplace_back(phase.name);
        }
        columns.emplace_back("Slowest is step");
        print_table_head("Phases of " + settings.engines[engine].name + ", in wall milliseconds per step", columns);
        for (std::size_t scene = 0; scene < scenes.size(); ++scene) {
            std::vector<PhaseTime> phases = every_phase;
            add_phases(phases, table[scene][engine].phases, 1);
            Cells cells{std::string(scenes[scene].name)};
            for (const PhaseTime& phase : phases) {
                cells.push_back(with_decimals(phase.milliseconds, 3));
            }
            cells.push_back(std::to_string(table[scene][engine].slowest_step_number));
            print_row(cells);
        }
    }
}

/// As "carom / peer", in bold where carom is over 10% worse by enough to show in the digits.
std::string quality_cell(const Outcomes& outcomes, double (*read)(const Quality&), int decimals) {
    const double ours = read(outcomes.front().quality);
    if (outcomes.size() == 1) {
        return with_decimals(ours, decimals);
    }
    const double theirs = read(outcomes.back().quality);
    const bool worse = ours > 1.1 * theirs && with_decimals(ours, decimals) != with_decimals(theirs, decimals);
    const std::string mark = worse ? "**" : "";
    return mark + with_decimals(ours, decimals) + mark + " / " + with_decimals(theirs, decimals);
}

void print_quality(std::span<const NamedWorkload> scenes, const std::vector<std::vector<Outcomes>>& results,
                   const Settings& settings) {
    const bool has_peer = settings.engines.size() > 1;
    print_table_head(has_peer ? "Quality, carom / " + settings.engines.back().name : "Quality",
                     {"Scene", "Mean overlap, mm", "Worst overlap, mm", "Worst joint gap, mm", "Escaped"});
    const auto mean_overlap = [](const Quality& quality) { return 1000 * quality.mean_overlap; };
    const auto worst_overlap = [](const Quality& quality) { return 1000 * quality.worst_overlap; };
    const auto joint_gap = [](const Quality& quality) { return 1000 * quality.worst_joint_gap; };
    const auto escaped = [](const Quality& quality) { return static_cast<double>(quality.escaped); };
    for (std::size_t scene = 0; scene < scenes.size(); ++scene) {
        const Outcomes& outcomes = results[scene].front();
        print_row({std::string(scenes[scene].name), quality_cell(outcomes, mean_overlap, 2),
                   quality_cell(outcomes, worst_overlap, 1), quality_cell(outcomes, joint_gap, 2),
                   quality_cell(outcomes, escaped, 0)});
    }
    if (has_peer) {
        print_paragraph("Lower is better. Bold marks where carom is more than 10% worse.");
    }
}

}  // namespace

std::vector<SpeedUps> report_scenes(std::span<const NamedWorkload> scenes, const Settings& settings) {
    std::vector<SpeedUps> all_speed_ups;
    std::vector<std::vector<Outcomes>> results;  // By scene. They are run as the first table is printed.
    for (std::size_t turn = 0; turn < settings.threads.size(); ++turn) {
        const int threads = settings.threads[turn];
        const bool is_first = turn == 0;
        print_time_head(settings, threads, !is_first);
        std::vector<Outcomes> table;
        SpeedUps speed_ups{.threads = threads};
        for (std::size_t scene = 0; scene < scenes.size(); ++scene) {
            if (is_first) {
                results.push_back(run_scene(scenes[scene].make(), settings));
            }
            const Outcomes& outcomes = table.emplace_back(results[scene][turn]);
            print_time_row(scenes[scene].name, outcomes, is_first ? nullptr : &results[scene].front().front());
            speed_ups.by_scene.push_back(outcomes.back().mean_step / outcomes.front().mean_step);
        }
        if (settings.engines.size() > 1) {
            print_means(speed_ups.by_scene);
            all_speed_ups.push_back(speed_ups);
        }
        if (settings.phases) {
            print_phases(scenes, table, settings);
        }
    }
    if (settings.quality) {
        print_quality(scenes, results, settings);
    }
    return all_speed_ups;
}

}  // namespace carom::bench
