#include "solver/solver.hpp"

#include "base/growth.hpp"
#include "solver/lookahead.hpp"
#include "solver/mechanism/pressed_members.hpp"

#include <algorithm>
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

// Impacts seldom outlast this many passes over all contacts. Following them one by one first takes a list of contacts.
constexpr int whole_bounce_passes = 2;

// Roughly the constraints that would cost as much at four substeps.
std::uint32_t work_of(const Group& group) {
    const auto substeps = static_cast<std::uint32_t>(std::min(group.substeps, most_adaptive_substeps));
    return (group.bodies / 2 + group.constraints) * substeps / 4;
}

// Runs passes on the calling thread. Blocks are stored in order of colour, so a pass can ignore the colours.
struct Alone {
    Lookahead lookahead{};

    template <class Pass>
    void all(std::uint32_t blocks, Pass pass) const {
        pass(0, blocks);
    }

    template <class Pass>
    void each(std::uint32_t bundles, Pass pass) const {
        pass(0, bundles);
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

    // One bundle of mechanisms is worth a thread.
    template <class Pass>
    void each(std::uint32_t bundles, Pass pass) const {
        spread({0, bundles}, 1, pass);
    }

    template <class Pass>
    void by_color(const GroupConstraints& constraints, const LaneLists& lists, Pass pass) const {
        for (std::uint32_t i = constraints.batches.begin; i < constraints.batches.end; ++i) {
            const Batch& batch = lists.batches[i];
            batch.serial ? pass(batch.blocks.begin, batch.blocks.end) : spread(batch.blocks, least_blocks, pass);
        }
    }
};

// A motor that is getting somewhere keeps its island awake, however slowly it turns.
void keep_running_motors_awake(const Schedule& schedule, const Group& group, const GroupJob& job) {
    for (const AwakeJoint& joint : std::span(schedule.joints).subspan(group.joints.begin, group.joints.size())) {
        if ((job.joint_outcomes[joint.joint] & joint_outcome::running) != 0) {
            job.motions[joint.pushes_a ? joint.body_a : joint.body_b].speed.rest_time = -job.rates.dt;
        }
    }
}

void begin_substep(StepRates& rates) {
    ++rates.substep;
    rates.lead += rates.h;
    rates.summed_lead += rates.h * rates.lead;
}

template <class Runner>
void solve_group(const Schedule& schedule, const Group& group, GroupJob& job, const Kernels& kernels, Impacts& impacts,
                 FieldForces& fields, CommonArea& common_area, Runner runner) {
    const auto bind = [&](Kernels::Pass pass) {
        return [&job, pass](std::uint32_t begin, std::uint32_t end) { pass(job, begin, end); };
    };
    const auto slots = [&](Kernels::Pass pass) { runner.all(group.slot_blocks.size(), bind(pass)); };
    const auto mechanisms = [&](Kernels::Pass pass) { runner.each(group.bundles.size(), bind(pass)); };
    const auto net = [&](Kernels::Pass pass) { runner.by_color(group.net_joints, schedule.net_joints, bind(pass)); };
    const auto net_and_locks = [&](Kernels::Pass pass) {
        net(pass);
        if (!is_lean && job.restraints != nullptr && group.net_joints.blocks.size() != 0) {
            runner.all(group.body_blocks, bind(kernels.hold_locked_axes));
        }
    };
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
    if (!fields.empty()) {
        fields.prepare(group, job, common_area);
    }
    if (group.bundles.size() != 0) {
        brace_pressed_members(schedule, group, job);
    }
    mechanisms(kernels.load_mechanisms);
    if (group.net_joints.blocks.size() != 0) {
        net(kernels.load_net);
        slots(kernels.brace_net_bodies);
        net_and_locks(kernels.prepare_net);
    }
    bool bouncing = any_contacts(kernels.prepare_contacts);
    bool releasing = group.contacts.blocks.size() != 0;
    for (int round = 0; releasing && round < release_rounds; ++round) {
        releasing = any_bodies(kernels.mark_flung_bodies) && any_contacts(kernels.release_contacts);
    }
    const Indices rings = schedule.parallel_contacts.firsts_of(group);
    const std::uint32_t swaps = kernels.make_footings(job, rings.data(), static_cast<std::uint32_t>(rings.size()));
    const bool rolling = !is_lean && job.rolling_resistances != nullptr && any_contacts(kernels.prepare_rolling);
    impacts.begin();
    if (bouncing && job.rates.feels_backing && any_contacts(kernels.find_loose_impacts)) {
        job.backing_counts = impacts.clear_backing_counts(schedule, group);
        contacts(kernels.count_backing);
    }
    for (int pass = 1; bouncing && any_contacts(kernels.bounce_contacts); ++pass) {
        if (pass >= whole_bounce_passes && Impacts::are_few(group, job)) {
            impacts.follow(schedule, group, job, kernels);
            break;
        }
        impacts.resolve_blows(schedule, group, job, kernels);
    }

    while (job.rates.substep < job.rates.substeps) {
        begin_substep(job.rates);
        const int substep = job.rates.substep;
        if (!fields.empty()) {
            fields.apply(group, job, substep - 1, common_area);
        }
        slots(substep == 1 ? kernels.first_velocities : kernels.next_velocities);
        mechanisms(substep == 1 ? kernels.open_first_substep : kernels.open_substep);
        contacts(kernels.solve_contacts);
        // Joints have the last word, or contacts would pull them apart.
        net_and_locks(kernels.solve_net);
        mechanisms(kernels.close_substep);
        slots(kernels.advance_positions);
        net_and_locks(kernels.relax_net);
        if (rolling) {
            contacts(kernels.resist_rolling);
        }
        contacts(kernels.relax_contacts);
    }

    mechanisms(kernels.store_mechanisms);
    runner.all(group.net_joints.blocks.size(), bind(kernels.store_net));
    keep_running_motors_awake(schedule, group, job);
    kernels.undo_footings(job, swaps);
    runner.all(group.contacts.blocks.size(), bind(kernels.store_contacts));
    if (rolling) {
        runner.all(group.contacts.blocks.size(), bind(kernels.store_rolling));
    }
    runner.all(group.body_blocks, bind(kernels.store_bodies));
}

// `frequency` is in cycles per substep, and `damping_ratio` holds at the usual substep.
Softness softness(const StepRates& rates, float frequency, float damping_ratio) {
    // A very short step, such as a frame's remainder, must not make everything suddenly stiffer.
    const float scale = std::min(rates.dt / shortest_stiffening_step, 1.0F);
    // Damping grows with the frequency, so that an overlap takes the same time to fade however stiff the spring is.
    const float damping = damping_ratio * std::max(scale * usual_substep * rates.inverse_h, 1.0F);
    const auto [bias_per_substep, mass_scale] = spring_response(two_pi * scale * frequency, damping);
    const float bias_rate = bias_per_substep * rates.inverse_h;
    return {bias_rate, mass_scale, (1 - mass_scale) / (mass_scale * bias_rate)};
}

void derive_rates(StepRates& rates, int substeps) {
    const float stiffening = static_cast<float>(substeps) / static_cast<float>(rates.substeps);
    rates.least_deflection = rates.tolerances.negligible_deflection / (stiffening * stiffening);
    // An overlap from before the island got its extra substeps would otherwise be fired out by the stiffer spring.
    rates.deep_overlap = rates.tolerances.deep_overlap * stiffening;
    rates.substeps = substeps;
    rates.h = rates.dt / static_cast<float>(substeps);
    rates.inverse_h = 1 / rates.h;
    rates.force_time = 0.5F * (rates.dt - rates.h);
    rates.lead = -0.5F * rates.dt;
    rates.contact = softness(rates, contact_frequency, stacked_damping_ratio);
    rates.deep_contact = softness(rates, contact_frequency, contact_damping_ratio);
    // The ground under a load that needs extra substeps would throw it, as a stack does its top.
    rates.grounded =
        softness(rates, grounded_frequency, std::min(stiffening * contact_damping_ratio, 2 * stacked_damping_ratio));
    rates.joint = softness(rates, joint_frequency, joint_damping_ratio);
}

}  // namespace

