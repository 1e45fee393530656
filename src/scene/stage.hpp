// A world whose bodies and joints go by name. Parts are built on it, and script entries act on it.
#pragma once

#include <carom/world.hpp>

#include <map>
#include <unordered_map>

#include "scene/parts.hpp"

namespace carom::scene_file {

// Why a part or an entry could not be acted on.
struct Fault {
    std::string inside{};  // The place within it, as in ".shapes[0].circle".
    std::string cause{};
};

// What events may still need to say of a body, shape or joint that is gone.
struct Label {
    std::string name{};
    std::size_t index = 0;   // A shape's, in its body.
    std::uint64_t step = 0;  // The world's step count when it went.
};

struct Departed {
    std::map<BodyId, Label> bodies{};
    std::map<ShapeId, Label> shapes{};
    std::map<JointId, Label> joints{};
};

// Keeps the first error of a world from its handler, for as long as it lives.
class ErrorTrap {
  public:
    explicit ErrorTrap(World& world);
    ErrorTrap(const ErrorTrap&) = delete;
    ErrorTrap& operator=(const ErrorTrap&) = delete;
    ~ErrorTrap();

    [[nodiscard]] const std::optional<Error>& error() const { return error_; }
    [[nodiscard]] Fault fault(std::string inside = {}) const;

  private:
    World& world_;
    std::optional<Error> error_;
    ErrorHandler previous_;
};

class Stage {
  public:
    Stage() = default;
    // Its listeners point to it.
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    [[nodiscard]] World& world() { return world_; }
    [[nodiscard]] const World& world() const { return world_; }

    [[nodiscard]] std::optional<Fault> add(const BodyPart& part);
    [[nodiscard]] std::optional<Fault> add(const JointPart& part);
    [[nodiscard]] std::optional<Fault> add(const IgnoredPart& part);
    // What refers to a body that is gone is skipped, since a kill zone or the game may have taken it.
    [[nodiscard]] std::optional<Fault> perform(const ScriptEntry& entry);
    // To be called after each step.
    void note_departures();

    [[nodiscard]] BodyId find_body(std::string_view name) const;
    [[nodiscard]] JointId find_joint(std::string_view name) const;
    // The end of a message that offers a body with nearly that name, or nothing if there is none.
    [[nodiscard]] std::string suggest_name(std::string_view name) const;
    [[nodiscard]] const Departed& departed() const { return departed_; }
    // Of the bodies that exist.
    [[nodiscard]] std::map<BodyId, OnBegin> listeners() const;

    // Catches up with a world that was restored from a snapshot.
    void reset(const std::map<BodyId, OnBegin>& listeners, Departed departed);

  private:
    struct Listener {
        OnBegin action{};
        ListenerId id{};
    };

    void listen(BodyId body, OnBegin action);
    void remove(BodyId body);
    void remember_name(JointId joint, const std::string& name);
    std::string forget_name(JointId joint);
    std::optional<Fault> add_shape(BodyId body, const ShapePart& shape);
    std::optional<Fault> act(const Addition& addition);
    std::optional<Fault> act(const Removal& removal);
    std::optional<Fault> act(const Change& change);
    std::optional<Fault> act(const Explosion& explosion);

    World world_;
    // These three are only looked up, so their order never matters.
    std::unordered_map<std::string, BodyId> bodies_;
    std::unordered_map<std::string, JointId> joints_;
    std::unordered_map<JointId, std::string> joint_names_;
    std::map<BodyId, Listener> listeners_;
    Departed departed_;
};

}  // namespace carom::scene_file
