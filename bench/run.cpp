#include "run.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>

namespace carom::bench {

double now(Clock clock) {
    timespec time{};
    clock_gettime(clock == Clock::wall ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID, &time);
    return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
}

Run::Run(const Workload& workload, const Engine& engine, int threads, Clock clock)
    : workload_(workload),
      clock_(clock),
      simulation_(engine.create(workload, threads)),
      exists_(workload.bodies.size()) {}

void Run::build() {
    const std::vector<Change>& script = workload_.script;
    for (; next_change_ < script.size() && script[next_change_].step <= steps_done_ + 1; ++next_change_) {
        std::visit([this](const auto& action) { this->apply(action); }, script[next_change_].action);
    }
}

double Run::advance(int steps) {
    double milliseconds = 0;
    for (int i = 0; i < steps; ++i) {
        build();
        milliseconds += milliseconds_in(clock_, [this] { simulation_->step(); });
        ++steps_done_;
    }
    return milliseconds;
}

std::vector<std::optional<Transform>> Run::poses() const {
    std::vector<std::optional<Transform>> result(exists_.size());
    for (std::size_t body = 0; body < exists_.size(); ++body) {
        if (exists_[body]) {
            result[body] = simulation_->transform(body);
        }
    }
    return result;
}

void Run::apply(const Add& add) {
    for (std::size_t body = add.bodies.begin; body < add.bodies.end; ++body) {
        simulation_->add_body(body);
        exists_[body] = true;
    }
    for (std::size_t pin = add.pins.begin; pin < add.pins.end; ++pin) {
        simulation_->add_pin(workload_.pins[pin]);
    }
}

void Run::apply(const Remove& remove) {
    for (std::size_t body = remove.bodies.begin; body < remove.bodies.end; ++body) {
        simulation_->remove_body(body);
        exists_[body] = false;
    }
}

void Run::apply(const SetVelocity& set) { simulation_->set_velocity(set.body, set.velocity); }

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double geometric_mean(std::span<const double> values) {
    double sum = 0;
    for (const double value : values) {
        sum += std::log(value);
    }
    return std::exp(sum / static_cast<double>(values.size()));
}

std::vector<double> medians(const std::vector<std::vector<double>>& rows) {
    std::vector<double> result;
    for (std::size_t i = 0; i < rows.front().size(); ++i) {
        std::vector<double> column;
        column.reserve(rows.size());
        for (const std::vector<double>& row : rows) {
            column.push_back(row[i]);
        }
        result.push_back(median(column));
    }
    return result;
}

}  // namespace carom::bench
