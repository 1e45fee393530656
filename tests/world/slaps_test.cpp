// A tilted slab lands on one corner, and its face then comes down flat. Without restitution it stays there, if it is
// 1.42 times as wide as it is high, or more (Housner, 1963). No hidden corner may change that.
#include "stage.hpp"
#include "terrain.hpp"

namespace carom::test {
namespace {

class Slaps : public Framed {};
INSTANTIATE_TEST_SUITE_P(, Slaps, ::testing::ValuesIn(framings), framing_name);

struct Slab {
    float height;
    float width;

    explicit Slab(Dice& dice) : height(spread(dice, 0.15F, 1)), width(height * dice.between(1.5F, 4)) {}

    [[nodiscard]] BodyDef falling(Dice& dice) const {
        return {.position = {0, width / 2 + height},
                .angle = dice.between(-0.4F, 0.4F),
                .velocity = {dice.between(-1, 1), -dice.between(0, 9)}};
    }

    /// Whether its centre ever rises to a tenth of a metre above where it would lie.
    [[nodiscard]] bool hops(Stage& stage, BodyId body) const {
        bool has_landed = false;
        for (int step = 0; step < 90; ++step) {
            stage.run(1);
            has_landed = has_landed || stage.position(body).y < height / 2 + 0.05F;
            if (has_landed && stage.position(body).y > height / 2 + 0.1F) {
                return true;
            }
        }
        return !has_landed;
    }
};

TEST_P(Slaps, ASlabStaysDownOnAnyLevelGround) {
    Dice dice(1);
    const int trials = repeats(40, 1) * build_count;
    int hops = 0;
    for (int trial = 0; trial < trials; ++trial) {
        const Slab slab(dice);
        Stage stage(GetParam());
        const float start = -6 - dice.between(0, 1);
        TerrainBuilder(stage.world(), dice, {.angle = GetParam().turn, .scale = GetParam().units_per_meter},
                       slab.width * spread(dice, 0.3F, 1.5F))
            .build(static_cast<Build>(trial % build_count), {{start, 0}, {6, 0}});
        hops += slab.hops(stage, stage.add(slab.falling(dice), Box{slab.width, slab.height})) ? 1 : 0;
    }
    EXPECT_LE(hops, trials / 100 + 1);
}

TEST_P(Slaps, ASlabOfSeveralPiecesStaysDown) {
    Dice dice(2);
    const int trials = repeats(400, 10);
    int hops = 0;
    for (int trial = 0; trial < trials; ++trial) {
        const Slab slab(dice);
        Stage stage(GetParam());
        stage.add_static({0, -1}, Box{40, 2});
        const BodyId body = stage.add(slab.falling(dice));
        float left = -slab.width / 2;
        for (int to_come = 2 + dice.below(3); to_come > 0; --to_come) {
            const float piece = (slab.width / 2 - left) * (to_come == 1 ? 1 : dice.between(0.2F, 0.7F));
            stage.add_shape(body, Box{piece, slab.height}, {.offset = {left + piece / 2, 0}});
            left += piece;
        }
        hops += slab.hops(stage, body) ? 1 : 0;
    }
    EXPECT_LE(hops, trials / 100 + 1);
}

}  // namespace
}  // namespace carom::test
