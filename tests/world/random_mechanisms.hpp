// Seeded mechanisms that nothing drives, from every kind of joint, and the three laws that they must obey.
#pragma once

#include "random_worlds.hpp"

#include <cmath>

namespace carom::test {

/// How far a rigid joint is from what it must hold, in metres. An angle counts as its arc at `radius`.
inline float opening(const World& world, JointId id, float radius) {
    const auto [a, b] = world.bodies(id);
    const Transform frame_a = a ? world.transform(a) : Transform{};
    const float angle_a = a ? world.angle(a) : 0;
    const float angle_b = world.angle(b);
    const auto gap = [&, frame_b = world.transform(b)](Vec2 on_a, Vec2 on_b) {
        return to_local(frame_a, to_world(frame_b, on_b)) - on_a;
    };
    const auto beyond = [](float value, float min, float max) { return std::abs(value - std::clamp(value, min, max)); };
    const auto off_rail = [&](Vec2 offset, Vec2 axis, float min, float max) {
        return std::max(std::abs(cross(normalized(axis), offset)), beyond(dot(normalized(axis), offset), min, max));
    };
    const auto twisted = [&](float reference, float min = 0, float max = 0) {
        return radius * beyond(angle_b - angle_a - reference, min, max);
    };

    const Joint joint = world.joint(id);
    if (const auto* j = std::get_if<FixedJoint>(&joint)) {
        return std::max(length(gap(j->anchor_a, j->anchor_b)), twisted(*j->reference_angle));
    }
    if (const auto* j = std::get_if<PinJoint>(&joint)) {
        return std::max(length(gap(j->anchor_a, j->anchor_b)),
                        twisted(*j->reference_angle, j->min_angle, j->max_angle));
    }
    if (const auto* j = std::get_if<DistanceJoint>(&joint)) {
        return std::abs(length(gap(j->anchor_a, j->anchor_b)) - *j->length);
    }
    if (const auto* j = std::get_if<LimitJoint>(&joint)) {
        return beyond(length(gap(j->anchor_a, j->anchor_b)), j->min, *j->max);
    }
    if (const auto* j = std::get_if<RotaryLimitJoint>(&joint)) {
        return twisted(0, j->min, j->max);
    }
    if (const auto* j = std::get_if<GearJoint>(&joint)) {
        return radius * std::abs(j->ratio * angle_b - angle_a - *j->phase);
    }
    if (const auto* j = std::get_if<GrooveJoint>(&joint)) {
        return off_rail(gap(j->start, j->anchor_b), j->end - j->start, 0, length(j->end - j->start));
    }
    if (const auto* j = std::get_if<SliderJoint>(&joint)) {
        return std::max(off_rail(gap(j->anchor_a, j->anchor_b), j->axis, j->min, j->max), twisted(*j->reference_angle));
    }
    if (const auto* j = std::get_if<WheelJoint>(&joint)) {
        return off_rail(gap(j->anchor_a, j->anchor_b), j->axis, j->min, j->max);
    }
    return 0;
}

/// Steps the world. True if the bodies have speed, and went less than a tenth as far as that.
inline bool stalls_in_a_step(World& world, const std::vector<BodyId>& bodies, float step) {
    std::vector<Vec2> starts(bodies.size());
    std::transform(bodies.begin(), bodies.end(), starts.begin(), [&](BodyId body) { return world.position(body); });
    world.step(step);
    float mass = 0;
    float travel = 0;
    float momentum = 0;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const float own = world.mass_properties(bodies[i]).mass;
        mass += own;
        travel += own * length(world.position(bodies[i]) - starts[i]);
        momentum += own * length(world.velocity(bodies[i]));
    }
    return momentum > 0.3F * mass && travel < 0.1F * step * momentum;
}

/// The worst that a run showed.
struct Conduct {
    float energy_gain = 0;  ///< As a share of the energy at the start.
    float opening = 0;      ///< As a share of the mechanism's size.
    float stall = 0;        ///< In seconds on end.
};

