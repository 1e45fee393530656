#include "solver/fields.hpp"

#include "base/trig.hpp"

#include <algorithm>
#include <tuple>

namespace carom::detail {
namespace {

Vec2d turned_by(Vec2d rotation, float angle) {
    return angle == 0 ? rotation : rotate(widened(rotation_by(angle)), rotation);
}

// A body in the fields around it, at one moment of the step. Places are measured from its centre of mass.
class Immersion {
  public:
    Immersion(const GroupJob& job, std::uint32_t slot, std::span<const Exposure> exposures, int substeps_done)
        : job_(job),
          slot_(slot),
          motion_(job.motions[job.bodies[slot]]),
          exposures_(exposures),
          time_(static_cast<float>(substeps_done) * job.rates.h),
          center_(widened(motion_.center.position) + widened(job.shifts[slot].linear)) {
        frame_.rotation = turned_by(widened(motion_.frame.rotation), job.shifts[slot].angular);
        frame_.position = -rotate(frame_.rotation, widened(motion_.inertia.local_center));
    }

    // The acceleration of gravity and attraction together.
    [[nodiscard]] Vec2 pull() const {
        const Exposure* room = nullptr;
        Vec2d attraction{};
        for (const Exposure& exposure : exposures_) {
            const Field& field = exposure.field;
            const auto counts = [&](const Exposure& other) {
                return other.field_shape == exposure.field_shape &&
                       is_inside(other, field_frame(other).to_local({}), job_.rates.tolerances);
            };
            // Each shape acts once, however many of its parts and the body's are near each other.
            if ((!field.gravity && field.attraction == 0) || !counts(exposure) ||
                std::any_of(exposures_.data(), &exposure, counts)) {
                continue;
            }
            room = field.gravity && (room == nullptr || outranks(exposure, *room)) ? &exposure : room;
            if (field.attraction != 0) {
                // Where an orbit would turn by over half a radian in a substep, the pull fades towards the origin.
                const Vec2d to_origin = field_frame(exposure).to_world(widened(exposure.origin));
                const double least_cube = 4.0 * std::abs(field.attraction) * job_.rates.h * job_.rates.h;
                const double cube = std::max(dot(to_origin, to_origin) * length(to_origin), least_cube);
                attraction = attraction + (field.attraction / cube) * to_origin;
            }
        }
        const Vec2 gravity = room != nullptr ? room->field.gravity.value_or(Vec2{}) : job_.rates.gravity;
        return motion_.push.gravity_scale * gravity + narrowed(attraction);
    }

    // The forces of a fluid could be too quick for a substep on a very light body. It is then given as much more
    // inertia as keeps them stable, like the fluid that a real one carries along. Where it rests and its final speed
    // stay exact.
    [[nodiscard]] SlotMass braced_mass(CommonArea& common_area) const {
        const SlotMass own = job_.masses[slot_];
        const SlotMass if_immersed = braced_for([](const Exposure& exposure) { return exposure.moments; });
        if (if_immersed.inverse_mass == own.inverse_mass && if_immersed.inverse_inertia == own.inverse_inertia) {
            return own;
        }
        // No more can get wet in this step than if the body were swollen by its travel.
        return braced_for([&](const Exposure& exposure) {
            const StepRates& rates = job_.rates;
            const float speed = length(motion_.speed.linear - exposure.velocity.linear) +
                                rates.dt * length(rates.gravity) +
                                std::abs(motion_.speed.angular) * motion_.traits.reach;
            Hull swollen = exposure.hull;
            swollen.radius += rates.dt * speed + rates.tolerances.slop;
            return common_area.measure(swollen, frame_, exposure.region, field_frame(exposure));
        });
    }

