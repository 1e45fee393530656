// carom_bench: the same games and scenes on carom and on Box2D, side by side.
#include "chart.hpp"
#include "games/game_table.hpp"
#include "measures.hpp"
#include "report.hpp"
#include "scene_tables.hpp"

#include "base/files.hpp"

#include <getopt.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <thread>

namespace carom::bench {
namespace {

constexpr const char* usage = R"(Usage: carom_bench [NAME...] [options]

Runs the named games, scenes and measures on carom and on Box2D in turn, and prints the medians as Markdown.
The names "games", "scenes", "jointed" and "measures" stand for all of their kind. With no name it runs everything.

  --threads LIST  thread counts for the scenes, such as 1,2 (default: 1)
  --repeats N     runs of each engine (default: 3)
  --steps N       steps or frames in each run (default: the scene's or game's own)
  --simd NAME     carom's instruction set (default: auto)
  --carom-only    leave Box2D out
  --no-quality    do not measure overlap, joint gaps and escapes
  --phases        also print the time in each phase of the step
  --cpu-time      time by the thread's processor time, for a busy machine (one thread only)
  --chart FILE    draw the scenes' ratios as SVG
)";

struct Request {
    Settings settings{};
    std::vector<NamedGame> games{};
    std::vector<NamedWorkload> scenes{};
    std::vector<NamedWorkload> jointed{};
    std::vector<Measure> measures{};
    Simd simd = Simd::automatic;
    bool carom_only = false;
    std::string chart{};
};

[[noreturn]] void refuse(const std::string& cause) {
    std::fprintf(stderr, "carom_bench: %s\n", cause.c_str());
    std::exit(2);
}

template <class Named>
std::string list_names(std::span<const Named> all) {
    std::string names;
    for (const Named& one : all) {
        names += " " + std::string(one.name);
    }
    return names;
}

std::string known_names() {
    return "\nGames:" + list_names(standard_games()) + "\nScenes:" + list_names(standard_workloads()) +
           "\nJointed:" + list_names(jointed_workloads()) + "\nMeasures:" + list_names(standard_measures());
}

int parse_count(std::string_view text, const std::string& flag, int most) {
    int count = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
    if (error != std::errc{} || end != text.data() + text.size() || count < 1 || count > most) {
        refuse(flag + " takes a number from 1 to " + std::to_string(most) + ", not \"" + std::string(text) + "\"");
    }
    return count;
}

std::vector<int> parse_threads(const std::string& list) {
    std::vector<int> counts;
    std::istringstream stream(list + ",");
    for (std::string item; std::getline(stream, item, ',');) {
        counts.push_back(parse_count(item, "--threads", 32));
    }
    return counts;
}

Simd parse_simd(std::string_view name) {
    std::vector<Simd> choices = supported_simd();
    choices.push_back(Simd::automatic);
    std::string names;
    for (const Simd simd : choices) {
        if (to_string(simd) == name) {
            return simd;
        }
        names += " " + std::string(to_string(simd));
    }
    refuse("--simd takes one of these on this processor:" + names);
}

/// Adds those of `all` that one of the names asks for, and strikes those names off.
template <class Named>
std::vector<Named> take_named(std::span<const Named> all, std::string_view every, std::vector<std::string>& names) {
    const bool wants_all = std::erase(names, every) > 0;
    std::vector<Named> chosen;
    for (const Named& one : all) {
        if (std::erase(names, one.name) > 0 || wants_all) {
            chosen.push_back(one);
        }
    }
    return chosen;
}

void apply_option(Request& request, int code, const char* value) {
    Settings& settings = request.settings;
    switch (code) {
        case 't':
            settings.threads = parse_threads(value);
            break;
        case 'r':
            settings.repeats = parse_count(value, "--repeats", 1000);
            break;
        case 'n':
            settings.steps = parse_count(value, "--steps", 1'000'000);
            break;
        case 's':
            request.simd = parse_simd(value);
            break;
        case 'o':
            request.carom_only = true;
            break;
        case 'q':
            settings.quality = false;
            break;
        case 'p':
            settings.phases = true;
            break;
        case 'u':
            settings.clock = Clock::thread;
            break;
        case 'c':
            request.chart = value;
            break;
        case 'h':
            std::printf("%s%s\n", usage, known_names().c_str());
            std::exit(EXIT_SUCCESS);
        default:
            refuse("see --help");
    }
}

Request parse_arguments(int count, char** arguments) {
    constexpr std::array<option, 11> options{{
        {"threads", required_argument, nullptr, 't'},
        {"repeats", required_argument, nullptr, 'r'},
        {"steps", required_argument, nullptr, 'n'},
        {"simd", required_argument, nullptr, 's'},
        {"carom-only", no_argument, nullptr, 'o'},
        {"no-quality", no_argument, nullptr, 'q'},
        {"phases", no_argument, nullptr, 'p'},
        {"cpu-time", no_argument, nullptr, 'u'},
        {"chart", required_argument, nullptr, 'c'},
        {"help", no_argument, nullptr, 'h'},
        {},
    }};
    Request request;
    for (int code = 0; (code = getopt_long(count, arguments, "h", options.data(), nullptr)) != -1;) {
        apply_option(request, code, optarg);
    }
    std::vector<std::string> names(arguments + optind, arguments + count);
    if (names.empty()) {
        names = {"games", "scenes", "jointed", "measures"};
    }
    request.games = take_named(standard_games(), "games", names);
    request.scenes = take_named(standard_workloads(), "scenes", names);
    request.jointed = take_named(jointed_workloads(), "jointed", names);
    request.measures = take_named(standard_measures(), "measures", names);
    if (!names.empty()) {
        refuse("nothing is called \"" + names.front() + "\"" + known_names());
    }
    if (request.settings.clock == Clock::thread && request.settings.threads != std::vector{1}) {
        refuse("--cpu-time sees only the calling thread, so it needs --threads 1");
    }
    if (!request.chart.empty() && (request.carom_only || request.scenes.empty())) {
        refuse("--chart needs both engines and at least one scene");
    }
    request.settings.engines = {carom_engine(request.simd)};
    if (!request.carom_only) {
        request.settings.engines.push_back(box2d_engine());
    }
    // The chart is for the manual, which speaks of Box2D 3.2.
    if (const std::string& version = request.settings.engines.back().version;
        !request.chart.empty() && !version.starts_with("3.")) {
        refuse("--chart needs Box2D 3.2, but this program was built with " + version +
               ". Name the folder where 3.2 is installed in CMAKE_PREFIX_PATH");
    }
    return request;
}

std::string processor_name() {
    std::ifstream file("/proc/cpuinfo");
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with("model name") && line.find(": ") != std::string::npos) {
            return line.substr(line.find(": ") + 2);
        }
    }
    return "An unknown processor";
}

