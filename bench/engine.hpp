// What the benchmark asks of an engine. Each runs with its own defaults.
#pragma once

#include "games/stage.hpp"
#include "workload.hpp"

#include <carom/info.hpp>

#include <functional>
#include <memory>
#include <string>

namespace carom::bench {

/// One world. Bodies are named by their index in the workload, which must outlive it.
class Simulation {
  public:
    virtual ~Simulation() = default;

    virtual void add_body(std::size_t body) = 0;
    virtual void add_pin(const Pin& pin) = 0;
    virtual void remove_body(std::size_t body) = 0;
    virtual void set_velocity(std::size_t body, Vec2 velocity) = 0;
    virtual void step() = 0;

    [[nodiscard]] virtual Transform transform(std::size_t body) const = 0;
    /// Finds the nearest hit of each ray, and returns how many rays had one.
    [[nodiscard]] virtual std::size_t cast_rays(std::span<const Ray> rays) const = 0;
    /// Of the last step.
    [[nodiscard]] virtual std::vector<PhaseTime> phase_times() const = 0;
    [[nodiscard]] virtual std::size_t awake_bodies() const = 0;

    /// False if the engine has no snapshots.
    virtual bool snapshot() = 0;
    virtual void restore() = 0;
    /// Takes a snapshot as bytes that could be stored or sent.
    virtual void serialize() { snapshot(); }
};

struct Engine {
    std::string name{};
    std::string version{};
    std::string remark{};  ///< What a reader of the figures must know.
    std::function<std::unique_ptr<Simulation>(const Workload&, int threads)> create{};
    std::function<std::unique_ptr<Stage>(Vec2 gravity)> create_stage{};  ///< Empty if it cannot play the games.
};

[[nodiscard]] Engine carom_engine(Simd simd);
[[nodiscard]] Engine box2d_engine();

/// Builds a visitor out of lambdas.
template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace carom::bench
