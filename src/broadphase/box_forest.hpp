// A searchable set of boxes that changes a little at a time.
//
// It is a stack of four-way trees, each built in one go and several times smaller than the one below it (the
// logarithmic method of Bentley and Saxe, 1980). New boxes make a new tree, which swallows those of its own size.
#pragma once

#include "base/index_set.hpp"
#include "base/lean.hpp"
#include "base/memory.hpp"
#include "base/paged_arrays.hpp"
#include "base/platform.hpp"
#include "broadphase/four_boxes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>

namespace carom::detail {

class BoxForest {
  public:
    // Bits that a box bears. A search can ask for some, and then skips whole branches that bear none of them.
    using Marks = std::uint32_t;
    static constexpr Marks all_marks = ~Marks{0};

    BoxForest() = default;
    BoxForest(BoxForest&&) = default;
    BoxForest& operator=(const BoxForest&) = default;

    // Keys are small integers, each present at most once. An insertion is not seen by queries until commit().
    void insert(std::uint32_t key, const Bounds& box, Marks marks = all_marks) {
        if (key >= places_.size()) {
            extend(std::size_t{key} + 1 - places_.size(), places_);
        }
        places_[key] = static_cast<std::uint32_t>(pending_.size());
        pending_.emplace_back() = {{box.min.x, box.min.y, box.max.x, box.max.y}, key, marks};
    }
    // Acts at once. Does nothing if the key is absent.
    void erase(std::uint32_t key);
    void clear();

    [[nodiscard]] bool needs_commit() const { return !pending_.empty() || first_sparse_tree_ != none; }
    void commit();

    // Moves every committed box to `box_of(key)`, and keeps the trees' shapes. Returns the mean width plus height of
    // their inner boxes, which a search's cost goes with.
    template <class BoxOf>
    float refit(BoxOf box_of);

    // Calls `visit(key)` for exactly the boxes that overlap `box`, touching included, in no particular order.
    template <class Visit>
    void query(const Bounds& box, Visit&& visit) const {
        descend(
            box, [](const Node& /*node*/) { return 0xFU; }, visit);
    }
    // The same, among those that bear one of the `wanted` marks.
    template <class Visit>
    void query(const Bounds& box, Marks wanted, Visit&& visit) const {
        descend(
            box, [wanted](const Node& node) { return quad::lanes_sharing_bits(node.marks, wanted); }, visit);
    }

    // The same for `box_of(asker)` of each asker, which must not be endless, until `visit(asker, key)` returns false.
    template <class BoxOf, class Visit>
    void query_each(Indices askers, BoxOf box_of, Visit visit) const;

    // Calls `limit = visit(key)` for each box that bears one of the `wanted` marks and that, grown by `half_size`,
    // meets the line from `from` to `from + limit * translation`, and perhaps for some that miss it by a rounding
    // error. The limit starts at `limit`, and a negative one ends the cast. Near boxes tend to come first.
    template <class Visit>
    void cast(Vec2 from, Vec2 translation, Vec2 half_size, Visit&& visit, float limit = 1,
              Marks wanted = all_marks) const;

  protected:
    BoxForest(const BoxForest&) = default;  // For Frozen.

  private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};
    static constexpr std::uint32_t leaf_flag = 1U << 31U;
    // Below this depth, boxes are halved by count. Sixteen more levels then hold any number of them.
    static constexpr int free_depth = 24;
    static constexpr std::size_t most_levels = free_depth + 17;
    static constexpr std::size_t stack_size = 3 * most_levels + 1;

    using Side = FourBoxes::Side;
    static constexpr Side min_x = Side::min_x, min_y = Side::min_y, max_x = Side::max_x, max_y = Side::max_y;

    // It has a box for each child.
    struct Node : FourBoxes {
        std::array<std::uint32_t, 4> children;  // A node, a key with the leaf flag, or none.
        std::array<Marks, 4> marks;             // At least those of all the boxes below each child.
    };

    struct Tree {
        std::uint32_t root;  // Its nodes run from here to the next tree's root.
        std::uint32_t built;
        std::uint32_t live;
    };

    struct Item {
        std::array<float, 4> sides;
        std::uint32_t key;
        Marks marks;
    };

    struct Ray;
    struct Group;

