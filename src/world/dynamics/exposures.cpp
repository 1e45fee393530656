#include "world/dynamics/exposures.hpp"

#include "world/model/extents.hpp"
#include "world/model/pair_status.hpp"

namespace carom::detail {
namespace {

// Calls `visit(part, field's part)` for each way in which a field acts within the pair.
template <class Visit>
void for_each_exposure(const State& state, std::uint32_t pair, Visit visit) {
    const PairEnds& ends = state.pairs.ends[pair];
    for (const auto& [part, field] : {std::pair(ends.part_a, ends.part_b), std::pair(ends.part_b, ends.part_a)}) {
        if (is_exposed(state, part, field) && !state.is_carried_sensor(part)) {
            visit(part, field);
        }
    }
}

template <class Visit>
void for_each_active_exposure(const State& state, Visit visit) {
    if (!has_fields(*state.catalog)) {
        return;
    }
    state.pairs.active.for_each([&](std::uint32_t pair) {
        if (!has_rule(state.pairs.statuses[pair], pair_rule::solid)) {
            for_each_exposure(state, pair, visit);
        }
    });
}

Exposure exposure_of(const State& state, std::uint32_t part, std::uint32_t field_part) {
    const Catalog& catalog = *state.catalog;
    const std::uint32_t body = state.body_of(part);
    const Hull hull = state.placed(part).hull;
    const bool displaces = !state.is_sensor(part);
    const ShapeInfo& shape = state.shape_of(field_part);
    const Motion& carrier = state.motions[shape.body];
    return {.body = body,
            .part = part,
            .field_shape = catalog.parts[field_part].shape,
            .field_part = field_part,
            .hull = hull,
            .moments = displaces ? moments_of(hull, widened(state.motions[body].inertia.local_center)) : Moments{},
            .middle = catalog.covers[part].disc.center,
            .size = catalog.covers[part].disc.reach + hull.radius,
            .field = shape.def.rare().field.value_or(Field{}),
            .region = state.placed(field_part).hull,
            .field_area = shape.sums.mass,
            .origin = shape.def.offset,
            .frame = carrier.frame,
            .center = carrier.center.position,
            .velocity = {carrier.speed.linear, carrier.speed.angular}};
}

}  // namespace

void list_exposures(const State& state, FieldForces& fields) {
    fields.clear();
    for_each_active_exposure(state, [&](std::uint32_t part, std::uint32_t field) {
        if (state.is_awake(state.body_of(part))) {
            fields.add(exposure_of(state, part, field));
        }
    });
    if (!fields.empty()) {
        fields.sort(state.catalog->body_pool.end());
    }
}

void stir_exposed_bodies(const State& state, Sleep& sleep, Vector<std::uint32_t>& found) {
    found.clear();
    for_each_active_exposure(state, [&](std::uint32_t part, std::uint32_t field) {
        const std::uint32_t carrier = state.body_of(field);
        const Motion& motion = state.motions[carrier];
        const float speed = length(motion.speed.linear) + std::abs(motion.speed.angular) * reach_of(state, field);
        const bool moves = speed > (state.is_dynamic(carrier) ? state.tolerances().sleep_speed : 0);
        // A field that was just made or placed has no pairs until now, so nothing else can wake what it finds.
        const bool arrived =
            state.is_awake(carrier) && motion.speed.rest_time == 0 && !state.is_awake(state.body_of(part));
        if ((moves || arrived) && overlap(state.space.boxes[part].tight, state.space.boxes[field].tight)) {
            found.push_back(state.body_of(part));
        }
    });
    for (const std::uint32_t body : found) {
        sleep.wake(body);
    }
}

Vec2 gravity_at(const State& state, std::uint32_t body) {
    std::optional<Exposure> room;
    const auto consider = [&](std::uint32_t part, std::uint32_t field) {
        if (state.body_of(part) != body) {
            return;
        }
        const Exposure exposure = exposure_of(state, part, field);
        const Vec2d center = widened(exposure.frame).to_local(widened(state.motions[body].center.position));
        if (exposure.field.gravity && is_inside(exposure, center, state.tolerances()) &&
            (!room || outranks(exposure, *room))) {
            room = exposure;
        }
    };
    if (has_fields(*state.catalog)) {
        for_each_pair(state, body,
                      [&](std::uint32_t pair, std::uint32_t /*other*/) { for_each_exposure(state, pair, consider); });
    }
    return room ? room->field.gravity.value_or(Vec2{}) : state.def.gravity;
}

}  // namespace carom::detail
