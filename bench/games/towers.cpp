// Balls and blasts bring down towers of posts and beams. Blows wear a block down, and it breaks into three pieces.
// The score counts broken blocks.
#include "games/games.hpp"

namespace carom::bench {
namespace {

class Towers final : public Game {
  public:
    Towers(Stage& on, int blocks)
        : Game(on), towers_(blocks / 25), balls_(on, other, 2 + towers_), pieces_(on, other, blocks / 2) {
        stage.want_blows();
        stage.add_body({.type = BodyType::fixed, .shapes = {box(2 * spacing * real(towers_) + 200, 2, {0, -1})}});
        for (int tower = 0; tower < towers_; ++tower) {
            const float x = spacing * real(tower);
            for (int storey = 0; storey < 5; ++storey) {
                const float y = 2.4F * real(storey);
                for (const float post : {-2.0F, 0.0F, 2.0F}) {
                    add_block({x + post, y + 1}, {0.4F, 2});
                }
                for (const float beam : {-1.1F, 1.1F}) {
                    add_block({x + beam, y + 2.2F}, {2.2F, 0.4F});
                }
            }
        }
    }

    void play(int frame) override {
        const int period = 240 / towers_;
        if (frame % period == period / 2) {
            attack(frame / period);
        }
        advance();
        broken_.clear();
        for (const Blow& blow : stage.blows()) {
            wear(blow.a, blow.speed);
            wear(blow.b, blow.speed);
        }
        for (const std::size_t index : broken_) {
            shatter(blocks_[index].body);
        }
    }

  private:
    static constexpr std::uint32_t other = 0;
    static constexpr std::uint32_t block = 1;
    static constexpr Categories loose = 2;
    static constexpr float spacing = 14;

    struct Block {
        Handle body = 0;
        float health = 20;
    };

    void add_block(Vec2 position, Vec2 size) {
        const Shape shape{.geometry = Box{size.x, size.y}, .filter = {loose, all_categories, 0, all_categories}};
        blocks_.push_back({stage.add_body({.position = position, .shapes = {shape}}, label_of(block, blocks_.size()))});
    }

    // Each tower in turn gets a ball, and in the next round a blast.
    void attack(int turn) {
        const float x = spacing * real(turn % towers_);
        if (turn / towers_ % 2 == 0) {
            const Shape shape{.geometry = Circle{0.5F}, .density = 4, .filter = {.category = loose}};
            balls_.add(
                {.position = {x - 6, dice_.between(2, 9)}, .velocity = {22, 0}, .shapes = {shape}, .bullet = true});
            return;
        }
        const Vec2 center{x + dice_.between(-1, 3), -0.5F};
        for (const Handle body : stage.bodies_near(center, 5, loose)) {
            const Vec2 away = stage.position(body) - center;
            stage.apply_impulse(body, 6 / (1 + 0.4F * length(away)) * normalized(away));
        }
    }

    void wear(Label label, float speed) {
        if (label.kind == block && blocks_[label.index].health > 0 && speed > 3) {
            blocks_[label.index].health -= speed;
            if (blocks_[label.index].health <= 0) {
                broken_.push_back(label.index);
            }
        }
    }

    void shatter(Handle body) {
        const Vec2 position = stage.position(body);
        const Vec2 velocity = stage.velocity(body);
        stage.remove_body(body);
        const Shape shape{.geometry = Polygon{{{-0.2F, -0.12F}, {0.2F, -0.12F}, {0, 0.2F}}},
                          .density = 4,
                          .filter = {.category = loose}};
        for (int i = 0; i < 3; ++i) {
            const Vec2 way = polar(1, 2.1F * real(i));
            pieces_.add({.position = position + 0.22F * way, .velocity = velocity + way, .shapes = {shape}});
        }
        ++score;
    }

    Dice dice_{2};
    int towers_;
    std::vector<Block> blocks_;
    std::vector<std::size_t> broken_;
    Ring balls_;
    Ring pieces_;
};

}  // namespace

std::unique_ptr<Game> towers_game(Stage& stage, int blocks) { return std::make_unique<Towers>(stage, blocks); }

}  // namespace carom::bench
