#include "run.hpp"

#include <algorithm>
#include <chrono>
#include <limits>

#include "base/files.hpp"
#include "open_scene.hpp"
#include "progress_bar.hpp"
#include "report.hpp"
#include "scene/json_document.hpp"
#include "scene/text.hpp"
#include "terminal.hpp"

namespace carom::app {
namespace {

namespace fs = std::filesystem;

constexpr int default_step_count = 600;
constexpr double largest_count = std::numeric_limits<int>::max();

bool is_same_file(const fs::path& a, const fs::path& b) {
    std::error_code ignored;
    return !a.empty() && !b.empty() &&
           fs::weakly_canonical(fs::absolute(a, ignored), ignored) ==
               fs::weakly_canonical(fs::absolute(b, ignored), ignored);
}

bool holds_snapshot(const fs::path& path) {
    const Result<std::string> bytes = detail::read_file(path, scene_file::max_file_size);
    return bytes && Snapshot::is_encoded(*bytes);
}

// A long run should not end in finding that its result has nowhere to go.
std::optional<std::string> fault_in_outputs(const RunArguments& arguments) {
    std::error_code ignored;
    for (const std::string& output : {arguments.save, arguments.export_to}) {
        const fs::path folder = fs::path(output).parent_path();
        if (!folder.empty() && !fs::is_directory(folder, ignored)) {
            return output + ": cannot write: there is no folder " + detail::display_name(folder);
        }
        if (fs::is_directory(output, ignored)) {
            return output + ": cannot write: it is a folder";
        }
        if (fs::is_regular_file(output, ignored) && is_same_file(output, arguments.source) &&
            (output == arguments.export_to || !holds_snapshot(output))) {
            return output + ": this would overwrite the file that is being run; choose another name";
        }
    }
    if (is_same_file(arguments.save, arguments.export_to)) {
        return arguments.save + ": --save and --export cannot share a file";
    }
    return std::nullopt;
}

std::optional<Error> write_outputs(const Scene& scene, const RunArguments& arguments) {
    if (Snapshot snapshot; !arguments.save.empty() && scene.snapshot(snapshot)) {
        if (std::optional<Error> error = snapshot.save(arguments.save)) {
            return error;
        }
    }
    if (!arguments.export_to.empty()) {
        return detail::write_file_atomically(arguments.export_to, scene.to_text());
    }
    return std::nullopt;
}

bool choose_hardware(World& world, const RunArguments& arguments) {
    WorldDef def = world.def();
    def.threads = arguments.threads;
    for (const Simd simd : supported_simd()) {
        def.simd = to_string(simd) == arguments.simd ? simd : def.simd;
    }
    return world.set_def(def);
}

std::optional<Error> timed_step(Scene& scene, Profile& profile) {
    using Clock = std::chrono::steady_clock;
    if (std::optional<Error> error = scene.run_script()) {
        return error;
    }
    const Clock::time_point start = Clock::now();
    std::optional<Error> error = scene.step();
    const double milliseconds = std::chrono::duration<double, std::milli>(Clock::now() - start).count();
    ++profile.steps;
    profile.total_ms += milliseconds;
    profile.max_ms = std::max(profile.max_ms, milliseconds);
    for (const PhaseTime& phase : scene.world().phase_times()) {
        const auto total = std::ranges::find(profile.phases, phase.name, &PhaseTime::name);
        if (total == profile.phases.end()) {
            profile.phases.push_back(phase);
        } else {
            total->milliseconds += phase.milliseconds;
        }
    }
    return error;
}

int open_and_run(const RunArguments& arguments) {
    Result<Scene> scene = open_scene(arguments.source);
    if (!scene) {
        return fail(scene.error());
    }
    const Demo* demo = demo_meant_by(arguments.source);
    return run_scene(*scene, arguments, demo != nullptr ? demo->steps : default_step_count);
}

}  // namespace

std::vector<Option> with_run_options(std::vector<Option> first, RunArguments& arguments) {
    std::vector<std::string> simd_names{std::string(to_string(Simd::automatic))};
    for (const Simd simd : supported_simd()) {
        simd_names.emplace_back(to_string(simd));
    }
    first.insert(
        first.end(),
        {{.names = "--steps",
          .target = &arguments.steps,
          .help = "How many steps to take (600, or a demo's own length)",
          .value_name = "N",
          .range = Range{0, largest_count}},
         {.names = "--threads",
          .target = &arguments.threads,
          .help = "How many threads to use (1). The result is the same",
          .value_name = "T",
          .range = Range{1, 64}},
         {.names = "--simd",
          .target = &arguments.simd,
          .help = "auto, or a name that `carom info` lists. The result is the same",
          .value_name = "NAME",
          .choices = simd_names},
         {.names = "--json", .target = &arguments.json, .help = "Print the bodies, joints and events as JSON"},
         {.names = "--every",
          .target = &arguments.every,
          .help = "Also report after every K-th step",
          .value_name = "K",
          .range = Range{1, largest_count}},
         {.names = "--profile", .target = &arguments.profile, .help = "Also report the time that each phase took"},
         {.names = "--save",
          .target = &arguments.save,
          .help = "Write a snapshot, from which a run goes on exactly",
          .value_name = "FILE"},
         {.names = "--export",
          .target = &arguments.export_to,
          .help = "Write the final state as a scene",
          .value_name = "FILE"}});
    return first;
}

int run_scene(Scene& scene, const RunArguments& arguments, int default_steps,
              const std::function<void(const Scene&)>& watch) {
    if (const std::optional<std::string> fault = fault_in_outputs(arguments)) {
        return fail(*fault);
    }
    if (!choose_hardware(scene.world(), arguments)) {
        return exit_failure;
    }
    const ReportOptions options{.title = arguments.source, .frames = arguments.every > 0, .profile = arguments.profile};
    const std::unique_ptr<Report> report = arguments.json ? make_json_report(options) : make_text_report(options);
    const int steps = arguments.steps.value_or(default_steps);
    ProgressBar progress(steps, !watch && !(options.frames && is_terminal(stdout)));
    scene.world().set_error_handler([&](const Error& error) {
        progress.erase();
        warn(printable(arguments.source + ": " + error.message));
    });

    Profile profile;
    std::optional<Error> error;
    while (profile.steps < steps && !(error = timed_step(scene, profile))) {
        report->note_step(scene);
        if (options.frames && scene.world().step_count() % static_cast<std::uint64_t>(arguments.every) == 0) {
            report->note_frame(scene);
        }
        if (watch) {
            watch(scene);
        }
        progress.update(profile.steps);
    }
    progress.erase();
    scene.world().set_error_handler({});
    if (error) {
        return fail(arguments.source + ": " + error->message);
    }
    if (const std::optional<Error> unwritten = write_outputs(scene, arguments)) {
        return fail(*unwritten, exit_failure);
    }
    report->finish(scene, profile);
    return exit_success;
}

Verb run_verb() {
    const auto arguments = std::make_shared<RunArguments>();
    return {.name = "run",
            .summary = "Simulate a scene, or go on from a snapshot",
            .options = with_run_options({scene_argument(arguments->source)}, *arguments),
            .footer =
                "Examples:\n"
                "  carom run level.json --steps 120 --json\n"
                "  carom run level.json --save level.snapshot && carom run level.snapshot",
            .run = [arguments] { return open_and_run(*arguments); }};
}

}  // namespace carom::app
