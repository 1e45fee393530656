#include <carom/runner.hpp>

#include "base/float_mode.hpp"
#include "world/api/refuse.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

// Frames that add up to a whole step but for rounding still earn it.
constexpr double early_share = 1e-3;

const char* fault(const Runner& runner, double seconds) {
    if (!(runner.dt >= 1e-6F && runner.dt <= 10)) {
        return "Runner::advance: dt must be from 1e-6 to 10 seconds";
    }
    if (runner.max_steps < 1) {
        return "Runner::advance: max_steps must be at least 1";
    }
    if (!(seconds >= 0) || !std::isfinite(runner.backlog + seconds)) {
        return "Runner::advance: the frame's time must be finite and not negative";
    }
    return nullptr;
}

int take_due_steps(Runner& runner, double seconds) {
    const double elapsed = runner.backlog + seconds;
    const double due = std::max(std::floor(elapsed / runner.dt + early_share), 0.0);
    runner.backlog = due > runner.max_steps ? 0 : elapsed - due * runner.dt;
    return due > runner.max_steps ? runner.max_steps : static_cast<int>(due);
}

}  // namespace

int Runner::advance(World& world, double seconds, const Callback& before_step, const Callback& after_step) {
    if (const char* message = fault(*this, seconds)) {
        detail::refuse_for(world, ErrorCode::invalid_argument, message);
        return 0;
    }
    const float step = dt;
    const int count = detail::in_standard_mode([&] { return take_due_steps(*this, seconds); });
    for (int taken = 0; taken < count; ++taken) {
        if (before_step) {
            before_step(step);
        }
        if (!world.step(step)) {
            return taken;
        }
        if (after_step) {
            after_step(step);
        }
    }
    return count;
}

float Runner::blend() const {
    return detail::in_standard_mode(
        [&] { return backlog > 0 && dt > 0 ? static_cast<float>(std::min(backlog / dt, 1.0)) : 0; });
}

Transform lerp(const Transform& from, const Transform& to, float fraction) {
    return detail::in_standard_mode([&]() -> Transform {
        const Vec2 relative = unrotate(from.rotation, {to.rotation.cos, to.rotation.sin});
        const Rotation part = Rotation::from_angle(fraction * Rotation{relative.x, relative.y}.angle());
        const Vec2 turned = rotate(from.rotation, {part.cos, part.sin});
        return {lerp(from.position, to.position, fraction), {turned.x, turned.y}};
    });
}

}  // namespace carom
