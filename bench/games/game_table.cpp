#include "games/game_table.hpp"

#include "report.hpp"

#include <algorithm>
#include <numeric>

namespace carom::bench {
namespace {

/// One engine's go at one game.
struct Match {
    std::vector<double> frame_times{};  ///< In microseconds.
    double awake_bodies = 0;            ///< Mean.
    double score = 0;
    double mean_frame = 0;
    double slow_frame = 0;  ///< The 99th percentile.
};

/// Building the level and its first step count as loading, and are not timed.
Match play_match(const NamedGame& named, const Engine& engine, const Settings& settings) {
    const int frames = settings.steps.value_or(named.frames);
    const std::unique_ptr<Stage> stage = engine.create_stage(named.gravity);
    const std::unique_ptr<Game> game = named.make(*stage, named.size);
    stage->step();
    Match match;
    for (int frame = 0; frame < frames; ++frame) {
        match.frame_times.push_back(1000 * milliseconds_in(settings.clock, [&] { game->play(frame); }));
        match.awake_bodies += static_cast<double>(stage->awake_bodies()) / frames;
    }
    match.score = game->score;
    return match;
}

/// Each repeat does the same work in the same frame, so a frame's median leaves out the machine's hiccups.
Match typical_match(const std::vector<Match>& repeats) {
    std::vector<std::vector<double>> rows;
    rows.reserve(repeats.size());
    for (const Match& repeat : repeats) {
        rows.push_back(repeat.frame_times);
    }
    std::vector<double> times = medians(rows);
    std::sort(times.begin(), times.end());
    Match match = repeats.front();
    match.mean_frame = std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
    match.slow_frame = times[times.size() * 99 / 100];
    return match;
}

void print_game_head(const Settings& settings) {
    Cells columns{"Game"};
    add_time_heads(columns, settings.engines, "");
    add_time_heads(columns, settings.engines, " 99%");
    columns.insert(columns.end(), {"Awake", "Score"});
    print_table_head("Microseconds per frame, 1 thread", columns);
}

}  // namespace

void report_games(std::span<const NamedGame> games, Settings settings) {
    if (std::erase_if(settings.engines, [](const Engine& engine) { return !engine.create_stage; }) > 0) {
        print_paragraph("The games need Box2D 3.2, so carom plays them alone.");
    }
    print_game_head(settings);
    std::vector<double> ratios;
    for (const NamedGame& game : games) {
        std::vector<Match> matches;
        for (const std::vector<Match>& repeats :
             alternate(settings, [&](const Engine& engine) { return play_match(game, engine, settings); })) {
            matches.push_back(typical_match(repeats));
        }
        Cells cells{std::string(game.name)};
        add_time_cells(cells, matches, &Match::mean_frame);
        add_time_cells(cells, matches, &Match::slow_frame);
        cells.insert(cells.end(), {counts_cell(matches, &Match::awake_bodies), counts_cell(matches, &Match::score)});
        print_row(cells);
        ratios.push_back(matches.back().mean_frame / matches.front().mean_frame);
    }
    if (settings.engines.size() > 1) {
        const auto [least, most] = std::minmax_element(ratios.begin(), ratios.end());
        print_paragraph("Geometric mean of the ratios: **" + ratio(geometric_mean(ratios)) + "**, from " +
                        ratio(*least) + " to " + ratio(*most) + ".");
    }
}

}  // namespace carom::bench
