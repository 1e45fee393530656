/// @file
/// Scene files: a world and its script, as JSON. Link carom::scene.
#pragma once

#include <carom/api.hpp>
#include <carom/snapshot.hpp>
#include <carom/world.hpp>

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace carom {

namespace detail {
struct SceneState;
}

/// What a scene file says that a World does not hold.
struct SceneSettings {
    float dt = 1.0F / 60;  ///< The length of a step, in seconds.
    bool y_down = false;   ///< For drawing only.

    friend bool operator==(const SceneSettings&, const SceneSettings&) = default;
};

/// A world that was read from a file, along with the file's names, script and `on_begin` listeners.
class CAROM_API Scene {
  public:
    /// A scene that was moved from can only be assigned to or destroyed. Its world stays at the same address.
    Scene(Scene&& other) noexcept;
    Scene& operator=(Scene&& other) noexcept;
    ~Scene();

    /// Reads a scene's text or an encoded snapshot. An error names the place and the cause.
    static Result<Scene> parse(std::string_view bytes);
    /// The same from a file, which an error names too.
    static Result<Scene> load(const std::filesystem::path& path);

    /// The game may change the world freely.
    [[nodiscard]] World& world();
    [[nodiscard]] const World& world() const;
    [[nodiscard]] SceneSettings settings() const;

    /// Null unless the scene made something of that name and it still exists.
    [[nodiscard]] BodyId find_body(std::string_view name) const;
    [[nodiscard]] JointId find_joint(std::string_view name) const;

    /// @name Names for events
    /// These also answer for what the scene removed, or what broke, in the last step. Empty if there is no name.
    /// @{
    [[nodiscard]] std::string name(BodyId body) const;
    [[nodiscard]] std::string name(ShapeId shape) const;
    [[nodiscard]] std::string name(JointId joint) const;
    /// The shape's place among those of its body.
    [[nodiscard]] std::size_t index(ShapeId shape) const;
    /// @}

    /// Acts out the script's entries that are due before the next step, each once. Returns the first that failed.
    std::optional<Error> run_script();
    /// Runs the script, then steps the world by the scene's `dt`.
    std::optional<Error> step();

    /// As World::snapshot. The settings, script and `on_begin` listeners go into Snapshot::attachment.
    bool snapshot(Snapshot& into) const;
    /// A snapshot of a bare World works too, and leaves no script. After an error the scene is unchanged.
    [[nodiscard]] std::optional<Error> restore(const Snapshot& snapshot);

    /// As export_scene, along with the `on_begin` listeners and the rest of the script.
    [[nodiscard]] std::string to_text() const;

  private:
    friend struct detail::SceneState;
    Scene();
    std::unique_ptr<detail::SceneState> state_;
};

/// The world as the text of a scene, in which every number reads back exactly. Names are made unique, and joined
/// bodies are given one. Listeners, user data and the solver's memory of contacts are left out.
[[nodiscard]] CAROM_API std::string export_scene(const World& world, const SceneSettings& settings = {});

}  // namespace carom
