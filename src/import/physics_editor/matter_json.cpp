// Image pixels with y down, and the material and filter on the body. The file means what Phaser makes of it,
// which is a compound of Matter.js with a part for each piece.
#include "import/fields.hpp"
#include "import/physics_editor/formats.hpp"
#include "import/physics_editor/library.hpp"

#include <algorithm>
#include <cmath>

namespace carom::importing {
namespace {

// What Matter.js gives a body that does not say.
constexpr float default_density = 0.001F;
constexpr double default_friction = 0.1;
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

// The Coulomb coefficient that brakes a slide as Matter.js does.
float coulomb_friction(double friction) {
    const double share = 10 * std::clamp(friction, 0.0, 1.0);
    return static_cast<float>(0.95 * std::min(share, std::sqrt(share * std::sqrt(share))));
}

// What all of a body's parts take from it.
ShapeDef read_shared(const Node& record, bool is_static, Report& report) {
    const Fields fields(record, report);
    // Body.setStatic overrules the material.
    ShapeDef def{.density = default_density,
                 .friction = coulomb_friction(is_static ? 1 : fields.number("friction", default_friction)),
                 .restitution = static_cast<float>(is_static ? 0 : fields.number("restitution", 0)),
                 .filter = {.mask = default_mask}};
    if (const Node* node = record.find("collisionFilter")) {
        const Fields filter(*node, report);
        def.filter.category = filter.bits("category", def.filter.category);
        def.filter.mask = filter.bits("mask", def.filter.mask);
        def.filter.group = static_cast<std::int32_t>(filter.bits("group", def.filter.group));
        warn_of_other_keys(*node, {"category", "mask", "group"}, report);
    }
    return def;
}

// A part in Matter.js, where a circle is a polygon.
struct Weight {
    double mass = 0;
    Point center{};
    double inertia = 0;
};

Weight weigh(const PlacedGeometry& piece, double density, World& scales) {
    if (const auto* circle = std::get_if<Circle>(&piece.geometry)) {
        const double radius = circle->radius;
        const double sides = 2 * std::ceil(std::clamp(radius, 10.0, 25.0) / 2);
        const Point corner = turn(360 / sides).x_axis;
        const double mass = density * sides / 2 * radius * radius * corner.y;
        return {mass, {piece.offset.x, piece.offset.y}, mass * radius * radius * (2 + corner.x) / 6};
    }
    const BodyId body = scales.create_body({});
    const ShapeId shape = scales.add_shape(body, piece.geometry, {.offset = piece.offset, .angle = piece.angle});
    const MassProperties unit = scales.exists(shape) && std::holds_alternative<Polygon>(piece.geometry)
                                    ? scales.mass_properties(body)
                                    : MassProperties();
    scales.destroy(body);
    return {density * unit.mass, {unit.center.x, unit.center.y}, density * unit.inertia};
}

// In Matter.js sensors weigh too, and each part has four times its true inertia.
void set_mass(LibraryBody& body, World& scales) {
    double mass = 0;
    Point moment;
    double second_moment = 0;
    const auto square = [](Point p) { return p.x * p.x + p.y * p.y; };
    for (const Fixture& fixture : body.fixtures) {
        for (const PlacedGeometry& piece : fixture.pieces) {
            const Weight part = weigh(piece, fixture.def.density, scales);
            mass += part.mass;
            moment = moment + part.mass * part.center;
            second_moment += 4 * part.inertia + part.mass * square(part.center);
        }
    }
    if (mass > 0) {
        const Vec2 totals = narrow({mass, second_moment - square(moment) / mass});
        body.def.mass = totals.x;
        body.def.inertia = totals.y;
        body.def.center_of_mass = narrow(1 / mass * moment);
    }
}

Point read_point(const Node& record, Report& report) {
    const Fields fields(record, report);
    return {fields.number("x"), fields.number("y")};
}

Fixture read_fixture(const Node& record, const Source& body, const ShapeDef& shared, Report& report) {
    warn_of_other_keys(record, {"label", "isSensor", "circle", "vertices", "density"}, report);
    const Fields fields(record, report);
    Fixture fixture{{record.place, "a fixture of " + body.label}, shared};
    fixture.def.name = record.text_of("label");
    fixture.def.density = static_cast<float>(fields.number("density", default_density));
    fixture.def.sensor = fields.flag("isSensor", false);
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

LibraryBody read_body(const Node& record, World& scales, Report& report) {
    warn_of_other_keys(record,
                       {"type", "label", "isStatic", "density", "restitution", "friction", "frictionAir",
                        "frictionStatic", "collisionFilter", "fixtures"},
                       report);
    const Fields fields(record, report);
    LibraryBody body{.source = {record.place, "body " + in_quotes(record.name)}, .def = {.name = record.name}};
    const bool is_static = fields.flag("isStatic", false);
    const ShapeDef shared = read_shared(record, is_static, report);
    for (const Node& fixture : record.children_of("fixtures")) {
        body.fixtures.push_back(read_fixture(fixture, body.source, shared, report));
    }
    if (fields.number("frictionStatic", default_static_friction) != default_static_friction) {
        report.warn_once(record.place, "\"frictionStatic\" is not imported: a shape has one friction");
    }
    if (is_static) {
        body.def.type = BodyType::fixed;
        return body;
    }
    if (static_cast<float>(fields.number("density", default_density)) != default_density) {
        report.warn_once(record.place,
                         "a body's \"density\" is not used: Phaser gives every fixture 0.001, whatever its body says");
    }
    body.def.linear_damping = damping_rate(fields.number("frictionAir", default_air_friction));
    body.def.angular_damping = body.def.linear_damping;
    set_mass(body, scales);
    return body;
}

bool is_body(const Node& node) { return node.find("fixtures") != nullptr; }

}  // namespace

bool is_matter_shapes(const Node& root) {
    return root.name.empty() && root.kind == Node::Kind::record &&
           std::any_of(root.children.begin(), root.children.end(), is_body);
}

std::string import_matter_shapes(const Node& root, Report& report) {
    World scales({.units_per_meter = default_pixels_per_meter});
    scales.set_error_handler([](const Error& /*error*/) {});  // The builder names the shapes that are refused.
    std::vector<LibraryBody> bodies;
    for (const Node& entry : root.children) {
        if (is_body(entry)) {
            bodies.push_back(read_body(entry, scales, report));
        } else if (entry.name != "generator_info") {
            report.warn(entry.place, in_quotes(entry.name) + " is left out: it has no \"fixtures\"");
        }
    }
    Builder builder({.gravity = {0, 10 * default_pixels_per_meter},
                     .units_per_meter = default_pixels_per_meter,
                     .sleep = false,
                     .friction_mix = Mix::min,
                     .restitution_mix = Mix::max,
                     .report_when = ReportWhen::colliding},
                    {.file = root.place.file}, report);
    add_side_by_side(std::move(bodies), builder, report);
    return builder.finish(true);
}

}  // namespace carom::importing