GroupJob Solver::job_for(const Schedule& schedule, const Group& group, const GroupJob& world,
                         const Workspace& workspace) {
    const std::size_t width = schedule.width;
    GroupJob job = world;
    derive_rates(job.rates, group.substeps);
    job.bodies = schedule.slot_bodies.data() + group.slot_blocks.begin * width;
    job.outcomes = outcomes.data() + group.slot_blocks.begin;
    job.joint_outcomes = joint_outcomes.data();
    job.contact_forces = workspace.contact_forces.data();
    job.deflections = group.may_adapt ? workspace.deflections.data() : nullptr;
    job.noted_contacts = workspace.noted_contacts.data();
    job.blow_contacts = workspace.blow_contacts.data();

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
    job.next_parallel = schedule.parallel_contacts.rings_of(schedule, group);
    job.point_swaps = workspace.point_swaps.data();
    job.rolling_rows = workspace.rolling_rows.data();
    job.net_joints = lanes(schedule.net_joints, group.net_joints.blocks, workspace.joint_rows);
    job.net_offsets = net_offsets_.data() + group.net_joints.blocks.begin;
    job.mechanisms = {schedule.bundles.data() + group.bundles.begin, schedule.mechanism_indices.data(),
                      bundle_offsets_.data() + group.bundles.begin, workspace.joint_rows.data()};
    return job;
}

