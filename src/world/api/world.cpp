// World's own life, its settings, and what it says about the last step.
#include "kernels/dispatch.hpp"
#include "world/api/refuse.hpp"
#include "world/edit/edit.hpp"
#include "world/edit/settings.hpp"
#include "world/runtime/checks.hpp"
#include "world/step.hpp"

namespace carom {

World::World() : engine_(std::make_unique<detail::Engine>()) {}

World::World(const WorldDef& def) : World() { set_def(def); }

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

WorldDef World::def() const {
    WorldDef def = engine_->executor.with_settings(engine_->state.def);
    def.restore_listeners = engine_->restores_listeners;
    return def;
}

bool World::set_def(const WorldDef& def) {
    const detail::Edit edit(*engine_);
    detail::Engine& engine = *engine_;
    const detail::State& state = engine.state;
    if (engine.is_stepping()) {
        return engine.errors.refuse(ErrorCode::inside_step, "set_def",
                                    "the world's settings cannot change from a callback");
    }
    const bool is_empty = state.catalog->shape_pool.size() == 0 && state.catalog->joint_pool.size() == 0;
    if (!detail::check_def(def)
             .require(is_empty || def.units_per_meter == state.def.units_per_meter,
                      "units_per_meter cannot change while the world has shapes or joints")
             .require(detail::find_kernels(def.simd) != nullptr, "this processor or build cannot run that simd")
             .pass(engine.errors, "set_def")) {
        return false;
    }

    detail::redefine_world(engine, def);
    return true;
}

bool World::set_gravity(Vec2 gravity) {
    const detail::Edit edit(*engine_);
    if (!detail::Checks().bounded("gravity", gravity).pass(engine_->errors, "set_gravity")) {
        return false;
    }
    if (std::exchange(engine_->state.def.gravity, gravity) != gravity) {
        engine_->sleep.wake_all();
    }
    return true;
}

ErrorHandler World::set_error_handler(ErrorHandler handler) {
    return engine_->errors.replace_handler(std::move(handler));
}

std::optional<Error> World::last_error() const { return engine_->errors.last(); }

void World::clear_error() {
    // Not an edit: it is no part of the world's state.
    engine_->errors.forget_last();
}

bool detail::refuse_for(const World& world, ErrorCode code, std::string message) {
    return Engine::of(world).errors.refuse({code, std::move(message)});
}

bool World::step(float dt) {
    detail::Engine& engine = *engine_;
    if (engine.is_stepping()) {
        return engine.errors.refuse(ErrorCode::inside_step, "step", "a step cannot start from a callback");
    }
    if (engine.errors.has_failed()) {
        return engine.errors.refuse_failed("step");
    }
    if (dt == 0) {
        detail::run_pause(engine);
        return true;
    }
    if (!detail::Checks().within("dt", dt, 1e-6F, 10).pass(engine.errors, "step")) {
        return false;
    }
    bool stepped = false;
    if (const std::exception_ptr failure = detail::attempt([&] { stepped = detail::run_step(engine, dt); })) {
        engine.errors.note_failure();
        engine.stage = detail::Stage::idle;
        engine.executor.team().end_step(0);
        detail::rethrow_if_any(failure);
    }
    engine.errors.rethrow();
    return stepped || engine.errors.refuse(
                          ErrorCode::limit_reached, "step",
                          "too many shapes overlap: a world holds at most 2^22 pairs of nearby convex "
                          "pieces, and 8 more for each piece. Spread them out, remove some, or filter them apart");
}

std::uint64_t World::step_count() const { return engine_->state.step_count; }

std::span<const Event> World::events() const { return engine_->dispatcher.events(); }

std::span<const BodyId> World::moved_bodies() const { return engine_->moved_bodies; }

std::span<const PhaseTime> World::phase_times() const { return engine_->phase_times; }

Statistics World::statistics() const {
    const detail::Catalog& catalog = *engine_->state.catalog;
    const detail::Schedule& schedule = engine_->dynamics.schedule();
    return {.bodies = catalog.body_pool.size(),
            .awake_bodies = engine_->state.awake_bodies.size(),
            .shapes = catalog.shape_pool.size(),
            .joints = catalog.joint_pool.size(),
            .pairs = engine_->state.pairs.pool.size(),
            .contacts = schedule.contact_count(),
            .simd = engine_->executor.kernels().simd,
            .threads = engine_->executor.team().size(),
            .substep_budget_spent = schedule.budget_spent,
            .most_substeps = schedule.most_substeps};
}

}  // namespace carom