    [[nodiscard]] static Bounds box_around(const Node& node) {
        const auto least = [](quad::Floats of) { return std::min(std::min(of[0], of[1]), std::min(of[2], of[3])); };
        const auto most = [](quad::Floats of) { return std::max(std::max(of[0], of[1]), std::max(of[2], of[3])); };
        return {{least(node.sides[min_x]), least(node.sides[min_y])},
                {most(node.sides[max_x]), most(node.sides[max_y])}};
    }
    // A child under the bits of where a ray enters it. That is never negative, so candidates order as their entries do.
    [[nodiscard]] static std::uint64_t candidate(float entry, std::uint32_t child) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, &entry, sizeof bits);
        return std::uint64_t{bits} << 32U | child;
    }
    [[nodiscard]] static float entry_of(std::uint64_t candidate) {
        const auto bits = static_cast<std::uint32_t>(candidate >> 32U);
        float entry = 0;
        std::memcpy(&entry, &bits, sizeof entry);
        return entry;
    }
    template <class OpenLanes, class Visit>
    void descend(const Bounds& box, OpenLanes open_lanes, Visit& visit) const;
    static void vacate(Node& node, std::size_t lane);
    void dissolve_top_tree();
    [[nodiscard]] Group group(std::uint32_t first, std::uint32_t count) const;
    Group split_off(Group& whole, bool by_count);
    std::uint32_t build(const Group& whole, int depth);

    FlatArray<Node> nodes_{0};
    Vector<Tree> trees_;
    Vector<Item> pending_;
    // By key: four times its node plus its lane, or else its index in pending_. Only what is there can confirm it.
    FlatArray<std::uint32_t> places_{0};
    std::uint32_t first_sparse_tree_ = none;  // The lowest that has lost over half of its boxes.
};

// A node comes before its children, so going backwards meets them first.
template <class BoxOf>
float BoxForest::refit(BoxOf box_of) {
    float girth = 0;
    for (std::size_t index = nodes_.size(); index-- > 0;) {
        Node& node = nodes_[index];
        for (std::size_t lane = 0; lane < 4; ++lane) {
            const std::uint32_t child = node.children[lane];
            if (child == none) {
                continue;
            }
            const bool is_leaf = (child & leaf_flag) != 0;
            const Bounds box = is_leaf ? box_of(child & ~leaf_flag) : box_around(nodes_.data()[child]);
            node.set(lane, box);
            girth += is_leaf ? 0 : std::max((box.max.x - box.min.x) + (box.max.y - box.min.y), 0.0F);
        }
    }
    return girth / static_cast<float>(std::max<std::size_t>(nodes_.size(), 1));
}

template <class OpenLanes, class Visit>
void BoxForest::descend(const Bounds& box, OpenLanes open_lanes, Visit& visit) const {
    // An endless box would meet the vacant lanes.
    constexpr float largest = std::numeric_limits<float>::max();
    const auto wanted = FourBoxes::all({box.min, {std::min(box.max.x, largest), box.max.y}});

    std::array<std::uint32_t, stack_size> stack;  // NOLINT(*-member-init): written before it is read.
    for (const Tree& tree : trees_) {
        std::size_t size = 0;
        for (std::uint32_t index = tree.root;; index = stack[--size]) {
            const Node& node = nodes_[index];
            for (unsigned hits = node.overlaps(wanted) & open_lanes(node); hits != 0; hits &= hits - 1) {
                const std::uint32_t child = node.children[static_cast<std::size_t>(std::countr_zero(hits))];
                if ((child & leaf_flag) != 0) {
                    visit(child & ~leaf_flag);
                } else {
                    stack[size++] = child;
                }
            }
            if (size == 0) {
                break;
            }
        }
    }
}