/// Up to 16 bodies of 0.1 to 2 m, with masses up to 10,000 apart, joined in a tree with some loops. It is thrown, in
/// space or under gravity, free or tied to the world, and in half of the seeds it collides with itself and with a room.
class RandomMechanism {
  public:
    explicit RandomMechanism(std::uint64_t seed, BodyType room = BodyType::fixed)
        : dice_(seed),
          gravity_(dice_.one_in(3) ? 0 : 10),
          step_(1 / spread(30, 240)),
          collides_(dice_.one_in(2)),
          world_(strict_world({.gravity = {0, -gravity_}, .sleep = false})) {
        const float ratio = dice_.one_in(2) ? 1e4F : spread(1, 1e4F);
        for (int count = 2 + dice_.below(15); count > 0; --count) {
            add_body(dice_.one_in(4) ? (dice_.one_in(2) ? 1 : ratio) : spread(1, ratio));
        }
        for (int loops = dice_.below(4); loops > 0; --loops) {
            const BodyId a = dice_.pick(bodies_);
            if (const BodyId b = dice_.pick(bodies_); a != b) {
                join(a, b);
            }
        }
        for (int ties = dice_.below(3); ties > 0; --ties) {
            join({}, dice_.pick(bodies_));
        }
        floor_ = extent_.min.y - dice_.between(0.1F, 2);
        if (collides_) {
            add(world_, {.type = room, .position = {0, floor_ - 50}}, Box{400, 100});
            add(world_, {.type = room, .position = {extent_.min.x - 52, 0}}, Box{100, 400});
            add(world_, {.type = room, .position = {extent_.max.x + 52, 0}}, Box{100, 400});
        }
    }

    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] float floor() const { return floor_; }

    [[nodiscard]] Conduct play(float seconds) {
        const float size = length(extent_.max - extent_.min);
        const double start = energy();
        Conduct worst;
        float stall = 0;
        for (float time = 0; time < seconds; time += step_) {
            stall = stalls_in_a_step(world_, bodies_, step_) ? stall + step_ : 0;
            worst.stall = std::max(worst.stall, stall);
            const double gain = energy() / start - 1;
            worst.energy_gain = gain <= worst.energy_gain ? worst.energy_gain : static_cast<float>(gain);
            for (const JointId joint : world_.joints()) {
                worst.opening = std::max(worst.opening, opening(world_, joint, std::min(size, 1.0F)) / size);
            }
        }
        return worst;
    }

  private:
    float spread(float low, float high) { return test::spread(dice_, low, high); }

    /// Kinetic, and potential above the floor. Springs start relaxed, so what they hold is part of this.
    [[nodiscard]] double energy() const {
        double sum = 0;
        for (const BodyId body : bodies_) {
            sum += kinetic_energy(world_, body) +
                   double{world_.mass_properties(body).mass} * gravity_ * (world_.position(body).y - floor_);
        }
        return sum;
    }

    void add_body(float mass) {
        const float size = spread(0.1F, 2);
        const BodyId parent = dice_.one_in(2) && !bodies_.empty() ? bodies_.back() : dice_.pick(bodies_);
        const Vec2 heading = direction(dice_.between(0, 2 * pi));
        Vec2 place = parent ? world_.position(parent) + dice_.between(0.2F, 2) * heading : Vec2{};
        while (collides_ && !world_.overlap_shape(Circle{0.75F * size}, {place, {}}).empty()) {
            place += 0.1F * heading;
        }
        const BodyId body =
            add(world_,
                {.position = place,
                 .angle = dice_.between(-pi, pi),
                 .velocity = dice_.vector(4),
                 .angular_velocity = dice_.between(-4, 4),
                 .mass = mass},
                random_convex(dice_, size),
                {.restitution = dice_.one_in(4) ? dice_.between(0, 0.9F) : 0, .filter = {.group = collides_ ? 0 : -1}});
        extent_ = {{std::min(extent_.min.x, place.x - size), std::min(extent_.min.y, place.y - size)},
                   {std::max(extent_.max.x, place.x + size), std::max(extent_.max.y, place.y + size)}};
        if (parent) {
            join(parent, body);
        }
        bodies_.push_back(body);
    }

    /// Every joint starts satisfied and relaxed, and every motor is a brake.
    void join(BodyId a, BodyId b) {
        const Transform frame_a = a ? world_.transform(a) : Transform{world_.position(b) + dice_.vector(2), {}};
        const Vec2 anchor = frame_a.position + dice_.between(0, 1) * (world_.position(b) - frame_a.position);
        const auto on_a = [&](Vec2 point) { return a ? to_local(frame_a, point) : point; };
        const Vec2 near_a = on_a(frame_a.position + dice_.vector(0.1F));
        const Vec2 near_b = dice_.vector(0.1F);
        const Vec2 axis = direction(dice_.between(0, 2 * pi));
        const float below = -dice_.between(0, 1);
        const float above = dice_.between(0, 1);
        const float strength = world_.mass_properties(b).mass * spread(0.1F, 1e3F);
        const float stiffness = world_.mass_properties(b).mass * spread(1, 1e6F);
        const float damping = dice_.one_in(2) ? 0 : 0.01F * stiffness;
        const std::optional<float> brake = dice_.one_in(3) ? std::optional(0.0F) : std::nullopt;
        const float angle = world_.angle(b) - (a ? world_.angle(a) : 0);
        const Vec2 b_anchor = to_local(world_.transform(b), anchor);

        const PinJoint hinge{.anchor = anchor};
        const PinJoint stopped{.anchor = anchor,
                               .min_angle = below,
                               .max_angle = above,
                               .motor_rate = brake,
                               .max_motor_torque = strength};
        const std::vector<Joint> holding{
            FixedJoint{.anchor = anchor},
            hinge,
            stopped,
            DistanceJoint{near_a, near_b},
            LimitJoint{near_a, near_b},
            SpringJoint{.anchor_a = near_a, .anchor_b = near_b, .stiffness = stiffness, .damping = damping},
            GrooveJoint{on_a(anchor + below * axis), on_a(anchor + (above + 0.1F) * axis), b_anchor},
            SliderJoint{.anchor = anchor,
                        .axis = axis,
                        .min = below,
                        .max = above,
                        .motor_speed = brake,
                        .max_motor_force = strength},
            WheelJoint{.anchor = anchor,
                       .axis = axis,
                       .stiffness = stiffness,
                       .damping = damping,
                       .min = below,
                       .max = above,
                       .motor_rate = brake,
                       .max_motor_torque = strength},
            MouseJoint{.target = on_a(anchor), .frequency = spread(0.5F, 20)}};
        world_.create_joint(a, b, dice_.one_in(4) ? hinge : dice_.pick(holding), {.collide = dice_.one_in(2)});

        if (dice_.one_in(4)) {
            const std::vector<Joint> turning{
                RotarySpringJoint{.stiffness = stiffness, .damping = damping},
                RotaryLimitJoint{angle + below, angle + above}, RatchetJoint{.tooth = dice_.one_in(2) ? 0.3F : -0.3F},
                GearJoint{.ratio = (dice_.one_in(2) ? 1 : -1) * spread(0.25F, 4)}, MotorJoint{0}};
            const Joint joint = dice_.pick(turning);
            const bool slips = std::holds_alternative<MotorJoint>(joint);
            world_.create_joint(a, b, joint, {.max_torque = slips ? strength : unlimited});
        }
    }

    Dice dice_;
    float gravity_;
    float step_;
    bool collides_;
    World world_;
    std::vector<BodyId> bodies_;
    Bounds extent_{};
    float floor_ = 0;
};

}  // namespace carom::test
