// Small games, each written once over any engine.
#pragma once

#include "drafting.hpp"
#include "games/stage.hpp"

#include <utility>

namespace carom::bench {

/// Its constructor builds the level on a stage, which must outlive it.
class Game {
  public:
    explicit Game(Stage& on) : stage(on) {}
    virtual ~Game() = default;

    /// All that one frame asks of physics. Frames count from 0.
    virtual void play(int frame) = 0;

    /// Of shots, breaks, coins or the like. It shows that the engines played much the same game.
    int score = 0;

  protected:
    /// Steps, and reads what a renderer would.
    void advance() {
        stage.step();
        stage.read_poses();
    }

    Stage& stage;
};

struct NamedGame {
    std::string_view name;
    std::unique_ptr<Game> (*make)(Stage& stage, int size);
    int size;
    int frames;
    Vec2 gravity{0, -10};
};

/// Each game at three sizes.
[[nodiscard]] std::span<const NamedGame> standard_games();

[[nodiscard]] std::unique_ptr<Game> shooter_game(Stage& stage, int enemies);
[[nodiscard]] std::unique_ptr<Game> towers_game(Stage& stage, int blocks);
[[nodiscard]] std::unique_ptr<Game> hill_car_game(Stage& stage, int cars);
[[nodiscard]] std::unique_ptr<Game> pinball_game(Stage& stage, int tables);
[[nodiscard]] std::unique_ptr<Game> ropes_game(Stage& stage, int ropes);
[[nodiscard]] std::unique_ptr<Game> bridges_game(Stage& stage, int bridges);
[[nodiscard]] std::unique_ptr<Game> ragdolls_game(Stage& stage, int ragdolls);
[[nodiscard]] std::unique_ptr<Game> platformer_game(Stage& stage, int tiles);
[[nodiscard]] std::unique_ptr<Game> rollback_game(Stage& stage, int tiles);

inline Label label_of(std::uint32_t kind, std::size_t index) { return {kind, static_cast<std::uint32_t>(index)}; }

/// Calls `visit(one, other)` for both orders of each pair.
template <class Visit>
void each_way(std::span<const Meeting> meetings, Visit visit) {
    for (const Meeting& meeting : meetings) {
        visit(meeting.a, meeting.b);
        visit(meeting.b, meeting.a);
    }
}

/// Bodies that come and go. A new one takes the place of the oldest.
class Ring {
  public:
    Ring(Stage& stage, std::uint32_t kind, int size)
        : stage_(&stage), kind_(kind), bodies_(static_cast<std::size_t>(size)) {}

    void add(const Body& body) {
        remove(next_);
        bodies_[next_] = stage_->add_body(body, label_of(kind_, next_));
        next_ = (next_ + 1) % bodies_.size();
    }

    /// False if it was already gone.
    bool remove(std::size_t index) {
        const Handle body = std::exchange(bodies_[index], 0);
        if (body != 0) {
            stage_->remove_body(body);
        }
        return body != 0;
    }

  private:
    Stage* stage_;
    std::uint32_t kind_;
    std::vector<Handle> bodies_;
    std::size_t next_ = 0;
};

}  // namespace carom::bench