// Gives each of the group's bundles, and each block of its nets, its place in a workspace, and returns the bytes
// that they take.
std::size_t Solver::place_joint_rows(const Schedule& schedule, const Group& group, const Kernels& kernels) {
    std::size_t bytes = 0;
    for (std::uint32_t block = group.net_joints.blocks.begin; block < group.net_joints.blocks.end; ++block) {
        net_offsets_[block] =
            std::exchange(bytes, bytes + kernels.net_rows_size(schedule.net_joints.blocks[block].form));
    }
    for (std::uint32_t i = group.bundles.begin; i < group.bundles.end; ++i) {
        bytes = (bytes + 63) / 64 * 64;
        bundle_offsets_[i] = std::exchange(bytes, bytes + kernels.bundle_bytes(schedule.bundles[i]));
    }
    return bytes;
}

void Solver::solve(const Schedule& schedule, const GroupJob& world, const Kernels& kernels, Team& team) {
    outcomes.resize(schedule.slot_bodies.size() / schedule.width);
    joint_outcomes.resize(schedule.joint_end());
    net_offsets_.resize(schedule.net_joints.blocks.size());
    bundle_offsets_.resize(schedule.bundles.size());
    refill_with_zeros(sags, schedule.islands.size());

    const auto threads = static_cast<std::uint32_t>(team.size());
    std::uint64_t total_work = 0;
    for (const Group& group : schedule.groups) {
        total_work += work_of(group);
    }
    shared_groups_.clear();
    own_groups_.clear();
    if (workspaces_.size() != threads) {
        workspaces_ = Vector<Workspace>(threads);
    }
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
            if (world.rolling_resistances != nullptr) {
                workspace.rolling_rows.reserve(group.contacts.blocks.size() * kernels.rolling_rows_size);
            }
            if (!fields.empty()) {
                workspace.common_area.reserve(fields.most_vertices());
            }
            workspace.point_swaps.reserve(contacts);
            workspace.contact_forces.reserve(group.may_adapt ? contacts : 0);
            workspace.deflections.reserve(group.may_adapt ? contacts : 0);
            workspace.weights.reserve(group.may_adapt ? slots : 0);
            workspace.parties.reserve(group.may_adapt && group.bundles.size() != 0 ? slots : 0);
            workspace.noted_contacts.reserve(group.contacts.blocks.size());
            workspace.blow_contacts.reserve(group.contacts.blocks.size());
            workspace.impacts.reserve(schedule, group);
        }
    }

    const auto run = [&](const Group& group, int worker, const auto& runner) {
        Workspace& workspace = workspaces_[static_cast<std::size_t>(worker)];
        GroupJob job = job_for(schedule, group, world, workspace);
        solve_group(schedule, group, job, kernels, workspace.impacts, fields, workspace.common_area, runner);
        if (group.may_adapt &&
            measure_sag(schedule, group, job, workspace.weights.data(), workspace.parties.data(), sags)) {
            sustain_pushes(schedule, group, job, sags);
        }
    };
    if (!is_lean && !shared_groups_.empty()) {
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
