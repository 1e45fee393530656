// carom view: hands over to carom-view, the one program that needs the window libraries.
#include <filesystem>
#include <memory>

#ifndef _WIN32
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
extern char** environ;
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include "open_scene.hpp"
#include "render/follow.hpp"
#include "render/style.hpp"
#include "view/advice.hpp"

namespace carom::app {
namespace {

struct Arguments {
    std::string source;
    std::string follow;
    bool paused = false;
    StyleArguments style;
};

std::filesystem::path own_folder() {
    std::string path = "/proc/self/exe";
#ifdef __APPLE__
    std::uint32_t size = 4096;
    path.assign(size, '\0');
    _NSGetExecutablePath(path.data(), &size);
#endif
    std::error_code ignored;
    return std::filesystem::canonical(path.c_str(), ignored).parent_path();
}

// It is beside the command in a build tree, and in the libexec folder once installed.
std::optional<std::string> find_viewer() {
    const std::filesystem::path home = own_folder();
    for (const auto& path : {home / "carom-view", home / CAROM_VIEWER_FOLDER / "carom-view"}) {
        if (std::error_code ignored; !home.empty() && std::filesystem::is_regular_file(path, ignored)) {
            return path.lexically_normal().string();
        }
    }
    return std::nullopt;
}

std::string join(const std::vector<std::string>& lists) {
    std::string joined;
    for (const std::string& list : lists) {
        joined += (joined.empty() ? "" : ",") + list;
    }
    return joined;
}

// Returns only if the program cannot start.
void become([[maybe_unused]] std::vector<std::string> command) {
#ifndef _WIN32
    // After exec there would be nobody left to explain a missing library, so the program is tried first.
    std::vector<char*> words{command.front().data(), nullptr};
    pid_t trial = 0;
    int status = 0;
    if (posix_spawn(&trial, words.front(), nullptr, nullptr, words.data(), environ) != 0 ||
        (waitpid(trial, &status, 0) == trial && status != 0)) {
        return;
    }
    words.clear();
    for (std::string& word : command) {
        words.push_back(word.data());
    }
    words.push_back(nullptr);
    execv(words.front(), words.data());
#endif
}

int view(const Arguments& arguments) {
    const std::optional<std::string> viewer = find_viewer();
    if (!viewer) {
        return fail(
            "this carom has no viewer, which is built only if SDL2, Dear ImGui and Fontconfig are there (on Debian: "
            "libsdl2-dev, libimgui-dev and libfontconfig-dev), so it cannot open a window" +
                render_instead(arguments.source),
            exit_failure);
    }
    const StyleArguments& style = arguments.style;
    become({*viewer, arguments.source, join(style.show), join(style.hide), style.color,
            arguments.paused ? "paused" : "playing", arguments.follow});
    return fail(*viewer + " cannot start, most likely for want of SDL2, so there is no window" +
                    render_instead(arguments.source),
                exit_failure);
}

}  // namespace

Verb view_verb() {
    const auto arguments = std::make_shared<Arguments>();
    std::vector<Option> options{
        scene_argument(arguments->source),
        {.names = "--paused", .target = &arguments->paused, .help = "Wait before the first step"},
        follow_option(arguments->follow),
    };
    add_style_options(options, arguments->style);
    return {.name = "view",
            .summary = "Open a scene in a window, to play with it, rewind it and ask why",
            .options = std::move(options),
            .footer =
                "Drag a body to move it, or the background to pan. Scroll to zoom. Click two bodies to explain them.\n"
                "Space pauses, Left and Right step, F fits the view, C follows the selected body, R restarts,\n"
                "and 1 to 8 switch the overlays.\n"
                "The scene is loaded again whenever its file changes.",
            .run = [arguments] { return view(*arguments); }};
}

}  // namespace carom::app
