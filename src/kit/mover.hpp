// One move of a character.
//
// It goes sideways and vertically in turn. That keeps its speed on slopes, stops it sliding down them, and never aims
// it at the seam between two tiles.
#pragma once

#include "kit/probe.hpp"

namespace carom::detail {

class Mover {
  public:
    // The character's settings must be valid.
    Mover(const World& world, Character& character, const Core& core);

    // Returns where the character's body should be after the next step.
    Vec2 move(float dt);

  private:
    // How far a leg of the move got, and what ended it.
    struct Leg {
        Vec2 position;
        CharacterTouch stop{};
        float left = 0;
    };

    [[nodiscard]] bool is_floor(Vec2 normal) const { return dot(normal, up_) >= floor_cosine_; }
    [[nodiscard]] Leg go_sideways(Vec2 from, float amount, Vec2 floor_normal, BodyId except) const;
    [[nodiscard]] Leg go_vertically(Vec2 from, float amount, BodyId except) const;
    [[nodiscard]] std::optional<Leg> settle(Vec2 from, float distance) const;
    [[nodiscard]] std::optional<Leg> step_up(const Leg& blocked) const;
    [[nodiscard]] Vec2 belt_velocity() const;

    void shove(Vec2 shift, BodyId by);
    Vec2 ride();
    void make_room(float dt);
    void walk(float amount, bool on_ground);
    void rise(float amount);
    void fall(float amount, bool on_ground);

    const World& world_;
    Character& character_;
    Probe probe_;
    Vec2 up_;
    Vec2 side_;
    float floor_cosine_;
};

}  // namespace carom::detail
