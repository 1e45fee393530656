#include "import/tiled/read.hpp"

#include "import/fields.hpp"
#include "import/tiled/cells.hpp"
#include "import/tiled/references.hpp"
#include "import/tiled/world_file.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace carom::importing::tiled {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t max_tile_id = (1 << 28) - 1;

// Tiled 1.9 wrote "class" where the versions before and after it write "type".
std::string class_of(const Node& node) {
    return std::string(node.text_of(node.text_of("class").empty() ? "type" : "class"));
}

// The place of the field's word among `words`. A missing field gives the first.
template <std::size_t Count>
std::size_t choose(const Node& node, std::string_view field, const std::array<std::string_view, Count>& words,
                   Report& report) {
    const std::string_view word = trim(node.text_of(field));
    const auto found = std::find(words.begin(), words.end(), word);
    if (found == words.end() && !word.empty()) {
        report.fail(node.place, std::string(field) + " " + in_quotes(word) + " is not supported");
    }
    return found == words.end() ? 0 : static_cast<std::size_t>(found - words.begin());
}

Point read_pair(const Node& node, std::string_view x, std::string_view y, Report& report) {
    const Fields fields(node, report);
    return {fields.number(x, 0), fields.number(y, 0)};
}

Grid read_grid(const Node& map, Report& report) {
    const Fields fields(map, report);
    Grid grid{.orientation = static_cast<Orientation>(choose<5>(
                  map, "orientation", {"orthogonal", "isometric", "oblique", "staggered", "hexagonal"}, report)),
              .cell_width = fields.integer("tilewidth", 1, max_coordinate),
              .cell_height = fields.integer("tileheight", 1, max_coordinate),
              .rows = fields.integer("height", 0, max_coordinate, 0),
              .stagger_columns = choose<2>(map, "staggeraxis", {"y", "x"}, report) == 1,
              .stagger_even = choose<2>(map, "staggerindex", {"odd", "even"}, report) == 1,
              .skew = read_pair(map, "skewx", "skewy", report)};
    if (grid.orientation == Orientation::hexagonal) {
        grid.hex_side = fields.integer("hexsidelength", 0, max_coordinate, 0);
    }
    return grid;
}

std::optional<Point> read_alignment(const Node& tileset, Report& report) {
    const std::size_t choice = choose<10>(
        tileset, "objectalignment",
        {"unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright"},
        report);
    if (choice == 0) {
        return std::nullopt;
    }
    const std::size_t column = (choice - 1) % 3;
    const std::size_t row = (choice - 1) / 3;
    return 0.5 * Point{static_cast<double>(column), static_cast<double>(row)};
}

std::vector<Point> read_points(const Node& shape, Report& report) {
    std::vector<Point> points;
    if (shape.kind == Node::Kind::list) {
        for (const Node& point : shape.children) {
            const Fields fields(point, report);
            points.push_back({fields.number("x"), fields.number("y")});
        }
        return points;
    }
    for (const std::string_view pair : split(shape.text_of("points"), " \t\r\n")) {
        const std::vector<std::string_view> parts = split(pair, ",");
        if (parts.size() != 2 || !to_number(parts[0]) || !to_number(parts[1])) {
            report.fail(shape.place, "a point must be written as x,y, not " + in_quotes(pair));
            break;
        }
        points.push_back({*to_number(parts[0]), *to_number(parts[1])});
    }
    return points;
}

// What the node leaves unsaid stays as the template has it.
void read_shape(const Node& node, Object& object, Report& report) {
    // XML marks the kind with an empty element, and JSON with a flag.
    const auto marked = [&](std::string_view name) {
        const Node* mark = node.find(name);
        return mark != nullptr && (mark->kind != Node::Kind::value || Fields(node, report).flag(name, false));
    };
    Outline& outline = object.outline;
    const Point size = read_pair(node, "width", "height", report);
    outline.size = {size.x != 0 ? size.x : outline.size.x, size.y != 0 ? size.y : outline.size.y};
    object.text = object.text || node.find("text") != nullptr;
    if (marked("polygon")) {
        outline = {.kind = Outline::Kind::polygon, .points = read_points(*node.find("polygon"), report)};
    } else if (marked("polyline")) {
        outline = {.kind = Outline::Kind::polyline, .points = read_points(*node.find("polyline"), report)};
    } else if (marked("ellipse")) {
        outline = {.kind = Outline::Kind::ellipse, .size = outline.size};
    } else if (marked("capsule")) {
        outline = {.kind = Outline::Kind::capsule, .size = outline.size};
    } else if (marked("point")) {
        outline = {};
    }
}

