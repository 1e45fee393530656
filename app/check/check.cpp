#include <array>
#include <memory>

#include "check/layer_table.hpp"
#include "check/warnings.hpp"
#include "open_scene.hpp"
#include "scene/json_writer.hpp"
#include "terminal.hpp"

namespace carom::app {
namespace {

using scene_file::Layout;

struct CheckArguments {
    std::string source{};
    bool json = false;
    bool strict = false;
};

std::string_view word_for(Share share, const std::array<std::string_view, 3>& words) {
    return words[static_cast<std::size_t>(share)];
}

std::string cell_text(const LayerPair& pair) {
    const std::string marks =
        std::string(word_for(pair.collide, {"", "c", "C"})).append(word_for(pair.report, {"", "r", "R"}));
    return marks.empty() && pair.can_meet ? "-" : marks;
}

std::string as_text(const std::string& source, const LayerTable& table, const std::vector<Warning>& warnings) {
    std::string text;
    if (!table.layers.empty()) {
        Table rows{{""}};
        for (std::size_t row = 0; row < table.layers.size(); ++row) {
            rows.front().push_back(table.layers[row]);
            rows.push_back({table.layers[row]});
            for (const LayerPair& pair : table.pairs[row]) {
                rows.back().push_back(cell_text(pair));
            }
        }
        text =
            lay_out(rows) +
            "\n  C collide, R report, - neither. Lower case: only some of the shapes. Blank: no such pair can meet.\n"
            "  Groups, joints, ignored pairs and listeners can overrule this; `carom explain` takes them in.\n\n";
    }
    for (const Warning& warning : warnings) {
        text += "warning: " + warning.message + '\n';
    }
    return text + printable(source) + ": " +
           (warnings.empty() ? "nothing looks wrong" : counted(warnings.size(), "warning")) + '\n';
}

std::string as_json(const LayerTable& table, const std::vector<Warning>& warnings) {
    constexpr std::array<std::string_view, 3> shares{"none", "some", "all"};
    scene_file::JsonWriter json;
    json.begin_object(Layout::line_each);
    json.key("layers").value(table.layers);
    json.key("pairs").begin_list(Layout::line_each);
    for (std::size_t row = 0; row < table.layers.size(); ++row) {
        for (std::size_t column = row; column < table.layers.size(); ++column) {
            if (const LayerPair& pair = table.pairs[row][column]; pair.can_meet) {
                json.begin_object();
                json.key("a").value(table.layers[row]);
                json.key("b").value(table.layers[column]);
                json.key("collide").value(word_for(pair.collide, shares));
                json.key("report").value(word_for(pair.report, shares));
                json.end();
            }
        }
    }
    json.end();
    json.key("warnings").begin_list(Layout::line_each);
    for (const Warning& warning : warnings) {
        json.begin_object();
        json.key("code").value(warning.code);
        json.key("message").value(warning.message);
        json.end();
    }
    json.end();
    json.end();
    return json.take();
}

int check(const CheckArguments& arguments) {
    const Result<Scene> scene = open_scene(arguments.source);
    if (!scene) {
        return fail(scene.error());
    }
    const Census census = take_census(*scene);
    std::vector<Warning> warnings;
    check_filters(census, warnings);
    check_overlaps(*scene, warnings);
    check_fields(census, scene->world().def().gravity, warnings);
    check_scale(*scene, warnings);
    const LayerTable table = tabulate_layers(census);
    print(arguments.json ? as_json(table, warnings) : as_text(arguments.source, table, warnings));
    return arguments.strict && !warnings.empty() ? exit_failure : exit_success;
}

}  // namespace

Verb check_verb() {
    const auto arguments = std::make_shared<CheckArguments>();
    return {.name = "check",
            .summary = "Show which layers collide and report, and warn of likely mistakes",
            .options = {scene_argument(arguments->source),
                        {.names = "--json", .target = &arguments->json, .help = "Print as JSON"},
                        {.names = "--strict",
                         .target = &arguments->strict,
                         .help = "Exit with status 1 if there is a warning"}},
            .footer = "Example:\n  carom check level.json",
            .run = [arguments] { return check(*arguments); }};
}

}  // namespace carom::app
