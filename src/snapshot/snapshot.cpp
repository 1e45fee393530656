// Snapshots in memory, and the state hash.
#include "snapshot/data.hpp"
#include "world/edit/edit.hpp"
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

// A failed allocation may have left any sub-system half way through anything, so none is kept. Only what a restore
// leaves alone is carried over.
std::unique_ptr<detail::Engine> replacement_for(detail::Engine& failed) {
    auto engine = std::make_unique<detail::Engine>();
    engine->listeners = failed.listeners;
    engine->errors.replace_handler(failed.errors.replace_handler({}));
    engine->executor = std::move(failed.executor);
    engine->restores_listeners = failed.restores_listeners;
    engine->identity = failed.identity;
    return engine;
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
    if (engine.errors.has_failed()) {
        return engine.errors.refuse_failed("snapshot");
    }
    const auto lock = engine.query_index.hold();
    // If memory runs out, the snapshot is left empty and not half written.
    std::unique_ptr<Snapshot::Data> data = std::move(into.data_);
    if (data) {
        data->state.retake(engine.state);
    } else {
        data =
            std::make_unique<Snapshot::Data>(Snapshot::Data{{}, detail::FrozenState(engine.state), nullptr, nullptr});
    }
    data->listeners = engine.listeners.freeze();
    data->origin = engine.identity;
    into.data_ = std::move(data);
    return true;
}

bool World::restore(const Snapshot& snapshot) {
    if (engine_->is_stepping()) {
        return engine_->errors.refuse(ErrorCode::inside_step, "restore",
                                      "a snapshot cannot be restored from a callback");
    }
    if (snapshot.empty()) {
        return engine_->errors.refuse(ErrorCode::invalid_argument, "restore", "the snapshot is empty");
    }
    if (engine_->errors.has_failed()) {
        engine_ = replacement_for(*engine_);
    }
    const detail::Edit edit(*engine_);
    detail::Engine& engine = *engine_;
    const Snapshot::Data& data = *snapshot.data_;
    data.state.thaw_into(engine.state);
    engine.dispatcher.clear_events();
    engine.moved_bodies.clear();
    const bool is_own = data.origin == engine.identity;
    if (!detail::is_lean && is_own && engine.restores_listeners) {
        engine.listeners.roll_back(data.listeners);
    } else {
        engine.listeners.reattach(is_own ? data.listeners : nullptr, engine.state);
        engine.state.rejudge_all = engine.state.rejudge_all || !is_own;
    }
    return true;
}

std::uint64_t World::state_hash() const {
    const detail::StandardFloatMode float_mode;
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
    const detail::StandardFloatMode float_mode;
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
