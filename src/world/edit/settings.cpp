#include "world/edit/settings.hpp"

#include "world/edit/motion.hpp"

namespace carom::detail {

void redefine_world(Engine& engine, const WorldDef& def) {
    State& state = engine.state;
    engine.executor.configure(def);
    const WorldDef old = std::exchange(state.def, def);
    state.def.threads = 1;
    state.def.job_system = nullptr;
    state.def.adaptive_threads = true;
    state.def.simd = Simd::automatic;
    engine.restores_listeners = std::exchange(state.def.restore_listeners, false);

    if (def.units_per_meter != old.units_per_meter) {
        // A body with no shapes takes its inertia from the length of a metre.
        state.catalog.edit().body_pool.for_each([&](std::uint32_t body) { refresh_mass(engine, body); });
    }
    if (def.substeps != old.substeps || def.substep_budget != old.substep_budget) {
        state.constraint_changes.bump();
    }
    const bool remixed = def.friction_mix != old.friction_mix || def.restitution_mix != old.restitution_mix;
    if (remixed) {
        engine.pairs.refresh_all_materials();
    }
    if (remixed || def.gravity != old.gravity || (old.sleep && !def.sleep)) {
        engine.sleep.wake_all();
    }
    if (def.report_when != old.report_when) {
        // Pairs that report without colliding may have to be found.
        state.rejudge_all = true;
        state.catalog->part_pool.for_each([&](std::uint32_t part) {
            if (state.catalog->filters[part].other.contact_test != 0) {
                engine.broadphase.refilter(part);
            }
        });
    }
}

}  // namespace carom::detail
