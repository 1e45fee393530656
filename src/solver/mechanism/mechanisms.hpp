// Sorts the awake joints into mechanisms, which are solved exactly, and nets, which are not.
#pragma once

#include "base/memory.hpp"
#include "solver/mechanism/elimination.hpp"

namespace carom::detail {

// A joint with at least one end that can be pushed.
struct AwakeJoint {
    std::uint32_t joint, body_a, body_b;
    JointForm form;
    std::uint8_t bars;
    bool pushes_a, pushes_b;
    bool was_in_net;

    friend bool operator==(const AwakeJoint&, const AwakeJoint&) = default;
};

class Mechanisms {
  public:
    // The joints come in order of index, so a mechanism's plan depends on its own joints alone.
    // Contacts change far more often than joints do, so the same joints as last time cost only their comparison.
    void update(std::span<const AwakeJoint> joints, std::uint32_t body_end);

    [[nodiscard]] std::span<const Mechanism> all() const { return mechanisms_; }
    [[nodiscard]] const Vector<std::uint32_t>& indices() const { return indices_; }
    [[nodiscard]] std::span<const AwakeJoint> net_joints() const { return net_joints_; }

  private:
    struct Pattern {
        Owned<Elimination> elimination;
        bool in_use = false;
    };

    [[nodiscard]] std::uint32_t root(std::uint32_t body);
    void sort_by_mechanism();
    void add(std::span<const AwakeJoint> joints);

    Vector<AwakeJoint> joints_;
    bool is_whole_ = true;  // False if memory ran out in the last update.
    Map<Vector<Link>, Pattern> patterns_;
    Vector<Mechanism> mechanisms_;
    Vector<std::uint32_t> indices_;
    Vector<AwakeJoint> net_joints_;

    Vector<std::uint32_t> parents_;  // Union-find over the bodies.
    Vector<std::uint32_t> numbers_;  // For each body: first its mechanism's number, and then its own within that.
    Vector<std::uint32_t> ends_;     // Of each mechanism in `sorted_`.
    Vector<AwakeJoint> sorted_;
    Vector<Link> links_;
    Vector<std::uint32_t> bodies_;
};

}  // namespace carom::detail
