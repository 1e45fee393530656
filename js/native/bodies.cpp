// Bodies and their shapes.
#include "session.hpp"

namespace carom::js {

PlacedGeometry read_geometry(std::size_t first, std::size_t count, float radius) {
    const std::vector<double>& numbers = exchange().numbers;
    std::vector<Vec2> points(count);
    for (std::size_t i = 0; i < count; ++i) {
        points[i] = {static_cast<float>(numbers[2 * (first + i)]), static_cast<float>(numbers[2 * (first + i) + 1])};
    }
    if (count == 1) {
        return {Circle{radius}, points[0]};
    }
    if (count == 2) {
        return {radius > 0 ? Geometry{Capsule{points[0], points[1], radius}} : Segment{points[0], points[1]}, {}};
    }
    return {Polygon{std::move(points)}, {}};
}

// Creates the body if the handle is null. A mass of 0 is for bodies that nothing pushes, and an inertia of 0 for
// those that nothing turns. Matter's position is the centre of mass, so that is always the origin.
CAROM_EXPORT(defineBody)
Handle define_body(Session* session, Handle handle, BodyType type, float x, float y, float angle, float mass,
                   float inertia, float damping, float gravity_scale, bool bullet) {
    World& world = session->world;
    const auto body = to_id<BodyId>(handle);
    BodyDef def = body ? world.def(body) : BodyDef{.position = {x, y}, .angle = angle};
    def.type = type;
    def.mass = type == BodyType::dynamic ? std::optional(mass) : std::nullopt;
    def.inertia = type == BodyType::dynamic && inertia > 0 ? std::optional(inertia) : std::nullopt;
    def.fixed_rotation = type == BodyType::dynamic && inertia == 0;
    def.center_of_mass = Vec2{};
    def.linear_damping = damping;
    def.angular_damping = damping;
    def.gravity_scale = gravity_scale;
    def.bullet = bullet;
    def.enabled = true;
    if (type == BodyType::fixed) {
        def.velocity = {};
    }
    if (type == BodyType::fixed || def.fixed_rotation) {
        def.angular_velocity = 0;
    }
    if (!body) {
        return to_handle(world.create_body(def));
    }
    return world.set_def(body, def) ? handle : 0;
}

CAROM_EXPORT(destroyBody) void destroy_body(Session* session, Handle body) {
    session->world.destroy(to_id<BodyId>(body));
}

CAROM_EXPORT(teleport) bool teleport(Session* session, Handle body, float x, float y, float angle) {
    return session->world.teleport(to_id<BodyId>(body), {x, y}, angle);
}

CAROM_EXPORT(drive) bool drive(Session* session, Handle body, float x, float y, float angle) {
    return session->world.drive_to(to_id<BodyId>(body), {x, y}, angle);
}

CAROM_EXPORT(setVelocity) bool set_velocity(Session* session, Handle handle, float x, float y, float angular) {
    const auto body = to_id<BodyId>(handle);
    return session->world.set_velocity(body, {x, y}) && session->world.set_angular_velocity(body, angular);
}

CAROM_EXPORT(push) bool push(Session* session, Handle handle, float x, float y, float torque) {
    const auto body = to_id<BodyId>(handle);
    return session->world.apply_force(body, {x, y}) && (torque == 0 || session->world.apply_torque(body, torque));
}

CAROM_EXPORT(setAwake) bool set_awake(Session* session, Handle body, bool awake) {
    return session->world.set_awake(to_id<BodyId>(body), awake);
}

// Gives the shape the geometry in the exchange, and creates it if its handle is null.
CAROM_EXPORT(outlineShape)
Handle outline_shape(Session* session, Handle body, Handle handle, std::size_t point_count, float radius) {
    World& world = session->world;
    const auto shape = to_id<ShapeId>(handle);
    const PlacedGeometry placed = read_geometry(0, point_count, radius);
    if (!shape) {
        return to_handle(world.add_shape(to_id<BodyId>(body), placed.geometry, {.offset = placed.offset}));
    }
    if (!world.set_geometry(shape, placed.geometry)) {
        return 0;
    }
    ShapeDef def = world.def(shape);
    const bool in_place = std::exchange(def.offset, placed.offset) == placed.offset;
    return in_place || world.set_def(shape, def) ? handle : 0;
}

CAROM_EXPORT(defineShape)
bool define_shape(Session* session, Handle handle, float friction, float restitution, std::uint32_t category,
                  std::uint32_t mask, std::int32_t group, bool sensor, float one_way_x, float one_way_y,
                  float surface_x, float surface_y) {
    const auto shape = to_id<ShapeId>(handle);
    const Vec2 one_way{one_way_x, one_way_y};
    ShapeDef def = session->world.def(shape);
    def.friction = friction;
    def.restitution = restitution;
    def.filter = {.category = category, .mask = mask, .group = group};
    def.sensor = sensor;
    def.one_way = one_way == Vec2{} ? std::nullopt : std::optional(one_way);
    def.surface_velocity = {surface_x, surface_y};
    mark_for_feel(session->world, shape, def);
    return session->world.set_def(shape, def);
}

CAROM_EXPORT(destroyShape) void destroy_shape(Session* session, Handle shape) {
    session->world.destroy(to_id<ShapeId>(shape));
}

}  // namespace carom::js
