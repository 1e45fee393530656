// The jointed scenes as games. Each rope, bridge or ragdoll is kicked once a second, and a crate drops near it every
// other second. The score counts the kicks.
#include "games/games.hpp"

#include <algorithm>
#include <string>

namespace carom::bench {
namespace {

class Puppets final : public Game {
  public:
    Puppets(Stage& on, const std::string& kind, int count, float kick)
        : Game(on), count_(count), kick_(kick), crates_(on, 0, 2 * count) {
        const Workload scene =
            std::ranges::find(jointed_workloads(), kind + "_" + std::to_string(count), &NamedWorkload::name)->make();
        for (const Body& body : scene.bodies) {
            bodies_.push_back(stage.add_body(body));
        }
        for (const Pin& pin : scene.pins) {
            stage.add_pin(bodies_[pin.a], bodies_[pin.b], pin);
        }
    }

    void play(int frame) override {
        // The first body is the ground, and the puppets share the rest equally.
        const int each = static_cast<int>(bodies_.size() - 1) / count_;
        for (int i = 0; i < count_; ++i) {
            const int beat = (frame + 7 * i) % 120;
            if (beat % 60 != 30) {
                continue;
            }
            const Handle body =
                bodies_[static_cast<std::size_t>(each * i) + static_cast<std::size_t>(dice_.among(1, each))];
            stage.set_velocity(body, kick_ * dice_.inside({-0.5F, 0.2F}, {0.5F, 1}));
            if (beat == 30) {
                crates_.add({.position = stage.position(body) + Vec2{0, 2}, .shapes = {box(0.6F, 0.6F)}});
            }
            ++score;
        }
        advance();
    }

  private:
    Dice dice_{4};
    int count_;
    float kick_;  // In metres a second.
    std::vector<Handle> bodies_;
    Ring crates_;
};

}  // namespace

std::unique_ptr<Game> ropes_game(Stage& stage, int ropes) {
    return std::make_unique<Puppets>(stage, "ropes", ropes, 8);
}

std::unique_ptr<Game> bridges_game(Stage& stage, int bridges) {
    return std::make_unique<Puppets>(stage, "bridges", bridges, 5);
}

std::unique_ptr<Game> ragdolls_game(Stage& stage, int ragdolls) {
    return std::make_unique<Puppets>(stage, "ragdolls", ragdolls, 20);
}

}  // namespace carom::bench
