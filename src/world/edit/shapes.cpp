#include "world/edit/shapes.hpp"

#include "world/edit/motion.hpp"
#include "world/model/mass.hpp"
#include "world/model/part_pairs.hpp"
#include "world/model/parts.hpp"

namespace carom::detail {
namespace {

void wake_reshaped(Engine& engine, std::uint32_t body) {
    if (!engine.state.is_new(body)) {
        engine.sleep.wake(body);
    }
}

// Wakes the bodies in the shape's field, or its own if that is in another's.
void wake_exposed(Engine& engine, std::uint32_t shape) {
    const State& state = engine.state;
    if (!has_fields(*state.catalog)) {
        return;
    }
    for_each_pair_of_shape(state, shape, [&](std::uint32_t pair) {
        if (const PairEnds& ends = state.pairs.ends[pair]; is_field_pair(state, ends) && may_support(state, pair)) {
            engine.sleep.wake_ends(ends);
        }
    });
}

// A second part gives a dynamic body seams, which its pairs must then look for.
template <class Change>
void change_parts(State& state, std::uint32_t shape, Change change) {
    const std::uint32_t body = state.catalog->shapes[shape].body;
    const bool had_seams = may_have_seams(state, body);
    change();
    if (may_have_seams(state, body) != had_seams) {
        state.rejudged_bodies.insert(body);
    }
}

void give_parts(Engine& engine, std::uint32_t shape, const CookedShape& cooked) {
    change_parts(engine.state, shape, [&] { add_parts(engine.state, shape, cooked); });
    ShapeInfo& info = engine.state.catalog.edit().shapes[shape];
    info.sums = mass_sums(cooked);
    if (engine.state.nodes[info.body].enabled) {
        for_each_part(engine.state, info, [&](std::uint32_t part) { engine.broadphase.insert(part); });
    }
}

void take_parts(Engine& engine, std::uint32_t shape) {
    const ShapeInfo& info = engine.state.catalog->shapes[shape];
    if (engine.state.nodes[info.body].enabled) {
        engine.pairs.remove_pairs_of_shape(shape);
        for_each_part(engine.state, info, [&](std::uint32_t part) { engine.broadphase.erase(part); });
    }
    change_parts(engine.state, shape, [&] { release_parts(engine.state, shape); });
}

// The pairs stay, with the forces that they bear. Without those, a shape that grows in every step would let a pile
// sink and a box creep down a slope.
void reshape_in_place(Engine& engine, std::uint32_t shape, const CookedShape& cooked) {
    State& state = engine.state;
    reshape_parts(state, shape, cooked);
    ShapeInfo& info = state.catalog.edit().shapes[shape];
    info.sums = mass_sums(cooked);
    if (state.nodes[info.body].enabled) {
        for_each_part(state, info, [&](std::uint32_t part) { engine.broadphase.refit(part); });
    }
    engine.pairs.refresh_pairs_of_reshaped(shape);
    if (engine.stage == Stage::before_solve) {
        engine.pairs.suspend_pairs_of_shape(shape);
    }
}

void renew_parts(Engine& engine, std::uint32_t shape, const CookedShape& cooked, const MassSums& weighed_before) {
    const std::uint32_t body = engine.state.catalog->shapes[shape].body;
    if (can_reshape_parts(engine.state, shape, cooked)) {
        reshape_in_place(engine, shape, cooked);
    } else {
        take_parts(engine, shape);
        give_parts(engine, shape, cooked);
    }
    revise_mass(engine, body, weighed_before, weighed(engine.state.catalog->shapes[shape]));
    wake_reshaped(engine, body);
}

}  // namespace

std::uint32_t add_shape(Engine& engine, std::uint32_t body, const Geometry& geometry, StoredShapeDef def,
                        const CookedShape& cooked) {
    Catalog& catalog = engine.state.catalog.edit();
    const std::uint32_t shape = catalog.shape_pool.acquire();
    catalog.shapes.grow_to(shape + 1);
    catalog.shapes[shape].generation = next_generation(catalog.shapes[shape].generation);
    attach_shape(catalog, shape, body, geometry, std::move(def));
    give_parts(engine, shape, cooked);
    extend_mass(engine, shape);
    wake_reshaped(engine, body);
    return shape;
}

void remove_shape(Engine& engine, std::uint32_t shape) {
    const std::uint32_t body = engine.state.catalog->shapes[shape].body;
    const MassSums removed = weighed(engine.state.catalog->shapes[shape]);
    discard_shape(engine, shape);
    revise_mass(engine, body, removed, {});
    wake_reshaped(engine, body);
}

void discard_shape(Engine& engine, std::uint32_t shape) {
    engine.contact_events.note_removal(engine.state.shape_id(shape));
    engine.listeners.note_loss(engine.state.shape_id(shape));
    take_parts(engine, shape);
    release_shape(engine.state.catalog.edit(), shape);
}

void redefine_shape(Engine& engine, std::uint32_t shape, const StoredShapeDef& def) {
    Catalog& catalog = engine.state.catalog.edit();
    ShapeInfo& info = catalog.shapes[shape];
    const MassSums weighed_before = weighed(info);
    const StoredShapeDef old = std::exchange(info.def, def);
    const bool exposure_changed = def.filter != old.filter || def.rare().field != old.rare().field;
    if (exposure_changed) {
        wake_exposed(engine, shape);
    }
    note_group(catalog, def.filter.group);
    refresh_parts(engine.state, shape);
    rejudge_shape(engine.state, shape);

    if (exposure_changed) {
        wake_exposed(engine, shape);
    }
    if (def.filter != old.filter) {
        for_each_part(engine.state, info, [&](std::uint32_t part) { engine.broadphase.refilter(part); });
    }
    if (def.friction != old.friction || def.restitution != old.restitution || def.rare() != old.rare()) {
        engine.pairs.refresh_materials_of_shape(shape);
    }
    if (def.density != old.density || def.sensor != old.sensor) {
        revise_mass(engine, info.body, weighed_before, weighed(info));
        wake_reshaped(engine, info.body);
    }
}

void replace_parts(Engine& engine, std::uint32_t shape, const CookedShape& cooked) {
    renew_parts(engine, shape, cooked, weighed(engine.state.catalog->shapes[shape]));
}

void replace_geometry(Engine& engine, std::uint32_t shape, const Geometry& geometry, const CookedShape& cooked) {
    const MassSums weighed_before = weighed(engine.state.catalog->shapes[shape]);
    engine.state.catalog.edit().shapes[shape].geometry = stored(geometry);
    renew_parts(engine, shape, cooked, weighed_before);
}

}  // namespace carom::detail
