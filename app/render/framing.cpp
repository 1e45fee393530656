#include "render/framing.hpp"

#include <carom/debug_draw.hpp>

#include <algorithm>
#include <vector>

namespace carom::app {
namespace {

void include(std::optional<Bounds>& all, const Bounds& box) {
    const Bounds old = all.value_or(box);
    all = {{std::min(old.min.x, box.min.x), std::min(old.min.y, box.min.y)},
           {std::max(old.max.x, box.max.x), std::max(old.max.y, box.max.y)}};
}

float size(const Bounds& box) { return std::max(box.max.x - box.min.x, box.max.y - box.min.y); }

float breadth(const Bounds& box) { return std::min(box.max.x - box.min.x, box.max.y - box.min.y); }

Bounds grown(const Bounds& box, float margin) {
    return {box.min - Vec2{margin, margin}, box.max + Vec2{margin, margin}};
}

// The part of `box` that is inside `limit`, or else the nearest part of the limit's edge.
Bounds clamped(const Bounds& box, const Bounds& limit) {
    const auto clamp = [&](Vec2 point) {
        return Vec2{std::clamp(point.x, limit.min.x, limit.max.x), std::clamp(point.y, limit.min.y, limit.max.y)};
    };
    return {clamp(box.min), clamp(box.max)};
}

struct Extent final : DebugCanvas {
    std::optional<Bounds> box;

    void line(Vec2 from, Vec2 to, DebugColor /*color*/) override {
        include(box, {from, from});
        include(box, {to, to});
    }
};

}  // namespace

void Framing::observe_start(const World& world) { note(world, false); }

void Framing::observe(const World& world) { note(world, true); }

void Framing::note(const World& world, bool shown) {
    meter_ = world.def().units_per_meter;
    down_ = normalized(world.def().gravity);
    for (const BodyId body : world.bodies()) {
        if (!world.is_enabled(body)) {
            continue;
        }
        const bool loose = world.type(body) == BodyType::dynamic && world.joints(body).empty();
        for (const ShapeId shape : world.shapes(body)) {
            const Bounds box = world.bounds(shape);
            const auto [place, is_new] = tracks_.try_emplace(shape, Track{.first = box});
            Track& track = place->second;
            if (is_new && world.type(body) == BodyType::fixed) {
                const Geometry geometry = world.geometry(shape);
                track.scenery = true;
                track.slab = std::holds_alternative<Box>(geometry) || std::holds_alternative<Segment>(geometry);
            }
            track.last = box;
            track.loose = loose;
            if (shown) {
                include(track.shown, box);
            }
        }
    }
    // What hangs from the fixed world hangs from a point that no shape marks.
    const std::vector<JointId> joints = world.joints();
    const auto is_hung = [&](JointId joint) {
        const BodyId a = world.bodies(joint).first;
        return !a || world.type(a) == BodyType::fixed;
    };
    if (!fixed_points_ && std::any_of(joints.begin(), joints.end(), is_hung)) {
        Extent extent;
        debug_draw(world, extent, {.shapes = false, .pixel_size = 0.001F * meter_});
        fixed_points_ = extent.box;
    }
}

// Where everything began. Empty for a scene without scenery, where everything drifts or falls.
std::optional<Bounds> Framing::stage() const {
    std::optional<Bounds> start = fixed_points_;
    bool has_scenery = fixed_points_.has_value();
    for (const auto& [shape, track] : tracks_) {
        include(start, track.first);
        has_scenery = has_scenery || track.scenery;
    }
    return has_scenery ? start : std::nullopt;
}

std::optional<Bounds> Framing::worth_showing(const Track& track, const std::optional<Bounds>& stage) const {
    if (!track.shown || !stage) {
        return track.shown;
    }
    const Bounds reach = grown(*stage, 1.25F * size(*stage));
    const Vec2 middle = lerp(track.last.min, track.last.max, 0.5F);
    const bool fell_off = track.loose && dot(middle - clamped({middle, middle}, *stage).min, down_) > 0;
    const bool flew_away = clamped(track.last, reach) != track.last;
    return clamped(*track.shown, fell_off || flew_away ? *stage : reach);
}

float Framing::typical_moving_size() const {
    std::vector<float> sizes;
    for (const auto& [shape, track] : tracks_) {
        if (!track.scenery) {
            sizes.push_back(size(track.first));
        }
    }
    if (sizes.empty()) {
        return unlimited;
    }
    const auto median = sizes.begin() + std::ssize(sizes) / 2;
    std::nth_element(sizes.begin(), median, sizes.end());
    return *median;
}

Bounds Framing::content() const {
    const std::optional<Bounds> start = stage();
    const float typical = typical_moving_size();
    std::optional<Bounds> all = fixed_points_;
    std::vector<Bounds> long_slabs;
    for (const auto& [shape, track] : tracks_) {
        const std::optional<Bounds> box = worth_showing(track, start);
        if (box && track.slab && size(*box) > 100 * typical) {
            long_slabs.push_back(*box);
        } else if (box) {
            include(all, *box);
        }
    }
    const std::optional<Bounds> action = all;
    for (const Bounds& slab : long_slabs) {
        if (action && size(slab) > 3 * size(*action)) {
            const Bounds surroundings = grown(*action, std::max(0.1F * size(*action), 3 * typical));
            include(all, clamped(surroundings, slab));
        } else {
            include(all, slab);
        }
    }
    return all.value_or(grown({}, 5 * meter_));
}

bool Framing::is_long(const Bounds& box) const { return size(box) > std::max(100 * meter_, 8 * breadth(box)); }

Bounds Framing::region() const {
    const Bounds box = content();
    const float distance = std::max({-box.min.x, -box.min.y, box.max.x, box.max.y});
    const float margin = is_long(box) ? std::max(0.1F * breadth(box), meter_) : 0.04F * size(box);
    return grown(box, std::max({margin, 0.01F * meter_, 1e-6F * distance}));
}

Bounds Framing::opening() const {
    const Bounds whole = region();
    if (!is_long()) {
        return whole;
    }
    const auto mover = std::ranges::find_if(tracks_, [](const auto& entry) { return !entry.second.scenery; });
    const Vec2 start = mover != tracks_.end() ? mover->second.first.min : whole.min;
    const float reach = std::max(breadth(whole), 15 * meter_);
    // A stretch at either end is as long as one in the middle.
    const Vec2 inset{std::min(reach, (whole.max.x - whole.min.x) / 2),
                     std::min(reach, (whole.max.y - whole.min.y) / 2)};
    const Vec2 middle{std::max(std::min(start.x, whole.max.x - inset.x), whole.min.x + inset.x),
                      std::max(std::min(start.y, whole.max.y - inset.y), whole.min.y + inset.y)};
    return {middle - inset, middle + inset};
}

Bounds close_up(const World& world, BodyId body) {
    const Vec2 origin = world.position(body);
    std::optional<Bounds> extent = Bounds{origin, origin};
    for (const ShapeId shape : world.shapes(body)) {
        include(extent, world.bounds(shape));
    }
    // Room for a jump, unless the body is a speck beside that.
    const float meter = world.def().units_per_meter;
    const float span = size(*extent) > 0 ? size(*extent) : meter;
    const float reach = std::clamp(6 * meter, 2 * span, 15 * span);
    const Vec2 half{reach * 16 / 9, reach};
    return {origin - half, origin + half};
}

}  // namespace carom::app
