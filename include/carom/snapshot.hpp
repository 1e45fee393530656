/// @file
/// A world's whole state, for rollback and for saved games.
#pragma once

#include <carom/api.hpp>
#include <carom/error.hpp>
#include <carom/ids.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace carom {

class World;

/// Filled by World::snapshot and read by World::restore. Reuse one: it keeps its memory, and shares whatever
/// has not changed (shapes, joints' parameters, names) with other snapshots of the same world.
class CAROM_API Snapshot {
  public:
    Snapshot();
    Snapshot(const Snapshot& other);
    Snapshot(Snapshot&& other) noexcept;
    Snapshot& operator=(const Snapshot& other);
    Snapshot& operator=(Snapshot&& other) noexcept;
    ~Snapshot();

    [[nodiscard]] bool empty() const;

    /// The game's own bytes, which are encoded and checksummed along with the world.
    std::string attachment;

    /// The versioned file format, the same on every platform. Listeners are not in it.
    [[nodiscard]] std::string encode() const;
    static Result<Snapshot> decode(std::string_view bytes);

    /// Whether the bytes begin as an encoded snapshot does.
    [[nodiscard]] static bool is_encoded(std::string_view bytes);

    /// Writes atomically: on any failure the old file stays whole. Returns the error, if there was one.
    [[nodiscard]] std::optional<Error> save(const std::filesystem::path& path) const;
    static Result<Snapshot> load(const std::filesystem::path& path);

  private:
    friend class World;
    struct Data;
    std::unique_ptr<Data> data_;
};

/// The first way in which two worlds differ.
struct Difference {
    BodyId body{};
    std::string message{};  ///< Names the body, the quantity and both values.
};

/// Finds the body behind a mismatch of World::state_hash. Empty if the hashes agree.
[[nodiscard]] CAROM_API std::optional<Difference> first_difference(const World& a, const World& b);

}  // namespace carom
