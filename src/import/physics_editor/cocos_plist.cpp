// Pixels from the anchor point with y up, and the material and filter on each fixture. There are two dialects:
// that of Cocos2d-x's own physics, and the older one for Box2D, which has a "ptm_ratio".
#include "import/fields.hpp"
#include "import/physics_editor/formats.hpp"
#include "import/physics_editor/library.hpp"

namespace carom::importing {
namespace {

constexpr double no_speed_limit = 1e6;  // What the editor writes for none.

// Turns <key> and value pairs into named children, as JSON has them.
Node from_plist(const Node& element, Report& report) {
    Node node{.text = element.text, .place = element.place};
    if (element.name == "true" || element.name == "false") {
        node.text = element.name;
    } else if (element.name == "array") {
        node.kind = Node::Kind::list;
        for (const Node& item : element.children) {
            node.children.push_back(from_plist(item, report));
        }
    } else if (element.name == "dict") {
        node.kind = Node::Kind::record;
        const std::vector<Node>& parts = element.children;
        for (std::size_t i = 0; i < parts.size(); i += 2) {
            if (parts[i].name != "key" || i + 1 == parts.size() || parts[i + 1].name == "key") {
                report.fail(parts[i].place, "a <dict> must hold pairs of a <key> and a value");
                break;
            }
            node.children.push_back(from_plist(parts[i + 1], report));
            node.children.back().name = parts[i].text;
        }
    }
    return node;
}

Point read_point(std::string_view text, Place place, Report& report) {
    const std::vector<std::string_view> parts = split(text, "{},");
    if (parts.size() != 2 || !to_number(parts[0]) || !to_number(parts[1])) {
        report.fail(place, "a point must be written as { x,y }, not " + in_quotes(text));
        return {};
    }
    return {*to_number(parts[0]), *to_number(parts[1])};
}

ShapeDef read_surface(const Node& record, std::optional<double> ptm_ratio, Report& report) {
    const Fields fields(record, report);
    const auto spelling = [&](std::string_view cocos, std::string_view box2d) { return ptm_ratio ? box2d : cocos; };
    const double pixels_per_area = ptm_ratio ? *ptm_ratio * *ptm_ratio : 1;  // Box2D's density is per square metre.
    return {.name = std::string(record.text_of("id")),
            .density = narrow({fields.number("density", 1) / pixels_per_area, 0}).x,
            .friction = static_cast<float>(fields.number("friction", 0)),
            .restitution = static_cast<float>(fields.number("restitution", 0)),
            .filter = {.category = fields.bits(spelling("category_mask", "filter_categoryBits"), ptm_ratio ? 1 : -1),
                       .mask = fields.bits(spelling("collision_mask", "filter_maskBits"), -1),
                       .group = static_cast<std::int32_t>(fields.bits(spelling("group", "filter_groupIndex"), 0)),
                       .contact_test = fields.bits("contact_test_mask", 0)},
            .sensor = fields.flag("isSensor", false),
            .tag = record.find("tag") != nullptr ? std::optional<Tag>(static_cast<std::int32_t>(fields.bits("tag")))
                                                 : std::nullopt};
}

Fixture read_fixture(const Node& record, const Source& body, std::optional<double> ptm_ratio, Report& report) {
    if (ptm_ratio) {
        warn_of_other_keys(record,
                           {"density", "restitution", "friction", "tag", "id", "isSensor", "filter_groupIndex",
                            "filter_categoryBits", "filter_maskBits", "fixture_type", "polygons", "circle"},
                           report);
    } else {
        warn_of_other_keys(record,
                           {"density", "restitution", "friction", "tag", "id", "isSensor", "group", "category_mask",
                            "collision_mask", "contact_test_mask", "fixture_type", "polygons", "circle"},
                           report);
    }
    Fixture fixture{{record.place, "a fixture of " + body.label}, read_surface(record, ptm_ratio, report)};
    const std::string_view type = trim(record.text_of("fixture_type"));
    if (const Node* circle = record.find("circle"); circle != nullptr && type == "CIRCLE") {
        const Point center = read_point(circle->text_of("position"), circle->place, report);
        fixture.add_circle(center, Fields(*circle, report).number("radius"));
    } else if (type == "POLYGON") {
        for (const Node& polygon : record.children_of("polygons")) {
            std::vector<Point> points;
            for (const Node& point : polygon.children) {
                points.push_back(read_point(point.text, point.place, report));
            }
            fixture.add_polygon(std::move(points), report);
        }
    } else if (type != "CIRCLE") {
        report.warn(record.place, "a fixture of type " + in_quotes(type) + " cannot be imported");
    }
    return fixture;
}

LibraryBody read_body(const Node& record, std::optional<double> ptm_ratio, Report& report) {
    warn_of_other_keys(record,
                       {"anchorpoint", "is_dynamic", "affected_by_gravity", "allows_rotation", "linear_damping",
                        "angular_damping", "velocity_limit", "angular_velocity_limit", "fixtures"},
                       report);
    const Fields fields(record, report);
    LibraryBody body{.source = {record.place, "body " + in_quotes(record.name)},
                     .def = {.name = record.name,
                             .type = fields.flag("is_dynamic", true) ? BodyType::dynamic : BodyType::fixed,
                             .linear_damping = static_cast<float>(fields.number("linear_damping", 0)),
                             .angular_damping = static_cast<float>(fields.number("angular_damping", 0)),
                             .gravity_scale = fields.flag("affected_by_gravity", true) ? 1.0F : 0.0F,
                             .fixed_rotation = !fields.flag("allows_rotation", true)}};
    if (!ptm_ratio && body.def.type == BodyType::dynamic) {
        body.def.center_of_mass = Vec2{};  // Cocos2d-x never moves it from the origin.
    }
    for (const std::string_view limit : {"velocity_limit", "angular_velocity_limit"}) {
        if (fields.number(limit, no_speed_limit) < no_speed_limit) {
            report.warn(record.place, in_quotes(limit) + " of " + body.source.label +
                                          " is not imported: speed limits belong to the world");
        }
    }
    for (const Node& fixture : record.children_of("fixtures")) {
        body.fixtures.push_back(read_fixture(fixture, body.source, ptm_ratio, report));
    }
    return body;
}

void name_layers(std::span<const Node> names, World& world, Report& report) {
    Categories bit = 1;
    for (const Node& name : names) {
        if (bit == 0 || world.layer(name.text) != bit) {
            report.warn(name.place, "category names are left out from " + in_quotes(name.text) + " on");
            return;
        }
        bit <<= 1;
    }
}

WorldDef world_def(std::optional<double> ptm_ratio) {
    const float meter = ptm_ratio ? static_cast<float>(*ptm_ratio) : default_pixels_per_meter;
    WorldDef def{.gravity = {0, -10 * meter}, .units_per_meter = meter};
    if (!ptm_ratio) {
        def.sleep = false;
        def.restitution_threshold = 0;
        def.friction_mix = Mix::multiply;
        def.restitution_mix = Mix::multiply;
        def.report_when = ReportWhen::both;
    }
    return def;
}

}  // namespace

std::string import_cocos_shapes(const Node& plist, Report& report) {
    const Node* dict = plist.find("dict");
    const Node root = from_plist(dict != nullptr ? *dict : plist, report);
    const Node* metadata = root.find("metadata");
    if (metadata == nullptr || root.find("bodies") == nullptr) {
        report.fail(plist.place, "this property list is not from PhysicsEditor: it needs \"metadata\" and \"bodies\"");
        return {};
    }
    warn_of_other_keys(root, {"metadata", "category_names", "bodies"}, report);
    warn_of_other_keys(*metadata, {"format", "ptm_ratio"}, report);
    const Fields fields(*metadata, report);
    if (fields.number("format") != 1) {
        report.fail(metadata->place,
                    "format " + in_quotes(metadata->text_of("format")) + " is unknown: only 1 is read");
    }
    std::optional<double> ptm_ratio;
    if (metadata->find("ptm_ratio") != nullptr) {
        ptm_ratio = fields.number("ptm_ratio");
    }
    const Place file{.file = plist.place.file};
    Builder builder(world_def(ptm_ratio), file, report);
    name_layers(root.children_of("category_names"), builder.world(), report);
    std::vector<LibraryBody> bodies;
    for (const Node& body : root.children_of("bodies")) {
        bodies.push_back(read_body(body, ptm_ratio, report));
    }
    if (bodies.empty()) {
        report.warn(file, "the file has no bodies");
    }
    add_side_by_side(std::move(bodies), builder, report);
    return builder.finish(false);
}

}  // namespace carom::importing
