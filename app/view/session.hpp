// What the viewer shows, and what can be done to it. Nothing here knows of a window.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "render/camera.hpp"
#include "render/style.hpp"
#include "view/timeline.hpp"

namespace carom::app {

class Session {
  public:
    Session(std::string source, Scene scene, DebugDrawOptions style);

    // The panels change these directly. The bodies in `options.highlight` are the selection.
    DebugDrawOptions options;
    Camera camera{};
    std::optional<Pull> pull{};
    bool paused = false;
    float speed = 1;

    [[nodiscard]] const Timeline& timeline() const { return timeline_; }
    [[nodiscard]] const World& world() const { return timeline_.world(); }
    [[nodiscard]] const Legend& legend() const { return legend_; }
    // Averaged over the last few dozen steps, unless the user is stepping by hand.
    [[nodiscard]] const std::vector<PhaseTime>& phase_times() const { return phase_times_; }
    // Empty, or why the scene could not be reloaded or stepped.
    [[nodiscard]] const std::string& problem() const { return problem_; }
    [[nodiscard]] std::string title() const;

    // Plays for this much real time, and reloads the scene if its file has changed.
    void update(double seconds);
    // These pause.
    void step_forward();
    void step_back();
    void seek(std::uint64_t step);

    void reload();
    // The view stays fitted, whatever the size of the window, until the user moves the camera.
    void fit();
    // Keeps the body of this name in the middle whenever there is one, until the user pans or fits the view.
    void follow(std::string name);
    void resize(int width, int height);
    void pan(Point pixels);
    void zoom(Point pixel, double factor);

    // Prefers a body that moves, and forgives a miss of a few pixels. Null if there is none.
    [[nodiscard]] BodyId body_at(Point pixel) const;
    // Adds a body to the selection of up to two, or takes it out. A null body clears the selection.
    void select(BodyId body);
    void move(BodyId body, Vec2 position);

  private:
    using FileStamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    [[nodiscard]] std::optional<FileStamp> file_stamp() const;
    void show_opening();
    void keep_up();
    void advance();
    void report(const std::optional<Error>& error);

    std::string source_;
    Timeline timeline_;
    Legend legend_;
    std::vector<PhaseTime> phase_times_;
    std::string problem_;
    std::optional<Bounds> fitted_;
    std::string followed_;
    bool needs_close_up_ = false;  // The followed body has not been seen yet.
    std::optional<FileStamp> loaded_stamp_;
    double owed_seconds_ = 0;
    double seconds_since_check_ = 0;
};

}  // namespace carom::app
