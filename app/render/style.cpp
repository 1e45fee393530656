#include "render/style.hpp"

#include <carom/world.hpp>

#include <algorithm>
#include <bit>
#include <sstream>

#include "render/text.hpp"

namespace carom::app {
namespace {

std::string overlay_list() {
    std::string list;
    for (const Overlay& overlay : overlays) {
        list += overlay.name + std::string(", ");
    }
    return list + "or all";
}

std::optional<Error> switch_overlays(const std::vector<std::string>& lists, bool shown, DebugDrawOptions& options) {
    for (const std::string& list : lists) {
        std::istringstream words(list);
        for (std::string word; std::getline(words >> std::ws, word, ',');) {
            bool known = false;
            for (const Overlay& overlay : overlays) {
                if (word == overlay.name || word == "all") {
                    options.*overlay.shown = shown;
                    known = true;
                }
            }
            if (!known) {
                return Error{.message = std::string(shown ? "--show" : "--hide") + ": there is no overlay \"" +
                                        legible(word) + "\"; choose from " + overlay_list()};
            }
        }
    }
    return std::nullopt;
}

std::string layer_label(const World& world, int bit) {
    const std::vector<std::string> names = world.layer_names();
    const auto index = static_cast<std::size_t>(bit);
    if (index < names.size() && !names[index].empty()) {
        return legible(names[index], 24);
    }
    if (bit == 0 || bit == 64) {
        return bit == 0 ? "default" : "no category";
    }
    return "bit " + std::to_string(bit);
}

}  // namespace

void add_style_options(std::vector<Option>& options, StyleArguments& arguments) {
    options.push_back({.names = "--show",
                       .target = &arguments.show,
                       .help = "Overlays to add, with commas: " + overlay_list(),
                       .value_name = "LIST"});
    options.push_back({.names = "--hide",
                       .target = &arguments.hide,
                       .help = "Overlays to leave out; only joints are drawn unasked",
                       .value_name = "LIST"});
    options.push_back({.names = "--color",
                       .target = &arguments.color,
                       .help = "Which shapes share a colour",
                       .value_name = "BY",
                       .choices = {"auto", "body", "layer", "group"}});
}

Result<DebugDrawOptions> parse_style(const StyleArguments& arguments) {
    DebugDrawOptions options;
    if (auto error = switch_overlays(arguments.show, true, options)) {
        return *error;
    }
    if (auto error = switch_overlays(arguments.hide, false, options)) {
        return *error;
    }
    const auto name = std::find(color_by_names.begin(), color_by_names.end(), arguments.color);
    if (name != color_by_names.end()) {
        options.color_by = static_cast<ColorBy>(name - color_by_names.begin());
    }
    return options;
}

void Legend::observe(const World& world) {
    for (const BodyId body : world.bodies()) {
        for (const ShapeId shape : world.shapes(body)) {
            const Filter filter = world.filter(shape);
            if (const int bit = std::countr_zero(filter.category); !layers_.contains(bit)) {
                layers_[bit] = {layer_label(world, bit), debug_color(world, shape, ColorBy::layer)};
            }
            if (!groups_.contains(filter.group)) {
                groups_[filter.group] = {filter.group == 0 ? "no group" : "group " + std::to_string(filter.group),
                                         debug_color(world, shape, ColorBy::group)};
            }
        }
    }
}

ColorBy Legend::most_telling() const {
    if (layers_.size() > 1) {
        return ColorBy::layer;
    }
    return groups_.size() > 1 ? ColorBy::group : ColorBy::body;
}

std::vector<Legend::Entry> Legend::entries(ColorBy color_by) const {
    std::vector<Entry> result;
    const auto append = [&](const auto& item) { result.push_back(item.second); };
    if (color_by == ColorBy::layer) {
        std::for_each(layers_.begin(), layers_.end(), append);
    } else if (color_by == ColorBy::group) {
        std::for_each(groups_.begin(), groups_.end(), append);
    }
    return result;
}

}  // namespace carom::app
