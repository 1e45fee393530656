// carom import: a level or a library of shapes becomes a scene file.
#include "base/files.hpp"
#include "verb.hpp"

#include <carom/import.hpp>

#include <cstdio>
#include <memory>
#include <system_error>

namespace carom::app {
namespace {

struct Arguments {
    std::string file;
    std::string output;
    std::string project;
    ImportOptions options;
};

int run_import(Arguments arguments) {
    if (std::error_code ignored; std::filesystem::equivalent(arguments.file, arguments.output, ignored)) {
        return fail(arguments.output + ": the scene would replace the file that it is imported from");
    }
    arguments.options.project = arguments.project;
    const Result<ImportedScene> scene = import_scene(arguments.file, arguments.options);
    if (!scene) {
        return fail(scene.error());
    }
    for (const std::string& warning : scene->warnings) {
        warn(warning);
    }
    if (arguments.output == "-") {
        const bool written = std::fwrite(scene->text.data(), 1, scene->text.size(), stdout) == scene->text.size();
        return written && std::fflush(stdout) == 0 ? exit_success : fail("cannot write the scene", exit_failure);
    }
    if (const auto error = detail::write_file_atomically(arguments.output, scene->text)) {
        return fail(*error, exit_failure);
    }
    return exit_success;
}

}  // namespace

Verb import_verb() {
    auto arguments = std::make_shared<Arguments>();
    return {
        .name = "import",
        .summary = "Turn a Tiled map or a PhysicsEditor file into a scene",
        .options = {{.names = "FILE",
                     .target = &arguments->file,
                     .help =
                         "A Tiled map (.tmx, .tmj, .json) or world (.world), or PhysicsEditor's shapes (.json, .plist)",
                     .required = true},
                    {.names = "-o,--output",
                     .target = &arguments->output,
                     .help = "The scene to write, or - for standard output",
                     .value_name = "SCENE",
                     .required = true},
                    {.names = "--solid",
                     .target = &arguments->options.solid_layers,
                     .help = "Make this layer or group solid; may be repeated",
                     .value_name = "LAYER"},
                    {.names = "--solid-property",
                     .target = &arguments->options.solid_properties,
                     .help = "Read this property as \"solid\" too; may be repeated",
                     .value_name = "NAME"},
                    {.names = "--project",
                     .target = &arguments->project,
                     .help = "The Tiled project that defines the map's classes (default: the nearest)",
                     .value_name = "FILE"}},
        .footer = "Example:\n  carom import level.tmx -o level.json --solid Ground\n  carom view level.json",
        .run = [arguments] { return run_import(*arguments); }};
}

}  // namespace carom::app