void print_conditions(const Settings& settings) {
    for (const Engine& engine : settings.engines) {
        std::printf("- %s %s, %s.\n", engine.name.c_str(), engine.version.c_str(), engine.remark.c_str());
    }
    std::printf("- %s, %u cores. Compiler version %s.\n", processor_name().c_str(), std::thread::hardware_concurrency(),
                __VERSION__);
    std::printf("- %s time, median of %d. A ratio above 1 is in carom's favour.\n",
                settings.clock == Clock::wall ? "Wall" : "Processor", settings.repeats);
}

void run(const Request& request) {
    const Settings& settings = request.settings;
    print_conditions(settings);
    if (!request.games.empty()) {
        report_games(request.games, settings);
    }
    if (!request.scenes.empty()) {
        const std::vector<SpeedUps> speed_ups = report_scenes(request.scenes, settings);
        if (!request.chart.empty()) {
            const std::string svg = draw_chart(request.scenes, speed_ups, settings.engines.back());
            if (const std::optional<Error> error = detail::write_file_atomically(request.chart, svg)) {
                refuse(error->message);
            }
        }
    }
    if (!request.jointed.empty()) {
        report_scenes(request.jointed, settings);
    }
    if (!request.measures.empty()) {
        report_measures(request.measures, settings);
    }
}

}  // namespace
}  // namespace carom::bench

int main(int count, char** arguments) { carom::bench::run(carom::bench::parse_arguments(count, arguments)); }
