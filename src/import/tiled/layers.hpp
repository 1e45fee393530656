// Turns one layer into bodies.
#pragma once

#include "import/builder.hpp"
#include "import/tiled/map.hpp"
#include "import/tiled/physics.hpp"
#include "import/tiled/shapes.hpp"

#include <optional>
#include <span>
#include <string>

namespace carom::importing::tiled {

// A layer along with what its groups and the options pass down to it.
struct LayerJob {
    const Layer& layer;
    std::string body_name{};
    Point offset{};
    std::optional<bool> solid{};
    Properties properties{};

    const Map& map;
    const Physics& physics;
    Builder& builder;
    Report& report;

    // Whether a tile or an object with these properties of its own collides.
    [[nodiscard]] bool makes_solid(const Cell& cell, const Properties& own) const;
    void add_parts(BodyId body, std::span<const Part> parts, const Affine& to_body) const;
};

// One body for the whole layer, and one for each tile that moves.
void add_tiles(const LayerJob& job);
// One body for each object.
void add_objects(const LayerJob& job);

}  // namespace carom::importing::tiled
