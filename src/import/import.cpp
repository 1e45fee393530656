#include <carom/import.hpp>

#include "base/files.hpp"
#include "import/document.hpp"
#include "import/physics_editor/formats.hpp"
#include "import/tiled/convert.hpp"
#include "import/tiled/read.hpp"
#include "import/tiled/world_file.hpp"

#include <carom/scene.hpp>

namespace carom {
namespace {

using namespace importing;

std::string why_not(const Node& root) {
    const std::string_view type = root.name.empty() ? root.text_of("type") : root.name;
    if (type == "tileset" || type == "template") {
        return "this is a Tiled " + std::string(type) + ": import a map that belongs with it";
    }
    if (root.find("carom") != nullptr) {
        return "this is a scene already";
    }
    if (root.find("__header__") != nullptr) {
        return "LDtk files are not read: use LDtk's option to export Tiled maps";
    }
    if (type == "svg") {
        return "SVG files are not read";
    }
    return "this is neither a Tiled map or world nor one of PhysicsEditor's Phaser-Matter JSON and Cocos plist files";
}

std::string convert(const std::filesystem::path& path, const ImportOptions& options, Report& report) {
    const Place file = report.add_file(path);
    const std::string bytes = load_bytes(path, report);
    if (const auto why = refuse_dialect(bytes)) {
        report.fail(file, *why);
    }
    const Node root = parse_document(bytes, file, report);
    if (report.failed()) {
        return {};
    }
    if (tiled::is_map(root) || tiled::is_world(root)) {
        const tiled::Level level = tiled::read_level(root, path, options.project, report);
        return report.failed() ? std::string() : tiled::convert(level, options, report);
    }
    if (const auto why = refuse_dialect(root)) {
        report.fail(file, *why);
        return {};
    }
    if (!options.solid_layers.empty() || !options.solid_properties.empty() || !options.project.empty()) {
        report.warn(file, "solid layers, solid properties and projects apply to Tiled maps only");
    }
    if (root.name == "plist") {
        return import_cocos_shapes(root, report);
    }
    if (is_matter_shapes(root)) {
        return import_matter_shapes(root, report);
    }
    report.fail(file, why_not(root));
    return {};
}

}  // namespace

Result<ImportedScene> import_scene(const std::filesystem::path& path, const ImportOptions& options) {
    Report report;
    std::string text = convert(path, options, report);
    if (report.failed()) {
        return report.error();
    }
    // Scene files have limits that a World does not.
    if (const Result<Scene> check = Scene::parse(text); !check) {
        return Error{check.error().code,
                     detail::display_name(path) + ": the scene would not load: " + check.error().message};
    }
    return ImportedScene{std::move(text), report.warnings()};
}

}  // namespace carom
