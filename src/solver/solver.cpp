#include "solver/solver.hpp"

#include "base/growth.hpp"
#include "solver/lookahead.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace carom::detail {
namespace {

constexpr std::size_t twist_arrays = 5;

// Below these, handing work to another thread costs more than it saves.
constexpr std::uint32_t least_shared_work = 3000;
constexpr std::uint32_t least_parallel_work = 1000;
constexpr std::uint32_t least_lanes_in_share = 96;

// With less, the records are still in the cache from the phase before.
constexpr std::uint32_t least_uncached_work = 10'000;

Softness softness(float frequency, float damping_ratio, float inverse_h) {
    const auto [bias_per_substep, mass_scale] = spring_response(two_pi * frequency, damping_ratio);
    const float bias_rate = bias_per_substep * inverse_h;
    return {bias_rate, mass_scale, (1 - mass_scale) / (mass_scale * bias_rate)};
}

std::uint32_t work_of(const Group& group) { return (group.bodies / 2 + group.constraints) << group.effort; }

// An impact crosses at least two bodies in each round, so a small island's rounds are enough to cross all of it. But a
// ball that a machine pinches would use every round, and gain speed in each.
std::uint32_t bounce_rounds(const Group& group) { return group.large ? 2 : group.stirred ? 6 : small_island / 2; }

// Each round follows a jam's forces through one more body.
std::uint32_t release_rounds(const Group& group) { return group.large ? 2 : 8; }

// Runs passes on the calling thread. Blocks are stored in order of colour, so a pass can ignore the colours.
struct Alone {
    Lookahead lookahead{};

    template <class Pass>
    void all(std::uint32_t blocks, Pass pass) const {
        pass(0, blocks);
    }

    template <class Pass>
    void each(std::uint32_t mechanisms, Pass pass) const {
        pass(0, mechanisms);
    }

    template <class Pass>
    void by_color(const GroupConstraints& constraints, const LaneLists& /*lists*/, Pass pass) {
        constexpr std::uint32_t stride = 8;
        const std::uint32_t end = constraints.blocks.size();
        std::uint32_t block = 0;
        for (; block + stride < end && lookahead.advance(); block += stride) {
            pass(block, block + stride);
        }
        pass(block, end);
    }
};

// Spreads each pass over the crew, a colour at a time.
struct Together {
    ParallelLoop& crew;
    int leader;
    std::uint32_t threads;
    std::uint32_t least_blocks;

    template <class Pass>
    void spread(Range range, std::uint32_t least, Pass& pass) const {
        const std::uint32_t shares = std::min(range.size() / least, 2 * threads);
        if (shares < 2) {
            pass(range.begin, range.end);
            return;
        }
        const std::uint32_t count = shares > threads ? shares / threads * threads : shares;
        crew.lead(leader, count, [&](std::uint64_t share, int /*worker*/) {
            pass(range.begin + static_cast<std::uint32_t>(range.size() * share / count),
                 range.begin + static_cast<std::uint32_t>(range.size() * (share + 1) / count));
        });
    }

    template <class Pass>
    void all(std::uint32_t blocks, Pass pass) const {
        spread({0, blocks}, least_blocks, pass);
    }

    // One mechanism is worth a thread.
    template <class Pass>
    void each(std::uint32_t mechanisms, Pass pass) const {
        spread({0, mechanisms}, 1, pass);
    }

