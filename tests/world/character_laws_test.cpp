// The character against mechanics, over families of random sizes, masses, speeds, units and step lengths.
#include "world/random_worlds.hpp"
#include "world/support.hpp"

#include <array>
#include <cmath>
#include <sstream>

namespace carom::test {
namespace {

// A random character on a floor. Tests speak in metres and kilograms, with y up and the hero heading along +x.
class Yard {
  public:
    explicit Yard(int seed) : dice(static_cast<std::uint64_t>(seed)) {
        const float radius = width / 2 * scale;
        const Vec2 end = units({0, (height - width) / 2});
        const std::array<Geometry, 3> forms{Box{width * scale, height * scale}, Capsule{-end, end, radius},
                                            Circle{radius}};
        hero = create_character(world, forms.at(form), units({-width / 2, height / 2}));
        hero.mass = mass;
        hero.strength = strength * scale;
        block({-200, -1}, {200, 0});
        tick(0);
    }

    [[nodiscard]] Vec2 units(Vec2 v) const { return {scale * mirror * v.x, scale * flip * v.y}; }
    [[nodiscard]] Vec2 metres(Vec2 v) const { return {mirror * v.x / scale, flip * v.y / scale}; }
    // Its front, and its soles.
    [[nodiscard]] Vec2 toes() const { return metres(hero.position) + Vec2{width / 2, -height / 2}; }
    float spread(float low, float high) { return test::spread(dice, low, high); }

    BodyId block(Vec2 low, Vec2 high, std::optional<float> kilograms = {}) {
        return add(world,
                   {.type = kilograms ? BodyType::dynamic : BodyType::fixed,
                    .position = units(0.5F * (low + high)),
                    .mass = kilograms},
                   Box{scale * (high.x - low.x), scale * (high.y - low.y)}, {.friction = friction});
    }

    // Too tall to step on, and too long to tip over.
    BodyId crate(float x, float kilograms) { return block({x, 0}, {x + 1.5F * height, 0.7F * height}, kilograms); }

    void tick(float run) {
        world.step(step);
        hero.velocity = Vec2{units({run, 0}).x, hero.velocity.y} + step * world.def().gravity;
        move_character(world, hero, step);
    }

    // Calls `each` after every move. Returns the time that passed.
    template <class Each = void (*)()>
    float go(
        float run, float seconds, Each each = [] {}) {
        const auto steps = static_cast<int>(std::lround(seconds / step));
        for (int i = 0; i < steps; ++i) {
            tick(run);
            each();
        }
        return static_cast<float>(steps) * step;
    }

    float jump(float take_off) {
        hero.velocity = units({0, take_off});
        float highest = 0;
        go(0, take_off / gravity + 0.1F, [&] { highest = std::max(highest, toes().y); });
        return highest;
    }

    [[nodiscard]] std::string describe() const {
        std::ostringstream text;
        text << "form " << form << ", " << width << " x " << height << " m, " << mass << " kg, " << strength << " N, "
             << speed << " m/s, g " << gravity << ", friction " << friction << ", " << 1 / step << " Hz, scale "
             << scale;
        return text.str();
    }

