// Chooses the part of the world that a picture shows.
#pragma once

#include <carom/world.hpp>

#include <map>
#include <optional>

namespace carom::app {

// The region holds the scenery and the moving bodies, but for two things that would shrink the rest to a speck:
// bodies that fall off or fly far away, and the far ends of a floor or wall that dwarfs all else.
class Framing {
  public:
    // Notes the world at a moment that will not be shown, so as to know where things began.
    void observe_start(const World& world);
    // Notes the world at a moment that will be shown.
    void observe(const World& world);

    // With a margin, and never empty.
    [[nodiscard]] Bounds region() const;
    // Whether the region is so long and thin that a picture of it in one piece would be a line.
    [[nodiscard]] bool is_long() const { return is_long(content()); }
    // The region or, if that is long, a stretch of it: where the first moving body began, or else its start.
    [[nodiscard]] Bounds opening() const;

  private:
    struct Track {
        Bounds first{};
        Bounds last{};
        std::optional<Bounds> shown{};  // All the places where it will be seen.
        bool scenery = false;
        bool slab = false;   // A static box or segment.
        bool loose = false;  // Dynamic, and held by no joint when last seen.
    };

    void note(const World& world, bool shown);
    [[nodiscard]] std::optional<Bounds> stage() const;
    [[nodiscard]] std::optional<Bounds> worth_showing(const Track& track, const std::optional<Bounds>& stage) const;
    [[nodiscard]] float typical_moving_size() const;
    [[nodiscard]] Bounds content() const;
    [[nodiscard]] bool is_long(const Bounds& box) const;

    std::map<ShapeId, Track> tracks_;
    std::optional<Bounds> fixed_points_;  // Anchors of joints, where they were first seen.
    float meter_ = 1;
    Vec2 down_{};
};

// A region around a body's origin, in which the body is easy to see and so are its surroundings.
Bounds close_up(const World& world, BodyId body);

}  // namespace carom::app
