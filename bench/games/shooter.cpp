// Seen from above. Each enemy in turn steers, looks for the hero and may fire. Shots go on the first thing that they
// touch, and an enemy that is shot leaves a coin, which is a sensor. The score counts hits on the hero and on enemies.
#include "games/games.hpp"

#include <cmath>

namespace carom::bench {
namespace {

class Shooter final : public Game {
  public:
    Shooter(Stage& on, int enemies)
        : Game(on),
          half_(10 + 2 * std::sqrt(real(enemies))),
          enemies_(static_cast<std::size_t>(enemies)),
          shots_(on, shot, 32 + enemies),
          coins_(on, coin, 8 + enemies / 4) {
        Body level{.type = BodyType::fixed};
        for (const float side : {-half_ - 1, half_ + 1}) {
            level.shapes.push_back(box(2, 2 * half_ + 4, {side, 0}));
            level.shapes.push_back(box(2 * half_ + 4, 2, {0, side}));
        }
        for (int i = 0; i < 10 + enemies / 3; ++i) {
            level.shapes.push_back(box(dice_.between(1, 3), dice_.between(1, 3), somewhere()));
        }
        stage.add_body(level, {wall});
        const Shape shape{.geometry = Circle{0.5F}, .density = 20, .filter = {hero, all_categories, 0, coin}};
        hero_ = stage.add_body({.shapes = {shape}, .fixed_rotation = true}, {hero});
        for (std::size_t i = 0; i < enemies_.size(); ++i) {
            spawn(i);
        }
    }

    void play(int frame) override {
        const Vec2 target = stage.position(hero_);
        stage.set_velocity(hero_, 6 * normalized(polar(half_ / 2, real(frame) / 90) - target));
        if (frame % 3 == 0) {
            fire(target, polar(1, 0.37F * real(frame)), 60, wall | enemy);
        }
        for (Enemy& one : enemies_) {
            const Vec2 at = stage.position(one.body);
            const Vec2 way = normalized(target - at);
            const std::optional<Label> seen = stage.cast_ray(at, target, wall | hero);
            const bool sees = seen && seen->kind == hero;
            stage.set_velocity(one.body, sees ? 2.5F * way : 1.5F * perpendicular(way));
            if (sees && frame >= one.loaded_at) {
                fire(at, way, 30, wall | hero);
                one.loaded_at = frame + dice_.among(40, 80);
            }
        }
        advance();
        settle_meetings();
    }

  private:
    // Both kinds and categories.
    static constexpr std::uint32_t wall = 1;
    static constexpr std::uint32_t hero = 2;
    static constexpr std::uint32_t enemy = 4;
    static constexpr std::uint32_t shot = 8;
    static constexpr std::uint32_t coin = 16;

    struct Enemy {
        Handle body = 0;
        int loaded_at = 0;
        bool hit = false;
    };

    Vec2 somewhere() { return polar(dice_.between(4, half_ - 1), dice_.between(0, 2 * pi)); }

    void spawn(std::size_t index) {
        const Shape shape{.geometry = Circle{0.4F}, .filter = {.category = enemy}};
        enemies_[index] = {stage.add_body({.position = somewhere(), .shapes = {shape}, .fixed_rotation = true},
                                          label_of(enemy, index)),
                           dice_.among(0, 60)};
    }

    void fire(Vec2 from, Vec2 way, float speed, Categories mask) {
        const Shape shape{.geometry = Circle{0.08F}, .filter = {shot, mask, 0, mask}};
        shots_.add({.position = from + 0.6F * way, .velocity = speed * way, .shapes = {shape}, .bullet = true});
    }

    void settle_meetings() {
        fallen_.clear();
        each_way(stage.meetings(), [&](Label one, Label other) {
            if (one.kind == shot && shots_.remove(one.index) && other.kind != wall) {
                ++score;
                if (other.kind == enemy && !std::exchange(enemies_[other.index].hit, true)) {
                    fallen_.push_back(other.index);
                }
            } else if (one.kind == coin) {
                coins_.remove(one.index);
            }
        });
        for (const std::size_t index : fallen_) {
            const Shape shape{.geometry = Circle{0.6F}, .filter = {coin, hero, 0, hero}, .sensor = true};
            coins_.add({.type = BodyType::fixed, .position = stage.position(enemies_[index].body), .shapes = {shape}});
            stage.remove_body(enemies_[index].body);
            spawn(index);
        }
    }

    Dice dice_{1};
    float half_;
    Handle hero_ = 0;
    std::vector<Enemy> enemies_;
    std::vector<std::size_t> fallen_;
    Ring shots_;
    Ring coins_;
};

}  // namespace

std::unique_ptr<Game> shooter_game(Stage& stage, int enemies) { return std::make_unique<Shooter>(stage, enemies); }

}  // namespace carom::bench