    template <class Pass>
    void by_color(const GroupConstraints& constraints, const LaneLists& lists, Pass pass) const {
        for (std::uint32_t i = constraints.batches.begin; i < constraints.batches.end; ++i) {
            const Batch& batch = lists.batches[i];
            batch.serial ? pass(batch.blocks.begin, batch.blocks.end) : spread(batch.blocks, least_blocks, pass);
        }
    }
};

// Two impacts on one mechanism affect each other, so they go one at a time, in the order of their parts.
void strike_mechanisms(const Schedule& schedule, const Group& group, const GroupJob& job, const Kernels& kernels) {
    std::uint32_t* end = job.impact_order;
    for (std::uint32_t block = 0; block < group.contacts.blocks.size(); ++block) {
        for_each_bit(job.mechanism_impacts[block], [&](std::uint32_t lane) { *end++ = block * schedule.width + lane; });
    }
    const auto ends_of = [&](std::uint32_t contact) -> const PairEnds& {
        return job.pair_ends[job.contacts.items[contact]];
    };
    std::sort(job.impact_order, end, [&](std::uint32_t x, std::uint32_t y) {
        return std::tie(ends_of(x).part_a, ends_of(x).part_b) < std::tie(ends_of(y).part_a, ends_of(y).part_b);
    });
    const auto mechanism_at = [&](std::uint32_t slot) {
        return slot < group.bodies ? schedule.mechanism_of(job.bodies[slot]) : no_mechanism;
    };
    for (const std::uint32_t contact : std::span(job.impact_order, end)) {
        kernels.strike_mechanisms(job, contact / schedule.width, contact % schedule.width,
                                  mechanism_at(job.contacts.slots_a[contact]),
                                  mechanism_at(job.contacts.slots_b[contact]));
    }
}

// A motor that is getting somewhere keeps its island awake, however slowly it turns.
void keep_running_motors_awake(const Schedule& schedule, const Group& group, const GroupJob& job) {
    for (const AwakeJoint& joint : std::span(schedule.joints).subspan(group.joints.begin, group.joints.size())) {
        if ((job.joint_outcomes[joint.joint] & joint_outcome::running) != 0) {
            job.motions[joint.pushes_a ? joint.body_a : joint.body_b].speed.rest_time = -job.rates.dt;
        }
    }
}

template <class Runner>
void solve_group(const Schedule& schedule, const Group& group, const GroupJob& job, const Kernels& kernels,
                 Runner runner) {
    const auto bind = [&](Kernels::Pass pass) {
        return [&job, pass](std::uint32_t begin, std::uint32_t end) { pass(job, begin, end); };
    };
    const auto slots = [&](Kernels::Pass pass) { runner.all(group.slot_blocks.size(), bind(pass)); };
    const auto mechanisms = [&](Kernels::Pass pass) { runner.each(group.mechanisms.size(), bind(pass)); };
    const auto net = [&](Kernels::Pass pass) { runner.by_color(group.net_joints, schedule.net_joints, bind(pass)); };
    const auto contacts = [&](Kernels::Pass pass) { runner.by_color(group.contacts, schedule.contacts, bind(pass)); };
    std::atomic<bool> found{false};
    const auto ask = [&](Kernels::Probe probe) {
        return [&job, &found, probe](std::uint32_t begin, std::uint32_t end) {
            if (probe(job, begin, end)) {
                found.store(true, std::memory_order_relaxed);
            }
        };
    };
    const auto any_bodies = [&](Kernels::Probe probe) {
        runner.all(group.body_blocks, ask(probe));
        return found.exchange(false, std::memory_order_relaxed);
    };
    const auto any_contacts = [&](Kernels::Probe probe) {
        runner.by_color(group.contacts, schedule.contacts, ask(probe));
        return found.exchange(false, std::memory_order_relaxed);
    };

    slots(kernels.load_bodies);
    mechanisms(kernels.load_mechanisms);
    if (group.net_joints.blocks.size() != 0) {
        net(kernels.load_net);
        slots(kernels.brace_net_bodies);
        net(kernels.prepare_net);
    }
    bool bouncing = any_contacts(kernels.prepare_contacts);
    bool releasing = group.contacts.blocks.size() != 0;
    for (std::uint32_t round = 0; releasing && round < release_rounds(group); ++round) {
        releasing = any_bodies(kernels.mark_flung_bodies) && any_contacts(kernels.release_contacts);
    }
    for (std::uint32_t round = 0; bouncing && round < bounce_rounds(group); ++round) {
        bouncing = any_contacts(kernels.bounce_contacts);
        if (bouncing && group.mechanisms.size() != 0) {
            strike_mechanisms(schedule, group, job, kernels);
        }
    }

    for (int substep = 1; substep <= job.rates.substeps; ++substep) {
        slots(substep == 1 ? kernels.first_velocities : kernels.next_velocities);
        mechanisms(substep == 1 ? kernels.open_first_substep : kernels.open_substep);
        contacts(kernels.solve_contacts);
        // Joints have the last word, or contacts would pull them apart.
        net(kernels.solve_net);
        mechanisms(kernels.close_substep);
        slots(kernels.advance_positions);
        net(kernels.relax_net);
        contacts(substep == job.rates.substeps ? kernels.last_relax_contacts : kernels.relax_contacts);
    }

    mechanisms(kernels.store_mechanisms);
    runner.all(group.net_joints.blocks.size(), bind(kernels.store_net));
    keep_running_motors_awake(schedule, group, job);
    runner.all(group.contacts.blocks.size(), bind(kernels.store_contacts));
    runner.all(group.body_blocks, bind(kernels.store_bodies));
}

void derive_rates(StepRates& rates, unsigned effort) {
    rates.substeps <<= effort;
    rates.h = rates.dt / static_cast<float>(rates.substeps);
    rates.inverse_h = 1 / rates.h;

    // Effort rises when an island is already bent. It must not then spring back any faster, or it would jump.
    const float patience = effort > 0 ? static_cast<float>(2U << effort) : 1;
    // Nor may a very short step, such as a frame's remainder, make everything suddenly stiffer.
    const float pace = std::min(rates.dt / shortest_stiffening_step, 1.0F);
    rates.contact = softness(pace * contact_frequency, patience * contact_damping_ratio, rates.inverse_h);
    rates.grounded = softness(pace * grounded_frequency, patience * contact_damping_ratio, rates.inverse_h);
    rates.joint = softness(pace * joint_frequency, patience * joint_damping_ratio, rates.inverse_h);
}

}  // namespace

