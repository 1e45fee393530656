// Writes small files to a scratch folder, imports them, and looks at the world that results.
#pragma once

#include <carom/import.hpp>
#include <carom/scene.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <optional>
#include <random>
#include <string>

namespace carom {

class Import : public testing::Test {
  protected:
    Import() { std::filesystem::create_directories(folder); }
    ~Import() override { std::filesystem::remove_all(folder); }

    std::filesystem::path write(const std::string& name, const std::string& content) const {
        const std::filesystem::path path = folder / name;
        std::filesystem::create_directories(path.parent_path());
        std::ofstream(path, std::ios::binary) << content;
        return path;
    }

    // After a failure the world is empty.
    void load(const std::string& file, const ImportOptions& options = {}) {
        const Result<ImportedScene> result = import_scene(write("level", file), options);
        EXPECT_TRUE(result) << result.error().message;
        text = result ? result->text : R"({"carom": 1})";
        warnings.clear();
        for (const std::string& warning : result ? result->warnings : std::vector<std::string>()) {
            warnings += warning + "\n";
        }
        scene.emplace(std::move(*Scene::parse(text)));
    }

    [[nodiscard]] std::string refusal(const std::string& file, const ImportOptions& options = {}) const {
        const Result<ImportedScene> result = import_scene(write("level", file), options);
        return result ? "accepted" : result.error().message;
    }

    World& world() { return scene->world(); }
    bool solid_at(float x, float y) { return !world().overlap_point({x, y}).empty(); }
    BodyDef body(std::string_view name) { return world().def(scene->find_body(name)); }
    std::vector<ShapeId> shapes(std::string_view name) { return world().shapes(scene->find_body(name)); }
    ShapeDef shape(std::string_view name, std::size_t index = 0) { return world().def(shapes(name).at(index)); }
    Geometry geometry(std::string_view name, std::size_t index = 0) { return world().geometry(shapes(name).at(index)); }

    // Of the body's first shape, to a hundredth of a pixel.
    testing::AssertionResult spans(std::string_view name, Vec2 min, Vec2 max) {
        const Bounds found = world().bounds(shapes(name).at(0));
        if (length(found.min - min) < 0.01F && length(found.max - max) < 0.01F) {
            return testing::AssertionSuccess();
        }
        return testing::AssertionFailure()
               << name << " spans " << found.min.x << "," << found.min.y << " to " << found.max.x << "," << found.max.y;
    }

    // A character for the middle of each cell, and a slash between rows.
    std::string picture(Vec2 corner, int columns, int rows, float cell) {
        std::string result;
        for (int row = 0; row < rows; ++row) {
            result += row > 0 ? "/" : "";
            for (int column = 0; column < columns; ++column) {
                const Vec2 point =
                    corner + cell * Vec2{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F};
                result += solid_at(point.x, point.y) ? '#' : '.';
            }
        }
        return result;
    }

    const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / ("carom-import-" + std::to_string(std::random_device()()));
    std::string text;
    std::string warnings;
    std::optional<Scene> scene;
};

inline std::string properties(std::initializer_list<std::pair<std::string, std::string>> values) {
    std::string xml = "<properties>";
    for (const auto& [name, value] : values) {
        xml.append("<property name='").append(name).append("' value='").append(value).append("'/>");
    }
    return xml + "</properties>";
}

inline const std::string solid = properties({{"solid", "true"}});

// Global id 1 is plain. Id 2 has a square in the second quarter of its top edge, which tells all eight flips apart.
inline std::string tileset(const std::string& attributes = "", const std::string& more = "") {
    return "<tileset firstgid='1' name='set' tilewidth='16' tileheight='16' tilecount='8' columns='4' " + attributes +
           "><tile id='1'><objectgroup><object x='4' y='0' width='4' height='4'/></objectgroup></tile>" + more +
           "</tileset>";
}

inline std::string tile_layer(const std::string& name, int columns, int rows, const std::string& csv,
                              const std::string& inside = "") {
    return "<layer name='" + name + "' width='" + std::to_string(columns) + "' height='" + std::to_string(rows) + "'>" +
           inside + "<data encoding='csv'>" + csv + "</data></layer>";
}

inline std::string solid_objects(const std::string& objects) {
    return "<objectgroup name='things'>" + solid + objects + "</objectgroup>";
}

inline std::string tmx(const std::string& content, const std::string& attributes = "tilewidth='16' tileheight='16'") {
    return "<?xml version='1.0' encoding='UTF-8'?>\n<map width='3' height='2' " + attributes + ">\n" + content +
           "\n</map>";
}

}  // namespace carom
