// Box2D 3.2, with its default settings and its own thread pool.
#include "box2d_3_parts.hpp"

namespace carom::bench {
namespace {

b2WorldId create_world(const Workload& workload, int threads) {
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = to_box2d(workload.gravity);
    def.enableSleep = workload.sleep;
    def.workerCount = threads;
    return b2CreateWorld(&def);
}

class Box2dSimulation final : public Simulation {
  public:
    Box2dSimulation(const Workload& workload, int threads)
        : workload_(workload), world_(create_world(workload, threads)), bodies_(workload.bodies.size()) {}
    Box2dSimulation(const Box2dSimulation&) = delete;
    Box2dSimulation& operator=(const Box2dSimulation&) = delete;
    ~Box2dSimulation() override { b2DestroyWorld(world_); }

    void add_body(std::size_t index) override { bodies_[index] = create_body(world_, workload_.bodies[index]); }
    void add_pin(const Pin& pin) override { create_pin(world_, bodies_[pin.a], bodies_[pin.b], pin); }
    void remove_body(std::size_t body) override { b2DestroyBody(bodies_[body]); }

    void set_velocity(std::size_t body, Vec2 velocity) override {
        b2Body_SetLinearVelocity(bodies_[body], to_box2d(velocity));
    }

    void step() override { b2World_Step(world_, time_step, substeps); }

    [[nodiscard]] Transform transform(std::size_t body) const override {
        const b2Transform frame = b2Body_GetTransform(bodies_[body]);
        return {{frame.p.x, frame.p.y}, {frame.q.c, frame.q.s}};
    }

    [[nodiscard]] std::size_t cast_rays(std::span<const Ray> rays) const override {
        const b2QueryFilter everything = b2DefaultQueryFilter();
        std::size_t hits = 0;
        for (const Ray& ray : rays) {
            const b2RayResult nearest =
                b2World_CastRayClosest(world_, to_box2d(ray.from), to_box2d(ray.to - ray.from), everything);
            hits += nearest.hit ? 1 : 0;
        }
        return hits;
    }

    [[nodiscard]] std::vector<PhaseTime> phase_times() const override {
        const b2Profile profile = b2World_GetProfile(world_);
        return {{"pairs", profile.pairs},
                {"collide", profile.collide},
                {"constraints", profile.constraints},
                {"transforms", profile.transforms},
                {"refit", profile.refit}};
    }

    [[nodiscard]] std::size_t awake_bodies() const override {
        return static_cast<std::size_t>(b2World_GetAwakeBodyCount(world_));
    }

    bool snapshot() override { return image_.save(world_); }
    void restore() override { image_.load(world_); }

  private:
    const Workload& workload_;
    b2WorldId world_;
    std::vector<b2BodyId> bodies_;
    Box2dImage image_;
};

}  // namespace

Engine box2d_engine() {
    const b2Version version = b2GetVersion();
    return {.name = "Box2D",
            .version = std::to_string(version.major) + "." + std::to_string(version.minor),
            .remark = "as installed (build it in Release with AVX2, for a fair race)",
            .create = [](const Workload& workload,
                         int threads) { return std::make_unique<Box2dSimulation>(workload, threads); },
            .create_stage = box2d_stage};
}

}  // namespace carom::bench
