#include <memory>

#include "animation.hpp"
#include "demos.hpp"
#include "run.hpp"
#include "scene/text.hpp"
#include "terminal.hpp"

namespace carom::app {
namespace {

struct DemoArguments {
    RunArguments run{};
    bool print_scene = false;
};

int list_demos() {
    Table table;
    for (const Demo& demo : demos()) {
        table.push_back({std::string(demo.name), std::string(demo.summary)});
    }
    print("Demos:\n" + lay_out(table) +
          "\n`carom demo NAME` plays one, and `carom demo NAME --print` gives its scene file.\n"
          "Any verb that takes a scene also takes a demo's name.\n");
    return exit_success;
}

int play_demo(const DemoArguments& arguments) {
    const RunArguments& run = arguments.run;
    if (run.source.empty()) {
        return list_demos();
    }
    const Demo* demo = find_demo(run.source);
    if (demo == nullptr) {
        const std::string suggestion = suggest_demo(run.source);
        return fail("there is no demo " + scene_file::in_quotes(run.source) +
                    (suggestion.empty() ? "; `carom demo` lists them" : suggestion));
    }
    if (arguments.print_scene) {
        print(demo->text());
        return exit_success;
    }
    Result<Scene> scene = Scene::parse(demo->text());
    if (!scene) {
        return fail(scene.error(), exit_failure);
    }
    if (run.json || run.every > 0 || run.profile || !is_terminal(stdout)) {
        return run_scene(*scene, run, demo->steps);
    }
    Animation animation(*scene, demo->summary);
    return run_scene(*scene, run, demo->steps, [&](const Scene& now) { animation.show(now); });
}

}  // namespace

Verb demo_verb() {
    const auto arguments = std::make_shared<DemoArguments>();
    return {.name = "demo",
            .summary = "List the built-in scenes, or play one in the terminal",
            .options = with_run_options(
                {{.names = "NAME",
                  .target = &arguments->run.source,
                  .help = "The demo to play. Without it, they are listed"},
                 {.names = "--print", .target = &arguments->print_scene, .help = "Print its scene file instead"}},
                arguments->run),
            .footer =
                "Examples:\n"
                "  carom demo wrecking-ball\n"
                "  carom demo car --print > car.json",
            .run = [arguments] { return play_demo(*arguments); }};
}

}  // namespace carom::app
