// Short ways to the commonest geometries.
#pragma once

#include <carom/carom.h>

namespace carom::test {

inline carom_geometry c_circle(float radius) {
    carom_geometry circle;
    carom_geometry_init(&circle, sizeof circle, CAROM_GEOMETRY_CIRCLE);
    circle.radius = radius;
    return circle;
}

inline carom_geometry c_box(float width, float height) {
    carom_geometry box;
    carom_geometry_init(&box, sizeof box, CAROM_GEOMETRY_BOX);
    box.width = width;
    box.height = height;
    return box;
}

}  // namespace carom::test
