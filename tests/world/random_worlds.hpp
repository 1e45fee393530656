// Seeded random shapes, joints and scenes, and an exact record of what a world did.
#pragma once

#include "support.hpp"

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdlib>

namespace carom::test {

/// CAROM_TEST_SALT gives every family of random tests other members.
inline std::uint64_t salt() {
    static const char* const given = std::getenv("CAROM_TEST_SALT");
    return given != nullptr ? std::strtoull(given, nullptr, 10) : 0;
}

/// SplitMix64 (Steele, Lea and Flood). The standard distributions differ between libraries; this does not.
class Dice {
  public:
    explicit Dice(std::uint64_t seed) : state_(seed + (salt() << 32U)) {}

    std::uint64_t bits() {
        std::uint64_t z = state_ += 0x9E3779B97F4A7C15U;
        z = (z ^ z >> 30U) * 0xBF58476D1CE4E5B9U;
        z = (z ^ z >> 27U) * 0x94D049BB133111EBU;
        return z ^ z >> 31U;
    }

    int below(int limit) { return static_cast<int>(bits() % static_cast<std::uint64_t>(limit)); }
    bool one_in(int odds) { return below(odds) == 0; }
    float between(float low, float high) { return low + (high - low) * static_cast<float>(bits() >> 40U) / 0x1p24F; }
    Vec2 vector(float extent) { return {between(-extent, extent), between(-extent, extent)}; }

    /// A default value if there are no items.
    template <class Items>
    typename Items::value_type pick(const Items& items) {
        return items.empty() ? typename Items::value_type{} : items[bits() % items.size()];
    }

  private:
    std::uint64_t state_;
};

/// Evenly spread in proportion.
inline float spread(Dice& dice, float low, float high) { return low * std::pow(high / low, dice.between(0, 1)); }

inline Geometry random_convex(Dice& dice, float size) {
    const float a = size * dice.between(0.5F, 1);
    const float b = size * dice.between(0.5F, 1);
    switch (dice.below(5)) {
        case 0:
            return Circle{a / 2};
        case 1:
            return Box{a, b};
        case 2:
            return Box{a / 2, b / 2, size / 8};
        case 3:
            return Capsule{{-a / 3, 0}, {a / 3, 0}, b / 4};
        default:
            return regular_polygon(3 + dice.below(10), a / 2);
    }
}

/// One joint of each kind, for bodies near `place`.
inline std::vector<Joint> every_joint(Vec2 place) {
    return {FixedJoint{.anchor = place},
            PinJoint{.anchor = place, .min_angle = -1, .max_angle = 1, .motor_rate = 1, .max_motor_torque = 2},
            DistanceJoint{.anchor_a = {0.1F, 0}},
            LimitJoint{.anchor_b = {0, 0.1F}},
            SpringJoint{.stiffness = 30, .damping = 1},
            RotarySpringJoint{.stiffness = 3, .damping = 0.1F},
            RotaryLimitJoint{-0.5F, 0.5F},
            RatchetJoint{.tooth = 0.3F},
            GearJoint{.ratio = -2},
            MotorJoint{1},
            GrooveJoint{.start = {0.5F, 0}, .end = {2, 0}},
            SliderJoint{.anchor = place, .min = -0.5F, .max = 0.5F, .motor_speed = 0.2F, .max_motor_force = 3},
            WheelJoint{.anchor = place, .stiffness = 80, .damping = 4, .motor_rate = -2, .max_motor_torque = 1},
            MouseJoint{.target = {1, 0}}};
}

/// A bin from x = -15 to 15 with a floor of tiles, and in it a paddle, a belt, a one-way ledge and a sensor.
inline void add_playground(World& world) {
    for (int i = -15; i < 15; ++i) {
        add_static(world, {static_cast<float>(i) + 0.5F, -0.5F}, Box{1, 1});
    }
    add_static(world, {}, Chain{{{-15, 0}, {-15, 60}, {15, 60}, {15, 0}}});
    add_static(world, {-9, 2}, Box{4, 0.3F}, {.surface_velocity = {2, 0}});
    add_static(world, {9, 2}, Box{4, 0.3F}, {.one_way = Vec2{0, 1}});
    add_static(world, {4, 2}, Circle{1.5F}, {.sensor = true});
    add(world, {.type = BodyType::kinematic, .position = {-2, 2.5F}, .angular_velocity = 2}, Box{3, 0.3F});
}

/// The playground with every kind of shape and joint falling into it, a heavy load and some bullets.
inline void add_busy_scene(World& world, int loose_bodies, const Filter& filter = {}) {
    add_playground(world);
    Dice dice(7);
    for (int i = 0; i < loose_bodies; ++i) {
        const int row = i / 28;
        const Vec2 place{static_cast<float>(i % 28) - 13.5F, 7 + static_cast<float>(row)};
        const Vec2 velocity = dice.vector(i % 23 == 0 ? 150.0F : 3.0F);
        const Geometry concave = Polygon{{{-0.4F, -0.4F}, {0.4F, -0.4F}, {0.4F, 0.4F}, {0, 0}, {-0.4F, 0.4F}}};
        ShapeDef shape{.density = i % 31 == 0 ? 200.0F : 1.0F, .restitution = i % 5 == 0 ? 0.6F : 0, .filter = filter};
        shape.filter.category = i % 7 == 0 ? 2 : 1;
        shape.filter.mask = i % 7 == 0 ? 1 : 3;
        add(world, {.position = place, .velocity = velocity, .bullet = i % 46 == 0, .tag = i % 3},
            i % 11 == 0 ? concave : random_convex(dice, 0.9F), shape);
    }
    for (std::size_t kind = 0; kind < std::variant_size_v<Joint>; ++kind) {
        const Vec2 place{2 * static_cast<float>(kind) - 13.5F, 5};
        const BodyId a = add(world, {.position = place}, Box{0.6F, 0.6F}, {.filter = filter});
        const BodyId b = add(world, {.position = place + Vec2{1, 0}}, Circle{0.3F}, {.filter = filter});
        world.create_joint(a, b, every_joint(place)[kind], {.break_force = kind % 3 == 0 ? 40 : unlimited});
    }
}

/// Numbers that are equal only if every bit that went into them was.
class Record {
  public:
    void add(std::uint64_t number) { numbers_.push_back(number); }
    void add(Vec2 v) { add(std::bit_cast<std::uint64_t>(v)); }

    template <class Kind>
    void add(Id<Kind> id) {
        add(std::bit_cast<std::uint64_t>(id));
    }

    void add(const Contact& contact) {
        add(contact.a.shape);
        add(contact.b.shape);
        add(contact.normal);
        add(contact.points[0]);
        add(Vec2{contact.normal_impulse, contact.friction_impulse});
    }

    void add_step(const World& world) {
        add(world.state_hash());
        for (const Event& event : world.events()) {
            add(static_cast<std::uint64_t>(event.type));
            add(event.contact);
            add(event.broken.joint);
        }
    }

    friend bool operator==(const Record&, const Record&) = default;
    friend std::ostream& operator<<(std::ostream& out, const Record& record) {
        return out << "a record of " << record.numbers_.size() << " numbers";
    }

  private:
    std::vector<std::uint64_t> numbers_;
};

inline Record record_steps(World& world, int steps) {
    Record record;
    for (int i = 0; i < steps; ++i) {
        world.step(dt);
        record.add_step(world);
    }
    return record;
}

}  // namespace carom::test
