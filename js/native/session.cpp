// A world's life: creation, settings, the step and snapshots.
#include "session.hpp"

#include <array>
#include <memory>

namespace carom::js {

namespace {

void keep_message(const Error& error) { exchange().message = error.message; }

void record_motions(Session& session, bool sleep) {
    constexpr std::size_t stride = 8;
    const World& world = session.world;
    const auto moved = world.moved_bodies();
    session.motions.resize(moved.size() * stride);
    float* out = session.motions.data();
    for (const BodyId body : moved) {
        const Vec2 position = world.position(body);
        const Vec2 velocity = world.velocity(body);
        const std::array<float, stride> record{static_cast<float>(body.index),
                                               position.x,
                                               position.y,
                                               world.angle(body),
                                               velocity.x,
                                               velocity.y,
                                               world.angular_velocity(body),
                                               sleep && !world.is_awake(body) ? 1.0F : 0.0F};
        out = std::copy(record.begin(), record.end(), out);
    }
}

}  // namespace

Exchange& exchange() {
    static Exchange shared;
    return shared;
}

CAROM_EXPORT(numbers) double* numbers(std::size_t at_least) {
    if (exchange().numbers.size() < at_least) {
        exchange().numbers.resize(at_least);
    }
    return exchange().numbers.data();
}

CAROM_EXPORT(records) const void* records() { return exchange().records; }

CAROM_EXPORT(message) const char* message() { return exchange().message.c_str(); }

CAROM_EXPORT(createSession) Session* create_session(float pixels_per_meter) {
    auto session = std::make_unique<Session>();
    session->world.set_error_handler(keep_message);
    session->world.set_def({.gravity = {},
                            .units_per_meter = pixels_per_meter,
                            .sleep = false,
                            .friction_mix = Mix::min,
                            .restitution_mix = Mix::max});
    listen_for_feel(*session);
    return session.release();
}

CAROM_EXPORT(destroySession) void destroy_session(Session* session) { const std::unique_ptr<Session> owned(session); }

CAROM_EXPORT(configure)
bool configure(Session* session, float gravity_x, float gravity_y, int substeps, bool sleep, float bounce_threshold,
               bool report) {
    WorldDef def = session->world.def();
    def.gravity = session->gravity = {gravity_x, gravity_y};
    def.substeps = substeps;
    def.sleep = sleep;
    def.restitution_threshold = bounce_threshold;
    def.report_when = report ? ReportWhen::colliding : ReportWhen::either;
    return session->world.set_def(def);
}

// Returns how many bodies moved, with their records, or -1.
CAROM_EXPORT(step) int step(Session* session, float dt, bool sleep) {
    session->dt = dt;
    if (!session->world.step(dt)) {
        return -1;
    }
    record_motions(*session, sleep);
    exchange().records = session->motions.data();
    return static_cast<int>(session->world.moved_bodies().size());
}

// Lists the last step's mishaps as pairs of numbers: a broken joint's handle and 0, or 0 and an overflowed body's.
CAROM_EXPORT(mishaps) std::size_t mishaps(Session* session) {
    std::vector<double>& out = exchange().numbers;
    out.clear();
    for (const Event& event : session->world.events()) {
        if (event.type == EventType::joint_break || event.type == EventType::isolated) {
            out.push_back(to_handle(event.broken.joint));
            out.push_back(event.type == EventType::isolated ? to_handle(event.body) : 0);
        }
    }
    return out.size() / 2;
}

CAROM_EXPORT(stateHash) std::uint32_t state_hash(Session* session, bool high_half) {
    return static_cast<std::uint32_t>(session->world.state_hash() >> (high_half ? 32U : 0U));
}

// Snapshots stay in here as they are. The file format would add a fifth to the size of the module.
CAROM_EXPORT(save) Snapshot* save(Session* session) {
    auto snapshot = std::make_unique<Snapshot>();
    return session->world.snapshot(*snapshot) ? snapshot.release() : nullptr;
}

CAROM_EXPORT(destroySnapshot) void destroy_snapshot(Snapshot* snapshot) {
    const std::unique_ptr<Snapshot> owned(snapshot);
}

CAROM_EXPORT(restore) bool restore(Session* session, const Snapshot* snapshot) {
    session->contacts.clear();
    const bool restored = session->world.restore(*snapshot);
    session->gravity = session->world.def().gravity;
    return restored;
}

}  // namespace carom::js
