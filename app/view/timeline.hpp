// A scene's past, which can be gone back to.
#pragma once

#include <carom/scene.hpp>

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>

namespace carom::app {

// The mouse, holding a body for one step.
struct Pull {
    BodyId body{};
    Vec2 anchor{};  // In the body's frame.
    Vec2 target{};
};

// Stepping is deterministic, so a snapshot now and then and a record of the mouse give back every step exactly.
// When the snapshots outgrow their budget, the oldest part of the past is forgotten.
class Timeline {
  public:
    struct LogEntry {
        std::uint64_t step = 0;
        EventType type = EventType::begin;
        std::string text{};
    };

    static constexpr std::uint64_t keyframe_interval = 15;
    static constexpr std::size_t most_log_entries = 5000;

    explicit Timeline(Scene scene, std::size_t budget_in_bytes = std::size_t{256} << 20U);

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const World& world() const { return scene_.world(); }
    [[nodiscard]] std::uint64_t first() const { return keyframes_.begin()->first; }
    [[nodiscard]] std::uint64_t now() const { return world().step_count(); }
    [[nodiscard]] std::uint64_t last() const { return last_; }
    // The latest events up to last(), oldest first.
    [[nodiscard]] const std::deque<LogEntry>& log() const { return log_; }

    // Goes one step on. Without a pull, a step that was taken before is taken in the same way again.
    // A pull changes history, so all that came after it is dropped.
    [[nodiscard]] std::optional<Error> advance(const std::optional<Pull>& pull = {});
    // Goes to the nearest step from first() to last().
    [[nodiscard]] std::optional<Error> seek(std::uint64_t step);
    // Puts a body elsewhere between steps, and drops all that came after.
    void move(BodyId body, Vec2 position);

  private:
    struct Keyframe {
        Snapshot snapshot{};
        JointId mouse{};
        std::size_t bytes = 0;
        bool edited = false;  // Stepping up to it would not give this state.
    };

    void hold(const Pull* pull);
    void drop_future();
    void log_events();
    void add_keyframe(bool edited);
    void drop_keyframe(std::map<std::uint64_t, Keyframe>::iterator keyframe);
    std::optional<Error> restore(const Keyframe& keyframe);
    std::size_t estimate_bytes(const Snapshot& snapshot);

    Scene scene_;
    std::size_t budget_;
    std::size_t used_ = 0;
    std::size_t measured_items_ = 0;
    std::size_t measured_bytes_ = 0;
    std::uint64_t last_;
    JointId mouse_{};
    std::map<std::uint64_t, Keyframe> keyframes_;  // By step, and never empty.
    std::map<std::uint64_t, Pull> pulls_;          // By the step that they act in.
    std::deque<LogEntry> log_;
};

// A body's name made legible, or else its number.
[[nodiscard]] std::string label(const Scene& scene, BodyId body);

}  // namespace carom::app
