#include "import/tiled/convert.hpp"

#include "import/fields.hpp"
#include "import/tiled/layers.hpp"

#include <cmath>
#include <set>

namespace carom::importing::tiled {
namespace {

// What a group passes down.
struct Inherited {
    std::string path{};
    Point offset{};
    std::optional<bool> solid{};
    Point parallax{1, 1};
    Properties properties{};
};

// Tiled writes six digits of a factor, so 3 x 0.333333 is meant as 1.
bool has_parallax(Point factors) { return std::abs(factors.x - 1) > 1e-5 || std::abs(factors.y - 1) > 1e-5; }

WorldDef world_def(const Grid& grid) {
    const float meter = narrow(grid.cell_size()).y;
    return {.gravity = {0, 10 * meter}, .units_per_meter = meter};
}

class Converter {
  public:
    Converter(const Level& level, const ImportOptions& options, Report& report)
        : level_(level),
          report_(report),
          builder_(world_def(level.maps.front().grid), level.file, report),
          physics_(options.solid_properties, builder_.world(), report),
          solid_layers_(options.solid_layers.begin(), options.solid_layers.end()),
          unmatched_(solid_layers_) {}

    std::string convert() {
        for (const Map& map : level_.maps) {
            survey(map.layers, "");
        }
        if (!unmatched_.empty()) {
            report_.fail(level_.file, "there is no layer " + in_quotes(*unmatched_.begin()) +
                                          " to make solid; the layers are " + some_of(layer_paths_));
        }
        for (const Map& map : level_.maps) {
            physics_.warn_of_any(map.properties, map.file, "only layers, tilesets and what is in them give physics");
            add_layers(map, map.layers, {.offset = map.position});
        }
        if (builder_.shape_count() == 0) {
            warn_of_nothing_solid();
        }
        return builder_.finish(true);
    }

  private:
    void survey(const std::vector<Layer>& layers, const std::string& prefix) {
        for (const Layer& layer : layers) {
            layer_paths_.insert(prefix + layer.name);
            unmatched_.erase(layer.name);
            unmatched_.erase(prefix + layer.name);
            for (const Object& object : layer.objects) {
                object_names_.insert(object.name);
            }
            survey(layer.layers, prefix + layer.name + "/");
        }
    }

    [[nodiscard]] Inherited inherit(const Layer& layer, const Inherited& group) const {
        Inherited state{.path = group.path + layer.name,
                        .offset = group.offset + layer.offset,
                        .solid = physics_.solid(layer.properties),
                        .parallax = scale(group.parallax.x, group.parallax.y)(layer.parallax),
                        .properties = overlay(layer.properties, group.properties)};
        if (!state.solid) {
            state.solid = group.solid;
        }
        if (solid_layers_.contains(layer.name) || solid_layers_.contains(state.path)) {
            if (state.solid == false) {
                report_.warn(layer.place,
                             "layer " + in_quotes(layer.name) + " stays out: its \"solid\" property is false");
            }
            state.solid = state.solid.value_or(true);
        }
        return state;
    }

    void add_layers(const Map& map, const std::vector<Layer>& layers, const Inherited& group) {
        for (const Layer& layer : layers) {
            Inherited state = inherit(layer, group);
            if (layer.kind == Layer::Kind::group) {
                state.path += "/";
                add_layers(map, layer.layers, state);
            } else if (!report_.failed()) {
                add_layer(map, layer, state);
            }
        }
    }

    void add_layer(const Map& map, const Layer& layer, const Inherited& state) {
        // Games look objects up by name, so a layer gives way.
        const bool name_taken = layer.name.empty() || object_names_.contains(layer.name);
        const std::string name = name_taken ? std::string(trim(layer.name + " layer")) : layer.name;
        const LayerJob job{layer, name, state.offset, state.solid, state.properties, map, physics_, builder_, report_};
        const std::size_t shapes_before = builder_.shape_count();
        if (layer.kind == Layer::Kind::tiles) {
            add_tiles(job);
        } else if (layer.kind == Layer::Kind::objects) {
            add_objects(job);
        } else if (state.solid == true) {
            report_.warn(layer.place, "image layer " + in_quotes(layer.name) + " cannot be solid, and is left out");
        }
        if (has_parallax(state.parallax) && builder_.shape_count() > shapes_before) {
            report_.warn(layer.place, "the parallax of layer " + in_quotes(layer.name) + " is ignored");
        }
    }

    void warn_of_nothing_solid() {
        std::set<std::string> flags;
        for (const Tileset& tileset : level_.tilesets) {
            for (const auto& [id, tile] : tileset.tiles) {
                for (const auto& [key, property] : tile.properties) {
                    if (fold(property.value) == "true" && !property.is_member) {
                        flags.insert(property.name);
                    }
                }
            }
        }
        std::string advice = "name a layer with --solid (the layers are " + some_of(layer_paths_) + ")";
        if (!flags.empty()) {
            advice += ", or a property with --solid-property (tiles have " + some_of(flags) + ")";
        }
        report_.warn(level_.file, "nothing in the map is solid: " + advice);
    }

    const Level& level_;
    Report& report_;
    Builder builder_;
    Physics physics_;
    std::set<std::string> solid_layers_;
    std::set<std::string> unmatched_;
    std::set<std::string> layer_paths_;
    std::set<std::string> object_names_;
};

}  // namespace

std::string convert(const Level& level, const ImportOptions& options, Report& report) {
    return Converter(level, options, report).convert();
}

}  // namespace carom::importing::tiled