// The file that references are relative to, and the tilesets that its global ids mean.
struct Context {
    fs::path folder{};
    TilesetIndex index{};
    bool allows_templates = false;
    bool allows_tiles = false;
};

class LevelReader {
  public:
    LevelReader(const fs::path& path, const fs::path& project, Report& report)
        : report_(report), project_(project, path.parent_path(), report), classes_(project_, report) {}

    Level read(const Node& root, const fs::path& path) {
        level_.file = {.file = root.place.file};
        if (is_map(root)) {
            add_map(root, {.path = path});
        } else {
            add_world(root, path);
        }
        project_.warn_if_missing();
        return std::move(level_);
    }

  private:
    void add_world(const Node& world, const fs::path& path) {
        for (const PlacedMap& placed : maps_of_world(world, path.parent_path(), report_)) {
            if (report_.failed()) {
                return;
            }
            if (const Node root = load_document(placed.path, report_); is_map(root)) {
                add_map(root, placed);
            } else {
                report_.fail(root.place, "this is not a Tiled map");
                if (placed.matched) {
                    report_.forgive("it is left out of the world");
                }
            }
        }
        if (level_.maps.empty()) {
            report_.fail(level_.file, "the world has no maps");
        }
    }

    void add_map(const Node& root, const PlacedMap& placed) {
        const Grid grid = read_grid(root, report_);
        infinite_ = Fields(root, report_).flag("infinite", false);
        const Context context = read_context(root, placed.path, true);
        level_.maps.push_back({.file = {.file = root.place.file},
                               .position = placed.position,
                               .grid = grid,
                               .properties = properties_of(root, "map"),
                               .index = context.index,
                               .layers = read_layers(root, context)});
    }

    Context read_context(const Node& root, const fs::path& path, bool allows_templates) {
        Context context{.folder = path.parent_path(), .allows_templates = allows_templates, .allows_tiles = true};
        for (const Node* node : root.items("tileset", "tilesets")) {
            const auto first = static_cast<std::uint32_t>(Fields(*node, report_).integer("firstgid", 1, max_tile_id));
            const Node* source = node->find("source");
            context.index[first] =
                source != nullptr && !source->text.empty() ? load_tileset(*source, context) : read_tileset(*node, path);
        }
        return context;
    }

    Node load(const fs::path& path, std::string_view kind, std::string_view required_field) {
        Node root = load_document(path, report_);
        const std::string_view type = root.name.empty() ? root.text_of("type") : root.name;
        if (!report_.failed() && ((!type.empty() && type != kind) || root.find(required_field) == nullptr)) {
            report_.fail(root.place, "this is not a Tiled " + std::string(kind));
        }
        return root;
    }

    const Tileset* load_tileset(const Node& reference, const Context& context) {
        if (reference.text == ":/automap-tiles.tsx") {  // Built into Tiled: markers, with nothing to collide with.
            return &level_.tilesets.emplace_back(
                Tileset{.place = reference.place, .name = "AutoMap Rules", .tile_size = {32, 32}});
        }
        Report search;
        const std::optional<fs::path> found = resolve(reference, "tileset", context.folder, search);
        if (!found) {
            return &level_.tilesets.emplace_back(Tileset{.missing = search.error()});
        }
        const fs::path& path = *found;
        const auto [known, added] = tilesets_.try_emplace(path);
        if (added) {
            const Node root = load(path, "tileset", "tilewidth");
            known->second = report_.failed() ? nullptr : read_tileset(root, path);
        }
        return known->second;
    }

    const Object& load_template(const Node& reference, const Context& context) {
        const fs::path path = resolve(reference, "template", context.folder, report_).value_or("");
        const auto [known, added] = templates_.try_emplace(path);
        if (added) {
            const Node root = load(path, "template", "object");
            if (!report_.failed()) {
                known->second = read_object(*root.find("object"), read_context(root, path, false));
            }
        }
        return known->second;
    }