    // The velocity that buoyancy and drag add in a substep.
    [[nodiscard]] Twist fluid_gain(CommonArea& common_area) const {
        const Twist& velocity = job_.velocities[slot_];
        const SlotMass& mass = job_.masses[slot_];
        const double h = job_.rates.h;
        Vec2d lift{};
        double lift_torque = 0;
        Vec2d drag{};
        double drag_torque = 0;
        double decay = 0;  // At least the share of any motion that the drag takes out in a substep.
        for (const Exposure& exposure : exposures_) {
            const Field& field = exposure.field;
            const Moments inside = feels_fluid(exposure) ? area_inside(exposure, common_area) : Moments{};
            if (inside.weight <= 0) {
                continue;
            }
            const Vec2d up = -field.density * widened(job_.rates.gravity);
            lift = lift + inside.weight * up;
            lift_torque += cross(inside.first, up);

            const Vec2d slip = widened(field.flow) - widened(velocity.linear);
            const double second = std::max(inside.second, dot(inside.first, inside.first) / inside.weight);
            drag = drag + field.drag * (inside.weight * slip - velocity.angular * perpendicular(inside.first));
            drag_torque += field.drag * (cross(inside.first, slip) - velocity.angular * second);
            decay += h * field.drag * (inside.weight * mass.inverse_mass + second * mass.inverse_inertia);
        }
        // A blow within the step can wet more than the body was braced for.
        const double share = 1 / std::max(decay, 1.0);
        const auto limited = [](double gain, double most) { return static_cast<float>(std::clamp(gain, -most, most)); };
        const Vec2d linear = h * mass.inverse_mass * (lift + share * drag);
        return {{limited(linear.x, job_.rates.max_speed), limited(linear.y, job_.rates.max_speed)},
                limited(h * mass.inverse_inertia * (lift_torque + share * drag_torque), job_.rates.max_angular_speed)};
    }

  private:
    static bool feels_fluid(const Exposure& exposure) {
        return exposure.moments.weight > 0 && (exposure.field.density > 0 || exposure.field.drag > 0);
    }

    template <class WetArea>
    [[nodiscard]] SlotMass braced_for(WetArea wet_area) const {
        double drag = 0;  // For each unit of speed.
        double turning_drag = 0;
        double density = 0;
        double reach = 0;
        for (const Exposure& exposure : exposures_) {
            const Moments wet = feels_fluid(exposure) ? wet_area(exposure) : Moments{};
            if (wet.weight > 0) {
                drag += exposure.field.drag * std::min(wet.weight, exposure.moments.weight);
                turning_drag += exposure.field.drag * std::min(wet.second, exposure.moments.second);
                density = std::max<double>(density, exposure.field.density);
                reach = std::max(reach, length(frame_.to_world(widened(exposure.middle))) + exposure.size);
            }
        }
        const double h = job_.rates.h;
        const double stiffness = 2 * reach * density * length(widened(job_.rates.gravity));
        const auto braced = [&](float inverse, double damping, double spring) {
            const double least = 2 * h * std::max(damping, h * spring);
            return inverse * least > 1 ? static_cast<float>(std::max(1 / least, 1e-30)) : inverse;
        };
        SlotMass mass = job_.masses[slot_];
        mass.inverse_mass = braced(mass.inverse_mass, drag, stiffness);
        mass.inverse_inertia = braced(mass.inverse_inertia, turning_drag, stiffness * reach * reach / 3);
        return mass;
    }

    // The field's body keeps the velocity that it began the step with.
    [[nodiscard]] PreciseFrame field_frame(const Exposure& exposure) const {
        const Vec2d turn = turned_by({1, 0}, time_ * exposure.velocity.angular);
        const Vec2d center = widened(exposure.center) + time_ * widened(exposure.velocity.linear);
        const Vec2d arm = widened(exposure.frame.position) - widened(exposure.center);
        return {center - center_ + rotate(turn, arm), rotate(turn, widened(exposure.frame.rotation))};
    }

    [[nodiscard]] Moments area_inside(const Exposure& exposure, CommonArea& common_area) const {
        const PreciseFrame frame = field_frame(exposure);
        const double distance =
            signed_distance(exposure.region, frame.to_local(frame_.to_world(widened(exposure.middle))));
        if (distance <= -exposure.size) {
            return {exposure.moments.weight, rotate(frame_.rotation, exposure.moments.first), exposure.moments.second};
        }
        return distance < exposure.size ? common_area.measure(exposure.hull, frame_, exposure.region, frame)
                                        : Moments{};
    }

