// Four cars throw crates about a level of single tiles. Every frame has a snapshot, a spawn, a removal and new motor
// rates, and every fourth frame first goes back six and plays them again. The score counts steps, replays included.
#include "games/games.hpp"

#include <cmath>

namespace carom::bench {
namespace {

class Rollback final : public Game {
  public:
    Rollback(Stage& on, int tiles) : Game(on), crates_(on, 0, 40), history_(snapshot_slots, crates_) {
        constexpr int depth = 10;
        Body level{.type = BodyType::fixed};
        for (int i = 0; i < tiles; ++i) {
            const int column = i / depth;
            level.shapes.push_back(box(1, 1, {real(column), -0.5F - real(i % depth)}));
        }
        stage.add_body(level);
        for (int i = 0; i < 4; ++i) {
            const Vec2 position{20 + 20 * real(i), 0.8F};
            cars_.push_back(stage.add_body({.position = position, .shapes = {box(2.4F, 0.5F)}}));
            for (const float side : {-0.9F, 0.9F}) {
                const Vec2 hub = position + Vec2{side, -0.4F};
                const Handle wheel = stage.add_body({.position = hub, .shapes = {{.geometry = Circle{0.4F}}}});
                axles_.push_back(stage.add_pin(cars_.back(), wheel, {.anchor = hub, .motor = Motor{0, 3}}));
            }
        }
    }

    void play(int frame) override {
        constexpr int replayed = 6;
        int first = frame;
        if (frame % 4 == 0 && frame >= replayed) {
            first -= replayed;
            stage.load(slot(first));
            crates_ = history_[slot(first)];
        }
        for (int tick = first; tick <= frame; ++tick) {
            // A replay has later news of the inputs, so it does not go quite as before.
            simulate(tick, real(frame) / 100);
        }
        stage.read_poses();
    }

  private:
    static std::size_t slot(int tick) { return static_cast<std::size_t>(tick) % snapshot_slots; }

    void simulate(int tick, float correction) {
        stage.save(slot(tick));
        history_[slot(tick)] = crates_;
        for (const Handle axle : axles_) {
            stage.set_motor_rate(axle, 12 * std::sin(real(tick) / 25 + correction));
        }
        const Vec2 thrower = stage.position(cars_[static_cast<std::size_t>(tick) % cars_.size()]);
        const Vec2 way = polar(1, 0.3F + 0.5F * real(tick / 4 % 6));
        crates_.add({.position = thrower + Vec2{0, 0.6F} + 1.5F * way,
                     .velocity = {8 * way.x, -2},
                     .shapes = {box(0.4F, 0.4F)}});
        stage.step();
        ++score;
    }

    std::vector<Handle> cars_;
    std::vector<Handle> axles_;
    Ring crates_;
    std::vector<Ring> history_;  // By slot.
};

}  // namespace

std::unique_ptr<Game> rollback_game(Stage& stage, int tiles) { return std::make_unique<Rollback>(stage, tiles); }

}  // namespace carom::bench