    const Tileset* read_tileset(const Node& node, const fs::path& path) {
        const Fields fields(node, report_);
        Tileset& tileset = level_.tilesets.emplace_back(
            Tileset{.place = node.place,
                    .name = std::string(node.text_of("name")),
                    .tile_size = {static_cast<double>(fields.integer("tilewidth", 0, max_coordinate)),
                                  static_cast<double>(fields.integer("tileheight", 0, max_coordinate))},
                    .alignment = read_alignment(node, report_),
                    .fills_cell = choose<2>(node, "tilerendersize", {"tile", "grid"}, report_) == 1,
                    .keeps_aspect = choose<2>(node, "fillmode", {"stretch", "preserve-aspect-fit"}, report_) == 1,
                    .properties = properties_of(node, "tileset")});
        if (const Node* offset = node.find("tileoffset")) {
            tileset.offset = read_pair(*offset, "x", "y", report_);
        }
        // Tiled writes a count of 0 if it could not find the image.
        if (const std::int64_t count = fields.integer("tilecount", 0, max_tile_id, 0); count > 0) {
            tileset.count = node.find("image") != nullptr || node.text_of("columns") != "0" ? count : 0;
        }
        if (const Node* grid = node.find("grid"); grid != nullptr && grid->text_of("orientation") == "isometric") {
            tileset.grid = {.orientation = Orientation::isometric,
                            .cell_width = Fields(*grid, report_).integer("width", 1, max_coordinate),
                            .cell_height = Fields(*grid, report_).integer("height", 1, max_coordinate)};
        }
        read_tiles(node, {.folder = path.parent_path(), .allows_templates = !inside_tileset_}, tileset);
        return &tileset;
    }

    void read_tiles(const Node& node, const Context& context, Tileset& tileset) {
        const bool was_inside = std::exchange(inside_tileset_, true);
        // Before Tiled 1.2, JSON had tiles and their properties as two objects with ids for keys.
        const auto tile_for = [&](const Node& entry) -> Tile& {
            const auto key = to_integer(entry.name);
            const std::int64_t id = key ? *key : Fields(entry, report_).integer("id", 0, max_tile_id);
            Tile& tile = tileset.tiles[static_cast<std::uint32_t>(id)];
            tile.place = entry.place;
            return tile;
        };
        for (const Node& entry : node.children_of("tileproperties")) {
            Tile& tile = tile_for(entry);
            tile.with_class = tile.properties = classes_.read(entry);
        }
        for (const Node* entry : node.items("tile", "tiles")) {
            read_tile(*entry, context, tile_for(*entry));
        }
        inside_tileset_ = was_inside;
    }

    void read_tile(const Node& node, const Context& context, Tile& tile) {
        tile.class_name = class_of(node);
        tile.properties = overlay(classes_.own(node), tile.properties);
        if (const Node* image = node.find("image")) {
            tile.has_image = true;
            const Point part = read_pair(node, "width", "height", report_);
            const Point whole = image->kind == Node::Kind::record
                                    ? read_pair(*image, "width", "height", report_)
                                    : read_pair(node, "imagewidth", "imageheight", report_);
            if (const Point size = part.x > 0 && part.y > 0 ? part : whole; size.x > 0 && size.y > 0) {
                tile.size = size;
            }
        }
        for (const Node& frame : node.children_of("animation")) {
            tile.frames.push_back(Fields(frame, report_).bits("tileid"));
        }
        if (const Node* group = node.find("objectgroup")) {
            // Before Tiled 1.1 the group could have properties, which Tiled now moves to the tile.
            tile.properties = overlay(std::move(tile.properties), classes_.own(*group));
            const Point offset = read_pair(*group, "offsetx", "offsety", report_);
            for (Object& shape : tile.shapes = read_objects(*group, context)) {
                shape.position = shape.position + offset;
            }
        }
        tile.with_class = classes_.complete(tile.properties, {tile.class_name, "tile", node.place});
    }

    Properties properties_of(const Node& node, std::string_view role) {
        return classes_.complete(classes_.own(node), {node.text_of("class"), role, node.place});
    }

