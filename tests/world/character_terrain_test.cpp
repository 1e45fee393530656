// A character takes the same ground in the same way, however that is built.
#include "terrain.hpp"

namespace carom::test {
namespace {

// A random character, with y up and in metres whatever the site. It heads along +x.
class Trail {
  public:
    Trail(int seed, Build way) : dice(static_cast<std::uint64_t>(seed)), build(way) {}

    // `turn` makes a wall or a ceiling of it.
    void lay(const std::vector<Vec2>& outline, float turn = 0) {
        const Site turned{site.origin, site.angle + turn, site.scale};
        TerrainBuilder(world, dice, turned, piece).build(build, outline);
    }

    void start(Vec2 center) {
        const float scale = site.scale;
        const Vec2 end{0, (height - width) / 2 * scale};
        const float radius = width / 2 * scale;
        const std::array<Geometry, 4> forms{Box{width * scale, height * scale}, Capsule{-end, end, radius},
                                            Circle{radius}, Box{radius, height * scale - radius, radius / 2}};
        hero = create_character(world, forms.at(form), site.place(center), {.angle = site.angle});
    }

    // On the level at y = 0, a little before x = 0.
    void stand() {
        start({-width * dice.between(1, 1.3F), height / 2});
        tick(0);
    }

    void tick(float run, std::optional<float> lift = {}) {
        world.step(step);
        const float fall = site.local_heading(hero.velocity).y / site.scale - gravity * step;
        hero.velocity = site.scale * site.heading({run, lift.value_or(fall)});
        move_character(world, hero, step);
    }

    [[nodiscard]] Vec2 at() const { return site.local(hero.position); }

    void lay_stairs(float riser, float tread, float distance) {
        std::vector<Vec2> outline{{-3, 0}, {0, 0}};
        while (outline.back().x < distance + 2) {
            outline.push_back(outline.back() + Vec2{0, riser});
            outline.push_back(outline.back() + Vec2{tread, 0});
        }
        lay(outline);
    }

    // It may be ahead or behind by its skin and by what it takes to get onto a stair.
    [[nodiscard]] ::testing::AssertionResult walks_to(float x) {
        float expected = at().x;
        while (expected < x) {
            tick(speed);
            expected += speed * step;
            if (!hero.ground || hero.wall || std::abs(at().x - expected) > 2 * skin + 0.01F) {
                return ::testing::AssertionFailure() << "at " << at() << " for " << expected << ", ground "
                                                     << hero.ground.normal << ", wall " << hero.wall.normal;
            }
        }
        return ::testing::AssertionSuccess();
    }

