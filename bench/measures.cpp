#include "measures.hpp"

#include "heap.hpp"
#include "report.hpp"

#include <array>
#include <limits>

namespace carom::bench {
namespace {

using Figures = std::vector<Figure>;

constexpr int crowd = 100'000;
constexpr int settling_steps = 60;

Figures rays(const Engine& engine, const Settings& settings) {
    const Workload workload = tumbler();
    const std::vector<Ray> volley = tumbler_rays(10'000);
    const int steps = settings.steps.value_or(workload.steps);
    Run run(workload, engine, 1, settings.clock);
    double stepping = 0;
    double casting = 0;
    std::size_t hits = 0;
    for (int step = 0; step < steps; ++step) {
        stepping += run.advance();
        casting += milliseconds_in(settings.clock, [&] { hits += run.simulation().cast_rays(volley); });
    }
    return {{"A step of `tumbler` and 10,000 ray casts, ms", (stepping + casting) / steps},
            {"The ray casts alone, ms", casting / steps},
            {"Rays that hit", static_cast<double>(hits) / steps, false}};
}

/// An engine may put work off until the next step, so the steps are shown too.
Figures churn(const Engine& engine, const Settings& settings) {
    Workload workload = loose_boxes(crowd);
    workload.script.push_back({2, Remove{{0, workload.bodies.size()}}});
    Run run(workload, engine, 1, settings.clock);
    double calls = 0;
    double steps = 0;
    for (int step = 0; step < 2; ++step) {
        calls += milliseconds_in(settings.clock, [&] { run.build(); });
        steps += run.advance();
    }
    return {{"Creating and removing 100,000 bodies, ms", calls},
            {"The same with a step after each, ms", calls + steps}};
}

struct Footprint {
    double milliseconds = 0;
    double bytes = 0;
};

Footprint footprint(const Workload& workload, const Engine& engine, Clock clock, int steps) {
    const std::size_t before = heap_bytes();
    Run run(workload, engine, 1, clock);
    const double milliseconds = run.advance(steps);
    return {milliseconds, static_cast<double>(heap_bytes() - before)};
}

Figures memory(const Engine& engine, const Settings& settings) {
    const auto bytes_of = [&](const Workload& workload) {
        return footprint(workload, engine, settings.clock, settling_steps).bytes;
    };
    return {{"Heap for 10,000 boxes resting on shelves, bytes a box", bytes_of(shelved_boxes()) / 10'000},
            {"The same for 10,010 boxes in pyramids", bytes_of(pyramid_shelves(14, 13)) / 10'010}};
}

double allocations_after(int warm_up, int steps, const Workload& workload, const Engine& engine) {
    Run run(workload, engine, 1, Clock::wall);
    run.advance(warm_up);
    const std::size_t before = heap_allocations();
    run.advance(steps);
    return static_cast<double>(heap_allocations() - before);
}

Figures allocations(const Engine& engine, const Settings&) {
    return {{"Allocations in 100 steps of resting pyramids",
             allocations_after(settling_steps, 100, pyramid_shelves(5, 4), engine), false},
            {"Allocations in the last 1,000 steps of `small_game`", allocations_after(4000, 1000, small_game(), engine),
             false}};
}

Figures scaling(const Engine& engine, const Settings& settings) {
    const int steps = settings.steps.value_or(40);
    const Footprint small = footprint(pyramid_shelves(20, 20), engine, settings.clock, steps);
    const Footprint large = footprint(pyramid_shelves(80, 50), engine, settings.clock, steps);
    return {{"A step of 220,000 boxes in pyramids, ms", large.milliseconds / steps},
            {"Their time over that of 22,000", large.milliseconds / small.milliseconds, false},
            {"Their memory over that of 22,000", large.bytes / small.bytes, false}};
}

Figures idle(const Engine& engine, const Settings& settings) {
    const auto time_beside = [&](int count, BodyType type) {
        const Workload workload = beside_idle(count, type);
        Run run(workload, engine, 1, settings.clock);
        run.advance(settling_steps);
        return run.advance(settings.steps.value_or(workload.steps));
    };
    const double alone = time_beside(0, BodyType::fixed);
    return {{"100 awake bodies beside 100,000 asleep, over their time alone",
             time_beside(crowd, BodyType::dynamic) / alone, false},
            {"The same beside 100,000 static bodies", time_beside(crowd, BodyType::fixed) / alone, false}};
}

/// The world steps between a snapshot and its restore, so that neither can skip what has not changed.
Figures snapshot(const Engine& engine, const Settings& settings) {
    const Workload workload = pile();
    const int rounds = settings.steps.value_or(workload.steps);
    Run run(workload, engine, 1, settings.clock);
    run.advance(workload.steps);
    Simulation& simulation = run.simulation();
    double copying = simulation.snapshot() ? 0 : std::numeric_limits<double>::quiet_NaN();
    double serializing = copying;
    double stepping = 0;
    for (int round = 0; round < rounds; ++round) {
        copying += milliseconds_in(settings.clock, [&] { simulation.snapshot(); });
        stepping += run.advance();
        copying += milliseconds_in(settings.clock, [&] { simulation.restore(); });
        run.advance();
        serializing += milliseconds_in(settings.clock, [&] { simulation.serialize(); });
    }
    return {{"Taking and restoring a snapshot of 800 piled bodies, ms", copying / rounds},
            {"That over the time of one step", copying / stepping, false},
            {"Taking one as bytes that could be stored, ms", serializing / rounds}};
}

std::vector<double> median_values(const std::vector<Figures>& repeats) {
    std::vector<std::vector<double>> rows;
    for (const Figures& figures : repeats) {
        std::vector<double>& row = rows.emplace_back();
        for (const Figure& one : figures) {
            row.push_back(one.value);
        }
    }
    return medians(rows);
}

void report_measure(const Measure& measure, const Settings& settings) {
    const auto results = alternate(settings, [&](const Engine& engine) { return measure.take(engine, settings); });
    const Figures& figures = results.front().front();
    const std::vector<double> ours = median_values(results.front());
    const std::vector<double> theirs = median_values(results.back());
    for (std::size_t i = 0; i < figures.size(); ++i) {
        Cells cells{std::string(figures[i].label), figure(ours[i])};
        if (results.size() > 1) {
            cells.push_back(figure(theirs[i]));
            cells.push_back(figures[i].is_cost ? ratio(theirs[i] / ours[i]) : "");
        }
        print_row(cells);
    }
}

}  // namespace

std::span<const Measure> standard_measures() {
    static constexpr std::array<Measure, 7> all{{
        {"rays", rays},
        {"churn", churn},
        {"memory", memory},
        {"allocations", allocations},
        {"scaling", scaling},
        {"idle", idle},
        {"snapshot", snapshot},
    }};
    return all;
}

void report_measures(std::span<const Measure> measures, const Settings& settings) {
    Cells columns{"Measure"};
    for (const Engine& engine : settings.engines) {
        columns.push_back(engine.name);
    }
    if (settings.engines.size() > 1) {
        columns.emplace_back("Ratio");
    }
    print_table_head("Other costs, 1 thread", columns);
    for (const Measure& measure : measures) {
        report_measure(measure, settings);
    }
}

}  // namespace carom::bench