GroupJob Solver::job_for(const Schedule& schedule, const Group& group, const GroupJob& world,
                         const Workspace& workspace) {
    const std::size_t width = schedule.width;
    GroupJob job = world;
    derive_rates(job.rates, group.effort);
    job.damps_blows = group.is_tended() && !group.stirred;
    job.bodies = schedule.slot_bodies.data() + group.slot_blocks.begin * width;
    job.outcomes = outcomes.data() + group.slot_blocks.begin;
    job.joint_outcomes = joint_outcomes.data();
    job.deflections = group.is_tended() ? workspace.deflections.data() : nullptr;
    job.mechanism_impacts = workspace.mechanism_impacts.data();
    job.impact_order = workspace.impact_order.data();

    Twist* next = workspace.twists.data();
    for (Twist** array : {&job.velocities, &job.shifts, &job.unconstrained, &job.increments, &job.damping_factors}) {
        *array = next;
        next += group.slot_blocks.size() * width;
    }
    job.warm_starts = job.unconstrained;
    job.masses = workspace.masses.data();

    const auto lanes = [&](const LaneLists& lists, Range blocks, const Scratch& rows) {
        const std::size_t first = blocks.begin * width;
        return ConstraintLanes{lists.blocks.data() + blocks.begin, lists.items.data() + first,
                               lists.slots_a.data() + first, lists.slots_b.data() + first, rows.data()};
    };
    job.contacts = lanes(schedule.contacts, group.contacts.blocks, workspace.contact_rows);
    job.net_joints = lanes(schedule.net_joints, group.net_joints.blocks, workspace.joint_rows);
    job.net_offsets = net_offsets_.data() + group.net_joints.blocks.begin;
    job.mechanisms = {schedule.mechanisms.data() + group.mechanisms.begin, schedule.mechanism_indices.data(),
                      mechanism_offsets_.data() + group.mechanisms.begin, workspace.joint_rows.data()};
    return job;
}

// Gives each of the group's mechanisms, and each block of its nets, its place in a workspace, and returns the bytes
// that they take.
std::size_t Solver::place_joint_rows(const Schedule& schedule, const Group& group, const Kernels& kernels) {
    std::size_t bytes = 0;
    for (std::uint32_t block = group.net_joints.blocks.begin; block < group.net_joints.blocks.end; ++block) {
        net_offsets_[block] =
            std::exchange(bytes, bytes + kernels.net_rows_size(schedule.net_joints.blocks[block].form));
    }
    for (std::uint32_t i = group.mechanisms.begin; i < group.mechanisms.end; ++i) {
        bytes = (bytes + 63) / 64 * 64;
        mechanism_offsets_[i] = std::exchange(bytes, bytes + kernels.mechanism_size(*schedule.mechanisms[i].plan));
    }
    return bytes;
}

