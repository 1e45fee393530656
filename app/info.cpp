#include <carom/info.hpp>

#include <algorithm>
#include <memory>
#include <thread>

#include "scene/json_writer.hpp"
#include "scene/parts.hpp"
#include "terminal.hpp"
#include "verb.hpp"

namespace carom::app {
namespace {

int print_info(bool as_json) {
    std::vector<std::string_view> names;
    std::string list;
    for (const Simd simd : supported_simd()) {
        names.push_back(to_string(simd));
        list.append(list.empty() ? "" : " ").append(names.back());
    }
    const unsigned processors = std::max(std::thread::hardware_concurrency(), 1U);
    if (!as_json) {
        print("carom " + std::string(version()) + '\n' +
              lay_out({{"scene format", std::to_string(scene_file::format_version)},
                       {"simd", list},
                       {"default simd", std::string(names.back())},
                       {"processors", std::to_string(processors)}}));
        return exit_success;
    }
    scene_file::JsonWriter json;
    json.begin_object(scene_file::Layout::line_each);
    json.key("version").value(version());
    json.key("scene_format").value(scene_file::format_version);
    json.key("simd").value(names);
    json.key("default_simd").value(names.back());
    json.key("processors").value(processors);
    json.end();
    print(json.take());
    return exit_success;
}

}  // namespace

Verb info_verb() {
    const auto as_json = std::make_shared<bool>();
    return {.name = "info",
            .summary = "Show the version, and what this processor can run",
            .options = {{.names = "--json", .target = as_json.get(), .help = "Print as JSON"}},
            .run = [as_json] { return print_info(*as_json); }};
}

}  // namespace carom::app
