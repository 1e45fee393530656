#include "carom_parts.hpp"
#include "engine.hpp"

namespace carom::bench {
namespace {

class CaromSimulation final : public Simulation {
  public:
    CaromSimulation(const Workload& workload, int threads, Simd simd)
        : workload_(workload),
          world_(strict_world({.gravity = workload.gravity,
                               .substeps = substeps,
                               .sleep = workload.sleep,
                               .threads = threads,
                               .simd = simd})),
          bodies_(workload.bodies.size()) {}

    void add_body(std::size_t index) override { bodies_[index] = create_body(world_, workload_.bodies[index]); }
    void add_pin(const Pin& pin) override { create_pin(world_, bodies_[pin.a], bodies_[pin.b], pin); }
    void remove_body(std::size_t body) override { world_.destroy(bodies_[body]); }
    void set_velocity(std::size_t body, Vec2 velocity) override { world_.set_velocity(bodies_[body], velocity); }
    void step() override { world_.step(time_step); }

    [[nodiscard]] Transform transform(std::size_t body) const override { return world_.transform(bodies_[body]); }

    [[nodiscard]] std::size_t cast_rays(std::span<const Ray> rays) const override {
        const QueryFilter everything;
        std::size_t hits = 0;
        for (const Ray& ray : rays) {
            hits += world_.cast_ray(ray.from, ray.to, everything) ? 1 : 0;
        }
        return hits;
    }

    [[nodiscard]] std::vector<PhaseTime> phase_times() const override {
        const std::span<const PhaseTime> phases = world_.phase_times();
        return {phases.begin(), phases.end()};
    }

    [[nodiscard]] std::size_t awake_bodies() const override { return world_.statistics().awake_bodies; }

    bool snapshot() override { return world_.snapshot(snapshot_); }
    void restore() override { world_.restore(snapshot_); }
    void serialize() override {
        world_.snapshot(snapshot_);
        bytes_ = snapshot_.encode();
    }

  private:
    const Workload& workload_;
    World world_;
    std::vector<BodyId> bodies_;
    Snapshot snapshot_;
    std::string bytes_;
};

}  // namespace

Engine carom_engine(Simd simd) {
    const Simd in_use = simd == Simd::automatic ? supported_simd().back() : simd;
    return {.name = "carom",
            .version = std::string(version()),
            .remark = "using " + std::string(to_string(in_use)),
            .create = [simd](const Workload& workload,
                             int threads) { return std::make_unique<CaromSimulation>(workload, threads, simd); },
            .create_stage = [simd](Vec2 gravity) { return carom_stage(gravity, simd); }};
}

}  // namespace carom::bench
