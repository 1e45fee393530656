// The plan for one step's solve: awake bodies in islands, islands in groups, and each group's constraints in blocks
// of lanes. It is derived from the constraint graph, and kept until that changes.
//
// A body meets its constraints in the order of their colours, and nothing else about the plan affects a result. So
// the plan is free to depend on the lane width and to follow memory order.
#pragma once

#include "base/memory.hpp"
#include "solver/budget.hpp"
#include "solver/footing/parallel_contacts.hpp"
#include "solver/graph.hpp"
#include "solver/mechanism/mechanisms.hpp"

#include <span>

namespace carom::detail {

// Islands up to this size share groups, to fill the lanes. A larger one has its own, which threads can share.
inline constexpr std::uint32_t small_island = 256;

// Dynamic bodies that push each other, or one kinematic body.
struct Island {
    std::uint32_t first_slot = 0;  // In Schedule::slot_bodies.
    std::uint32_t lowest_body = 0;
    std::uint32_t size = 0;
    std::uint32_t constraints = 0;
    std::uint32_t mechanisms = 0;
    std::uint32_t group = 0;
    std::uint8_t wanted_substeps = 0;  // The most that any of its bodies wants.
    bool kinematic = false;
    bool driven = false;     // A conveyor or an awake kinematic body acts on it, so it may not sleep.
    bool may_adapt = false;  // The budget could give it extra substeps.
};

// Blocks that can be solved at the same time, unless `serial`. Counted from the group's first.
struct Batch {
    Range blocks;
    bool serial = false;
};

struct GroupConstraints {
    Range blocks;
    Range batches;
};

// Islands that are taken through the whole step together: many small ones that fit in the cache, or one large one.
// Its slots are its bodies, then its ghosts. A ghost is one constraint's own copy of a body that cannot be pushed,
// so no two lanes or threads ever write the same slot.
struct Group {
    Range slot_blocks;
    std::uint32_t bodies = 0;
    std::uint32_t body_blocks = 0;
    std::uint32_t ghosts = 0;
    std::uint32_t constraints = 0;
    GroupConstraints contacts;
    GroupConstraints net_joints;
    Range mechanisms;  // Before they are bundled.
    Range bundles;
    Range rings;   // Of parallel contacts.
    Range joints;  // In Schedule::joints.
    int substeps = 0;
    bool kinematic = false;
    bool large = false;
    bool may_adapt = false;  // False if the whole budget would not buy its islands one more substep.
};

struct LaneLists {
    Vector<Block> blocks;
    Vector<std::uint32_t> items;
    Vector<std::uint32_t> slots_a;
    Vector<std::uint32_t> slots_b;
    Vector<Batch> batches;
};

class Schedule {
  public:
    void build(const Graph& graph, SubstepBudget budget, const Kernels& kernels, std::uint32_t thread_count);

    [[nodiscard]] std::span<const std::uint32_t> bodies(const Island& island) const {
        return {slot_bodies.data() + island.first_slot, island.size};
    }
    [[nodiscard]] std::uint32_t island_of(std::uint32_t body) const { return places_[body].island; }
    [[nodiscard]] std::uint32_t slot_of(std::uint32_t body) const { return places_[body].slot; }
    [[nodiscard]] std::uint32_t mechanism_of(std::uint32_t body) const { return places_[body].mechanism; }
    [[nodiscard]] std::uint32_t joint_end() const { return awake_joints_.empty() ? 0 : awake_joints_.back().joint + 1; }
    [[nodiscard]] std::size_t contact_count() const { return contact_edges_.size() + overflow_.size(); }

    std::uint32_t width = 1;
    std::uint32_t threads = 1;  // The number that it suits. Any other can follow it too.
    int budget_spent = 0;
    int most_substeps = 0;
    Vector<std::uint32_t> awake;
    Vector<Island> islands;
    Vector<Group> groups;
    Vector<std::uint32_t> slot_bodies;
    LaneLists contacts;
    ParallelContacts parallel_contacts;
    LaneLists net_joints;
    Vector<Bundle> bundles;  // Group by group.
    Vector<std::uint32_t> mechanism_indices;
    Vector<AwakeJoint> joints;  // Group by group.

  private:
    struct Edge {
        std::uint32_t item;
        std::uint32_t body_a;
        std::uint32_t body_b;
        std::uint32_t bucket;  // Its colour, and for a joint its form. Later its group and strip too.
        std::uint32_t lane;    // Within its bucket, if that is solved a block at a time. Otherwise any_lane.
        bool seamed = false;
    };
    static constexpr std::uint32_t any_lane = ~0U;
    static constexpr std::uint32_t own_block = any_lane - 1;  // The first lane of a block that no other shares.
    struct Place {
        std::uint32_t island = 0;
        std::uint32_t slot = 0;  // Within its group.
        std::uint32_t strip = 0;
        std::uint32_t joint_colors = 0;          // A bit for each that is in use.
        std::uint32_t overflow_end = 0;          // One past the last overflow block that it is in.
        std::uint32_t mechanism = no_mechanism;  // See GroupMechanisms.
    };
    struct OverflowBlock {
        std::uint32_t used;
        std::uint32_t open;  // Itself, or once it is full a later block. None between the two has room.
    };
    // How the constraints of one sort are split into buckets within a group.
    struct Layout {
        std::uint32_t colors;  // The last is the overflow.
        std::uint32_t forms;

        [[nodiscard]] std::uint32_t buckets() const { return colors * forms; }
    };

    [[nodiscard]] bool is_pushed(std::uint32_t body) const { return parents_[body] != 0; }
    [[nodiscard]] std::uint32_t root(std::uint32_t body);
    void join(std::uint32_t a, std::uint32_t b);
    void collect_contacts(const Graph& graph);
    void collect_joints(const Graph& graph);
    void color_net_joints();
    void find_islands(const Graph& graph);
    void form_groups(SubstepBudget budget, std::uint32_t bundle_size);
    void cut_into_strips(const Graph& graph, std::uint32_t island);
    void pack_overflow(const Graph& graph);
    void count(Vector<Edge>& edges, Layout layout, Vector<std::uint32_t>& counts);
    void place_bodies();
    void lay_out(Layout layout, Vector<std::uint32_t>& counts, GroupConstraints Group::*sort, LaneLists& lists);
    void fill(const Vector<Edge>& edges, Vector<std::uint32_t>& cursors, LaneLists& lists);
    [[nodiscard]] Group& group_of(std::uint32_t body) { return groups[islands[island_of(body)].group]; }
    [[nodiscard]] std::uint32_t add_ghost(Group& group, std::uint32_t body);
    void group_mechanisms();
    void bundle_mechanisms(std::uint32_t bundle_size);
    void place_mechanism(Group& group, const Mechanism& mechanism, std::uint32_t number);
    void list_joints();

    static constexpr std::uint32_t most_strips = 8;
    std::uint32_t strips_ = 1;
    Vector<std::uint32_t> parents_;  // Union-find over awake dynamic bodies, and 0 for all others.
    Vector<Place> places_;
    Vector<Edge> contact_edges_;
    Vector<AwakeJoint> awake_joints_;
    Mechanisms finder_;
    Vector<Mechanism> grouped_mechanisms_;
    Vector<Edge> net_edges_;
    Vector<Edge> overflow_;  // The contacts that found no colour.
    Vector<OverflowBlock> overflow_blocks_;
    Vector<std::uint32_t> driven_bodies_;
    Vector<SubstepRequest> requests_;
    Vector<std::uint32_t> contact_counts_;
    Vector<std::uint32_t> net_counts_;
};

}  // namespace carom::detail