// One query waits for each node and mispredicts what is in it. So several go down side by side, and take no branch.
template <class BoxOf, class Visit>
void BoxForest::query_each(Indices askers, BoxOf box_of, Visit visit) const {
    if constexpr (is_lean) {
        bool goes_on = true;
        for (auto asker = askers.begin(); goes_on && asker != askers.end(); ++asker) {
            query(box_of(*asker), [&](std::uint32_t key) { goes_on = goes_on && visit(*asker, key); });
        }
        return;
    }
    constexpr std::size_t batch = 16;
    struct Errand {
        std::uint32_t asker;
        std::uint32_t child;
    };
    // NOLINTBEGIN(*-member-init): written before they are read.
    std::array<Errand, 4 * batch * most_levels> stack;  // The deepest are on top.
    std::array<Errand, 4 * batch> found;
    // NOLINTEND(*-member-init)
    std::size_t size = 0;
    auto tree = trees_.begin();
    for (auto asker = askers.begin(); size > 0 || (asker != askers.end() && !trees_.empty());) {
        while (size < batch && asker != askers.end()) {
            stack[size++] = {*asker, tree->root};
            if (++tree == trees_.end()) {
                tree = trees_.begin();
                ++asker;
            }
        }
        Errand* end = found.data();
        const std::size_t taken = std::min(size, batch);
        size -= taken;
        for (const Errand errand : std::span(&stack[size], taken)) {
            const Node& node = nodes_[errand.child];
            const unsigned hits = node.overlaps(FourBoxes::all(box_of(errand.asker)));
            for (std::size_t lane = 0; lane < 4; ++lane) {
                *end = {errand.asker, node.children[lane]};
                end += hits >> lane & 1U;
            }
        }
        Errand* leaves_end = found.data();
        for (const Errand errand : std::span(found.data(), end)) {
            const std::uint32_t is_leaf = errand.child >> 31U;
            stack[size] = *leaves_end = errand;
            size += 1 - is_leaf;
            leaves_end += is_leaf;
        }
        for (const Errand errand : std::span(found.data(), leaves_end)) {
            if (!visit(errand.asker, errand.child & ~leaf_flag)) {
                return;
            }
        }
    }
}

// The slab test, with all that depends on the ray alone worked out once.
struct BoxForest::Ray {
    struct Axis {
        std::size_t near_side;
        std::size_t far_side;
        quad::Floats near_origin;
        quad::Floats far_origin;
        quad::Floats inverse;

        CAROM_INLINE Axis(Side low, Side high, float from, float translation, float half_size) {
            constexpr float tiny = 1e-30F;
            const bool backwards = translation < 0;
            const float rounding = 4e-7F * (std::abs(from) + std::abs(translation) + half_size) + 2 * tiny;
            const float margin = backwards ? -(half_size + rounding) : half_size + rounding;
            near_side = backwards ? high : low;
            far_side = backwards ? low : high;
            near_origin = quad::all(from + margin);
            far_origin = quad::all(from - margin);
            inverse = quad::all((backwards ? -1.0F : 1.0F) / std::max(std::abs(translation), tiny));
        }

        [[nodiscard]] quad::Floats entry(const Node& node) const {
            return (node.sides[near_side] - near_origin) * inverse;
        }
        [[nodiscard]] quad::Floats exit(const Node& node) const {
            return (node.sides[far_side] - far_origin) * inverse;
        }
    };

    Axis x;
    Axis y;
};

template <class Visit>
void BoxForest::cast(Vec2 from, Vec2 translation, Vec2 half_size, Visit&& visit, float limit, Marks wanted) const {
    if (trees_.empty() || limit < 0) {
        return;
    }
    const Ray ray{{min_x, max_x, from.x, translation.x, half_size.x},
                  {min_y, max_y, from.y, translation.y, half_size.y}};

    std::array<std::uint64_t, stack_size> stack;  // NOLINT(*-member-init): written before it is read.
    std::size_t size = 0;
    for (auto tree = trees_.begin(); size > 0 || tree != trees_.end();) {
        std::uint64_t next = size > 0 ? stack[--size] : tree++->root;
        while (entry_of(next) <= limit) {
            const auto child = static_cast<std::uint32_t>(next);
            if ((child & leaf_flag) != 0) {
                limit = visit(child & ~leaf_flag);
                break;
            }
            const Node& node = nodes_[child];
            const quad::Floats entry =
                quad::greatest(quad::greatest(ray.x.entry(node), ray.y.entry(node)), quad::all(0));
            const quad::Floats exit = quad::least(quad::least(ray.x.exit(node), ray.y.exit(node)), quad::all(limit));
            unsigned hits = quad::bits(entry <= exit) & quad::lanes_sharing_bits(node.marks, wanted);
            if (hits == 0) {
                break;
            }
            const auto take = [&] {
                const auto lane = static_cast<std::size_t>(std::countr_zero(hits));
                return candidate(entry[lane], node.children[lane]);
            };
            // It goes on with the nearest child and stacks the others, in an order that takes no branch to find.
            next = take();
            for (hits &= hits - 1; hits != 0; hits &= hits - 1, ++size) {
                const std::uint64_t other = take();
                const std::uint64_t nearer = std::min(next, other);
                stack[size] = next ^ other ^ nearer;
                next = nearer;
            }
        }
    }
}

}  // namespace carom::detail
