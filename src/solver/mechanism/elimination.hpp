// Works out a mechanism's plan from the way that it is joined.
#pragma once

#include "base/memory.hpp"
#include "solver/mechanism/plan.hpp"

#include <compare>
#include <memory>
#include <span>

namespace carom::detail {

// Eliminating a body ties all its neighbours to each other, at a cost of their number squared. A tree needs one, a
// bridge or a ring two, and a truss or a ladder of any length three or four. What needs more than this is a net.
inline constexpr std::uint32_t most_neighbors = 16;
// A net stays one until it needs no more than this. The number wavers as joints go, and at each change of solve the net
// would sag or snap back.
inline constexpr std::uint32_t most_neighbors_after_net = 8;

// A joint, with its bodies numbered in the order in which the mechanism's joints first mention them.
struct Link {
    static constexpr std::uint32_t anchor = ~0U;

    std::uint32_t body_a, body_b;
    JointForm form;
    std::uint8_t bars;

    friend auto operator<=>(const Link&, const Link&) = default;
};

class Elimination {
  public:
    // Null for a net.
    [[nodiscard]] static Owned<Elimination> of(std::span<const Link> links, std::uint32_t bodies);

    MechanismPlan plan{};
    Vector<std::uint32_t> body_order;  // For each of the plan's bodies, its number among the links.
    Vector<std::uint32_t> link_order;  // For each of the plan's joints, its link.
    std::size_t width = 0;             // The most neighbours that a body has at its turn.

  private:
    using Neighbors = Vector<Vector<std::uint32_t>>;

    [[nodiscard]] bool order_bodies(std::span<const Link> links, Neighbors& neighbors);
    void list_couplings(const Neighbors& neighbors);
    void list_joints(std::span<const Link> links);
    [[nodiscard]] std::uint32_t coupling_between(std::uint32_t a, std::uint32_t b) const;

    Vector<std::uint32_t> turn_of_;  // The inverse of body_order.
    Vector<PlannedJoint> joints_;
    Vector<std::uint32_t> first_coupling_;
    Vector<std::uint32_t> later_body_;
    Vector<std::uint32_t> fill_;
};

}  // namespace carom::detail
