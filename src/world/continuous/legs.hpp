// A body's path through a step is a run of straight legs, with a hit between each two. Its Travel holds the last of
// them, which lasts until the step ends. Times are fractions of the step.
#pragma once

#include "base/memory.hpp"
#include "geometry/time_of_impact.hpp"
#include "world/model/extents.hpp"
#include "world/model/travels.hpp"

namespace carom::detail {

struct Leg {
    float since = 0;
    std::uint32_t earlier = 0;  // How many legs came before it.
    Vec2 normal{};              // Of the hit that began it.
    bool driven = false;        // That hit was with a moving kinematic body or a paddle.
};

void place_at(Motion& motion, const Motion::Center& center);

class Legs {
  public:
    Legs(State& state, Travels& travels) : state_(state), travels_(travels) {}

    [[nodiscard]] Leg operator[](std::uint32_t body) const { return body < legs_.size() ? Leg(legs_[body]) : Leg{}; }
    [[nodiscard]] Travel travel(std::uint32_t body) const {
        return state_.is_awake(body) ? travels_[body] : Travel{state_.motions[body].center, {}};
    }
    [[nodiscard]] CAROM_INLINE Twist shift(std::uint32_t body) const {
        return state_.is_awake(body) ? travels_[body].shift : Twist{};
    }
    [[nodiscard]] bool is_under_way(std::uint32_t body) const {
        return shift(body).linear != Vec2{} || shift(body).angular != 0;
    }
    [[nodiscard]] bool is_driven(std::uint32_t body) const { return !state_.is_dynamic(body) && is_under_way(body); }
    // What is left of the body's last leg at that time.
    [[nodiscard]] Travel rest_of(std::uint32_t body, float time) const;
    [[nodiscard]] Vec2 way_left(std::uint32_t body, float time) const { return rest_of(body, time).shift.linear; }
    [[nodiscard]] Sweep sweep_of(std::uint32_t body, float time) const;
    // The same for the part's body, but a ball does not turn, since that moves no part of its outline.
    [[nodiscard]] Sweep outline_sweep_of(std::uint32_t part, float time) const;
    // Holds the part's whole leg.
    [[nodiscard]] CAROM_INLINE Bounds swept_bounds(std::uint32_t part) const {
        const std::uint32_t body = state_.body_of(part);
        const Twist moved = shift(body);
        const Bounds& end = std::as_const(state_).space.boxes[part].tight;  // Or its page would count as changed.
        const float swing = std::min(std::abs(moved.angular), 2.0F) * reach_of(state_, part);
        const Vec2 forwards{std::max(moved.linear.x, 0.0F), std::max(moved.linear.y, 0.0F)};
        return inflated({end.min - forwards, end.max + (forwards - moved.linear)}, swing);
    }
    // Holds the body's whole leg, less any sensors that it carries, and needs none of its parts.
    [[nodiscard]] Bounds swept_disc_bounds(std::uint32_t body) const {
        const Travel leg = travel(body);
        const Vec2 start = leg.start.position;
        const Vec2 end = start + leg.shift.linear;
        return inflated(merged({start, start}, {end, end}), state_.nodes[body].radius + state_.tolerances().slop);
    }
    // Where the body was when the step began.
    [[nodiscard]] Transform first_frame(std::uint32_t body) const;

    // Calls `visit(joint, other body)`, but not for a joint that this step has broken: its bodies went their own ways.
    template <class Visit>
    void for_each_whole_joint(std::uint32_t body, Visit visit) const {
        for_each_joint(state_, body, [&](std::uint32_t joint, std::uint32_t other) {
            if (!std::binary_search(broken_.begin(), broken_.end(), state_.joint_id(joint))) {
                visit(joint, other);
            }
        });
    }
    // They are in order, and must last through the pass.
    void note_broken(std::span<const JointId> joints) { broken_ = joints; }

    // Starts a new leg, and puts the body at its end.
    void turn_off(std::uint32_t body, float time, const Twist& shift, Vec2 normal = {}, bool driven = false);
    // Moves the whole of the last leg.
    void displace(std::uint32_t body, Vec2 offset);
    // Makes one leg of the body's whole path, for others to be swept against.
    void straighten(std::uint32_t body);
    void clear();

  private:
    struct Path : Leg {
        Motion::Center origin{};
    };

    State& state_;
    Travels& travels_;

    std::span<const JointId> broken_;
    Vector<Path> legs_;
    Vector<std::uint32_t> turned_;
};

}  // namespace carom::detail