    const GroupJob& job_;
    std::uint32_t slot_;
    const Motion& motion_;
    std::span<const Exposure> exposures_;
    float time_;
    Vec2d center_;
    PreciseFrame frame_;
};

// As load_bodies leaves an increment: within the speed limit, and with nothing along a locked axis.
Vec2 allowed_gain(const GroupJob& job, std::uint32_t slot, Vec2 gain) {
    const Vec2 locked = job.restraints != nullptr ? job.restraints[job.bodies[slot]].locked : Vec2{};
    const float most = job.rates.max_speed;
    const auto along = [&](float part, float lock) { return lock == 0 ? std::clamp(part, -most, most) + 0.0F : 0; };
    return {along(gain.x, locked.x), along(gain.y, locked.y)};
}

}  // namespace

void FieldForces::clear() {
    for (const ExposedBody& exposed : bodies_) {
        places_[exposed.body] = 0;
    }
    bodies_.clear();
    exposures_.clear();
}

void FieldForces::sort(std::uint32_t body_end) {
    const auto rank = [](const Exposure& of) { return std::tie(of.body, of.part, of.field_part); };
    std::sort(exposures_.begin(), exposures_.end(),
              [&](const Exposure& a, const Exposure& b) { return rank(a) < rank(b); });
    places_.resize(std::max<std::size_t>(places_.size(), body_end));
    for (std::uint32_t i = 0; i < exposures_.size(); ++i) {
        const Exposure& exposure = exposures_[i];
        if (places_[exposure.body] == 0) {
            bodies_.push_back({exposure.body, {i, i}});
            places_[exposure.body] = static_cast<std::uint32_t>(bodies_.size());
        }
        ++bodies_.back().exposures.end;
        most_vertices_ = std::max<std::size_t>({most_vertices_, exposure.hull.count, exposure.region.count});
    }
}

// Calls `visit(slot, body, exposures)`.
template <class Visit>
void FieldForces::for_each_exposed(const Group& group, const GroupJob& job, Visit visit) {
    for (std::uint32_t slot = 0; slot < group.bodies; ++slot) {
        if (const std::uint32_t place = places_[job.bodies[slot]]; place != 0) {
            ExposedBody& exposed = bodies_[place - 1];
            visit(slot, exposed, std::span(exposures_).subspan(exposed.exposures.begin, exposed.exposures.size()));
        }
    }
}

void FieldForces::prepare(const Group& group, const GroupJob& job, CommonArea& common_area) {
    for_each_exposed(group, job, [&](std::uint32_t slot, ExposedBody& exposed, std::span<const Exposure> exposures) {
        const Immersion immersion(job, slot, exposures, 0);
        const SlotMass own = std::exchange(job.masses[slot], immersion.braced_mass(common_area));
        exposed.share = job.masses[slot].inverse_mass / own.inverse_mass;
        exposed.first_pull = immersion.pull();

        Twist& increment = job.increments[slot];
        const Vec2 usual = job.rates.h * (job.motions[exposed.body].push.gravity_scale * job.rates.gravity);
        const Vec2 gain = (increment.linear - usual) + job.rates.h * exposed.first_pull;
        increment.linear = allowed_gain(job, slot, exposed.share * gain);
        increment.angular *= own.inverse_inertia > 0 ? job.masses[slot].inverse_inertia / own.inverse_inertia : 0;
    });
}

void FieldForces::apply(const Group& group, const GroupJob& job, int substeps_done, CommonArea& common_area) {
    for_each_exposed(group, job, [&](std::uint32_t slot, ExposedBody& exposed, std::span<const Exposure> exposures) {
        const Immersion immersion(job, slot, exposures, substeps_done);
        Twist gain = immersion.fluid_gain(common_area);
        if (substeps_done == 0) {
            exposed.first_increment = job.increments[slot];
        } else {
            gain.linear += (exposed.share * job.rates.h) * (immersion.pull() - exposed.first_pull);
        }
        job.increments[slot] = {allowed_gain(job, slot, exposed.first_increment.linear + gain.linear),
                                exposed.first_increment.angular + gain.angular + 0.0F};
    });
}

}  // namespace carom::detail
