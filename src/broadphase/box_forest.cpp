#include "broadphase/box_forest.hpp"

#include <utility>

namespace carom::detail {
namespace {

constexpr std::size_t size_ratio = 4;      // Between a tree and the next.
constexpr std::size_t smallest_base = 16;  // A tree of this size is rebuilt sooner than stacked upon.

}  // namespace

// A run of pending boxes, and the range of each of their four sides.
struct BoxForest::Group {
    quad::Floats low;
    quad::Floats high;
    std::uint32_t first;
    std::uint32_t count;
};

void BoxForest::erase(std::uint32_t key) {
    const std::uint32_t place = key < places_.size() ? places_.data()[key] : none;
    if (place < pending_.size() && pending_[place].key == key) {
        pending_[place] = pending_.back();
        places_[pending_[place].key] = place;
        pending_.pop_back();
        return;
    }
    const std::uint32_t node = place / 4;
    if (node >= nodes_.size() || nodes_.data()[node].children[place % 4] != (key | leaf_flag)) {
        return;
    }
    vacate(nodes_[node], place % 4);
    auto index = static_cast<std::uint32_t>(trees_.size() - 1);
    while (trees_[index].root > node) {
        --index;
    }
    Tree& tree = trees_[index];
    --tree.live;
    if (2 * tree.live < tree.built) {
        first_sparse_tree_ = std::min(first_sparse_tree_, index);
    }
}

void BoxForest::clear() {
    nodes_.resize(0);
    trees_.clear();
    pending_.clear();
    first_sparse_tree_ = none;
}

void BoxForest::commit() {
    while (trees_.size() > first_sparse_tree_) {
        dissolve_top_tree();
    }
    first_sparse_tree_ = none;
    if (pending_.empty()) {
        return;
    }
    while (!trees_.empty() && trees_.back().live <= std::max(size_ratio * pending_.size(), smallest_base)) {
        dissolve_top_tree();
    }
    // The number of nodes varies with where the boxes are. Room for the most that there can be keeps a forest
    // that is refilled every step from ever allocating again.
    const auto count = static_cast<std::uint32_t>(pending_.size());
    const std::size_t most_nodes = nodes_.size() + std::size_t{count} * 2 / 3 + 1;
    if (most_nodes > nodes_.capacity()) {
        nodes_.reserve(most_nodes + most_nodes / 4);
    }
    trees_.push_back({build(group(0, count), 0), count, count});
    pending_.clear();
}

void BoxForest::vacate(Node& node, std::size_t lane) {
    node.set(lane, empty_bounds);
    node.children[lane] = none;
    node.marks[lane] = 0;
}

void BoxForest::dissolve_top_tree() {
    const std::uint32_t root = trees_.back().root;
    for (std::size_t index = root; index < nodes_.size(); ++index) {
        const Node& node = nodes_[index];
        for (std::size_t lane = 0; lane < 4; ++lane) {
            if (const std::uint32_t child = node.children[lane]; child != none && (child & leaf_flag) != 0) {
                const auto [min, max] = node[lane];
                pending_.push_back({{min.x, min.y, max.x, max.y}, child & ~leaf_flag, node.marks[lane]});
            }
        }
    }
    nodes_.resize(root);
    trees_.pop_back();
}

BoxForest::Group BoxForest::group(std::uint32_t first, std::uint32_t count) const {
    Group result{quad::all(unlimited), quad::all(-unlimited), first, count};
    for (std::uint32_t i = first; i < first + count; ++i) {
        const std::array<float, 4>& box = pending_[i].sides;
        const quad::Floats sides{box[0], box[1], box[2], box[3]};
        result.low = quad::least(sides, result.low);
        result.high = quad::greatest(sides, result.high);
    }
    return result;
}

// Cuts at the middle of the side that varies most. Treating a box as a point in four dimensions like this also
// parts long walls from the small things beside them.
BoxForest::Group BoxForest::split_off(Group& whole, bool by_count) {
    const quad::Floats spread = whole.high - whole.low;
    std::size_t side = 0;
    for (std::size_t other = 1; other < 4; ++other) {
        side = spread[other] > spread[side] ? other : side;
    }
    Item* const items = &pending_[whole.first];
    std::uint32_t below = 0;
    if (by_count) {
        std::sort(items, items + whole.count, [side](const Item& a, const Item& b) {
            return std::pair(a.sides[side], a.key) < std::pair(b.sides[side], b.key);
        });
    } else {
        // Swapping every item avoids a branch that cannot be predicted.
        const float middle = 0.5F * whole.low[side] + 0.5F * whole.high[side];
        for (std::uint32_t i = 0; i < whole.count; ++i) {
            const bool is_below = items[i].sides[side] < middle;
            std::swap(items[i], items[below]);
            below += is_below ? 1 : 0;
        }
    }
    if (below == 0 || below == whole.count) {
        below = whole.count / 2;
    }
    const Group upper = group(whole.first + below, whole.count - below);
    whole = group(whole.first, below);
    return upper;
}

std::uint32_t BoxForest::build(const Group& whole, int depth) {
    const auto index = static_cast<std::uint32_t>(nodes_.size());
    nodes_.resize(std::size_t{index} + 1);
    const auto add_leaf = [&](std::uint32_t lane, const Item& item) {
        Node& node = nodes_[index];
        places_[item.key] = 4 * index + lane;
        node.children[lane] = item.key | leaf_flag;
        node.marks[lane] = item.marks;
        node.set(lane, {{item.sides[min_x], item.sides[min_y]}, {item.sides[max_x], item.sides[max_y]}});
    };
    if (whole.count <= 4) {
        for (std::uint32_t lane = 0; lane < 4; ++lane) {
            lane < whole.count ? add_leaf(lane, pending_[whole.first + lane]) : vacate(nodes_[index], lane);
        }
        return index;
    }

    std::array<Group, 4> groups{whole};
    for (std::uint32_t count = 1; count < 4; ++count) {
        Group& largest = *std::max_element(groups.begin(), groups.begin() + count,
                                           [](const Group& a, const Group& b) { return a.count < b.count; });
        groups[count] = split_off(largest, depth >= free_depth);
    }
    for (std::uint32_t lane = 0; lane < 4; ++lane) {
        const Group& part = groups[lane];
        if (part.count == 1) {
            add_leaf(lane, pending_[part.first]);
            continue;
        }
        const std::uint32_t child = build(part, depth + 1);
        const std::array<Marks, 4>& below = nodes_[child].marks;
        Node& node = nodes_[index];
        node.children[lane] = child;
        node.marks[lane] = below[0] | below[1] | below[2] | below[3];
        node.set(lane, {{part.low[min_x], part.low[min_y]}, {part.high[max_x], part.high[max_y]}});
    }
    return index;
}

}  // namespace carom::detail
