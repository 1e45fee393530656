// Snapshots in memory, and the state hash.
#include "snapshot/data.hpp"
#include "world/engine.hpp"
#include "world/runtime/checks.hpp"

#include <cstring>

namespace carom {
namespace {

// A body's state, in the order that it is hashed and compared.
struct Quantities {
    static constexpr std::array<const char*, 8> names{"position x", "position y",       "angle", "velocity x",
                                                      "velocity y", "angular velocity", "awake", "enabled"};
    std::array<float, 8> values{};
};

Quantities quantities_of(const World& world, BodyId body) {
    const Vec2 position = world.position(body);
    const Vec2 velocity = world.velocity(body);
    return {{position.x, position.y, world.angle(body), velocity.x, velocity.y, world.angular_velocity(body),
             world.is_awake(body) ? 1.0F : 0.0F, world.is_enabled(body) ? 1.0F : 0.0F}};
}

std::uint32_t bits_of(float value) {
    const float without_negative_zero = value + 0.0F;
    std::uint32_t bits = 0;
    std::memcpy(&bits, &without_negative_zero, sizeof bits);
    return bits;
}

// One round of the SplitMix64 finaliser. It is a bijection, so a change to one word always changes the digest.
std::uint64_t mixed(std::uint64_t hash, std::uint32_t high, std::uint32_t low) {
    hash = (hash ^ (std::uint64_t{high} << 32U | low)) * 0xBF58476D1CE4E5B9U;
    return hash ^ (hash >> 31U);
}

std::string label_of(const World& world, BodyId body) {
    const std::string name = world.def(body).name;
    return "body " + (name.empty() ? std::to_string(body.index) : '"' + name + '"');
}

std::optional<Difference> compare_body(const World& a, const World& b, BodyId body) {
    if (a.exists(body) != b.exists(body)) {
        return Difference{body, label_of(a.exists(body) ? a : b, body) + " exists only in the " +
                                    (a.exists(body) ? "first" : "second") + " world"};
    }
    const Quantities first = quantities_of(a, body);
    const Quantities second = quantities_of(b, body);
    for (std::size_t i = 0; i < first.values.size(); ++i) {
        if (first.values[i] != second.values[i]) {
            return Difference{body, label_of(a, body) + " has " + Quantities::names[i] + " " +
                                        detail::to_text(first.values[i], 9) + " in the first world and " +
                                        detail::to_text(second.values[i], 9) + " in the second"};
        }
    }
    return std::nullopt;
}

}  // namespace

Snapshot::Snapshot() = default;
Snapshot::Snapshot(const Snapshot& other)
    : attachment(other.attachment), data_(other.data_ ? std::make_unique<Data>(*other.data_) : nullptr) {}
Snapshot::Snapshot(Snapshot&& other) noexcept = default;
Snapshot& Snapshot::operator=(const Snapshot& other) { return *this = Snapshot(other); }
Snapshot& Snapshot::operator=(Snapshot&& other) noexcept = default;
Snapshot::~Snapshot() = default;

bool Snapshot::empty() const { return !data_; }

bool World::snapshot(Snapshot& into) const {
    detail::Engine& engine = *engine_;
    if (engine.is_stepping()) {
        return engine.errors.refuse(ErrorCode::inside_step, "snapshot", "a snapshot cannot be taken from a callback");
    }
    const auto lock = engine.query_index.hold();
    if (into.data_) {
        into.data_->state = engine.state;
    } else {
        into.data_ = std::make_unique<Snapshot::Data>(Snapshot::Data{engine.state, nullptr, nullptr});
    }
    into.data_->listeners = engine.listeners.freeze();
    into.data_->origin = engine.identity;
    return true;
}

bool World::restore(const Snapshot& snapshot) {
    detail::Engine& engine = *engine_;
    if (engine.is_stepping()) {
        return engine.errors.refuse(ErrorCode::inside_step, "restore", "a snapshot cannot be restored from a callback");
    }
    if (snapshot.empty()) {
        return engine.errors.refuse(ErrorCode::invalid_argument, "restore", "the snapshot is empty");
    }
    const Snapshot::Data& data = *snapshot.data_;
    engine.state = data.state;
    engine.dispatcher.clear_events();
    engine.moved_bodies.clear();
    if (engine.listeners.restore(data.origin == engine.identity ? data.listeners : nullptr, engine.state)) {
        engine.state.rejudge_all = true;
    }
    return true;
}

std::uint64_t World::state_hash() const {
    std::uint64_t hash = 0x9E3779B97F4A7C15U;
    engine_->state.catalog->body_pool.for_each([&](std::uint32_t index) {
        const BodyId body = engine_->state.body_id(index);
        const std::array<float, 8> values = quantities_of(*this, body).values;
        hash = mixed(hash, body.index, body.generation);
        for (std::size_t i = 0; i < values.size(); i += 2) {
            hash = mixed(hash, bits_of(values[i]), bits_of(values[i + 1]));
        }
    });
    return hash;
}

std::optional<Difference> first_difference(const World& a, const World& b) {
    for (const World* world : {&a, &b}) {
        for (const BodyId body : world->bodies()) {
            if (std::optional<Difference> difference = compare_body(a, b, body)) {
                return difference;
            }
        }
    }
    return std::nullopt;
}

}  // namespace carom
