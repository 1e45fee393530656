// Area, centroid and gyration.
#pragma once

#include "geometry/cook.hpp"

namespace carom::detail {

// Fills in the three from the shape's pieces. A shape with no area is weighed as a uniform wire.
void measure(CookedShape& shape);

}  // namespace carom::detail
