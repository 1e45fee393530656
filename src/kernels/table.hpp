// Collects the kernels, as built for the including file's instruction set.
#pragma once

#include "base/lean.hpp"
#include "broadphase/band_kernel.hpp"
#include "collision/box_kernel.hpp"
#include "collision/collide_kernel.hpp"
#include "solver/body_kernel.hpp"
#include "solver/footing/kernel.hpp"
#include "solver/impacts/blow_kernel.hpp"
#include "solver/impacts/bounce_kernel.hpp"
#include "solver/joints/net_kernel.hpp"
#include "solver/release_kernel.hpp"
#include "solver/rolling_kernel.hpp"

namespace carom::detail::CAROM_ISA {

inline constexpr Kernels table{
    .simd = Simd::CAROM_ISA,
    .width = width,
    .contact_rows_size = sizeof(ContactRows),
    .rolling_rows_size = sizeof(RollingRows),
    .net_rows_size = net_rows_size,
    .bundle_size = bundle_size,
    .bundle_bytes = bundle_bytes,
    .sweep_band = sweep_band,
    .update_boxes = update_boxes,
    .scan_pairs = scan_pairs,
    .update_manifolds = update_manifolds,
    .load_bodies = load_bodies,
    .first_velocities = first_velocities,
    .next_velocities = next_velocities,
    .advance_positions = advance_positions,
    .store_bodies = store_bodies,
    .prepare_contacts = prepare_contacts,
    .make_footings = make_footings,
    .undo_footings = undo_footings,
    .mark_flung_bodies = mark_flung_bodies,
    .release_contacts = release_contacts,
    .find_loose_impacts = find_loose_impacts,
    .count_backing = count_backing,
    .bounce_contacts = bounce_contacts,
    .solve_contacts = solve_contacts,
    .relax_contacts = relax_contacts,
    .store_contacts = store_contacts,
    .prepare_rolling = is_lean ? nullptr : prepare_rolling,
    .resist_rolling = is_lean ? nullptr : resist_rolling,
    .store_rolling = is_lean ? nullptr : store_rolling,
    .load_net = load_net,
    .brace_net_bodies = brace_net_bodies,
    .prepare_net = prepare_net,
    .solve_net = solve_net,
    .relax_net = relax_net,
    .store_net = store_net,
    .hold_locked_axes = is_lean ? nullptr : hold_locked_axes,
    .load_mechanisms = load_mechanisms,
    .open_first_substep = open_substep<true>,
    .open_substep = open_substep<false>,
    .close_substep = close_substep,
    .store_mechanisms = store_mechanisms,
    .afford_blow = afford_blow,
    .answer_blow = answer_blow,
    .predict_answer = predict_answer,
    .read_impact = read_impact,
    .add_impact = add_impact,
};

}  // namespace carom::detail::CAROM_ISA
