#include <carom/carom.hpp>

#include "engine.hpp"

#include <cstdio>
#include <cstdlib>

namespace carom::bench {
namespace {

class CaromSimulation final : public Simulation {
  public:
    CaromSimulation(const Workload& workload, int threads, Simd simd)
        : workload_(workload),
          world_({.gravity = workload.gravity,
                  .substeps = substeps,
                  .sleep = workload.sleep,
                  .threads = threads,
                  .simd = simd}),
          bodies_(workload.bodies.size()) {
        // A world with parts missing would be timed as a fast one.
        world_.set_error_handler([](const Error& error) {
            std::fprintf(stderr, "carom_bench: %s\n", error.message.c_str());
            std::exit(EXIT_FAILURE);
        });
    }

    void add_body(std::size_t index) override {
        const Body& body = workload_.bodies[index];
        bodies_[index] = world_.create_body({.type = body.type,
                                             .position = body.position,
                                             .angle = body.angle,
                                             .velocity = body.velocity,
                                             .angular_velocity = body.angular_velocity,
                                             .awake = body.awake});
        for (const Shape& shape : body.shapes) {
            world_.add_shape(bodies_[index], shape.geometry,
                             {.offset = shape.offset,
                              .density = shape.density,
                              .friction = shape.friction,
                              .restitution = shape.restitution,
                              .filter = shape.filter});
        }
    }

    void add_pin(const Pin& pin) override {
        PinJoint joint{.anchor = pin.anchor};
        if (pin.limits) {
            joint.min_angle = pin.limits->min;
            joint.max_angle = pin.limits->max;
        }
        if (pin.motor) {
            joint.motor_rate = pin.motor->rate;
            joint.max_motor_torque = pin.motor->max_torque;
        }
        world_.create_joint(bodies_[pin.a], bodies_[pin.b], joint, {.collide = false});
    }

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

    bool snapshot() override { return world_.snapshot(snapshot_); }
    void restore() override { world_.restore(snapshot_); }

  private:
    const Workload& workload_;
    World world_;
    std::vector<BodyId> bodies_;
    Snapshot snapshot_;
};

}  // namespace

Engine carom_engine(Simd simd) {
    const Simd in_use = simd == Simd::automatic ? supported_simd().back() : simd;
    return {.name = "carom",
            .version = std::string(version()),
            .remark = "using " + std::string(to_string(in_use)),
            .create = [simd](const Workload& workload, int threads) {
                return std::make_unique<CaromSimulation>(workload, threads, simd);
            }};
}

}  // namespace carom::bench
