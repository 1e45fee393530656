#include "solver/solver.hpp"

#include "base/growth.hpp"
#include "solver/lookahead.hpp"

#include <algorithm>

namespace carom::detail {
namespace {

constexpr std::size_t slot_arrays = 6;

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
    Crew& crew;
    int leader;
    std::uint32_t threads;
    std::uint32_t least_blocks;

    template <class Pass>
    void spread(Range range, Pass& pass) const {
        const std::uint32_t shares = std::min(range.size() / least_blocks, 2 * threads);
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
        spread({0, blocks}, pass);
    }

    template <class Pass>
    void by_color(const GroupConstraints& constraints, const LaneLists& lists, Pass pass) const {
        for (std::uint32_t i = constraints.batches.begin; i < constraints.batches.end; ++i) {
            const Batch& batch = lists.batches[i];
            batch.serial ? pass(batch.blocks.begin, batch.blocks.end) : spread(batch.blocks, pass);
        }
    }
};

template <class Runner>
void solve_group(const Schedule& schedule, const Group& group, const GroupJob& job, const Kernels& kernels,
                 Runner runner) {
    const auto bind = [&](Kernels::Pass pass) {
        return [&job, pass](std::uint32_t begin, std::uint32_t end) { pass(job, begin, end); };
    };
    const auto slots = [&](Kernels::Pass pass) { runner.all(group.slot_blocks.size(), bind(pass)); };
    const auto joints = [&](Kernels::Pass pass) { runner.by_color(group.joints, schedule.joints, bind(pass)); };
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
    joints(kernels.prepare_joints);
    bool bouncing = any_contacts(kernels.prepare_contacts);
    bool releasing = group.contacts.blocks.size() != 0;
    for (std::uint32_t round = 0; releasing && round < release_rounds(group); ++round) {
        releasing = any_bodies(kernels.mark_flung_bodies) && any_contacts(kernels.release_contacts);
    }
    for (std::uint32_t round = 0; bouncing && round < bounce_rounds(group); ++round) {
        bouncing = any_contacts(kernels.bounce_contacts);
    }

    for (int substep = 1; substep <= job.rates.substeps; ++substep) {
        slots(substep == 1 ? kernels.first_velocities : kernels.next_velocities);
        joints(kernels.solve_joints);
        contacts(kernels.solve_contacts);
        // Contacts would otherwise have the last word, and pull a squeezed figure apart.
        if (!group.large || group.contacts.blocks.size() != 0) {
            joints(kernels.solve_joints);
        }
        slots(kernels.advance_positions);
        joints(kernels.relax_joints);
        contacts(substep == job.rates.substeps ? kernels.last_relax_contacts : kernels.relax_contacts);
    }

    runner.all(group.joints.blocks.size(), bind(kernels.store_joints));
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
    job.broken_joints = broken_joints.data() + group.joints.blocks.begin;

    Slot* next = workspace.slots.data();
    for (Slot** array : {&job.velocities, &job.shifts, &job.free, &job.gains, &job.keeps, &job.inertias}) {
        *array = next;
        next += group.slot_blocks.size() * width;
    }

    const auto lanes = [&](const LaneLists& lists, Range blocks, const Scratch& rows, std::size_t first_strain) {
        const std::size_t first = blocks.begin * width;
        return ConstraintLanes{lists.blocks.data() + blocks.begin,
                               lists.items.data() + first,
                               lists.slots_a.data() + first,
                               lists.slots_b.data() + first,
                               rows.data(),
                               group.is_tended() ? workspace.strains.data() + first_strain : nullptr};
    };
    job.contacts = lanes(schedule.contacts, group.contacts.blocks, workspace.contact_rows, 0);
    job.joints =
        lanes(schedule.joints, group.joints.blocks, workspace.joint_rows, group.contacts.blocks.size() * width);
    return job;
}

void Solver::measure_strain(const Schedule& schedule, const Group& group, const GroupJob& job) {
    const float to_micrometers = 1e6F / job.rates.tolerances.meter;
    const auto add = [&](const ConstraintLanes& lanes, Range blocks, float weight) {
        const float scale = weight * to_micrometers;
        const float smallest = negligible_strain / static_cast<float>(1U << 2 * group.effort) / scale;
        for (std::uint32_t lane = 0; lane < blocks.size() * schedule.width; ++lane) {
            if (lanes.strains[lane] > smallest) {
                const float amount = std::min(scale * lanes.strains[lane], 1e9F);
                // Ghosts come after bodies, so the lower slot is a body of the island.
                const std::uint32_t body = job.bodies[std::min(lanes.slots_a[lane], lanes.slots_b[lane])];
                Strain& strain = strains[schedule.island_of(body)];
                strain.sum_of_roots += static_cast<std::uint32_t>(std::sqrt(amount));
                strain.worst = std::max(strain.worst, static_cast<std::uint32_t>(amount));
            }
        }
    };
    add(job.contacts, group.contacts.blocks, 1);
    add(job.joints, group.joints.blocks, joint_strain_weight);
}

void Solver::solve(const Schedule& schedule, const GroupJob& world, const Kernels& kernels, Team& team) {
    outcomes.resize(schedule.slot_bodies.size() / schedule.width);
    broken_joints.resize(schedule.joints.blocks.size());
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
        // Any worker may get any group, and none may allocate while it runs.
        for (std::uint32_t w = 0; w < (dominant ? 1 : threads); ++w) {
            Workspace& workspace = workspaces_[w];
            workspace.slots.reserve(slot_arrays * group.slot_blocks.size() * schedule.width);
            workspace.contact_rows.reserve(group.contacts.blocks.size() * kernels.contact_rows_size);
            workspace.joint_rows.reserve(group.joints.blocks.size() * kernels.joint_rows_size);
            workspace.strains.reserve(group.is_tended()
                                          ? std::size_t{group.contacts.blocks.size() + group.joints.blocks.size()} *
                                                schedule.width
                                          : 0);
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
        team.cooperate([&](Crew& crew, int leader) {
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
