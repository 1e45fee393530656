// World's own life, its settings, and what it says about the last step.
#include "kernels/dispatch.hpp"
#include "world/contacts/pairs.hpp"
#include "world/graph/sleep.hpp"
#include "world/model/mass.hpp"
#include "world/model/parts.hpp"
#include "world/runtime/checks.hpp"

#include <cstdio>

namespace carom {
namespace detail {
namespace {

void set_machinery(Engine& engine, const WorldDef& def) {
    const Team* team = engine.team.get();
    if (team == nullptr || team->size() != def.threads || team->jobs() != def.job_system ||
        team->is_adaptive() != def.adaptive_threads) {
        engine.team.reset();
        engine.team = std::make_unique<Team>(def.threads, def.job_system, def.adaptive_threads);
        engine.workers.resize(static_cast<std::size_t>(def.threads));
    }
    engine.requested_simd = def.simd;
    engine.kernels = find_kernels(def.simd);
    engine.schedule_is_current = false;
}

}  // namespace

bool Engine::refuse(ErrorCode code, std::string_view call, std::string_view cause) const {
    const Error error{code, std::string(call) + ": " + std::string(cause)};
    if (error_handler) {
        // A copy, so that the handler may replace itself.
        ErrorHandler{error_handler}(error);
    } else {
        std::fputs(("carom: " + error.message + "\n").c_str(), stderr);
    }
    return false;
}

bool Engine::refuse_id(std::string_view noun, bool was_given_out, std::string_view call) const {
    const char* const fault = was_given_out ? " does not exist (it may have been removed)" : " id is null";
    return refuse(ErrorCode::stale_id, call, std::string("the ").append(noun).append(fault));
}

}  // namespace detail

World::World() : engine_(std::make_unique<detail::Engine>()) { detail::set_machinery(*engine_, {}); }

World::World(const WorldDef& def) : World() { set_def(def); }

World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

WorldDef World::def() const {
    WorldDef def = engine_->state.def;
    def.threads = engine_->team->size();
    def.job_system = engine_->team->jobs();
    def.adaptive_threads = engine_->team->is_adaptive();
    def.simd = engine_->requested_simd;
    return def;
}

bool World::set_def(const WorldDef& def) {
    detail::Engine& engine = *engine_;
    detail::State& state = engine.state;
    if (engine.stepping) {
        return engine.refuse(ErrorCode::inside_step, "set_def", "the world's settings cannot change from a callback");
    }
    const bool is_empty = state.catalog->shape_pool.size() == 0 && state.catalog->joint_pool.size() == 0;
    if (!detail::check_def(def)
             .require(is_empty || def.units_per_meter == state.def.units_per_meter,
                      "units_per_meter cannot change while the world has shapes or joints")
             .require(detail::find_kernels(def.simd) != nullptr, "this processor or build cannot run that simd")
             .pass(engine, "set_def")) {
        return false;
    }

    detail::set_machinery(engine, def);
    const WorldDef old = std::exchange(state.def, def);
    state.def.threads = 1;
    state.def.job_system = nullptr;
    state.def.adaptive_threads = true;
    state.def.simd = Simd::automatic;
    engine.rates.tolerances = engine.tolerances();

    if (def.units_per_meter != old.units_per_meter) {
        // A body with no shapes takes its inertia from the length of a metre.
        state.catalog.edit().body_pool.for_each([&](std::uint32_t body) { detail::recount_mass(engine, body); });
    }
    const bool remixed = def.friction_mix != old.friction_mix || def.restitution_mix != old.restitution_mix;
    if (remixed) {
        state.pairs.pool.for_each([&](std::uint32_t pair) { detail::refresh_material(engine, pair); });
    }
    if (remixed || def.gravity != old.gravity || (old.sleep && !def.sleep)) {
        detail::wake_all(engine);
    }
    if (def.report_when != old.report_when) {
        // Pairs that report without colliding may have to be found.
        state.rejudge_all = true;
        state.catalog->part_pool.for_each([&](std::uint32_t part) {
            if (state.catalog->filters[part].other.contact_test != 0) {
                detail::refilter_part(engine, part);
            }
        });
    }
    return true;
}

bool World::set_gravity(Vec2 gravity) {
    if (!detail::Checks().bounded("gravity", gravity).pass(*engine_, "set_gravity")) {
        return false;
    }
    if (std::exchange(engine_->state.def.gravity, gravity) != gravity) {
        detail::wake_all(*engine_);
    }
    return true;
}

ErrorHandler World::set_error_handler(ErrorHandler handler) {
    return std::exchange(engine_->error_handler, std::move(handler));
}

std::uint64_t World::step_count() const { return engine_->state.step_count; }

std::span<const Event> World::events() const { return engine_->events; }

std::span<const BodyId> World::moved_bodies() const { return engine_->moved_bodies; }

std::span<const PhaseTime> World::phase_times() const { return engine_->phase_times; }

Statistics World::statistics() const {
    const detail::Catalog& catalog = engine_->catalog();
    return {.bodies = catalog.body_pool.size(),
            .awake_bodies = engine_->state.awake_bodies.size(),
            .shapes = catalog.shape_pool.size(),
            .joints = catalog.joint_pool.size(),
            .pairs = engine_->state.pairs.pool.size(),
            .contacts = engine_->schedule.contact_count(),
            .simd = engine_->kernels->simd,
            .threads = engine_->team->size()};
}

}  // namespace carom
