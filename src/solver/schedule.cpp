#include "solver/schedule.hpp"

#include "base/growth.hpp"
#include "base/lean.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>
#include <utility>

namespace carom::detail {
namespace {

constexpr std::uint32_t joint_colors = 12;

// A group of small islands is closed at this many bodies, so that its rows stay in the second-level cache.
constexpr std::uint32_t group_bodies = 256;

std::uint32_t blocks_for(std::uint32_t lanes, std::uint32_t width) { return (lanes + width - 1) / width; }

// A bundle costs about twice what one of its mechanisms would alone, so a group stays open until its bundles are full.
bool is_closed(const Group& group, std::uint32_t bundle_size) {
    return group.bodies >= (group.mechanisms.size() % bundle_size == 0 ? group_bodies : 2 * group_bodies);
}

// How many of the first mechanisms to solve side by side, which changes no result. Two that fill the lanes with their
// own joints would gain nothing.
std::uint32_t count_to_bundle(std::span<const Mechanism> mechanisms, std::uint32_t bundle_size) {
    std::uint32_t alike = 1;
    while (alike < bundle_size && alike < mechanisms.size() && mechanisms[alike].plan == mechanisms[0].plan) {
        ++alike;
    }
    return alike > 2 || mechanisms[0].plan->joint_count() < bundle_size ? alike : 1;
}

}  // namespace

void Schedule::build(const Graph& graph, SubstepBudget budget, const Kernels& kernels, std::uint32_t thread_count) {
    width = kernels.width;
    threads = thread_count;
    graph.awake_bodies.list(awake);
    parents_.resize(std::max<std::size_t>(parents_.size(), graph.body_end));
    places_.resize(parents_.size());
    for (const std::uint32_t body : awake) {
        parents_[body] = graph.nodes[body].type == BodyType::dynamic ? body : 0;
        places_[body] = {};
    }

    driven_bodies_.clear();
    collect_contacts(graph);
    collect_joints(graph);
    finder_.update(awake_joints_, graph.body_end);
    color_net_joints();
    find_islands(graph);
    form_groups(budget, kernels.bundle_size);
    strips_ = 1;
    for (std::uint32_t island = 0; !is_lean && threads > 1 && island < islands.size(); ++island) {
        if (islands[island].size > std::max<std::size_t>(small_island, awake.size() / (2 * threads))) {
            strips_ = std::min(threads, most_strips);
            cut_into_strips(graph, island);
        }
    }

    constexpr Layout contact_layout{overflow_color + 1, 1};
    constexpr Layout net_layout{joint_colors + 1, joint_form_count};
    if (!overflow_.empty()) {
        pack_overflow(graph);
    }
    const std::size_t bucket_sets = groups.size() * strips_;
    refill_with_zeros(contact_counts_, contact_count() == 0 ? 0 : bucket_sets * contact_layout.buckets());
    refill_with_zeros(net_counts_, net_edges_.empty() ? 0 : bucket_sets * net_layout.buckets());
    count(contact_edges_, contact_layout, contact_counts_);
    count(overflow_, contact_layout, contact_counts_);
    count(net_edges_, net_layout, net_counts_);
    group_mechanisms();
    place_bodies();
    lay_out(contact_layout, contact_counts_, &Group::contacts, contacts);
    lay_out(net_layout, net_counts_, &Group::net_joints, net_joints);
    fill(contact_edges_, contact_counts_, contacts);
    fill(overflow_, contact_counts_, contacts);
    fill(net_edges_, net_counts_, net_joints);
    parallel_contacts.link(*this, contact_counts_);
    bundle_mechanisms(kernels.bundle_size);
    list_joints();

    for (const std::uint32_t body : awake) {
        parents_[body] = 0;
    }
}

std::uint32_t Schedule::root(std::uint32_t body) {
    while (parents_[body] != body) {
        body = parents_[body] = parents_[parents_[body]];
    }
    return body;
}

// The root is always an island's lowest body.
void Schedule::join(std::uint32_t a, std::uint32_t b) {
    if (parents_[a] != parents_[b]) {
        const std::uint32_t root_a = root(a);
        const std::uint32_t root_b = root(b);
        parents_[std::max(root_a, root_b)] = std::min(root_a, root_b);
    }
}

void Schedule::collect_contacts(const Graph& graph) {
    contact_edges_.clear();
    overflow_.clear();
    graph.active_pairs.for_each_shared(graph.linked_pairs, [&](std::uint32_t pair) {
        const PairEnds& ends = graph.pair_ends[pair];
        const PairStatus status = graph.statuses[pair];
        const bool pushes_a = is_pushed(ends.body_a);
        const bool pushes_b = is_pushed(ends.body_b);
        if (pushes_a && pushes_b) {
            join(ends.body_a, ends.body_b);
        } else if (!pushes_a && !pushes_b) {
            return;
        } else if ((status.rules & pair_rule::conveyor) != 0 ||
                   graph.awake_bodies.contains(pushes_a ? ends.body_b : ends.body_a)) {
            driven_bodies_.push_back(pushes_a ? ends.body_a : ends.body_b);
        }
        (status.color == overflow_color ? overflow_ : contact_edges_)
            .push_back(
                {pair, ends.body_a, ends.body_b, status.color, any_lane, (status.rules & pair_rule::seamed) != 0});
    });
}

void Schedule::collect_joints(const Graph& graph) {
    awake_joints_.clear();
    graph.awake_joints.for_each([&](std::uint32_t joint) {
        const JointEnds& ends = graph.joint_ends[joint];
        const bool pushes_a = is_pushed(ends.body_a);
        const bool pushes_b = is_pushed(ends.body_b);
        if (pushes_a && pushes_b) {
            join(ends.body_a, ends.body_b);
        } else if (!pushes_a && !pushes_b) {
            return;
        } else if (graph.awake_bodies.contains(pushes_a ? ends.body_b : ends.body_a)) {
            driven_bodies_.push_back(pushes_a ? ends.body_a : ends.body_b);
        }
        const bool was_in_net = graph.joint_loads[joint].rows.found_by == found_by_net;
        awake_joints_.push_back(
            {joint, ends.body_a, ends.body_b, ends.form, ends.bars, pushes_a, pushes_b, was_in_net});
    });
}

// Afresh and in order of index, so a net's colours depend only on its own joints.
void Schedule::color_net_joints() {
    net_edges_.clear();
    for (const AwakeJoint& joint : finder_.net_joints()) {
        Place& first = places_[joint.pushes_a ? joint.body_a : joint.body_b];
        Place& second = places_[joint.pushes_b ? joint.body_b : joint.body_a];
        const auto color = std::min(
            static_cast<std::uint32_t>(std::countr_one(first.joint_colors | second.joint_colors)), joint_colors);
        first.joint_colors |= 1U << color;
        second.joint_colors |= 1U << color;
        net_edges_.push_back({joint.joint, joint.body_a, joint.body_b,
                              color * joint_form_count + static_cast<std::uint32_t>(joint.form),
                              color == joint_colors ? own_block : any_lane});
    }
}

void Schedule::find_islands(const Graph& graph) {
    islands.clear();
    for (const std::uint32_t body : awake) {
        // A parent has a lower index, so its island is already known.
        const std::uint32_t parent = parents_[body];
        if (parent == body || parent == 0) {
            places_[body].island = static_cast<std::uint32_t>(islands.size());
            islands.push_back({.lowest_body = body, .kinematic = parent == 0});
        } else {
            places_[body].island = places_[parent].island;
        }
        Island& island = islands[places_[body].island];
        places_[body].slot = island.size++;
        island.wanted_substeps = std::max(island.wanted_substeps, graph.nodes[body].wanted_substeps);
    }
    for (const std::uint32_t body : driven_bodies_) {
        islands[places_[body].island].driven = true;
    }
    for (const Mechanism& mechanism : finder_.all()) {
        ++islands[island_of(finder_.indices()[mechanism.first_index])].mechanisms;
    }
}

void Schedule::form_groups(SubstepBudget budget, std::uint32_t bundle_size) {
    requests_.clear();
    for (const Island& island : islands) {
        if (island.wanted_substeps > budget.least && !island.kinematic) {
            requests_.push_back({island.size, island.wanted_substeps});
        }
    }
    const int share = budget.fair_share(requests_);
    budget_spent = static_cast<int>(budget.spent(requests_, share));
    most_substeps = 0;

    constexpr std::uint32_t none = ~0U;
    std::array<std::uint32_t, most_adaptive_substeps + 1> open{};  // By the number of extra substeps.
    open.fill(none);
    std::uint32_t open_kinematic = none;
    groups.clear();
    for (Island& island : islands) {
        const int substeps =
            island.kinematic ? budget.least : budget.granted({island.size, island.wanted_substeps}, share);
        const auto extra = static_cast<std::size_t>(substeps - budget.least);
        const bool large = island.size > small_island;
        std::uint32_t own = none;
        std::uint32_t& group = large ? own : island.kinematic ? open_kinematic : open[extra];
        if (group == none || is_closed(groups[group], bundle_size)) {
            group = static_cast<std::uint32_t>(groups.size());
            Group& added = groups.emplace_back();
            added.substeps = substeps;
            added.kinematic = island.kinematic;
            added.large = large;
            most_substeps = std::max(most_substeps, substeps);
        }
        island.may_adapt = budget.could_raise(island.size);
        groups[group].may_adapt = groups[group].may_adapt || island.may_adapt;
        island.group = group;
        island.first_slot = groups[group].bodies;
        groups[group].bodies += island.size;
        groups[group].mechanisms.end += island.mechanisms;
    }
}

// Threads that share an island each get a run of its slots and a run of each colour. Sorting both into side-by-side
// strips makes those runs the same bodies, so that cache lines seldom have to change cores.
void Schedule::cut_into_strips(const Graph& graph, std::uint32_t island) {
    constexpr std::size_t most_samples = 128;
    const std::uint32_t stride = std::bit_ceil(islands[island].size) / most_samples;
    std::array<float, most_samples> samples{};
    std::size_t sampled = 0;
    for (const std::uint32_t body : awake) {
        if (places_[body].island == island && (places_[body].slot & (stride - 1)) == 0) {
            samples[sampled++] = graph.motions[body].center.position.x;
        }
    }
    std::sort(samples.begin(), samples.begin() + static_cast<std::ptrdiff_t>(sampled));
    std::array<float, most_strips> edges{};
    for (std::uint32_t strip = 1; strip < strips_; ++strip) {
        edges[strip] = samples[strip * sampled / strips_];
    }

    std::array<std::uint32_t, most_strips + 1> starts{};
    for (const std::uint32_t body : awake) {
        if (Place& place = places_[body]; place.island == island) {
            for (std::uint32_t strip = 1; strip < strips_; ++strip) {
                place.strip += graph.motions[body].center.position.x >= edges[strip] ? 1 : 0;
            }
            place.slot = starts[place.strip + 1]++;
        }
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const std::uint32_t body : awake) {
        if (Place& place = places_[body]; place.island == island) {
            place.slot += starts[place.strip];
        }
    }
}

// Each body meets its overflow contacts in an order that comes from the parts, and not from where the pairs happen to
// be stored. Within that, a contact takes the first free lane in a block after those that its bodies are in.
// A block has one stiffness, so grounded contacts come last, in blocks of their own.
void Schedule::pack_overflow(const Graph& graph) {
    const auto group_for = [&](const Edge& edge) {
        return islands[island_of(is_pushed(edge.body_a) ? edge.body_a : edge.body_b)].group;
    };
    for (Edge& edge : overflow_) {
        // Until it has a lane, this is the run of blocks that it belongs in.
        edge.lane = 2 * group_for(edge) + (is_pushed(edge.body_a) && is_pushed(edge.body_b) ? 0 : 1);
    }
    std::sort(overflow_.begin(), overflow_.end(), [&](const Edge& x, const Edge& y) {
        const PairEnds& a = graph.pair_ends[x.item];
        const PairEnds& b = graph.pair_ends[y.item];
        return std::tie(x.lane, a.part_a, a.part_b) < std::tie(y.lane, b.part_a, b.part_b);
    });

    Vector<OverflowBlock>& blocks = overflow_blocks_;
    std::uint32_t run = any_lane;
    std::uint32_t run_start = 0;
    for (Edge& edge : overflow_) {
        if (run / 2 != edge.lane / 2) {
            blocks.assign(1, {0, 0});
        }
        if (std::exchange(run, edge.lane) != edge.lane) {
            run_start = static_cast<std::uint32_t>(blocks.size() - 1);  // The last block is always empty.
        }
        Place& first = places_[is_pushed(edge.body_a) ? edge.body_a : edge.body_b];
        Place& second = places_[is_pushed(edge.body_b) ? edge.body_b : edge.body_a];
        std::uint32_t block = std::max({run_start, first.overflow_end, second.overflow_end});
        while (blocks[block].open != block) {
            block = blocks[block].open = blocks[blocks[block].open].open;
        }
        if (block + 1 == blocks.size()) {
            blocks.push_back({0, block + 1});
        }
        edge.lane = block * width + blocks[block].used++;
        blocks[block].open += blocks[block].used == width ? 1 : 0;
        first.overflow_end = second.overflow_end = block + 1;
    }
}

// A bucket that is solved a block at a time counts its blocks.
void Schedule::count(Vector<Edge>& edges, Layout layout, Vector<std::uint32_t>& counts) {
    const std::uint32_t buckets = layout.buckets();
    for (Edge& edge : edges) {
        const bool pushes_a = is_pushed(edge.body_a);
        const Place& place = places_[pushes_a ? edge.body_a : edge.body_b];
        Island& island = islands[place.island];
        ++island.constraints;
        if (!pushes_a || !is_pushed(edge.body_b)) {
            ++groups[island.group].ghosts;
        }
        edge.bucket = (island.group * buckets + edge.bucket) * strips_ + (edge.lane == any_lane ? place.strip : 0);
        std::uint32_t& total = counts[edge.bucket];
        if (edge.lane == any_lane) {
            ++total;
        } else {
            edge.lane = edge.lane == own_block ? total * width : edge.lane;
            total = std::max(total, edge.lane / width + 1);
        }
    }
}

// Idle lanes need a slot too. Each form of joint gets its own, as several forms can be solved at once.
void Schedule::place_bodies() {
    const std::uint32_t idle_slots = net_edges_.empty() ? 1 : joint_form_count;
    std::uint32_t blocks = 0;
    for (Group& group : groups) {
        group.body_blocks = blocks_for(group.bodies, width);
        group.slot_blocks = {blocks, blocks + group.body_blocks + blocks_for(idle_slots + group.ghosts, width)};
        group.ghosts = idle_slots;
        blocks = group.slot_blocks.end;
    }
    refill_with_zeros(slot_bodies, std::size_t{blocks} * width);
    for (const std::uint32_t body : awake) {
        Place& place = places_[body];
        const Island& island = islands[place.island];
        place.slot += island.first_slot;
        slot_bodies[groups[island.group].slot_blocks.begin * width + place.slot] = body;
    }
    for (Island& island : islands) {
        island.first_slot += groups[island.group].slot_blocks.begin * width;
        groups[island.group].constraints += island.constraints;
    }
}

// Turns each bucket's count into the position of its first lane.
void Schedule::lay_out(Layout layout, Vector<std::uint32_t>& counts, GroupConstraints Group::*sort, LaneLists& lists) {
    lists.blocks.clear();
    lists.batches.clear();
    const auto block_end = [&] { return static_cast<std::uint32_t>(lists.blocks.size()); };
    const auto batch_end = [&] { return static_cast<std::uint32_t>(lists.batches.size()); };
    const std::size_t per_color = std::size_t{layout.forms} * strips_;
    for (std::size_t g = 0; g < groups.size() && !counts.empty(); ++g) {
        GroupConstraints& mine = groups[g].*sort;
        mine = {{block_end(), 0}, {batch_end(), 0}};
        for (std::uint32_t turn = 0; turn < layout.colors; ++turn) {
            const bool serial = turn == 0;
            const std::uint32_t color = serial ? layout.colors - 1 : turn - 1;
            const std::span<std::uint32_t> buckets =
                std::span(counts).subspan((g * layout.colors + color) * per_color, per_color);
            if (std::reduce(buckets.begin(), buckets.end()) == 0) {
                continue;
            }
            const std::uint32_t first = block_end();
            for (std::uint32_t form = 0; form < layout.forms; ++form) {
                std::uint32_t* const bucket = &buckets[std::size_t{form} * strips_];
                std::uint32_t left = 0;
                for (std::uint32_t strip = 0; strip < strips_; ++strip) {
                    left += std::exchange(bucket[strip], block_end() * width + left);
                }
                for (const std::uint32_t per_block = serial ? 1 : width; left > 0;) {
                    const std::uint32_t lanes = std::min(left, per_block);
                    lists.blocks.push_back(
                        {.lanes = static_cast<std::uint16_t>((1U << lanes) - 1), .form = static_cast<JointForm>(form)});
                    left -= lanes;
                }
            }
            lists.batches.push_back({{first - mine.blocks.begin, block_end() - mine.blocks.begin}, serial});
        }
        mine.blocks.end = block_end();
        mine.batches.end = batch_end();
    }

    for (Vector<std::uint32_t>* list : {&lists.items, &lists.slots_a, &lists.slots_b}) {
        list->resize(lists.blocks.size() * width);
    }
    for (const Group& group : groups) {
        for (std::uint32_t block = (group.*sort).blocks.begin; block < (group.*sort).blocks.end; ++block) {
            const Block info = lists.blocks[block];
            const auto used = static_cast<std::uint32_t>(std::countr_one(info.lanes));
            for (std::uint32_t lane = block * width + used; lane < (block + 1) * width; ++lane) {
                lists.items[lane] = 0;
                lists.slots_a[lane] = lists.slots_b[lane] =
                    group.body_blocks * width + static_cast<std::uint32_t>(info.form);
            }
        }
    }
}

void Schedule::fill(const Vector<Edge>& edges, Vector<std::uint32_t>& cursors, LaneLists& lists) {
    for (const Edge& edge : edges) {
        const std::uint32_t lane = edge.lane == any_lane ? cursors[edge.bucket]++ : cursors[edge.bucket] + edge.lane;
        if (edge.lane != any_lane) {
            lists.blocks[lane / width].lanes |= static_cast<std::uint16_t>(1U << (lane % width));
        }
        if (edge.seamed) {
            lists.blocks[lane / width].seamed |= static_cast<std::uint16_t>(1U << (lane % width));
        }

        const auto slot = [&](std::uint32_t body) {
            if (is_pushed(body)) {
                return places_[body].slot;
            }
            lists.blocks[lane / width].grounded = true;
            return add_ghost(group_of(body == edge.body_a ? edge.body_b : edge.body_a), body);
        };
        lists.items[lane] = edge.item;
        lists.slots_a[lane] = slot(edge.body_a);
        lists.slots_b[lane] = slot(edge.body_b);
    }
}

std::uint32_t Schedule::add_ghost(Group& group, std::uint32_t body) {
    const std::uint32_t ghost = group.body_blocks * width + group.ghosts++;
    slot_bodies[group.slot_blocks.begin * width + ghost] = body;
    return ghost;
}

void Schedule::group_mechanisms() {
    std::uint32_t first = 0;
    for (Group& group : groups) {
        first += std::exchange(group.mechanisms, {first, first}).end;
    }
    grouped_mechanisms_.resize(first);
    for (const Mechanism& mechanism : finder_.all()) {
        Group& group = group_of(finder_.indices()[mechanism.first_index]);
        group.ghosts += mechanism.plan->anchors;
        group.constraints += mechanism.plan->joint_count();
        grouped_mechanisms_[group.mechanisms.end++] = mechanism;
    }
}

void Schedule::bundle_mechanisms(std::uint32_t bundle_size) {
    mechanism_indices = finder_.indices();
    bundles.clear();
    for (Group& group : groups) {
        auto left =
            std::span<const Mechanism>(grouped_mechanisms_).subspan(group.mechanisms.begin, group.mechanisms.size());
        group.bundles.begin = group.bundles.end = static_cast<std::uint32_t>(bundles.size());
        for (; !left.empty(); left = left.subspan(bundles.back().count), ++group.bundles.end) {
            Bundle& bundle = bundles.emplace_back(Bundle{left[0].plan, count_to_bundle(left, bundle_size), {}});
            for (std::uint32_t lane = 0; lane < most_in_bundle; ++lane) {
                bundle.first_indices[lane] = left[lane < bundle.count ? lane : 0].first_index;
            }
            for (std::uint32_t lane = 0; lane < bundle.count; ++lane) {
                place_mechanism(group, left[lane], group.bundles.size() * most_in_bundle + lane);
            }
        }
    }
}

// Turns its bodies into slots.
void Schedule::place_mechanism(Group& group, const Mechanism& mechanism, std::uint32_t number) {
    const std::span<std::uint32_t> indices = std::span(mechanism_indices).subspan(mechanism.first_index);
    for (std::uint32_t& body : indices.first(mechanism.plan->bodies)) {
        places_[body].mechanism = number;
        body = places_[body].slot;
    }
    for (std::uint32_t& anchor : indices.subspan(mechanism.plan->bodies, mechanism.plan->anchors)) {
        anchor = add_ghost(group, anchor);
    }
}

void Schedule::list_joints() {
    const auto range_for = [&](const AwakeJoint& joint) -> Range& {
        return group_of(joint.pushes_a ? joint.body_a : joint.body_b).joints;
    };
    for (const AwakeJoint& joint : awake_joints_) {
        ++range_for(joint).end;
    }
    std::uint32_t first = 0;
    for (Group& group : groups) {
        first += std::exchange(group.joints, {first, first}).end;
    }
    joints.resize(first);
    for (const AwakeJoint& joint : awake_joints_) {
        joints[range_for(joint).end++] = joint;
    }
}

}  // namespace carom::detail
