// Questions about space.
#include "session.hpp"

namespace carom::js {

// Lists the hits, nearest first, as shape index, point, normal and fraction. Returns how many.
CAROM_EXPORT(castRay)
std::size_t cast_ray(Session* session, float from_x, float from_y, float to_x, float to_y, bool sensors) {
    const auto hits = session->world.cast_ray_all({from_x, from_y}, {to_x, to_y}, {.sensors = sensors});
    std::vector<double>& out = exchange().numbers;
    out.clear();
    for (const CastHit& hit : hits) {
        out.insert(out.end(), {static_cast<double>(hit.shape.index), hit.point.x, hit.point.y, hit.normal.x,
                               hit.normal.y, hit.fraction});
    }
    return hits.size();
}

// Whether the two geometries in the exchange overlap; if so it then holds the depth, the normal from A to B and a
// point. Matter asks this of bodies that are in no world, so the session is a spare one with nothing in it.
CAROM_EXPORT(overlap)
bool overlap(Session* spare, std::size_t count_a, float radius_a, std::size_t count_b, float radius_b) {
    World& world = spare->world;
    const PlacedGeometry a = read_geometry(0, count_a, radius_a);
    const PlacedGeometry b = read_geometry(count_a, count_b, radius_b);
    const BodyId body = world.create_body({.type = BodyType::fixed, .position = b.offset});
    world.add_shape(body, b.geometry);
    const auto found = world.closest_points(a.geometry, {.position = a.offset}, 0);
    world.destroy(body);
    if (found.empty() || found[0].distance >= 0) {
        return false;
    }
    const ClosestPoints& closest = found[0];
    exchange().numbers = {-closest.distance, closest.normal.x, closest.normal.y, closest.point_b.x, closest.point_b.y};
    return true;
}

}  // namespace carom::js
