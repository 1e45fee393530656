// Tables side by side. Each is a chain with two motored flippers, bumpers that kick, and three balls that are bullets.
// A sensor in the drain serves a new ball. The score counts kicks.
#include "games/games.hpp"

namespace carom::bench {
namespace {

class Pinball final : public Game {
  public:
    Pinball(Stage& on, int tables) : Game(on), balls_(balls_each * static_cast<std::size_t>(tables)) {
        for (int i = 0; i < tables; ++i) {
            add_table(origin(static_cast<std::size_t>(i)));
        }
        for (std::size_t i = 0; i < balls_.size(); ++i) {
            serve(i);
        }
    }

    void play(int /*frame*/) override {
        for (std::size_t table = 0; 2 * table < flippers_.size(); ++table) {
            bool pressed = false;
            for (std::size_t i = balls_each * table; i < balls_each * (table + 1); ++i) {
                pressed = pressed || (stage.position(balls_[i]).y < 1 && stage.velocity(balls_[i]).y < 0);
            }
            stage.set_motor_rate(flippers_[2 * table], pressed ? 20 : -10);
            stage.set_motor_rate(flippers_[2 * table + 1], pressed ? -20 : 10);
        }
        advance();
        each_way(stage.meetings(), [&](Label one, Label other) {
            if (one.kind == ball && other.kind == bumper) {
                const Handle body = balls_[one.index];
                stage.apply_impulse(body, 1.5F * normalized(stage.position(body) - bumpers_[other.index]));
                ++score;
            } else if (one.kind == ball && other.kind == drain) {
                stage.remove_body(balls_[one.index]);
                serve(one.index);
            }
        });
    }

  private:
    // Both kinds and categories.
    static constexpr std::uint32_t ball = 2;
    static constexpr std::uint32_t bumper = 4;
    static constexpr std::uint32_t drain = 8;
    static constexpr std::size_t balls_each = 3;

    static Vec2 origin(std::size_t table) { return {20 * static_cast<float>(table), 0}; }

    void add_table(Vec2 at) {
        Chain rim{{{-2.3F, -4}, {-2.3F, 0.3F}, {-7, 4}}, true};
        for (int i = 0; i <= 48; ++i) {
            rim.points.push_back(Vec2{0, 16} + polar(7, pi - pi * real(i) / 48));
        }
        rim.points.insert(rim.points.end(), {{7, 4}, {2.3F, 0.3F}, {2.3F, -4}});
        const Handle table =
            stage.add_body({.type = BodyType::fixed, .position = at, .shapes = {{.geometry = rim, .friction = 0.1F}}});
        const Shape gutter{
            .geometry = Box{4.6F, 1.5F}, .offset = {0, -3.2F}, .filter = {drain, ball, 0, ball}, .sensor = true};
        stage.add_body({.type = BodyType::fixed, .position = at, .shapes = {gutter}}, {drain});

        for (int i = 0; i < 8; ++i) {
            bumpers_.push_back(at + Vec2{0, 13} + polar(2 + 2 * real(i % 2), 0.3F + pi * real(i) / 4));
            const Shape shape{.geometry = Circle{0.6F}, .restitution = 0.6F, .filter = {.category = bumper}};
            stage.add_body({.type = BodyType::fixed, .position = bumpers_.back(), .shapes = {shape}},
                           label_of(bumper, bumpers_.size() - 1));
        }
        for (const float side : {-1.0F, 1.0F}) {
            const Vec2 pivot = at + Vec2{2.1F * side, 0};
            const Shape bat{.geometry = Capsule{{}, {-1.6F * side, 0}, 0.18F}, .density = 2};
            flippers_.push_back(
                stage.add_pin(table, stage.add_body({.position = pivot, .shapes = {bat}}),
                              {.anchor = pivot, .limits = Limits{-0.45F, 0.45F}, .motor = Motor{0, 600}}));
        }
    }

    void serve(std::size_t index) {
        const Shape shape{
            .geometry = Circle{0.22F}, .restitution = 0.3F, .filter = {ball, all_categories, 0, bumper | drain}};
        const Vec2 position = origin(index / balls_each) + Vec2{6.5F, 6 + static_cast<float>(index % balls_each)};
        balls_[index] = stage.add_body(
            {.position = position, .velocity = {0, dice_.between(20, 35)}, .shapes = {shape}, .bullet = true},
            label_of(ball, index));
    }

    Dice dice_{3};
    std::vector<Handle> balls_;
    std::vector<Handle> flippers_;
    std::vector<Vec2> bumpers_;
};

}  // namespace

std::unique_ptr<Game> pinball_game(Stage& stage, int tables) { return std::make_unique<Pinball>(stage, tables); }

}  // namespace carom::bench
