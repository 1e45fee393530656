// What the tests of World share: building, stepping and reading a world in few words.
#pragma once

#include "world/validate.hpp"

#include <carom/carom.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <ostream>
#include <string>
#include <vector>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define CAROM_TEST_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define CAROM_TEST_SANITIZED
#endif
#endif

namespace carom {

inline std::ostream& operator<<(std::ostream& out, Vec2 v) { return out << '(' << v.x << ", " << v.y << ')'; }

template <class Kind>
std::ostream& operator<<(std::ostream& out, Id<Kind> id) {
    return out << '#' << id.index << '.' << id.generation;
}

}  // namespace carom

namespace carom::test {

inline constexpr float dt = 1.0F / 60;
inline constexpr Filter reports_all{.contact_test = all_categories};
inline constexpr WorldDef weightless{.gravity = {0, 0}, .sleep = false};

inline float real(int value) { return static_cast<float>(value); }

/// How many repeats a long test makes: fewer in the builds that are many times slower.
constexpr int repeats([[maybe_unused]] int optimized, [[maybe_unused]] int slow) {
#if defined(CAROM_TEST_SANITIZED) || !defined(NDEBUG)
    return slow;
#else
    return optimized;
#endif
}

/// A world in which any refused call fails the test.
inline World strict_world(const WorldDef& def = {}) {
    World world(def);
    world.set_error_handler([](const Error& error) { ADD_FAILURE() << "refused: " << error.message; });
    return world;
}

inline ::testing::AssertionResult is_valid(const World& world) {
    const std::optional<std::string> fault = detail::find_broken_invariant(world);
    return fault ? ::testing::AssertionFailure() << *fault : ::testing::AssertionSuccess();
}

inline BodyId add(World& world, const BodyDef& body, const Geometry& geometry = Box{1, 1}, const ShapeDef& shape = {}) {
    const BodyId id = world.create_body(body);
    world.add_shape(id, geometry, shape);
    return id;
}

inline BodyId add_static(World& world, Vec2 position, const Geometry& geometry, const ShapeDef& shape = {}) {
    return add(world, {.type = BodyType::fixed, .position = position}, geometry, shape);
}

/// Its top is at y = 0.
inline BodyId add_floor(World& world, const ShapeDef& shape = {}) {
    return add_static(world, {0, -1}, Box{200, 2}, shape);
}

inline ShapeId shape_of(const World& world, BodyId body) { return world.shapes(body).at(0); }

/// Steps the world, and returns all that happened.
inline std::vector<Event> run(World& world, int steps) {
    std::vector<Event> events;
    for (int i = 0; i < steps; ++i) {
        world.step(dt);
        events.insert(events.end(), world.events().begin(), world.events().end());
    }
    return events;
}

inline int count(const std::vector<Event>& events, EventType type) {
    return static_cast<int>(std::count_if(events.begin(), events.end(), [&](auto& e) { return e.type == type; }));
}

/// The kinds of the events, as in "begin separate".
inline std::string story(const std::vector<Event>& events) {
    constexpr std::array words{"begin", "separate", "break", "isolated"};
    std::string text;
    for (const Event& event : events) {
        text += text.empty() ? "" : " ";
        text += words.at(static_cast<std::size_t>(event.type));
    }
    return text;
}

inline ::testing::AssertionResult within(Vec2 got, Vec2 wanted, float distance) {
    if (length(got - wanted) <= distance) {
        return ::testing::AssertionSuccess();
    }
    return ::testing::AssertionFailure() << got << " is not within " << distance << " of " << wanted;
}

constexpr float degrees(float angle) { return angle * pi / 180; }

inline Vec2 direction(float angle) { return rotate(Rotation::from_angle(angle), {1, 0}); }

inline Polygon regular_polygon(int sides, float radius) {
    Polygon polygon;
    for (int i = 0; i < sides; ++i) {
        polygon.points.push_back(radius * direction(2 * pi * static_cast<float>(i) / static_cast<float>(sides)));
    }
    return polygon;
}

inline float kinetic_energy(const World& world, BodyId body) {
    const MassProperties mass = world.mass_properties(body);
    const float spin = world.angular_velocity(body);
    return (mass.mass * dot(world.velocity(body), world.velocity(body)) + mass.inertia * spin * spin) / 2;
}

/// Kinetic and potential.
inline double total_energy(const World& world) {
    double sum = 0;
    for (const BodyId body : world.bodies()) {
        sum += kinetic_energy(world, body) -
               double{world.mass_properties(body).mass} * dot(world.def().gravity, world.position(body));
    }
    return sum;
}

}  // namespace carom::test
