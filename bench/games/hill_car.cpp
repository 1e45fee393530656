// Cars with sprung wheels drive over one long chain, 300 m of it for each, with their motors set in every frame.
// The score counts the coins that they pick up.
#include "games/games.hpp"

#include <cmath>

namespace carom::bench {
namespace {

class HillCar final : public Game {
  public:
    HillCar(Stage& on, int cars) : Game(on), coins_(on, coin, coins_each * cars) {
        const float end = course * real(cars);
        Chain hills{{{0, 50}, {end, 50}}, true};
        for (int i = 2 * static_cast<int>(end); i >= 0; --i) {
            hills.points.push_back({real(i) / 2, height(real(i) / 2)});
        }
        stage.add_body({.type = BodyType::fixed, .shapes = {{.geometry = hills, .friction = 0.9F}}});
        for (int i = 0; i < coins_each * cars; ++i) {
            const float x = course / coins_each * real(i);
            const Shape shape{.geometry = Circle{0.5F}, .filter = {coin, car, 0, car}, .sensor = true};
            coins_.add({.type = BodyType::fixed, .position = {x, height(x) + 1.2F}, .shapes = {shape}});
        }
        for (int i = 0; i < cars; ++i) {
            const float x = course * real(i) + 10;
            add_car({x, height(x) + 1.6F});
        }
    }

    void play(int frame) override {
        for (std::size_t i = 0; i < axles_.size(); ++i) {
            const int driver = static_cast<int>(i / 2);
            stage.set_motor_rate(axles_[i], -20 - 6 * std::sin(real(frame + 50 * driver) / 60));
        }
        advance();
        each_way(stage.meetings(),
                 [&](Label one, Label /*other*/) { score += one.kind == coin && coins_.remove(one.index) ? 1 : 0; });
    }

  private:
    // Both kinds and categories.
    static constexpr std::uint32_t car = 2;
    static constexpr std::uint32_t coin = 4;
    static constexpr float course = 300;
    static constexpr int coins_each = 50;

    static float height(float x) { return 2 * std::sin(x / 11) + 0.5F * std::sin(x / 3.7F) + 0.05F * std::sin(x); }

    void add_car(Vec2 position) {
        const Polygon hull{{{-1.5F, -0.3F}, {1.5F, -0.3F}, {1.5F, 0}, {0.2F, 0.5F}, {-1.2F, 0.5F}, {-1.5F, 0.1F}}};
        const Shape shape{.geometry = hull, .filter = {car, all_categories, 0, coin}};
        const Handle chassis = stage.add_body({.position = position, .shapes = {shape}}, {car});
        for (const float side : {-1.1F, 1.1F}) {
            const Vec2 hub = position + Vec2{side, -0.5F};
            const Shape tyre{.geometry = Circle{0.4F}, .density = 1.5F, .friction = 1.2F};
            const Handle wheel = stage.add_body({.position = hub, .shapes = {tyre}});
            axles_.push_back(stage.add_wheel(chassis, wheel, {hub, 5, 0.7F, 0.25F, 4}));
        }
    }

    std::vector<Handle> axles_;
    Ring coins_;
};

}  // namespace

std::unique_ptr<Game> hill_car_game(Stage& stage, int cars) { return std::make_unique<HillCar>(stage, cars); }

}  // namespace carom::bench
