#include "import/builder.hpp"

#include <carom/scene.hpp>

namespace carom::importing {

Builder::Builder(const WorldDef& def, Place file, Report& report) : file_(file), report_(report) {
    world_.set_error_handler([this](const Error& error) { refusal_ = error.message; });
    if (!world_.set_def(def)) {
        report_.fail(file_, refusal_);
    }
}

bool Builder::has_room(std::size_t points) {
    points_ += points;
    if (points_ > max_points) {
        report_.fail(file_, "the scene's shapes would have more than " + std::to_string(max_points) + " points");
    }
    if (++attempts_ > max_shapes) {
        report_.fail(file_, "the scene would have more than " + std::to_string(max_shapes) + " bodies and shapes");
    }
    return !report_.failed();
}

BodyId Builder::add_body(BodyDef def, const Source& source) {
    if (!has_room()) {
        return {};
    }
    const std::string wanted = def.name;
    while (name_counts_.contains(def.name)) {
        def.name = wanted + " (" + std::to_string(++name_counts_[wanted]) + ")";
    }
    name_counts_[def.name] = 1;
    const BodyId body = world_.create_body(def);
    if (!world_.exists(body)) {
        report_.warn(source.place, source.label + " is left out: " + refusal_);
    }
    return body;
}

void Builder::add_shape(BodyId body, const PlacedGeometry& shape, ShapeDef def, const Source& source) {
    const auto* polygon = std::get_if<Polygon>(&shape.geometry);
    const auto* chain = std::get_if<Chain>(&shape.geometry);
    const std::size_t points = polygon != nullptr ? polygon->points.size()
                               : chain != nullptr ? chain->points.size()
                                                  : 0;
    if (!world_.exists(body) || !has_room(points)) {
        return;
    }
    def.offset = shape.offset;
    def.angle = shape.angle;
    if (world_.exists(world_.add_shape(body, shape.geometry, def))) {
        ++shape_count_;
        return;
    }
    const std::string cause = refusal_;
    if (polygon != nullptr && world_.exists(world_.add_shape(body, Chain{polygon->points, true}, def))) {
        ++shape_count_;
        report_.warn(source.place, source.label + " is imported as a hollow outline: " + cause);
    } else {
        report_.warn(source.place, "the shape of " + source.label + " is left out: " + cause);
    }
}

std::string Builder::finish(bool y_down) {
    return report_.failed() ? std::string() : export_scene(world_, {.y_down = y_down});
}

}  // namespace carom::importing
