#include "world/edit/explosion.hpp"

#include "geometry/common_area.hpp"
#include "geometry/ray.hpp"
#include "world/contacts/materials.hpp"
#include "world/contacts/placed_hulls.hpp"
#include "world/edit/motion.hpp"

#include <array>

namespace carom::detail {
namespace {

// A shape's width is cut into this many strips. Each is weakened, or shielded, on its own.
constexpr std::size_t blast_strips = 32;

// Parallel rays, one down the middle of each strip.
struct Strips {
    Vec2d first_start;
    Vec2d pitch;
    Vec2d way;

    [[nodiscard]] Vec2d start(std::size_t strip) const { return first_start + static_cast<double>(strip) * pitch; }
    [[nodiscard]] Strips seen_from(const PreciseFrame& frame) const {
        return {frame.to_local(first_start), unrotate(frame.rotation, pitch), unrotate(frame.rotation, way)};
    }
};

using Depths = std::array<double, blast_strips>;

struct Blow {
    Vec2d linear{};
    double angular = 0;
};

// Places are measured from the blast.
class Blast {
  public:
    Blast(const State& state, const Explosion& explosion, std::span<const ShapeId> near)
        : state_(state), explosion_(explosion) {
        const Bounds reach = inflated({explosion.position, explosion.position}, explosion.radius);
        for (const ShapeId id : near) {
            const ShapeInfo& shape = state.catalog->shapes[id.index];
            if (state.nodes[shape.body].type == BodyType::fixed &&
                (shape.def.filter.category & explosion.shields) != 0) {
                for_each_part(state, shape, [&](std::uint32_t part) {
                    if (overlap(state.space.boxes[part].tight, reach)) {
                        shields_.push_back(part);
                    }
                });
            }
        }
    }

    [[nodiscard]] Blow blow_on(const ShapeInfo& shape) {
        const Vec2d way = way_to(shape);
        if (length(way) == 0) {
            return {};
        }
        const Vec2d across = perpendicular(way);
        const auto [low, high] = extent_along(shape, across);
        find_shields_before(shape);
        const Vec2d center = widened(state_.motions[shape.body].center.position) - widened(explosion_.position);
        const double width = (high - low) / blast_strips;
        const Strips strips{(low + 0.5 * width) * across, width * across, way};
        const Depths depths = depths_of(shape, strips);
        Blow blow;
        for (std::size_t strip = 0; strip < blast_strips && width > 0; ++strip) {
            const Vec2d point = strips.start(strip) + depths[strip] * way;
            if (const double strength = 1 - length(point) / explosion_.radius; strength > 0 && !is_shielded(point)) {
                const Vec2d impulse = (explosion_.impulse * width * strength) * way;
                blow = {blow.linear + impulse, blow.angular + cross(point - center, impulse)};
            }
        }
        return blow;
    }

  private:
    [[nodiscard]] PreciseFrame frame_of(const PlacedPart& part) const {
        return {widened(part.frame.position) - widened(explosion_.position), widened(part.frame.rotation)};
    }

    // A unit vector to the shape's nearest point, or from inside it to its centroid. Zero from the very centroid.
    [[nodiscard]] Vec2d way_to(const ShapeInfo& shape) const {
        const HullVertex spot{{}, {1, 0}};
        Separation nearest{.distance = unlimited};
        for_each_part(state_, shape, [&](std::uint32_t part) {
            const PlacedPart placed = state_.placed(part);
            const Separation found = separation({&spot, 1, 0}, PreciseFrame{}, placed.hull, frame_of(placed));
            nearest = found.distance < nearest.distance ? found : nearest;
        });
        if (nearest.distance > -state_.tolerances().slop) {
            return widened(nearest.normal);
        }
        const Vec2d centroid = (1 / shape.sums.mass) * Vec2d{shape.sums.moment_x, shape.sums.moment_y};
        const Vec2d way = frame_of(state_.placed(shape.first_part)).to_world(centroid);
        return length(way) > state_.tolerances().slop ? (1 / length(way)) * way : Vec2d{};
    }

    // As far as the blast reaches.
    [[nodiscard]] std::pair<double, double> extent_along(const ShapeInfo& shape, Vec2d direction) const {
        const double radius = explosion_.radius;
        double low = radius;
        double high = -radius;
        for_each_part(state_, shape, [&](std::uint32_t part) {
            const PlacedPart placed = state_.placed(part);
            for (const HullVertex& vertex : std::span(placed.hull.vertices, placed.hull.count)) {
                const double along = dot(frame_of(placed).to_world(widened(vertex.point)), direction);
                low = std::min(low, along - placed.hull.radius);
                high = std::max(high, along + placed.hull.radius);
            }
        });
        return {std::max(low, -radius), std::min(high, radius)};
    }

