#include "import/tiled/layers.hpp"

namespace carom::importing::tiled {

bool LayerJob::makes_solid(const Cell& cell, const Properties& own) const {
    const std::optional<bool> own_solid = physics.solid(own);
    if (solid == false || own_solid == false) {
        return false;
    }
    return solid == true || own_solid == true || has_collision_shapes(cell);
}

void LayerJob::add_parts(BodyId body, std::span<const Part> parts, const Affine& to_body) const {
    for (const Part& part : parts) {
        if (const auto placed = to_geometry(part.outline, to_body * part.transform)) {
            builder.add_shape(body, *placed, part.def, part.source);
        } else {
            report.warn(part.source.place, part.source.label + " has no size, so it gives no shape");
        }
    }
}

}  // namespace carom::importing::tiled
