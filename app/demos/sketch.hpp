// A short way to describe a demo's scene.
#pragma once

#include <carom/scene.hpp>

#include "scene/parts.hpp"

namespace carom::app::demo {

using scene_file::Addition;
using scene_file::BodyPart;
using scene_file::Change;
using scene_file::JointPart;

struct Sketch {
    WorldDef world{};
    SceneSettings settings{};
    std::vector<std::string> layers{"ground"};
    std::vector<BodyPart> bodies{};
    std::vector<JointPart> joints{};
    std::vector<scene_file::IgnoredPart> ignored{};
    scene_file::Script script{};

    // The filter of a shape on this layer, which is added if it is new. Pictures give each layer a colour.
    Filter on(std::string_view layer, std::int32_t group = 0);

    // These return the body's name.
    std::string add(const BodyDef& def, const Geometry& geometry, const ShapeDef& shape = {});
    std::string add_static(const std::string& name, Vec2 position, const Geometry& geometry,
                           const ShapeDef& shape = {});
    // Four walls around the given inside.
    std::string add_room(const Bounds& inside, float thickness, const ShapeDef& shape = {});
    void add_later(int step, const BodyDef& def, const Geometry& geometry, const ShapeDef& shape);
    // To the body that was added last.
    void add_shape(const Geometry& geometry, const ShapeDef& shape = {});

    // Joined bodies ignore each other.
    void join(const std::string& a, const std::string& b, const Joint& joint, JointDef def = {});

    void at(int step, decltype(scene_file::ScriptEntry::action) action);

    [[nodiscard]] std::string text() const;
};

[[nodiscard]] std::string numbered(std::string_view stem, int number);

[[nodiscard]] Vec2 polar(float radius, float angle);

[[nodiscard]] Polygon regular_polygon(int sides, float radius);

// The generator of Matter.js's Common.random, so that its scenes can be laid out again.
class Random {
  public:
    double between(double min, double max);
    float pick(float min, float max) { return static_cast<float>(between(min, max)); }

  private:
    std::uint32_t state_ = 0;
};

}  // namespace carom::app::demo