    // How far each ray goes to the shape: 0 if it starts inside, and past the blast's reach if it misses.
    [[nodiscard]] Depths depths_of(const ShapeInfo& shape, const Strips& strips) const {
        Depths depths;
        depths.fill(2.0 * explosion_.radius);
        for_each_part(state_, shape, [&](std::uint32_t part) {
            const PlacedPart placed = state_.placed(part);
            const Strips local = strips.seen_from(frame_of(placed));
            for (std::size_t strip = 0; strip < blast_strips; ++strip) {
                const Vec2d from = local.start(strip);
                const std::optional<RayEntry> entry = ray_entry(placed.hull, from, local.way);
                if (entry && (entry->fraction >= 0 || signed_distance(placed.hull, from) <= state_.tolerances().slop)) {
                    depths[strip] = std::clamp(entry->fraction, 0.0, depths[strip]);
                }
            }
        });
        return depths;
    }

    // Whether the blast and the whole shape are in front of one of its edges, as they are of the floor's top.
    [[nodiscard]] bool is_out_of_the_way(const PlacedPart& shield, const ShapeInfo& shape) const {
        for (std::uint32_t edge = 0; edge < shield.hull.count; ++edge) {
            bool in_front =
                dot(explosion_.position - vertex(shield, edge), normal_of(shield, edge)) >= shield.hull.radius;
            for_each_part(state_, shape, [&](std::uint32_t part) {
                in_front = in_front && separation_from(shield, edge, state_.placed(part)) >= -state_.tolerances().slop;
            });
            if (in_front) {
                return true;
            }
        }
        return false;
    }

    void find_shields_before(const ShapeInfo& shape) {
        Bounds between{explosion_.position, explosion_.position};
        for_each_part(state_, shape,
                      [&](std::uint32_t part) { between = merged(between, state_.space.boxes[part].tight); });
        in_the_way_.clear();
        std::copy_if(shields_.begin(), shields_.end(), std::back_inserter(in_the_way_), [&](std::uint32_t part) {
            return overlap(state_.space.boxes[part].tight, between) && !is_out_of_the_way(state_.placed(part), shape);
        });
    }

    // Neither what the blast lies on nor what the point rests against is in the way.
    [[nodiscard]] bool is_shielded(Vec2d point) const {
        const double slop = state_.tolerances().slop;
        return std::any_of(in_the_way_.begin(), in_the_way_.end(), [&](std::uint32_t part) {
            const PlacedPart placed = state_.placed(part);
            const PreciseFrame frame = frame_of(placed);
            const auto entry = ray_entry(placed.hull, frame.to_local({}), unrotate(frame.rotation, point));
            if (!entry || entry->fraction < 0) {
                return false;
            }
            const Vec2 normal = rotate(placed.frame.rotation, entry->normal);
            const double depth = (entry->fraction - 1) * dot(point, widened(normal));
            return depth > slop && blocks_from(state_, part, normal);
        });
    }

    const State& state_;
    const Explosion& explosion_;
    Vector<std::uint32_t> shields_;
    Vector<std::uint32_t> in_the_way_;
};

}  // namespace

void explode(Engine& engine, const Explosion& explosion, std::span<const ShapeId> near) {
    const State& state = engine.state;
    Blast blast(state, explosion, near);
    for (const ShapeId id : near) {
        const ShapeInfo& shape = state.catalog->shapes[id.index];
        if (!state.is_dynamic(shape.body) || (shape.def.filter.category & explosion.mask) == 0) {
            continue;
        }
        const Blow blow = blast.blow_on(shape);
        const Motion& motion = state.motions[shape.body];
        const Vec2d velocity = widened(motion.speed.linear) + double{motion.inertia.inverse_mass} * blow.linear;
        const double spin = motion.speed.angular + motion.inertia.inverse_inertia * blow.angular;
        if (length(blow.linear) > 0) {
            // The next step brings them down to the world's limits.
            constexpr double most = max_coordinate;
            set_speed(engine, shape.body, narrowed((most / std::max(length(velocity), most)) * velocity),
                      static_cast<float>(std::clamp(spin, -most, most)));
        }
    }
}

}  // namespace carom::detail
