// Image pixels with y down, and the material and filter on the body.
#include "import/fields.hpp"
#include "import/physics_editor/formats.hpp"
#include "import/physics_editor/library.hpp"

#include <algorithm>

namespace carom::importing {
namespace {

// What Matter.js gives a body that does not say.
constexpr float default_density = 0.001F;
constexpr float default_friction = 0.1F;
constexpr double default_air_friction = 0.01;
constexpr double default_static_friction = 0.5;
constexpr Categories default_mask = 0xFFFFFFFF;

// The rate of decay that takes this fraction of the speed in 1/60 s: -60 ln(1 - fraction).
// The logarithm is summed as 2 artanh(z), because std::log differs between platforms.
float damping_rate(double fraction) {
    const double kept = 1 - std::clamp(fraction, 0.0, 0.99);
    const double z = (1 - kept) / (1 + kept);
    double sum = 0;
    double power = z;
    for (int n = 1; power > 1e-12; n += 2) {
        sum += power / n;
        power *= z * z;
    }
    return static_cast<float>(60 * 2 * sum);
}

// The keys that a body and its fixtures may both have.
ShapeDef read_surface(const Node& record, ShapeDef def, Report& report) {
    const Fields fields(record, report);
    def.density = static_cast<float>(fields.number("density", def.density));
    def.friction = static_cast<float>(fields.number("friction", def.friction));
    def.restitution = static_cast<float>(fields.number("restitution", def.restitution));
    def.sensor = fields.flag("isSensor", def.sensor);
    if (const Node* node = record.find("collisionFilter")) {
        const Fields filter(*node, report);
        def.filter.category = filter.bits("category", def.filter.category);
        def.filter.mask = filter.bits("mask", def.filter.mask);
        def.filter.group = static_cast<std::int32_t>(filter.bits("group", def.filter.group));
        warn_of_other_keys(*node, {"category", "mask", "group"}, report);
    }
    return def;
}

Point read_point(const Node& record, Report& report) {
    const Fields fields(record, report);
    return {fields.number("x"), fields.number("y")};
}

Fixture read_fixture(const Node& record, const Source& body, const ShapeDef& inherited, Report& report) {
    warn_of_other_keys(
        record, {"label", "isSensor", "circle", "vertices", "density", "friction", "restitution", "collisionFilter"},
        report);
    Fixture fixture{{record.place, "a fixture of " + body.label}, read_surface(record, inherited, report)};
    fixture.def.name = record.text_of("label");
    if (const Node* circle = record.find("circle")) {
        const Point center = read_point(*circle, report);
        fixture.add_circle(center, Fields(*circle, report).number("radius"));
    }
    for (const Node& polygon : record.children_of("vertices")) {
        if (polygon.kind != Node::Kind::list) {
            report.fail(polygon.place, "\"vertices\" must be a list of polygons, each a list of points");
        }
        std::vector<Point> points;
        for (const Node& point : polygon.children) {
            points.push_back(read_point(point, report));
        }
        fixture.add_polygon(std::move(points), report);
    }
    return fixture;
}

LibraryBody read_body(const Node& record, Report& report) {
    warn_of_other_keys(record,
                       {"type", "label", "isStatic", "isSensor", "density", "restitution", "friction", "frictionAir",
                        "frictionStatic", "collisionFilter", "fixtures"},
                       report);
    const Fields fields(record, report);
    LibraryBody body{.source = {record.place, "body " + in_quotes(record.name)}, .def = {.name = record.name}};
    if (fields.flag("isStatic", false)) {
        body.def.type = BodyType::fixed;
    } else {
        body.def.linear_damping = damping_rate(fields.number("frictionAir", default_air_friction));
        body.def.angular_damping = body.def.linear_damping;
    }
    if (fields.number("frictionStatic", default_static_friction) != default_static_friction) {
        report.warn({.file = record.place.file}, "\"frictionStatic\" is not imported: a shape has one friction");
    }
    const ShapeDef defaults{.density = default_density, .friction = default_friction, .filter = {.mask = default_mask}};
    const ShapeDef inherited = read_surface(record, defaults, report);
    for (const Node& fixture : record.children_of("fixtures")) {
        body.fixtures.push_back(read_fixture(fixture, body.source, inherited, report));
    }
    return body;
}

bool is_body(const Node& node) { return node.find("fixtures") != nullptr; }

}  // namespace

bool is_matter_shapes(const Node& root) {
    return root.name.empty() && root.kind == Node::Kind::record &&
           std::any_of(root.children.begin(), root.children.end(), is_body);
}

std::string import_matter_shapes(const Node& root, Report& report) {
    std::vector<LibraryBody> bodies;
    for (const Node& entry : root.children) {
        if (is_body(entry)) {
            bodies.push_back(read_body(entry, report));
        } else if (entry.name != "generator_info") {
            report.warn(entry.place, in_quotes(entry.name) + " is left out: it has no \"fixtures\"");
        }
    }
    Builder builder({.gravity = {0, 10 * default_pixels_per_meter},
                     .units_per_meter = default_pixels_per_meter,
                     .friction_mix = Mix::min,
                     .restitution_mix = Mix::max,
                     .report_when = ReportWhen::colliding},
                    {.file = root.place.file}, report);
    add_side_by_side(std::move(bodies), builder, report);
    return builder.finish(true);
}

}  // namespace carom::importing
