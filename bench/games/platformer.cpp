// A level of single tiles, 20 deep. A character runs, jumps and digs, and each tile that he digs leaves a rock.
// Walkers turn at walls, which they find with a ray, and lifts carry crates. The score counts the tiles dug.
#include "games/games.hpp"

#include <cmath>

namespace carom::bench {
namespace {

class Platformer final : public Game {
  public:
    Platformer(Stage& on, int tiles) : Game(on), columns_(tiles / depth), rocks_(on, 0, 30) {
        const Handle level = stage.add_body({.type = BodyType::fixed});
        for (int column = 0; column < columns_; ++column) {
            for (int row = 0; row < depth; ++row) {
                tiles_.push_back(stage.add_shape(level, box(1, 1, center(column, row))));
            }
        }
        for (int column = 30; column < columns_; column += 40) {
            const Shape shape{
                .geometry = Capsule{{0, -0.2F}, {0, 0.2F}, 0.4F}, .friction = 0, .filter = {.category = actor}};
            walkers_.push_back(
                {stage.add_body({.position = center(column, -2), .shapes = {shape}, .fixed_rotation = true})});
        }
        for (int column = 50; column < columns_; column += 100) {
            const Vec2 position = center(column, -7);
            lifts_.push_back(
                stage.add_body({.type = BodyType::kinematic, .position = position, .shapes = {box(4, 0.5F)}}));
            stage.add_body({.position = position + Vec2{0, 0.75F}, .shapes = {box(1, 1)}});
        }
        hero_.position = center(5, -2);
        stage.add_hero(hero_.position);
    }

    void play(int frame) override {
        for (Walker& walker : walkers_) {
            const Vec2 at = stage.position(walker.body);
            walker.way = stage.cast_ray(at, at + Vec2{0.6F * walker.way, 0}, ground) ? -walker.way : walker.way;
            stage.set_velocity(walker.body, {2 * walker.way, stage.velocity(walker.body).y});
        }
        for (const Handle lift : lifts_) {
            stage.set_velocity(lift, {0, 1.5F * std::sin(real(frame) / 40)});
        }
        if (frame % 10 == 0) {
            dig(static_cast<int>(hero_.position.x) - 2);
            dig(dice_.among(0, columns_ - 1));
        }
        advance();
        const bool jumps = hero_.grounded && frame % 45 < 3;
        hero_ = stage.move_hero({6, jumps ? 9 : hero_.velocity.y - 20 * time_step});
    }

  private:
    static constexpr int depth = 20;
    static constexpr Categories ground = 1;
    static constexpr Categories actor = 2;

    struct Walker {
        Handle body = 0;
        float way = 1;
    };

    // Rows count down from the surface, which rises and falls in terraces.
    static Vec2 center(int column, int row) {
        return {real(column), std::round(1.4F * std::sin(real(column) / 9)) - real(row)};
    }

    void dig(int column) {
        for (int row = 0; row < depth - 1; ++row) {
            if (const Handle tile = std::exchange(
                    tiles_[static_cast<std::size_t>(column) * depth + static_cast<std::size_t>(row)], 0)) {
                stage.remove_shape(tile);
                const Shape rock{.geometry = Box{0.4F, 0.4F}, .filter = {.category = actor}};
                rocks_.add(
                    {.position = center(column, row), .velocity = dice_.inside({-3, 3}, {0, 6}), .shapes = {rock}});
                ++score;
                return;
            }
        }
    }

    Dice dice_{5};
    int columns_;
    std::vector<Handle> tiles_;  // Column by column.
    std::vector<Walker> walkers_;
    std::vector<Handle> lifts_;
    Ring rocks_;
    Stride hero_;
};

}  // namespace

std::unique_ptr<Game> platformer_game(Stage& stage, int tiles) { return std::make_unique<Platformer>(stage, tiles); }

}  // namespace carom::bench