    Dice dice;
    Build build;
    Site site = random_site(dice);
    std::size_t form = static_cast<std::size_t>(dice.below(4));
    float width = dice.between(0.4F, 1);
    float height = form == 2 ? width : width * dice.between(1.2F, 2.5F);
    float skin = 0.04F * width;
    float step = dice.pick(std::array{1.0F / 30, 1.0F / 60, 1.0F / 120});
    float gravity = dice.between(10, 30);
    float speed = spread(dice, 2, 12);
    float piece = spread(dice, 0.2F, 2);
    World world = strict_world({.gravity = site.scale * site.heading({0, -gravity}), .units_per_meter = site.scale});
    Character hero;
};

template <class Law>
void on_random_trails(Law law) {
    for (int seed = 0; seed < repeats(8, 1) * build_count && !::testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        Trail trail(seed, static_cast<Build>(seed % build_count));
        law(trail);
    }
}

TEST(CharacterTerrain, ItKeepsItsPaceAndItsFeetOnHills) {
    on_random_trails([](Trail& trail) {
        // It keeps only to ground that drops by less than a quarter of its height in one move.
        const float steepest = std::min(std::atan(0.2F * trail.height / (trail.speed * trail.step)), 0.85F);
        std::vector<Vec2> outline{{-3, 0}, {0, 0}};
        for (float slope = 0; outline.back().x < 7;) {
            slope = std::clamp(slope + trail.dice.between(-0.6F, 0.6F), -steepest, steepest);
            outline.push_back(outline.back() + spread(trail.dice, 0.1F, 1.5F) * direction(slope));
        }
        trail.lay(outline);
        trail.stand();
        EXPECT_TRUE(trail.walks_to(5));
    });
}

TEST(CharacterTerrain, RunningUpStairsItNeverLeavesThem) {
    on_random_trails([](Trail& trail) {
        trail.speed = trail.width * trail.dice.between(0.3F, 0.8F) / trail.step;
        const float riser = trail.height * trail.dice.between(0.1F, 0.24F);
        trail.lay_stairs(riser, trail.width * trail.dice.between(1, 2), 8);
        trail.stand();
        EXPECT_TRUE(trail.walks_to(8));
    });
}

TEST(CharacterTerrain, AStrideThatEndsOnTheEdgeOfASecondStairDoesNotStopIt) {
    on_random_trails([](Trail& trail) {
        const float tread = trail.width * trail.dice.between(0.5F, 1);
        trail.speed = tread * trail.dice.between(1, 1.5F) / trail.step;
        trail.lay_stairs((trail.height / 4 + trail.skin * trail.dice.between(0.5F, 1)) / 2, tread, 8);
        trail.stand();
        EXPECT_TRUE(trail.walks_to(8));
    });
}

TEST(CharacterTerrain, GoingDownStairsGainsItNoDistance) {
    on_random_trails([](Trail& trail) {
        trail.speed = trail.width * trail.dice.between(0.03F, 0.1F) / trail.step;
        const float riser = trail.height * trail.dice.between(0.1F, 0.24F);
        trail.lay_stairs(-riser, trail.width * trail.dice.between(0.6F, 1), 6);
        trail.stand();
        EXPECT_TRUE(trail.walks_to(6));
    });
}

TEST(CharacterTerrain, ItFindsNoFootholdOnASteepSlope) {
    on_random_trails([](Trail& trail) {
        trail.piece = trail.dice.between(0.05F, 0.15F);
        const Vec2 top = 3 * direction(trail.dice.between(0.9F, 1.4F));
        trail.lay({{-2, 0}, {0, 0}, top, top + Vec2{1, 0}});
        trail.stand();
        for (float distance = 0; distance < 3 * trail.width; distance += trail.speed * trail.step) {
            trail.tick(trail.speed);
            ASSERT_NEAR(trail.at().y, trail.height / 2, trail.skin);
        }
        EXPECT_TRUE(trail.hero.wall);
    });
}

TEST(CharacterTerrain, PressedToAWallItFallsFreely) {
    on_random_trails([](Trail& trail) {
        trail.lay({{-8, 0}, {3, 0}}, pi / 2);
        trail.start({-trail.width / 2, 0});
        float fall = 0;
        for (float y = 0; y > -5;) {
            trail.tick(trail.speed);
            fall += trail.gravity * trail.step;
            y -= fall * trail.step;
            ASSERT_TRUE(within(trail.at(), {-trail.width / 2, y}, 0.01F));
            ASSERT_TRUE(within(trail.site.local_heading(trail.hero.wall.normal), {-1, 0}, 0.05F));
        }
    });
}

TEST(CharacterTerrain, PressedToACeilingItKeepsItsPace) {
    on_random_trails([](Trail& trail) {
        const float slope = spread(trail.dice, 0.002F, 0.5F);
        trail.lay({{-9, 0}, {3, 0}}, pi - slope);
        trail.start({0, -(trail.height + trail.width * std::tan(slope)) / 2 - 0.1F});
        for (float x = 0; x < 5;) {
            trail.tick(trail.speed, 0.6F / trail.step);
            x += trail.speed * trail.step;
            ASSERT_NEAR(trail.at().x, x, 0.01);
            ASSERT_TRUE(trail.hero.ceiling && !trail.hero.wall);
        }
    });
}

}  // namespace
}  // namespace carom::test
