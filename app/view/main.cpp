// carom-view, which `carom view` starts. It is a program of its own so that `carom` needs no window libraries.
// Its arguments are private to the two: SCENE SHOW HIDE COLOR (paused|playing) FOLLOW, or none to prove that it can
// start.
#include <imgui.h>

#include <chrono>
#include <thread>

#include "open_scene.hpp"
#include "render/follow.hpp"
#include "view/advice.hpp"
#include "view/controls.hpp"
#include "view/panels.hpp"
#include "view/stage.hpp"
#include "view/window.hpp"

namespace carom::app {
namespace {

void run(Window& window, Session& session) {
    using Clock = std::chrono::steady_clock;
    // ImGui takes a few frames to settle after an event. From then on a paused viewer all but sleeps.
    constexpr int frames_to_settle = 3;
    constexpr auto shortest_frame = std::chrono::milliseconds(8);  // For drivers that do not wait for the screen.

    Controls controls(session);
    apply_theme();
    int quiet_frames = 0;
    for (Clock::time_point previous = Clock::now();; ++quiet_frames) {
        const bool idle = session.paused && quiet_frames > frames_to_settle && !ImGui::IsAnyItemActive();
        SDL_Event event;
        for (int wait = idle ? 250 : 0; window.next_event(event, wait); wait = 0) {
            if (event.type == SDL_QUIT) {
                return;
            }
            controls.handle(event);
            quiet_frames = 0;
            if (is_button(event)) {
                break;
            }
        }
        const Clock::time_point now = Clock::now();
        session.update(std::chrono::duration<double>(now - previous).count());
        previous = now;

        window.begin_frame();
        draw_panels(session);
        draw_stage(session);
        window.end_frame();
        window.set_title(session.title());
        quiet_frames = session.paused ? std::min(quiet_frames, frames_to_settle) : 0;
        std::this_thread::sleep_until(now + shortest_frame);
    }
}

int view(const std::string& source, const StyleArguments& style, bool paused, const std::string& follow) {
    const Result<DebugDrawOptions> options = parse_style(style);
    if (!options) {
        return fail(options.error());
    }
    Result<Scene> scene = open_scene(source);
    if (!scene) {
        return fail(scene.error());
    }
    if (!follow.empty() && !has_or_will_have(*scene, follow)) {
        return fail(source + ": " + no_body_to_follow(*scene, follow));
    }
    const Result<std::unique_ptr<Window>> window = Window::open();
    if (!window) {
        return fail(window.error().message + render_instead(source), exit_failure);
    }
    Session session(source, std::move(*scene), *options);
    session.paused = paused;
    session.follow(follow);
    if (style.color == "auto") {
        session.options.color_by = session.legend().most_telling();
    }
    run(**window, session);
    return exit_success;
}

}  // namespace
}  // namespace carom::app

int main(int count, char** values) {
    const std::vector<std::string> words(values, values + count);
    if (words.size() == 1) {
        return carom::app::exit_success;
    }
    if (words.size() != 7) {
        return carom::app::fail("this program is started by `carom view`");
    }
    return carom::app::view(words[1], {{words[2]}, {words[3]}, words[4]}, words[5] == "paused", words[6]);
}
