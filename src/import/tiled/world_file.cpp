#include "import/tiled/world_file.hpp"

#include "base/files.hpp"
#include "import/fields.hpp"
#include "import/tiled/references.hpp"

#include <regex>

namespace carom::importing::tiled {
namespace {

constexpr std::size_t max_maps = 10000;
constexpr std::size_t max_pattern_size = 200;

void add_matches(const Node& pattern, const std::filesystem::path& folder, std::vector<PlacedMap>& maps,
                 Report& report) {
    const Fields fields(pattern, report);
    const Affine to_pixels = shift({fields.number("offsetX", 0), fields.number("offsetY", 0)}) *
                             scale(fields.number("multiplierX", 1), fields.number("multiplierY", 1));
    const std::string text(pattern.text_of("regexp"));
    const std::string label = "the pattern " + in_quotes(text);
    if (text.size() > max_pattern_size) {
        report.fail(pattern.place, label + " is longer than " + std::to_string(max_pattern_size) + " characters");
        return;
    }
    const std::size_t count_before = maps.size();
    try {
        const std::regex expression(text);
        if (expression.mark_count() != 2) {
            report.fail(pattern.place, label + " must capture two numbers, x and y");
        }
        for (const std::filesystem::path& file : files_in(folder)) {
            const std::string name = detail::display_name(file.filename());
            if (std::smatch match; std::regex_search(name, match, expression)) {
                // Tiled too takes anything but a number for 0.
                const Point cell{to_number(match.str(1)).value_or(0), to_number(match.str(2)).value_or(0)};
                maps.push_back({.path = file, .position = to_pixels(cell), .matched = true});
            }
        }
    } catch (const std::regex_error& error) {
        report.fail(pattern.place, label + " is not a regular expression of ECMAScript: " + error.what());
    }
    if (maps.size() == count_before) {
        report.warn(pattern.place, label + " matches no file");
    }
}

}  // namespace

bool is_world(const Node& root) {
    const auto has_list = [&root](std::string_view key) {
        return root.find(key) != nullptr && root.find(key)->kind == Node::Kind::list;
    };
    return root.name.empty() && (root.text_of("type") == "world" || has_list("maps") || has_list("patterns"));
}

std::vector<PlacedMap> maps_of_world(const Node& root, const std::filesystem::path& folder, Report& report) {
    std::vector<PlacedMap> maps;
    for (const Node& entry : root.children_of("maps")) {
        const Fields fields(entry, report);
        if (const Node* reference = entry.find("fileName"); reference == nullptr) {
            report.fail(entry.place, "\"fileName\" is missing");
        } else if (const auto path = resolve(*reference, "map", folder, report)) {
            maps.push_back({.path = *path, .position = {fields.number("x", 0), fields.number("y", 0)}});
        }
    }
    for (const Node& pattern : root.children_of("patterns")) {
        if (maps.size() <= max_maps && !report.failed()) {
            add_matches(pattern, folder, maps, report);
        }
    }
    if (maps.size() > max_maps) {
        report.fail(root.place, "the world has more than " + std::to_string(max_maps) + " maps");
    }
    return maps;
}

}  // namespace carom::importing::tiled
