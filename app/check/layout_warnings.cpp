#include <algorithm>

#include "check/warnings.hpp"
#include "scene/json_writer.hpp"
#include "scene/state.hpp"

namespace carom::app {
namespace {

float thickness(const Bounds& box) { return std::min(box.max.x - box.min.x, box.max.y - box.min.y); }

class OverlapFinder {
  public:
    explicit OverlapFinder(const Scene& scene)
        : scene_(scene),
          world_(scene.world()),
          bodies_(world_.bodies()),
          listeners_(detail::SceneState::of(scene).stage.listeners()) {}

    void find(std::vector<Warning>& warnings) {
        const std::size_t end = warnings.size() + max_warnings_per_check;
        for (std::size_t i = 0; i < bodies_.size() && warnings.size() < end; ++i) {
            if (shapes_seen_ > max_shapes_seen) {
                warnings.push_back({"incomplete", "the scene is too crowded for every overlap to be checked"});
                return;
            }
            if (const std::optional<ClosestPoints> overlap = deep_overlap(bodies_[i])) {
                const float depth = std::round(-1000 * overlap->distance) / 1000;
                warnings.push_back({"deep_overlap", label(bodies_[i]) + " starts " + scene_file::to_text(depth) +
                                                        " deep inside " + label(overlap->body) +
                                                        ", and will be pushed out"});
            }
        }
    }

  private:
    static constexpr std::size_t max_shapes_seen = 20'000'000;
    static constexpr float deep_share = 0.25F;  // Of the thinner shape.

    [[nodiscard]] std::string label(BodyId body) const {
        return body_label(scene_.name(body),
                          static_cast<std::size_t>(std::ranges::find(bodies_, body) - bodies_.begin()));
    }

    std::optional<ClosestPoints> deep_overlap(BodyId body) {
        if (world_.type(body) != BodyType::dynamic || listeners_.contains(body)) {
            return std::nullopt;
        }
        for (const ShapeId shape : world_.shapes(body)) {
            const Filter filter = world_.filter(shape);
            const auto count = [this](ShapeId) { return ++shapes_seen_ <= max_shapes_seen; };
            for (const ShapeId other : world_.overlap_box(
                     world_.bounds(shape), {filter.category, filter.mask, filter.group, false, body, count})) {
                if (std::optional<ClosestPoints> overlap = deep_overlap(shape, other)) {
                    return overlap;
                }
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] std::optional<ClosestPoints> deep_overlap(ShapeId shape, ShapeId other) const {
        const BodyId other_body = world_.body(other);
        const bool other_moves = world_.type(other_body) == BodyType::dynamic;
        if ((other_moves && other < shape) || listeners_.contains(other_body)) {
            return std::nullopt;
        }
        const float own = thickness(world_.bounds(shape));
        const float thinner = other_moves ? std::min(own, thickness(world_.bounds(other))) : own;
        const std::optional<ClosestPoints> points = world_.closest_points(shape, other);
        const bool deep = points && -points->distance > deep_share * thinner;
        const auto is_one_way = [&](ShapeId id) {
            const Geometry geometry = world_.geometry(id);
            const auto* chain = std::get_if<Chain>(&geometry);
            return world_.def(id).one_way || (chain != nullptr && chain->solid_side != Side::both);
        };
        return deep && !is_one_way(shape) && !is_one_way(other) && world_.explain(shape, other).collides ? points
                                                                                                         : std::nullopt;
    }

    const Scene& scene_;
    const World& world_;
    std::vector<BodyId> bodies_;
    std::map<BodyId, scene_file::OnBegin> listeners_;  // Such bodies never push.
    std::size_t shapes_seen_ = 0;
};

std::vector<float> shape_sizes(const World& world, bool dynamic) {
    std::vector<float> sizes;
    for (const BodyId body : world.bodies()) {
        if ((world.type(body) == BodyType::dynamic) == dynamic) {
            for (const ShapeId shape : world.shapes(body)) {
                sizes.push_back(thickness(world.bounds(shape)));
            }
        }
    }
    return sizes;
}

}  // namespace

void check_overlaps(const Scene& scene, std::vector<Warning>& warnings) { OverlapFinder(scene).find(warnings); }

void check_fields(const Census& census, Vec2 gravity, std::vector<Warning>& warnings) {
    const std::size_t end = warnings.size() + max_warnings_per_check;
    for (const auto& [label, field] : census.fields) {
        const char* fault = field == Field{}                          ? "sets nothing"
                            : field.flow != Vec2{} && field.drag == 0 ? "has a flow, which acts only through a drag"
                            : field.density > 0 && gravity == Vec2{}
                                ? "has a density, but nothing floats in a world without gravity"
                                : nullptr;
        if (fault != nullptr && warnings.size() < end) {
            warnings.push_back({"idle_field", "a field of " + label + ' ' + fault});
        }
    }
}

void check_scale(const Scene& scene, std::vector<Warning>& warnings) {
    constexpr float smallest_sprite = 8;
    std::vector<float> sizes = shape_sizes(scene.world(), true);
    if (sizes.empty()) {
        sizes = shape_sizes(scene.world(), false);
    }
    if (sizes.empty() || scene.world().def().units_per_meter != 1) {
        return;
    }
    const auto middle = sizes.begin() + std::ssize(sizes) / 2;
    std::ranges::nth_element(sizes, middle);
    if (*middle >= smallest_sprite) {
        const std::string size = scene_file::to_text(std::round(*middle));
        warnings.push_back(
            {"pixel_scale",
             "a typical shape is " + size +
                 " across, which is taken as metres; if that is pixels, set \"units_per_meter\" to about " + size});
    }
}

}  // namespace carom::app
