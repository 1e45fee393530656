/// @file
/// Levels and shapes from editors: Tiled maps and worlds, and PhysicsEditor files. Link carom::import.
#pragma once

#include <carom/api.hpp>
#include <carom/scene.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace carom {

/// These concern Tiled only.
struct ImportOptions {
    /// Layers or groups to treat as if they had a true `solid` property, by name or as "group/layer".
    std::vector<std::string> solid_layers{};
    /// Other names for the `solid` property, such as "collides".
    std::vector<std::string> solid_properties{};
    /// Holds the default values of classes. Default: the nearest `.tiled-project` in or above the file's folder.
    std::filesystem::path project{};
};

struct ImportedScene {
    std::string text{};                   ///< A scene file, which Scene::parse accepts.
    std::vector<std::string> warnings{};  ///< What was left out or changed, and where.
};

/// Recognises the format by the file's content. An error names the file, the place and the cause.
CAROM_API Result<ImportedScene> import_scene(const std::filesystem::path& path, const ImportOptions& options = {});

}  // namespace carom
