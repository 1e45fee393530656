// Collects what is imported in a real World, so that the engine itself judges every value.
#pragma once

#include "import/outline.hpp"
#include "import/report.hpp"

#include <carom/world.hpp>

#include <cstddef>
#include <map>
#include <string>

namespace carom::importing {

inline constexpr std::size_t max_shapes = 500'000;
inline constexpr std::size_t max_points = 4'000'000;  // Of all polygons and chains.

// What a body or a shape was made from, for warnings.
struct Source {
    Place place{};
    std::string label{};
};

class Builder {
  public:
    Builder(const WorldDef& def, Place file, Report& report);
    Builder(const Builder&) = delete;
    Builder& operator=(const Builder&) = delete;

    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] std::size_t shape_count() const { return shape_count_; }

    // A name that is taken gets a number. What the engine refuses becomes a warning, and the id is null.
    BodyId add_body(BodyDef def, const Source& source);
    // A polygon that cannot be filled is added as its outline.
    void add_shape(BodyId body, const PlacedGeometry& shape, ShapeDef def, const Source& source);

    // The text of the scene.
    [[nodiscard]] std::string finish(bool y_down);

  private:
    bool has_room(std::size_t points = 0);

    World world_;
    Place file_;
    Report& report_;
    std::string refusal_;                     // The engine's latest.
    std::map<std::string, int> name_counts_;  // How often each name was asked for.
    std::size_t shape_count_ = 0;
    std::size_t attempts_ = 0;
    std::size_t points_ = 0;
};

}  // namespace carom::importing
