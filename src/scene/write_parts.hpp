// Scenes and their parts as JSON. A value that equals its default is left out.
#pragma once

#include <carom/scene.hpp>

#include <span>

#include "scene/json_writer.hpp"
#include "scene/parts.hpp"

namespace carom::scene_file {

// Writes one scene: first every body, then every joint, then the script.
class SceneWriter {
  public:
    SceneWriter(const WorldDef& def, const SceneSettings& settings, std::vector<std::string> layers = {});

    void add(const BodyPart& body);
    void add(const JointPart& joint);
    void add(const IgnoredPart& pair);
    void add(const ScriptEntry& entry);
    [[nodiscard]] std::string finish();

  private:
    void enter(std::string_view section);

    JsonWriter json_;
    std::vector<std::string> layers_;
    std::string_view section_;
};

// A script by itself, as a list.
[[nodiscard]] std::string write_script(const Script& script);

}  // namespace carom::scene_file
