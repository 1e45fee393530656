// Bodies, joints and scripts out of JSON. Whether they make sense in a world is for the stage to find.
#pragma once

#include "scene/read_values.hpp"

namespace carom::scene_file {

[[nodiscard]] BodyPart read_body(JsonValue value, Layers layers);
[[nodiscard]] JointPart read_joint(JsonValue value);
[[nodiscard]] IgnoredPart read_ignored(JsonValue value);
[[nodiscard]] Script read_script(JsonValue value, Layers layers);

}  // namespace carom::scene_file