void Solver::measure_strain(const Schedule& schedule, const Group& group, const GroupJob& job) {
    const float to_micrometers = 1e6F / job.rates.tolerances.meter;
    const float smallest = negligible_strain / static_cast<float>(1U << 2 * group.effort) / to_micrometers;
    for (std::uint32_t lane = 0; lane < group.contacts.blocks.size() * schedule.width; ++lane) {
        if (job.deflections[lane] > smallest) {
            const float amount = std::min(to_micrometers * job.deflections[lane], 1e9F);
            // Ghosts come after bodies, so the lower slot is a body of the island.
            const std::uint32_t body = job.bodies[std::min(job.contacts.slots_a[lane], job.contacts.slots_b[lane])];
            Strain& strain = strains[schedule.island_of(body)];
            strain.sum_of_roots += static_cast<std::uint32_t>(std::sqrt(amount));
            strain.worst = std::max(strain.worst, static_cast<std::uint32_t>(amount));
        }
    }
}

void Solver::solve(const Schedule& schedule, const GroupJob& world, const Kernels& kernels, Team& team) {
    outcomes.resize(schedule.slot_bodies.size() / schedule.width);
    joint_outcomes.resize(schedule.joint_end());
    net_offsets_.resize(schedule.net_joints.blocks.size());
    mechanism_offsets_.resize(schedule.mechanisms.size());
    refill_with_zeros(strains, schedule.islands.size());

    const auto threads = static_cast<std::uint32_t>(team.size());
    std::uint64_t total_work = 0;
    for (const Group& group : schedule.groups) {
        total_work += work_of(group);
    }
    shared_groups_.clear();
    own_groups_.clear();
    workspaces_.resize(threads);
    for (std::uint32_t g = 0; g < schedule.groups.size(); ++g) {
        const Group& group = schedule.groups[g];
        const bool dominant =
            work_of(group) >= least_shared_work && work_of(group) > total_work / (2 * threads) && group.large;
        if (!group.kinematic) {
            (dominant && team.accepts_work() ? shared_groups_ : own_groups_).push_back(g);
        }
        const std::size_t slots = std::size_t{group.slot_blocks.size()} * schedule.width;
        const std::size_t contacts = std::size_t{group.contacts.blocks.size()} * schedule.width;
        const std::size_t joint_bytes = place_joint_rows(schedule, group, kernels);
        // Any worker may get any group, and none may allocate while it runs.
        for (std::uint32_t w = 0; w < (dominant ? 1 : threads); ++w) {
            Workspace& workspace = workspaces_[w];
            workspace.twists.reserve(twist_arrays * slots);
            workspace.masses.reserve(slots);
            workspace.contact_rows.reserve(group.contacts.blocks.size() * kernels.contact_rows_size);
            workspace.joint_rows.reserve(joint_bytes);
            workspace.deflections.reserve(group.is_tended() ? contacts : 0);
            workspace.mechanism_impacts.reserve(group.contacts.blocks.size());
            workspace.impact_order.reserve(group.mechanisms.size() != 0 ? contacts : 0);
        }
    }

    const auto run = [&](const Group& group, int worker, const auto& runner) {
        const GroupJob job = job_for(schedule, group, world, workspaces_[static_cast<std::size_t>(worker)]);
        solve_group(schedule, group, job, kernels, runner);
        if (group.is_tended()) {
            measure_strain(schedule, group, job);
        }
    };
    if (!shared_groups_.empty()) {
        team.cooperate([&](ParallelLoop& crew, int leader) {
            const Together together{crew, leader, threads, std::max(1U, least_lanes_in_share / schedule.width)};
            for (const std::uint32_t g : shared_groups_) {
                run(schedule.groups[g], 0, together);
            }
        });
    }
    team.for_each(static_cast<std::uint32_t>(own_groups_.size()), total_work >= least_parallel_work,
                  [&](std::uint32_t i, int worker) {
                      const Group& group = schedule.groups[own_groups_[i]];
                      const Group* next = i + 1 < own_groups_.size() ? &schedule.groups[own_groups_[i + 1]] : nullptr;
                      // A large group fills the cache by itself.
                      const bool looks_ahead =
                          total_work >= least_uncached_work && next != nullptr && !group.large && !next->large;
                      run(group, worker, looks_ahead ? Alone{Lookahead(schedule, *next, world)} : Alone{});
                  });

    // Kinematic bodies move last, because the other groups copy them as they were.
    for (const Group& group : schedule.groups) {
        if (group.kinematic) {
            run(group, 0, Alone{});
        }
    }
}

}  // namespace carom::detail
