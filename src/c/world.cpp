// A world's life, its settings and its steps.
#include "c/forward.hpp"

namespace carom::detail::c_api {
namespace {

carom_world_def world_def_of(const carom_world& world) {
    carom_world_def def = to_c<carom_world_def>(world.cpp.def());
    def.job_system = world.jobs.callback;
    def.job_context = world.jobs.context;
    return def;
}

void set_world_def(carom_world& world, const carom_world_def* given) {
    carom_world_def whole = world_def_of(world);
    if (!overlay(given, whole)) {
        return;
    }
    WorldDef def = to_cpp(whole);
    def.job_system = whole.job_system != nullptr ? &world.jobs : nullptr;
    if (world.cpp.set_def(def)) {
        world.jobs.callback = whole.job_system;
        world.jobs.context = whole.job_context;
    }
}

}  // namespace
}  // namespace carom::detail::c_api

using namespace carom;
using namespace carom::detail::c_api;

carom_status carom_world_def_init(carom_world_def* def, size_t size) { return write_defaults(__func__, def, size); }

carom_status carom_world_create(const carom_world_def* def, carom_world** world) {
    return create_handle(__func__, world, [&] {
        auto made = std::make_unique<carom_world>();
        made->cpp.set_error_handler([](const Error& error) { Call::current().fail_with_refusal(error); });
        if (def != nullptr) {
            set_world_def(*made, def);
        }
        return made;
    });
}

carom_status carom_world_destroy(carom_world* world) {
    return run(__func__, world, true, [&] {
        if (Call::current().is_outside_callbacks()) {
            delete world;
        }
    });
}

carom_status carom_world_get_def(const carom_world* world, carom_world_def* def, size_t size) {
    return ask(__func__, world, one(def, size), [&](const World&) { return world_def_of(*world); });
}

carom_status carom_world_set_def(carom_world* world, const carom_world_def* def) {
    return tell(__func__, world, [&](World&) { set_world_def(*world, def); });
}

carom_status carom_world_set_gravity(carom_world* world, carom_vec2 gravity) {
    return tell(__func__, world, CAROM_METHOD(set_gravity), gravity);
}

carom_status carom_world_set_error_handler(carom_world* world, carom_error_handler handler, void* context) {
    return tell(__func__, world, [&](World&) {
        world->error_handler = handler;
        world->error_context = context;
    });
}

carom_status carom_world_step(carom_world* world, float dt) { return tell(__func__, world, CAROM_METHOD(step), dt); }

carom_status carom_world_get_step_count(const carom_world* world, uint64_t* count) {
    return ask(__func__, world, one(count), CAROM_METHOD(step_count));
}

carom_status carom_world_get_statistics(const carom_world* world, carom_statistics* statistics, size_t size) {
    return ask(__func__, world, one(statistics, size), CAROM_METHOD(statistics));
}

carom_status carom_world_get_phase_times(const carom_world* world, carom_phase_time* times, size_t capacity,
                                         size_t* count) {
    return ask(__func__, world, list(times, capacity, count), CAROM_METHOD(phase_times));
}

carom_status carom_runner_init(carom_runner* runner, size_t size) { return write_defaults(__func__, runner, size); }

carom_status carom_runner_advance(carom_world* world, carom_runner* runner, double seconds,
                                  carom_step_callback before_step, carom_step_callback after_step, void* context,
                                  int32_t* steps) {
    // The steps are counted here, so that the count holds even if a callback throws.
    int32_t taken = 0;
    const auto before = [&](float dt) {
        if (before_step != nullptr) {
            before_step(context, world, dt);
        }
    };
    const auto after = [&](float dt) {
        ++taken;
        if (after_step != nullptr) {
            after_step(context, world, dt);
        }
    };
    Runner cpp;
    bool started = false;
    const carom_status status = tell(__func__, world, [&](World& self) {
        started = read(runner, cpp);
        if (started) {
            cpp.advance(self, seconds, std::ref(before), std::ref(after));
        }
    });
    if (started && runner->size >= offsetof(carom_runner, backlog) + sizeof runner->backlog) {
        runner->backlog = cpp.backlog;
    }
    if (steps != nullptr) {
        *steps = taken;
    }
    return status;
}

carom_status carom_runner_get_blend(const carom_runner* runner, float* blend) {
    return compute(
        __func__, one(blend), [](const Runner& cpp) { return cpp.blend(); }, runner);
}