    Object read_object(const Node& node, const Context& context) {
        const Fields fields(node, report_);
        Object object;
        if (const Node* reference = node.find("template"); reference != nullptr && context.allows_templates) {
            object = load_template(*reference, context);
        } else if (reference != nullptr) {
            report_.fail(node.place, "a template cannot be used from within a template");
        }
        object.place = node.place;
        object.id = fields.bits("id", 0);
        object.name = node.text_of("name").empty() ? object.name : std::string(node.text_of("name"));
        object.class_name = class_of(node).empty() ? object.class_name : class_of(node);
        object.position = read_pair(node, "x", "y", report_);
        object.rotation = fields.number("rotation", object.rotation);
        object.properties = overlay(classes_.own(node), object.properties);
        read_shape(node, object, report_);
        if (const std::uint32_t id = fields.bits("gid", 0); id != 0 && context.allows_tiles) {
            object.cell = to_cell(id, context.index, node.place, report_);
        }
        return object;
    }

    std::vector<Object> read_objects(const Node& group, const Context& context) {
        std::vector<Object> objects;
        for (const Node* node : group.items("object", "objects")) {
            Object& object = objects.emplace_back(read_object(*node, context));
            if (report_.failed()) {
                break;
            }
            const Tileset* tileset = object.cell.tileset;
            if (const Tile* tile = tileset != nullptr ? tileset->find(object.cell.id) : nullptr) {
                object.class_name = object.class_name.empty() ? tile->class_name : object.class_name;
                object.properties = overlay(std::move(object.properties), tile->properties);
            }
            object.properties =
                classes_.complete(std::move(object.properties), {object.class_name, "object", object.place});
            if (tileset != nullptr) {
                object.properties = overlay(std::move(object.properties), tileset->properties);
            }
            object_values_ += object.outline.points.size() + object.properties.size();
            if (object_values_ > max_nodes) {
                report_.fail(node->place, "the objects have more than " + std::to_string(max_nodes) +
                                              " points and properties, counting those they inherit");
            }
        }
        return objects;
    }

    std::vector<Layer> read_layers(const Node& parent, const Context& context) {
        const bool json = parent.find("layers") != nullptr;
        std::vector<Layer> layers;
        for (const Node& node : json ? parent.children_of("layers") : std::span(parent.children)) {
            const std::string_view type = json ? node.text_of("type") : node.name;
            if (report_.failed()) {
                break;
            }
            if (type == "layer" || type == "tilelayer") {
                layers.push_back(read_layer(node, Layer::Kind::tiles));
                layers.back().chunks = read_chunks(node, infinite_, cells_left_, report_);
            } else if (type == "objectgroup") {
                layers.push_back(read_layer(node, Layer::Kind::objects));
                layers.back().objects = read_objects(node, context);
            } else if (type == "group") {
                layers.push_back(read_layer(node, Layer::Kind::group));
                layers.back().layers = read_layers(node, context);
            } else if (type == "imagelayer") {
                layers.push_back(read_layer(node, Layer::Kind::image));
            } else if (json || (node.kind == Node::Kind::record && type != "properties" && type != "tileset" &&
                                type != "editorsettings")) {
                report_.warn(node.place, "a layer of type " + in_quotes(type) + " cannot be imported");
            }
        }
        return layers;
    }

    Layer read_layer(const Node& node, Layer::Kind kind) {
        const Fields fields(node, report_);
        return {.kind = kind,
                .place = node.place,
                .name = std::string(node.text_of("name")),
                .offset = read_pair(node, "offsetx", "offsety", report_),
                .parallax = {fields.number("parallaxx", 1), fields.number("parallaxy", 1)},
                .properties = properties_of(node, "layer")};
    }

    Report& report_;
    Project project_;
    Classes classes_;
    Level level_;
    bool infinite_ = false;
    bool inside_tileset_ = false;
    std::int64_t cells_left_ = max_cells;
    std::size_t object_values_ = 0;
    std::map<fs::path, const Tileset*> tilesets_;
    std::map<fs::path, Object> templates_;
};

}  // namespace

// Early JSON maps have no type.
bool is_map(const Node& root) {
    if (!root.name.empty()) {
        return root.name == "map";
    }
    return root.text_of("type") == "map" || (root.find("layers") != nullptr && root.find("tilewidth") != nullptr);
}

Level read_level(const Node& root, const fs::path& path, const fs::path& project, Report& report) {
    return LevelReader(path, project, report).read(root, path);
}

}  // namespace carom::importing::tiled
