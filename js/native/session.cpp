// A world's life, and its update from top to bottom.
#include "session.hpp"

#include "world/dialect.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

namespace carom::js {

namespace {

// Matter's gravity of 1000 px/s^2 is then the Earth's.
constexpr float pixels_per_meter = 100;

// Enough to stiffen a stack of a hundred bodies. The engine's default would double the solver's work on a large pile.
constexpr int substep_budget = 1000;

// Matter leaves no overlap with the ground. A body that moves less than this, in pixels, has its contact in time.
constexpr float sweep_distance = 3;

bool configure(Session& session) {
    const SettingsRow& settings = session.settings;
    const WorldDef before = session.world.def();
    WorldDef def = before;
    def.gravity = session.gravity();
    def.substeps = static_cast<int>(std::min(settings.substeps * session.whole_frames(), 1000.0));
    def.sleep = settings.sleeps != 0;
    def.restitution_threshold = static_cast<float>(settings.resting_thresh) * frames_per_second;
    def.sweep_distance = sweep_distance;  // An older snapshot has none.
    if (def != before && !session.world.set_def(def)) {
        return false;
    }
    detail::set_backing(session.world, settings.physical != 0);
    const SettingsRow old = std::exchange(session.applied, settings);
    if (old.substeps != settings.substeps || old.physical != settings.physical || old.sleeps != settings.sleeps) {
        for (int row = 0; row < session.bodies.size(); ++row) {
            if (session.bodies.own[row].id) {
                note_change(session.bodies.rows[row], change::definition | change::material | change::sleep);
            }
        }
    }
    return true;
}

// How a static body moves depends on how the free ones were moved, so it comes after them.
bool update_bodies(Session& session) {
    session.free_shifts.clear();
    session.stirrings.clear();
    session.solid_pairs.clear();
    bool done = true;
    for (int row = 0; done && row < session.bodies.size(); ++row) {
        done = blame(update_body(session, row), TableId::body, row);
    }
    for (const auto& [row, changed] : session.stirrings) {
        if (done) {
            done = blame(move_held_body(session, row, changed), TableId::body, row);
        } else if (changed) {
            note_change(session.bodies.rows[row], change::pose);  // For the next update.
        }
    }
    return done;
}

bool prepare(Session& session) {
    if (!configure(session) || !update_bodies(session)) {
        return false;
    }
    // A host compiles a function when it is first called, so a game pays for these only once it has a use for them.
    const bool constrained = session.constraints.size() != 0;
    if ((constrained && !update_rods(session)) || (session.joints.size() != 0 && !update_joints(session))) {
        return false;
    }
    const std::span<const Twist> pulled = constrained ? pull_soft_constraints(session) : std::span<const Twist>();
    for (int row = 0; row < session.bodies.size(); ++row) {
        if (!blame(launch(session, row, pulled.empty() ? Twist{} : pulled[row]), TableId::body, row)) {
            return false;
        }
    }
    return true;
}

// The engine has stopped and disabled any body whose numbers overflowed. It comes back with the next update.
void note_overflows(Session& session) {
    for (const Event& event : session.world.events()) {
        if (event.type == EventType::isolated) {
            const int row = session.body_rows[event.body.index];
            note_change(session.bodies.rows[row], change::definition);
            blame(false, TableId::body, row);
        }
    }
}

template <class Use>
auto with_table(Session& session, TableId table, Use use) {
    switch (table) {
        case TableId::body:
            return use(session.bodies);
        case TableId::shape:
            return use(session.shapes);
        case TableId::constraint:
            return use(session.constraints);
        case TableId::joint:
            return use(session.joints);
        default:
            return use(session.touches);
    }
}

}  // namespace

Exchange& exchange() {
    static Exchange shared;
    return shared;
}

bool blame(bool done, TableId table, int row) {
    if (!done) {
        exchange().culprit_table = table;
        exchange().culprit = row;
    }
    return done;
}

const void* numbers(int at_least) {
    std::vector<double>& list = exchange().numbers;
    list.resize(std::max<std::size_t>(list.size(), at_least));
    return list.data();
}

const void* bytes(int at_least) {
    std::string& list = exchange().bytes;
    list.resize(std::max<std::size_t>(list.size(), at_least));
    return list.data();
}

const void* message() { return exchange().message.c_str(); }

int culprit(TableId table) { return table == exchange().culprit_table ? exchange().culprit : no_row; }

Session* create_session() {
    auto session = std::make_unique<Session>();
    session->world.set_error_handler([](const Error& error) { exchange().message = error.message; });
    session->world.set_def({.units_per_meter = pixels_per_meter,
                            .friction_mix = Mix::min,
                            .restitution_mix = Mix::max,
                            .report_when = ReportWhen::colliding,
                            .substep_budget = substep_budget});
    listen_for_touches(*session);
    return session.release();
}

void destroy_session(Session* session) { const std::unique_ptr<Session> owned(session); }

const void* rows(Session* session, TableId table) {
    return table == TableId::settings
               ? &session->settings
               : with_table(*session, table, [](auto& of) -> const void* { return of.rows.data(); });
}

int add_row(Session* session, TableId table) {
    return with_table(*session, table, [](auto& of) { return of.add(); });
}

void remove_row(Session* session, TableId table, int row) {
    if (table == TableId::body) {
        remove_body(*session, row);
    } else if (table == TableId::shape) {
        remove_shape(*session, row);
    } else {
        let_go(*session, table == TableId::joint ? session->joints.own[row] : session->constraints.own[row]);
    }
    with_table(*session, table, [row](auto& of) { of.remove(row); });
}

int step(Session* session, float dt) {
    exchange().culprit = no_row;
    session->dt = dt;
    session->moved.clear();
    session->movers.clear();
    session->carriage.clear();
    if (!prepare(*session)) {
        return -1;
    }
    begin_touches(*session);
    if (!session->world.step(dt)) {
        return -1;
    }
    exchange().culprit = no_row;  // A handler may have updated another engine.
    note_overflows(*session);
    if (std::any_of(session->gaps.begin(), session->gaps.end(), [](const Gap& gap) { return gap.intruded; })) {
        push_out_intruders(*session);
    }
    if (!session->carriage.empty()) {
        lend_carriage(*session, true);
    }
    land(*session);
    finish_touches(*session);
    if (session->constraints.size() != 0 && !session->physical()) {
        slow_swings(*session);
    }
    finish_contact_laws(*session);
    report_joints(*session);
    const auto count = static_cast<int>(session->moved.size());
    numbers(count * sizeof(MotionRow) / sizeof(double));
    std::transform(session->moved.begin(), session->moved.end(),
                   reinterpret_cast<MotionRow*>(exchange().numbers.data()),
                   [&](int row) { return motion_of(*session, row); });
    return count;
}

}  // namespace carom::js
