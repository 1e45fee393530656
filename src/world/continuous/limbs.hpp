// A leg is the chord of a body's path, while a limb swings on an arc. So a figure that is stopped part of the way along
// its legs would be left with its joints open. This finds how far each member must move to close them.
#pragma once

#include "base/memory.hpp"
#include "world/continuous/legs.hpp"

namespace carom::detail {

// Whether moving one of its bodies aside would pull the joint apart.
[[nodiscard]] bool holds_in_place(const JointInfo& info);

class Limbs {
  public:
    Limbs(const State& state, const Legs& legs) : state_(state), legs_(legs) {}

    // An offset for each of `members`, which are in order and have kept their places among themselves since the solve.
    // Their centre of mass stays where it is, unless they are jointed to something that they cannot move.
    [[nodiscard]] std::span<const Vec2> offsets(Indices members, float time);

  private:
    struct Link {
        std::uint32_t joint;
        std::uint32_t from, to;
    };

    [[nodiscard]] std::optional<std::size_t> find(std::uint32_t body) const;
    [[nodiscard]] Vec2 opening(std::uint32_t joint, float time) const;
    void offer_joints(std::uint32_t body, bool only_mounts);
    void place(std::uint32_t body, Vec2 offset);
    void follow_links(float time);
    void keep_center();

    const State& state_;
    const Legs& legs_;

    Indices members_;
    Vector<Vec2> offsets_;
    Vector<std::uint8_t> placed_;
    // Each is a queue. Where joints form a loop, it is a loose one that is left open.
    std::array<Vector<Link>, 2> links_;
    std::array<std::size_t, 2> taken_{};
};

}  // namespace carom::detail
