// Keeps the engine's bodies and shapes in line with their rows.
#include "session.hpp"

#include <algorithm>
#include <cmath>

namespace carom::js {

namespace {

// An inertia, per unit of mass, that nothing can turn but that still lets the body spin.
constexpr double unturnable = 1e12;

// The same for a dot, which is the least that collides. A body that shrinks to nothing goes on as one.
constexpr double nimblest = 0.01;

// A body without area would have no mass, and Matter would make NaNs of it.
constexpr double lightest = 1e-6;

std::uint32_t bits_of(double value) { return static_cast<std::uint32_t>(static_cast<std::int64_t>(value)); }

// As in Matter, a part has the friction, restitution and filter of the whole body. `def.sensor` comes in as whether
// the shape may become one.
void dress(Session& session, int shape, ShapeDef& def) {
    const ShapeRow& row = session.shapes.rows[shape];
    const BodyRow& body = session.bodies.rows[static_cast<int>(row.body)];
    const Vec2 one_way = Session::vec(row.one_way_x, row.one_way_y);
    // Most of a ball's contacts slide, so it is the others that pre-solve has to change.
    def.friction = session.shapes.own[shape].circle_sides != 0 && !session.physical()
                       ? 0
                       : holding_friction(session, static_cast<float>(body.friction));
    def.restitution = static_cast<float>(std::max(body.restitution, 0.0));
    def.filter = {.category = bits_of(body.category),
                  .mask = bits_of(body.mask),
                  .group = static_cast<std::int32_t>(bits_of(body.group))};
    if (row.sensor != 0 && !def.sensor) {
        note_change(session.bodies.rows[static_cast<int>(row.body)], change::material);  // The next step asks again.
    }
    def.sensor = def.sensor && row.sensor != 0;
    def.one_way = one_way == Vec2{} ? std::nullopt : std::optional(one_way);
    def.surface_velocity = session.bodies.own[static_cast<int>(row.body)].surface;
    def.user_data = shape;
}

// Returns a circle's centre too.
std::pair<Geometry, Vec2> read_geometry(int count, float radius) {
    const std::vector<double>& numbers = exchange().numbers;
    std::vector<Vec2> points(count);
    for (int i = 0; i < count; ++i) {
        points[i] = Session::vec(numbers[2 * i], numbers[2 * i + 1]);
    }
    if (count == 1) {
        // Matter's polygon lies inside the circle, so a ball drops through a gap of just its own width.
        return {Circle{std::max(radius - resting_depth, 0.99F * radius)}, points[0]};
    }
    return {count == 2 ? Geometry{Segment{points[0], points[1]}} : Polygon{std::move(points)}, {}};
}

BodyType type_for(const Session& session, const BodyRow& row, const Body& body) {
    if (is_held(session, row)) {
        return body.stillness > 0 && body.type == BodyType::kinematic ? BodyType::kinematic : BodyType::fixed;
    }
    return std::isinf(row.mass) ? BodyType::kinematic : BodyType::dynamic;
}

}  // namespace

Vec2 size_of(const Session& session, const Body& body) {
    const Vec2 center = session.world.position(body.id);
    Bounds box{center, center};
    for (const ShapeId shape : session.world.shapes(body.id)) {
        const Bounds part = session.world.bounds(shape);
        box = {{std::min(box.min.x, part.min.x), std::min(box.min.y, part.min.y)},
               {std::max(box.max.x, part.max.x), std::max(box.max.y, part.max.y)}};
    }
    return box.max - box.min;
}

// Matter's position is the centre of mass, so that is always the origin.
bool define_body(Session& session, int index) {
    World& world = session.world;
    const BodyRow& row = session.bodies.rows[index];
    Body& body = session.bodies.own[index];
    const BodyType type = type_for(session, row, body);
    const bool dynamic = type == BodyType::dynamic;
    const bool locked = dynamic && (row.inertia == 0 || (std::isinf(row.inertia) && row.spin == 0));
    const double mass = std::max(row.mass, lightest);
    const double inertia = std::clamp(row.inertia, mass * nimblest, mass * unturnable);
    const Flight flight = flight_for(session, row);

    BodyDef def = body.id ? world.def(body.id)
                          : BodyDef{.position = Session::vec(row.x, row.y), .angle = static_cast<float>(row.angle)};
    def.type = type;
    def.mass = dynamic ? std::optional<float>(mass) : std::nullopt;
    def.inertia = dynamic && !locked ? std::optional<float>(inertia) : std::nullopt;
    def.fixed_rotation = locked;
    def.center_of_mass = Vec2{};
    def.linear_damping = def.angular_damping = flight.damping;
    def.gravity_scale = flight.force * static_cast<float>(row.gravity_scale * row.time_scale * row.time_scale);
    def.bullet = row.bullet != 0;
    def.enabled = true;
    def.user_data = index;
    if (type == BodyType::fixed) {
        def.velocity = {};
    }
    if (type == BodyType::fixed || locked) {
        def.angular_velocity = 0;
    }
    if (body.id ? !world.set_def(body.id, def) : !(body.id = world.create_body(def))) {
        return false;
    }
    session.body_rows.resize(std::max<std::size_t>(session.body_rows.size(), body.id.index + 1));
    session.body_rows[body.id.index] = index;

    // A new drag or time scale changes what the engine's velocity means.
    body.launched = body.launched || type != body.type || flight.speed != body.flight.speed;
    body.type = type;
    body.flight = flight;
    body.rotation_locked = locked;
    body.inverse_mass = def.mass ? 1 / *def.mass : 0;
    body.inverse_inertia = def.inertia ? 1 / *def.inertia : 0;
    body.position = def.position;
    body.angle = def.angle;
    body.velocity = {def.velocity, def.angular_velocity};
    return true;
}

bool dress_shapes(Session& session, int row) {
    bool done = true;
    for (const ShapeId shape : session.world.shapes(session.bodies.own[row].id)) {
        const ShapeDef before = session.world.def(shape);
        ShapeDef def = before;
        const auto index = static_cast<int>(def.user_data);
        def.sensor = def.sensor || (session.shapes.rows[index].sensor != 0 && !has_solid_pair(session, index));
        dress(session, index, def);
        done = (def == before || session.world.set_def(shape, def)) && done;
    }
    return done;
}

bool update_body(Session& session, int index) {
    BodyRow& row = session.bodies.rows[index];
    Body& body = session.bodies.own[index];
    body.jointed = body.placed = body.pinched = false;
    body.friction = static_cast<float>(std::max(row.friction, 0.0));
    body.friction_static = static_cast<float>(row.friction_static);
    if (!body.id || (row.changes == 0 && body.stillness <= 0)) {
        return true;
    }
    const auto changes = static_cast<int>(std::exchange(row.changes, 0));
    const bool held = is_held(session, row);
    const bool was_held = body.type == BodyType::fixed || body.stillness > 0;
    const bool freed = was_held && !held;
    body.placed = freed || (changes & (change::intrusion | change::material | (held ? 0 : change::pose))) != 0;
    if (freed) {
        body.stillness = 0;
        body.surface = {};
    }
    const bool unlocked = body.rotation_locked && row.spin != 0 && row.inertia != 0;
    if (((changes & change::definition) != 0 || held != was_held || unlocked) && !define_body(session, index)) {
        return false;
    }
    if (((changes & change::material) != 0 || freed) && !dress_shapes(session, index)) {
        return false;
    }
    if (held) {
        session.stirrings.push_back({index, (changes & (change::pose | change::velocity)) != 0});
        return true;
    }
    body.launched = body.launched || (changes & change::velocity) != 0;
    if ((changes & change::pose) != 0) {
        if (const Vec2 shift = Session::vec(row.x, row.y) - body.position; shift != Vec2{}) {
            session.free_shifts.push_back(shift);
        }
        body.position = Session::vec(row.x, row.y);
        body.angle = static_cast<float>(row.angle);
        if (!session.world.teleport(body.id, body.position, body.angle)) {
            return false;
        }
    }
    if ((changes & change::sleep) != 0) {
        body.stillness = 0;  // Its time at rest starts afresh.
    }
    // A sleeper that is moved stays asleep.
    const bool sleep_changed = (changes & (change::sleep | change::pose)) != 0 && session.settings.sleeps != 0;
    return !sleep_changed || session.world.set_awake(body.id, row.is_sleeping == 0);
}

void remove_body(Session& session, int row) {
    if (row < std::ssize(session.overshoots)) {
        session.overshoots[row] = {};
    }
    if (const BodyId body = session.bodies.own[row].id) {
        for (const ShapeId shape : session.world.shapes(body)) {
            session.shapes.own[session.world.def(shape).user_data].id = {};
        }
        session.world.destroy(body);
    }
}

void remove_shape(Session& session, int row) {
    if (const ShapeId shape = session.shapes.own[row].id) {
        session.world.destroy(shape);
    }
}

// A shape that is given a new outline keeps its contacts.
bool outline_shape(Session* session, int index, int point_count, int sides) {
    World& world = session->world;
    const ShapeRow& row = session->shapes.rows[index];
    Shape& shape = session->shapes.own[index];
    const auto owner = static_cast<int>(row.body);
    if (!session->bodies.own[owner].id) {
        if (!define_body(*session, owner)) {
            return false;
        }
        double& changes = session->bodies.rows[owner].changes;
        changes = static_cast<int>(changes) & (change::velocity | change::sleep);
    }
    note_change(session->bodies.rows[owner], change::intrusion);
    const auto [geometry, offset] = read_geometry(point_count, static_cast<float>(row.radius));
    shape.circle_sides = point_count == 1 ? static_cast<std::uint8_t>(std::clamp(sides, 1, 255)) : 0;
    ShapeDef def{.offset = offset};
    def.sensor = !shape.id || world.def(shape.id).sensor;
    dress(*session, index, def);
    if (!shape.id) {
        shape.id = world.add_shape(session->bodies.own[owner].id, geometry, def);
        return static_cast<bool>(shape.id);
    }
    return world.set_geometry(shape.id, geometry) && (def == world.def(shape.id) || world.set_def(shape.id, def));
}

}  // namespace carom::js
