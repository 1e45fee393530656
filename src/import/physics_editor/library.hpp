// What PhysicsEditor's formats have in common.
#pragma once

#include "import/builder.hpp"
#include "import/document.hpp"

#include <initializer_list>
#include <string_view>
#include <vector>

namespace carom::importing {

// The files do not say how large a metre is. This makes a typical sprite about one across.
inline constexpr float default_pixels_per_meter = 100;

struct Fixture {
    Source source{};
    ShapeDef def{};
    std::vector<PlacedGeometry> pieces{};

    void add_circle(Point center, double radius);
    void add_polygon(std::vector<Point> points, Report& report);
};

struct LibraryBody {
    Source source{};
    BodyDef def{};
    std::vector<Fixture> fixtures{};
};

// In a row along x, in order of name, with the first at the origin. Shapes keep their coordinates.
void add_side_by_side(std::vector<LibraryBody> bodies, Builder& builder, Report& report);

// One warning for each name in the whole file, at its first place.
void warn_of_other_keys(const Node& record, std::initializer_list<std::string_view> known, Report& report);

}  // namespace carom::importing
