// One move of a character.
//
// It goes sideways and vertically in turn. That keeps its speed on slopes, stops it sliding down them, and never aims
// it at the seam between two tiles.
//
// It never goes into a dynamic body. It sends the body on ahead, keeps the distance that it could not go as its lag,
// and makes that up in the next move. A body that friction held back leaves a longer lag, and so is sent on faster.
#pragma once

#include "kit/probe.hpp"
#include "kit/train.hpp"

namespace carom::detail {

// The least that the normal of ground has along `up`.
float floor_cosine(const Character& character);

class Mover {
  public:
    // The character's settings must be valid.
    Mover(World& world, Character& character, const Core& core, float dt);

    // Returns where the character's body should be after the next step.
    Vec2 move();

  private:
    // How far a leg of the move got, and what ended it.
    struct Leg {
        Vec2 position;
        CharacterTouch stop{};
        float left = 0;     // Sideways. Of the opposite sign if it had to go farther than it was asked.
        float overlap = 0;  // With the wall that stopped it.
    };

    struct Effort {
        float lag = 0;
        bool stuck = false;  // It has tried twice, and got nowhere.
    };

    [[nodiscard]] bool is_floor(Vec2 normal) const { return dot(normal, up_) >= floor_cosine_; }
    [[nodiscard]] bool is_underfoot(const CharacterTouch& touch) const;
    // The path along a floor or ceiling that goes one unit sideways.
    [[nodiscard]] Vec2 along(Vec2 normal) const { return side_ - dot(side_, normal) / dot(up_, normal) * up_; }
    [[nodiscard]] Leg go_sideways(Vec2 from, float amount, Vec2 floor_normal, BodyId except) const;
    [[nodiscard]] Leg go_vertically(Vec2 from, float amount, BodyId except) const;
    [[nodiscard]] std::optional<Leg> settle(Vec2 from, float distance) const;
    [[nodiscard]] std::optional<Leg> step_up(const Leg& blocked) const;
    [[nodiscard]] std::optional<Leg> step_across(const Leg& blocked, float lift, float amount) const;
    [[nodiscard]] Vec2 belt_velocity() const;

    void shove(Vec2 shift, BodyId by);
    Vec2 ride();
    void make_room();
    [[nodiscard]] CharacterTouch wall_in_reach(float stride) const;
    [[nodiscard]] Train train_ahead(Vec2 path, Vec2 base_velocity) const;
    // Lengths are along `heading`.
    [[nodiscard]] Effort effort(float left, float stride, Vec2 heading) const;
    // Whether it may give this impulse at once. Blows gain ground against twice their mean force, so a greater one is
    // spread over the step.
    [[nodiscard]] bool is_blow(float impulse) const { return 2 * impulse <= character_.strength * dt_; }
    [[nodiscard]] bool is_litter(BodyId body) const;
    float push(float left, float stride, Vec2 floor_normal);
    [[nodiscard]] bool backed_off_together(const CharacterTouch& wall) const;
    float walk(float stride, bool on_ground);
    float bump(float left, float stride);
    float rise(float stride);
    void fall(float amount, bool on_ground, float climbed);
    void tread(std::optional<Vec2> arrival_velocity);
    [[nodiscard]] Vec2 holding_back() const;
    [[nodiscard]] Vec2 way_round(Vec2 target) const;

    World& world_;
    Character& character_;
    float dt_;
    Probe probe_;
    Probe walking_probe_;
    Vec2 up_;
    Vec2 side_;
    float floor_cosine_;
    bool kicks_ = true;  // Until the litter turns out to be stuck.
};

}  // namespace carom::detail