    Dice dice;
    std::size_t form = static_cast<std::size_t>(dice.below(3));
    float scale = dice.one_in(2) ? 1 : 32;
    float flip = dice.one_in(2) ? 1 : -1;
    float mirror = dice.one_in(2) ? 1 : -1;
    float step = dice.pick(std::array{1.0F / 30, 1.0F / 60, 1.0F / 60, 1.0F / 120});
    float gravity = dice.between(10, 30);
    float friction = dice.between(0.2F, 0.8F);
    float width = dice.between(0.5F, 1);
    float height = form == 2 ? width : width * dice.between(1.5F, 2.5F);
    float mass = spread(20, 200);
    float strength = spread(200, 5000);
    float speed = spread(0.5F, 8);
    // The most that it can slide along the floor.
    float limit = strength / (friction * gravity);
    World world = strict_world({.gravity = units({0, -gravity}), .units_per_meter = scale});
    Character hero;
};

template <class Law>
void in_random_yards(Law law) {
    for (int seed = 0; seed < repeats(24, 4); ++seed) {
        Yard yard(seed);
        SCOPED_TRACE("seed " + std::to_string(seed) + ": " + yard.describe());
        law(yard);
    }
}

TEST(CharacterLaws, WeighsWhatItsShapeDoes) {
    World world = strict_world();
    EXPECT_FLOAT_EQ(create_character(world, Box{0.5F, 2}, {}, {.density = 70}).mass, 70);
}

TEST(CharacterLaws, APileSleepsUnderItWhileItStandsStill) {
    in_random_yards([](Yard& yard) {
        const int levels = 1 + yard.dice.below(4);
        const float kilograms = yard.mass * yard.spread(0.2F, 5);
        for (int level = 0; level < levels; ++level) {
            yard.block({4, real(level)}, {6, real(level + 1)}, kilograms);
        }
        teleport_character(yard.world, yard.hero,
                           yard.units({yard.dice.between(4.6F, 5.4F), real(levels) + yard.height}));
        yard.go(0, 6);
        EXPECT_NEAR(yard.toes().y, levels, 0.05);
        EXPECT_EQ(yard.world.statistics().awake_bodies, 0U);
    });
}

TEST(CharacterLaws, WithoutStrengthItPushesNothing) {
    in_random_yards([](Yard& yard) {
        yard.hero.strength = 0;
        const BodyId crate = yard.crate(0, yard.spread(0.01F, 100));
        yard.go(yard.speed, 1);
        EXPECT_EQ(yard.hero.wall.body, crate);
        EXPECT_NEAR(yard.toes().x, 0, 0.01);
    });
}

void add_bottle(Yard& yard, float x) {
    yard.block({x, 0}, {x + yard.dice.between(0.06F, 0.3F), yard.height * yard.dice.between(0.05F, 0.8F)},
               yard.spread(0.005F, 0.05F));
}

TEST(CharacterLaws, ABottleDoesNotSlowIt) {
    in_random_yards([](Yard& yard) {
        add_bottle(yard, yard.dice.between(0, 0.5F));
        const float seconds = yard.go(yard.speed, 3 / yard.speed);
        EXPECT_GT(yard.toes().x, yard.speed * (seconds - 2 * yard.step) - 0.2);
    });
}

TEST(CharacterLaws, AHeapOfLitterNeitherStopsItNorCarriesItOff) {
    in_random_yards([](Yard& yard) {
        for (int bottle = 0; bottle < 6; ++bottle) {
            add_bottle(yard, 0.2F + 0.4F * static_cast<float>(bottle));
        }
        const float distance = yard.speed * yard.go(yard.speed, 6 / yard.speed);
        EXPECT_GT(yard.toes().x, 0.7 * distance);
        EXPECT_LT(yard.toes().x, 1.3 * distance);
    });
}

TEST(CharacterLaws, RoughLitterDoesNotJamUnderARoundFoot) {
    in_random_yards([](Yard& yard) {
        yard.friction = 2;
        yard.world.set_def(yard.hero.ground.shape, {.friction = yard.friction});
        yard.block({0.1F, 0}, yard.width * Vec2{yard.dice.between(0.7F, 1.2F), yard.dice.between(0.25F, 0.35F)},
                   yard.spread(0.005F, 0.05F));
        const float distance = yard.speed * yard.go(yard.speed, 3 / yard.speed);
        // A box has no round foot.
        EXPECT_TRUE(yard.form == 0 || yard.toes().x > 0.7F * distance) << yard.toes().x << " of " << distance;
    });
}

TEST(CharacterLaws, ItStepsOntoALooseCrateWithoutMovingIt) {
    in_random_yards([](Yard& yard) {
        yard.hero.strength = 0;
        const float top = yard.height * yard.dice.between(0.08F, 0.24F);
        const BodyId crate = yard.block({0.3F, 0}, {3.3F, top}, yard.spread(1, 100));
        const float seconds = yard.go(yard.speed, 2 / yard.speed);
        EXPECT_NEAR(yard.metres(yard.world.position(crate)).x, 1.8, 0.03);
        EXPECT_TRUE(within(yard.toes(), {yard.speed * seconds, top}, 0.03F));
    });
}

TEST(CharacterLaws, ItCannotPushTheCartThatItStandsIn) {
    in_random_yards([](Yard& yard) {
        const BodyId cart = yard.block({-2, 0}, {2, 0.2F}, yard.spread(1, 10));
        yard.world.add_shape(cart, Box{0.2F * yard.scale, yard.scale}, {.offset = yard.units({0.5F, 0.6F})});
        teleport_character(yard.world, yard.hero, yard.units({-1, 0.2F + yard.height / 2}));
        yard.go(yard.speed, 3);
        EXPECT_EQ(yard.hero.wall.body, cart);
        EXPECT_NEAR(yard.metres(yard.world.position(cart)).x, 0, 0.01);
    });
}

TEST(CharacterLaws, UphillItMovesJustWhatItsStrengthOutdoes) {
    in_random_yards([](Yard& yard) {
        const float slope = yard.dice.between(0.05F, 0.15F);
        const Rotation turn = Rotation::from_angle(slope);
        yard.world.add_shape(yard.world.create_body({.type = BodyType::fixed}),
                             Polygon{{{}, yard.units({100, 0}), yard.units(rotate(turn, {100, 0}))}},
                             {.friction = yard.friction});
        const bool is_light = yard.dice.one_in(2);
        const float most = yard.strength / (yard.gravity * (turn.sin + yard.friction * turn.cos));
        const Vec2 start = rotate(turn, {2 + yard.height, 0.35F * yard.height});
        const BodyId crate = yard.crate(0, most * (is_light ? 0.8F : 1.2F));
        yard.world.teleport(crate, yard.units(start), yard.mirror * yard.flip * slope);
        yard.go(yard.speed, 3 / yard.speed + 2);
        const float moved = length(yard.metres(yard.world.position(crate)) - start);
        EXPECT_TRUE(is_light ? moved > 0.5F : moved < 0.03F) << is_light << ' ' << moved;
    });
}

TEST(CharacterLaws, ALoadSpeedsUpByNewtonsLawToItsPaceAndStaysItsWall) {
    in_random_yards([](Yard& yard) {
        const float load = yard.limit * yard.spread(0.001F, 0.8F);
        // A row, whose first may be far the lightest.
        std::vector<float> shares(static_cast<std::size_t>(1 + yard.dice.below(3)));
        float total = 0;
        for (float& share : shares) {
            total += share = yard.spread(0.001F, 1);
        }
        std::vector<BodyId> row;
        for (const float share : shares) {
            row.push_back(yard.crate(1.5F * yard.height * static_cast<float>(row.size()), load * share / total));
        }
        yard.go(0, 0.1F);
        const float acceleration = yard.strength / load - yard.friction * yard.gravity;
        const float run_up = yard.speed / acceleration;
        const float start = yard.metres(yard.world.position(row[0])).x;
        int lapses = 0;
        const auto watch = [&] {
            const float gap = yard.metres(yard.world.position(row[0])).x - start - yard.toes().x;
            lapses += yard.hero.wall.body == row[0] && std::abs(gap) < 0.04F * yard.width ? 0 : 1;
        };

        float seconds = yard.go(yard.speed, 0.7F * run_up, watch);
        const float slack = yard.speed * yard.step;
        EXPECT_NEAR(yard.toes().x, acceleration * seconds * seconds / 2, 0.05 * yard.toes().x + slack);
        yard.go(yard.speed, 0.3F * run_up + 0.5F, watch);
        const float before = yard.toes().x;
        seconds = yard.go(yard.speed, 1, watch);
        EXPECT_NEAR(yard.toes().x - before, yard.speed * seconds, 0.02 * yard.speed);
        EXPECT_NEAR(yard.metres(yard.hero.velocity).x, yard.speed, 0.02 * yard.speed);
        EXPECT_EQ(lapses, 0);
    });
}

TEST(CharacterLaws, WhatFrictionHoldsAgainstItsStrengthStaysPut) {
    in_random_yards([](Yard& yard) {
        const BodyId crate = yard.crate(0.1F, yard.limit * yard.spread(1.1F, 100));
        yard.go(yard.speed, 0.3F);
        int lapses = 0;
        yard.go(yard.speed, 2, [&] { lapses += yard.hero.wall.body == crate ? 0 : 1; });
        EXPECT_NEAR(yard.toes().x, 0.1, 0.01);
        EXPECT_NEAR(yard.metres(yard.hero.velocity).x, 0, 0.02);
        EXPECT_EQ(lapses, 0);
    });
}

TEST(CharacterLaws, ItPushesAStackAsOne) {
    in_random_yards([](Yard& yard) {
        const float load = yard.limit * yard.spread(0.001F, 0.3F);
        const float seam = 0.5F * yard.height;
        const BodyId lower = yard.block({0, 0}, {2 * yard.height, seam}, load);
        const BodyId upper = yard.block({0, seam}, {2 * yard.height, 2 * seam}, load * yard.dice.between(0.2F, 1));
        yard.go(yard.speed, 2);
        const BodyId wall = yard.hero.wall.body;
        EXPECT_TRUE(wall == lower || wall == upper);
        const float before = yard.toes().x;
        int lapses = 0;
        const float seconds = yard.go(yard.speed, 1, [&] { lapses += yard.hero.wall.body == wall ? 0 : 1; });
        EXPECT_NEAR(yard.toes().x - before, yard.speed * seconds, 0.03 * yard.speed);
        EXPECT_EQ(lapses, 0);
    });
}

TEST(CharacterLaws, ItCrushesNothingAgainstAWall) {
    in_random_yards([](Yard& yard) {
        const float length = 1.5F * yard.height;
        const BodyId crate = yard.crate(0.1F, yard.limit * yard.spread(1e-4F, 0.3F));
        yard.block({length + 0.5F, 0}, {length + 0.52F, 5});
        yard.go(yard.speed, 2.5F);
        EXPECT_NEAR(yard.toes().x, 0.5, 0.02);
        EXPECT_NEAR(yard.metres(yard.world.position(crate)).x, 0.5 + length / 2, 0.02);
        EXPECT_EQ(yard.hero.wall.body, crate);
        EXPECT_NEAR(yard.metres(yard.hero.velocity).x, 0, 0.02);
    });
}

TEST(CharacterLaws, ItCompressesASpringByItsStrengthOverTheStiffness) {
    in_random_yards([](Yard& yard) {
        const float travel = yard.dice.between(0.3F, 1);
        const float stiffness = yard.strength / travel;
        const float load = yard.limit * yard.spread(0.2F, 1);
        const BodyId plunger = yard.block({0, 0.05F}, {1, yard.height}, load);
        yard.world.create_joint({}, plunger, SliderJoint{.anchor = yard.world.position(plunger)});
        yard.world.create_joint({}, plunger,
                                SpringJoint{.anchor_a = yard.world.position(plunger) + yard.units({5, 0}),
                                            .stiffness = stiffness,
                                            .damping = 2 * std::sqrt(stiffness * load)});
        yard.go(yard.speed, 6);
        EXPECT_NEAR(yard.toes().x, travel, 0.03 * travel);
    });
}

TEST(CharacterLaws, AJumpSharesItsMomentumWithALid) {
    in_random_yards([](Yard& yard) {
        const float take_off = std::sqrt(2 * yard.gravity * yard.dice.between(1, 3));
        const float lid = yard.dice.one_in(2) ? 0.012F : yard.mass * yard.spread(1e-3F, 1);
        yard.block({-yard.width, yard.height}, {0, yard.height + 0.1F}, lid);
        yard.go(0, 0.1F);
        const float shared = take_off * yard.mass / (yard.mass + lid);
        // Steps of gravity cost half a step's rise.
        const float expected = shared * shared / (2 * yard.gravity) - shared * yard.step / 2;
        const float slack = (take_off - shared + yard.gravity * yard.step) * yard.step;
        EXPECT_NEAR(yard.jump(take_off), expected, 0.02 * expected + slack) << lid;
    });
}

TEST(CharacterLaws, ALidThatCannotMoveEndsAJump) {
    in_random_yards([](Yard& yard) {
        const BodyId lid = yard.block({-2, yard.height + 0.3F}, {2, yard.height + 0.5F}, yard.spread(0.01F, 10));
        yard.world.create_joint({}, lid, FixedJoint{.anchor = yard.world.position(lid)});
        yard.hero.velocity = yard.units({0, 15});
        int moves_under_it = 0;
        yard.go(0, 0.6F, [&] { moves_under_it += yard.hero.ceiling ? 1 : 0; });
        EXPECT_GE(moves_under_it, 1);
        EXPECT_LE(moves_under_it, 4);
        EXPECT_TRUE(yard.hero.ground);
    });
}

TEST(CharacterLaws, ALidDoesNotKeepItFromWalkingUphill) {
    in_random_yards([](Yard& yard) {
        yard.block({-2, yard.height}, {2, yard.height + 0.1F}, 0.012F);
        yard.world.add_shape(yard.world.create_body({.type = BodyType::fixed}),
                             Polygon{{yard.units({0.1F, 0}), yard.units({20, 0}), yard.units({20, 6})}});
        const float seconds = yard.go(yard.speed, 1 / yard.speed);
        EXPECT_NEAR(yard.toes().x, yard.speed * seconds, 0.05 + yard.speed * yard.step);
    });
}

TEST(CharacterLaws, StairsNeitherGainNorLoseItDistance) {
    in_random_yards([](Yard& yard) {
        const float riser = yard.height * yard.dice.between(0.08F, 0.24F);
        const float tread = yard.width * yard.dice.between(0.4F, 1.2F);
        for (int stair = 1; stair <= 20; ++stair) {
            yard.block({tread * static_cast<float>(stair), 0}, {100, riser * static_cast<float>(stair)});
        }
        const float pace = yard.speed / 2;
        float seconds = 0;
        float worst = 0;
        yard.go(pace, (20 * tread + 2) / pace, [&] {
            seconds += yard.step;
            worst = std::max(worst, std::abs(yard.toes().x - pace * seconds));
        });
        EXPECT_NEAR(yard.toes().y, 20 * riser, 1e-2);
        EXPECT_NEAR(yard.toes().x, pace * seconds, 0.01);
        EXPECT_LT(worst, 0.07 * yard.width);
    });
}

TEST(CharacterLaws, OnARopeItIsAPendulum) {
    in_random_yards([](Yard& yard) {
        const float rope = yard.dice.between(2, 8);
        const float swing = 0.15F * std::sqrt(yard.gravity * rope);
        teleport_character(yard.world, yard.hero, yard.units({0, 5}));
        const JointId joint =
            yard.world.create_joint({}, yard.hero.body, LimitJoint{.anchor_a = yard.units({0, 5 + rope})});
        yard.hero.velocity = yard.units({swing, 0});
        yard.hero.ground_velocity = {};
        yard.hero.simulated = true;
        move_character(yard.world, yard.hero, yard.step);

        const float rate = std::sqrt(yard.gravity / rope);
        float seconds = 0;
        float worst = 0;
        yard.go(0, 2 * pi / rate, [&] {
            seconds += yard.step;
            const float expected = swing / rate * std::sin(rate * seconds);
            worst = std::max(worst, std::abs(yard.metres(yard.hero.position).x - expected));
        });
        EXPECT_LT(worst, 0.03 * swing / rate);
        const float tension = yard.mass * (yard.gravity + swing * swing / rope);
        EXPECT_NEAR(yard.metres(yard.world.reaction(joint).force).y, tension, 0.02 * tension);

        // It lets go at the bottom, and flies on.
        yard.world.destroy(joint);
        yard.hero.simulated = false;
        EXPECT_NEAR(yard.metres(yard.hero.velocity).x, swing, 0.03 * swing);
        yard.go(0, 1.5F);
        EXPECT_EQ(yard.world.type(yard.hero.body), BodyType::kinematic);
        EXPECT_NEAR(yard.toes().y, 0, 1e-3);
        EXPECT_NEAR(length(yard.metres(yard.world.position(yard.hero.body) - yard.hero.position)), 0, 1e-3);
    });
}

TEST(CharacterLaws, ARopeOfLinksBearsItsWeight) {
    in_random_yards([](Yard& yard) {
        const int count = 3 + yard.dice.below(15);
        const float link_mass = yard.spread(0.05F, 2);
        const Filter rope{.group = -1};
        yard.world.set_filter(yard.hero.body, rope);
        BodyId last;
        std::vector<JointId> joints;
        for (int link = count; link > 0; --link) {
            const float top = 5 + 0.3F * static_cast<float>(link);
            const BodyId next = yard.block({-0.03F, top - 0.3F}, {0.03F, top}, link_mass);
            yard.world.set_filter(next, rope);
            joints.push_back(yard.world.create_joint(last, next, PinJoint{.anchor = yard.units({0, top})}));
            last = next;
        }
        teleport_character(yard.world, yard.hero, yard.units({0, 5}));
        yard.world.create_joint(last, yard.hero.body, PinJoint{.anchor = yard.hero.position});
        yard.hero.simulated = true;
        yard.go(0, 2);
        const float weight = (yard.mass + link_mass * static_cast<float>(count)) * yard.gravity;
        EXPECT_NEAR(yard.metres(yard.world.reaction(joints[0]).force).y, weight, 0.02 * weight);
        EXPECT_NEAR(yard.metres(yard.hero.position).y, 5, 0.02);
        EXPECT_FALSE(yard.hero.ground);
    });
}

TEST(CharacterLaws, SimulatedInWaterItDisplacesItsMass) {
    in_random_yards([](Yard& yard) {
        const float density = yard.mass / (yard.width * yard.height) * yard.dice.between(1.5F, 4);
        const float area = yard.scale * yard.scale;
        add_static(yard.world, yard.units({10, 5}), Box{10 * yard.scale, 10 * yard.scale},
                   {.field = Field{.density = density / area, .drag = 4 * density / area}});
        yard.go(8, 1);
        EXPECT_NEAR(yard.toes().y, 0, 1e-3);

        yard.world.set_geometry(yard.hero.shape, Box{yard.width * yard.scale, yard.height * yard.scale});
        teleport_character(yard.world, yard.hero, yard.units({10, 9}));
        yard.hero.velocity = {};
        yard.hero.simulated = true;
        yard.go(0, 6);
        EXPECT_NEAR(10 - yard.toes().y, yard.mass / (density * yard.width), 0.02);
    });
}

TEST(CharacterLaws, ItPassesWhatItIsSetToIgnoreOrIsJoinedTo) {
    in_random_yards([](Yard& yard) {
        const BodyId door = yard.block({0.1F, 0}, {0.3F, 3});
        const BodyId crate = yard.crate(0.4F, 1);
        const float start = yard.metres(yard.world.position(crate)).x;
        yard.world.set_ignored(door, yard.hero.body, true);
        yard.world.create_joint(yard.hero.body, crate, RotaryLimitJoint{}, {.collide = false});
        const float seconds = yard.go(yard.speed, 6 / yard.speed);
        EXPECT_NEAR(yard.toes().x, yard.speed * seconds, 1e-2);
        EXPECT_NEAR(yard.metres(yard.world.position(crate)).x, start, 1e-2);

        yard.world.set_ignored(door, yard.hero.body, false);
        yard.go(-yard.speed, 8 / yard.speed);
        EXPECT_EQ(yard.hero.wall.body, door);
    });
}

TEST(CharacterLaws, EachSegmentOfAOneSidedChainIsSolidFromItsOwnSide) {
    in_random_yards([](Yard& yard) {
        // A hook whose inside is solid: a shelf, a wall that rises from it, and a roof.
        const float shelf = yard.height * yard.dice.between(0.3F, 1.2F);
        const float roof = shelf + yard.height + 0.2F;
        Chain hook{{yard.units({-20, shelf}), yard.units({2, shelf}), yard.units({2, roof}), yard.units({-20, roof})}};
        hook.solid_side = yard.mirror * yard.flip > 0 ? Side::left : Side::right;
        add_static(yard.world, {}, hook);
        yard.hero.drop_through = yard.dice.one_in(2);
        yard.go(0, 0.2F);
        EXPECT_NEAR(yard.toes().y, 0, 1e-3);

        EXPECT_NEAR(yard.jump(yard.spread(15, 200)), shelf + 0.2F, 1e-2);
        yard.go(yard.speed, 3 / yard.speed);
        EXPECT_TRUE(yard.hero.wall);
        EXPECT_NEAR(length(yard.toes() - Vec2{2, shelf}), 0, 1e-2);

        teleport_character(yard.world, yard.hero, yard.units({4, yard.height / 2}));
        const float seconds = yard.go(-yard.speed, 5 / yard.speed);
        EXPECT_NEAR(yard.toes().x, 4 + yard.width / 2 - yard.speed * seconds, 1e-2);
    });
}

TEST(CharacterLaws, ABeltCarriesItAsItCarriesACrate) {
    in_random_yards([](Yard& yard) {
        const float speed = yard.scale * yard.dice.between(-2, 2);
        const Chain belt{{yard.units({-30, 1}), yard.units({30, 1}), yard.units({40, 1})}};
        add_static(
            yard.world, {}, belt,
            yard.dice.one_in(2) ? ShapeDef{.surface_speed = speed} : ShapeDef{.materials = {{.surface_speed = speed}}});
        const BodyId crate = yard.block({10, 1}, {12, 1.5F}, 1);
        teleport_character(yard.world, yard.hero, yard.units({0, 1 + yard.height / 2}));
        yard.go(0, 1);
        EXPECT_NEAR(std::abs(yard.hero.ground_velocity.x), std::abs(speed), 1e-3 * yard.scale);
        EXPECT_NEAR(yard.hero.ground_velocity.x, yard.world.velocity(crate).x, 0.02 * yard.scale);
    });
}

TEST(CharacterLaws, WhileSimulatedItStillKnowsItsGround) {
    in_random_yards([](Yard& yard) {
        yard.hero.simulated = true;
        EXPECT_TRUE(move_character(yard.world, yard.hero, yard.step));
        EXPECT_TRUE(teleport_character(yard.world, yard.hero, yard.units({0, yard.height})));
        yard.go(0, 1);
        EXPECT_NEAR(yard.metres(yard.hero.ground.normal).y * yard.scale, 1, 1e-4);
        EXPECT_FALSE(yard.hero.wall);
    });
}

// Puts the hero on a one-way slab, a row of one-way tiles or a one-sided chain, 5 m up.
void stand_on_a_shelf(Yard& yard) {
    const ShapeDef one_way{.one_way = yard.units({0, 1}) / yard.scale};
    if (yard.dice.one_in(3)) {
        const Side top = yard.mirror * yard.flip > 0 ? Side::left : Side::right;
        add_static(yard.world, {}, Chain{{yard.units({-30, 5}), yard.units({0, 5}), yard.units({30, 5})}, false, top});
    } else {
        const int tiles = yard.dice.one_in(2) ? 1 : 100;
        const float width = 60 / real(tiles);
        for (int i = 0; i < tiles; ++i) {
            add_static(yard.world, yard.units({(real(i) + 0.5F) * width - 30, 4.9F}),
                       Box{width * yard.scale, 0.2F * yard.scale}, one_way);
        }
    }
    teleport_character(yard.world, yard.hero, yard.units({yard.dice.between(-1, 1), 5.1F + yard.height / 2}));
    yard.go(0, 0.5F);
}

TEST(CharacterLaws, ItStandsUpFromACrouchOnOneWayGround) {
    in_random_yards([](Yard& yard) {
        stand_on_a_shelf(yard);
        const Geometry upright = yard.world.geometry(yard.hero.shape);
        const float crouched = yard.dice.between(0.3F, 0.9F) * yard.height;
        yard.world.set_geometry(yard.hero.shape, Box{yard.width * yard.scale, crouched * yard.scale});
        yard.go(0, 1);
        yard.world.set_geometry(yard.hero.shape, upright);
        yard.go(yard.dice.one_in(2) ? 0 : yard.speed, 0.5F);
        EXPECT_NEAR(yard.toes().y, 5, 0.02);
    });
}

TEST(CharacterLaws, ARoundOneStandsUpAnywhereOnOneWayTiles) {
    for (int place = 0; place < 20; ++place) {
        World world = strict_world();
        for (int i = -10; i <= 10; ++i) {
            add_static(world, {0.2F * real(i), -0.1F}, Box{0.2F, 0.2F}, {.one_way = Vec2{0, 1}});
        }
        Character hero = create_character(world, Box{1, 0.8F}, {0.01F * real(place), 0.5F});
        for (int step = 0; step < 60; ++step) {
            world.step(dt);
            if (step == 30) {
                world.set_geometry(hero.shape, Circle{0.5F});
            }
            hero.velocity += dt * world.def().gravity;
            move_character(world, hero, dt);
        }
        EXPECT_NEAR(hero.position.y, 0.5, 0.02) << place;
    }
}

TEST(CharacterLaws, OneWayGroundHoldsItWhenTheGameTakesOverAsItLands) {
    in_random_yards([](Yard& yard) {
        stand_on_a_shelf(yard);
        yard.hero.velocity = yard.units({1, yard.dice.between(4, 9)});
        yard.hero.simulated = true;
        move_character(yard.world, yard.hero, yard.step);
        for (int i = 0; i < 600 && (i < 4 || !yard.hero.ground); ++i) {
            yard.world.step(yard.step);
            move_character(yard.world, yard.hero, yard.step);
        }
        yard.hero.simulated = false;
        yard.go(0, 0.5F);
        EXPECT_NEAR(yard.toes().y, 5, 0.02);
    });
}

TEST(CharacterLaws, TwoThatWalkIntoEachOtherComeToRest) {
    in_random_yards([](Yard& yard) {
        const float width = yard.dice.between(0.5F, 1);
        const float height = yard.height * yard.dice.between(1, 1.5F);
        Character rival = create_character(yard.world, Box{width * yard.scale, height * yard.scale},
                                           yard.units({yard.dice.between(1, 3), height / 2}));
        const Vec2 velocity = yard.units({-yard.dice.between(1, 6), -1});
        const auto move_rival = [&] {
            rival.velocity = velocity;
            move_character(yard.world, rival, yard.step);
        };
        const float speed = std::min(yard.speed, 6.0F);
        yard.go(speed, 4, move_rival);
        const float met_at = yard.toes().x;
        yard.go(speed, 0.5F, [&] {
            move_rival();
            EXPECT_NEAR(yard.toes().x, met_at, 1e-3);
            EXPECT_NEAR(yard.metres(rival.position).x - width / 2, met_at, 0.04);
        });
    });
}

}  // namespace
}  // namespace carom::test
