// Random games are played undisturbed, and again while something is done to them that must change nothing.
// CAROM_RANDOM_WORLDS sets how many, for a longer hunt.
#include "random_game.hpp"

#include <cstdlib>
#include <numeric>

namespace carom::test::random_game {
namespace {

constexpr std::size_t game_steps = 120;

struct Frame {
    Record record;
    std::uint64_t hash = 0;
};

std::vector<Frame> play_undisturbed(std::uint64_t seed, bool validates = false) {
    Game game(seed, validates);
    std::vector<Frame> frames;
    while (frames.size() < game_steps) {
        game.act();
        frames.push_back({game.step(), game.world.state_hash()});
    }
    return frames;
}

template <class Check>
void for_each_world(Check check) {
    const char* const wanted = std::getenv("CAROM_RANDOM_WORLDS");
    const int count = wanted != nullptr ? std::atoi(wanted) : repeats(60, 6);
    std::vector<int> seeds(static_cast<std::size_t>(count));
    std::iota(seeds.begin(), seeds.end(), 1);
    // A body that is jointed to the ground grazes a wall as it passes a sensor.
    seeds.insert(seeds.end(), {471, 1546});
    seeds.push_back(8268);  // One body's swept callback puts a static body in another's way.
    // A fast body meets a corner, and what it stood on has been swept away.
    seeds.insert(seeds.end(), {14484, 29777});
    seeds.push_back(24744);  // A sensor turns solid around a body of many shapes.
    for (const int seed : seeds) {
        SCOPED_TRACE("world " + std::to_string(seed));
        check(static_cast<std::uint64_t>(seed));
    }
}

TEST(RandomGames, KeepEveryInvariant) {
    for_each_world([](std::uint64_t seed) { play_undisturbed(seed, true); });
}

// Which joint of a loop a sweep leaves open must not go by the order of a list that the file does not keep.
TEST(RandomGames, AThrownLoopThatWasRejoinedGoesOnExactlyFromAFile) {
    for_each_world([](std::uint64_t seed) {
        Dice dice(seed);
        World world = strict_world();
        add_level(world, dice);
        const Vec2 velocity = dice.vector(100);
        std::vector<BodyId> links(static_cast<std::size_t>(3 + dice.below(4)));
        for (BodyId& link : links) {
            link = add(world, {.position = Vec2{0, 4} + dice.vector(2), .velocity = velocity + dice.vector(30)},
                       Circle{0.1F});
        }
        for (std::size_t i = 0; i < links.size(); ++i) {
            world.create_joint(links[i], links[(i + 1) % links.size()], DistanceJoint{});
        }
        const JointId remade = dice.pick(world.joints());
        const auto [a, b] = world.bodies(remade);
        world.destroy(remade);
        world.create_joint(a, b, DistanceJoint{});

        Snapshot saved;
        world.snapshot(saved);
        World loaded = strict_world();
        loaded.restore(*Snapshot::decode(saved.encode()));
        run(world, 30);
        run(loaded, 30);
        ASSERT_EQ(loaded.state_hash(), world.state_hash());
    });
}

TEST(RandomGames, GoOnExactlyFromAFile) {
    for_each_world([](std::uint64_t seed) {
        Game game(seed, false);
        Dice dice(~seed);
        for (const Frame& wanted : play_undisturbed(seed)) {
            game.act();
            if (dice.one_in(10)) {
                Snapshot saved;
                game.world.snapshot(saved);
                const Result<Snapshot> loaded = Snapshot::decode(saved.encode());
                ASSERT_TRUE(loaded) << loaded.error().message;
                game.load(*loaded, {.simd = dice.pick(supported_simd())});
            }
            ASSERT_EQ(game.step(), wanted.record) << "step " << game.world.step_count();
        }
    });
}

TEST(RandomGames, ReplayExactlyAfterARestore) {
    for_each_world([](std::uint64_t seed) {
        Game game(seed, false);
        Dice dice(~seed);
        Snapshot saved;
        for (const Frame& wanted : play_undisturbed(seed)) {
            if (dice.one_in(4)) {
                // A future that is abandoned: the game's own, or one in which more happened.
                game.world.snapshot(saved);
                for (int left = dice.below(5); left > 0; --left) {
                    if (dice.one_in(3)) {
                        dice.pick(edits)(game.world, dice, game.world.bodies().back());
                        game.world.listen(scope::Tags{plain, plain}, {.begin = [](const Contact&) { return false; }});
                    }
                    game.act();
                    game.step();
                }
                game.world.restore(saved);
            }
            game.act();
            ASSERT_EQ(game.step(), wanted.record) << "step " << game.world.step_count();
        }
    });
}

/// It accepts everything, and looks around as it does.
ListenerId add_onlooker(World& world, Dice& dice) {
    const auto look = [&world](const Contact& contact) {
        static_cast<void>(world.overlap_point(contact.points[0]));
        return true;
    };
    const std::vector<Scope> scopes{scope::AllContacts{}, scope::Body{dice.pick(world.bodies())},
                                    scope::Tags{dice.below(tag_count), dice.below(tag_count)},
                                    scope::Layers{all_categories, 1 + dice.bits() % 3}};
    const Scope scope = dice.pick(scopes);
    return world.listen(scope,
                        dice.one_in(3) ? ContactListener{.separate = look} : ContactListener{look, look, look, look});
}

TEST(RandomGames, MoveTheSameWhoeverListens) {
    for_each_world([](std::uint64_t seed) {
        Game game(seed, false);
        Dice dice(~seed);
        std::array<ListenerId, 3> onlookers{};
        for (const Frame& wanted : play_undisturbed(seed)) {
            game.act();
            for (ListenerId& onlooker : onlookers) {
                if (dice.one_in(onlooker ? 20 : 2)) {
                    game.world.destroy(std::exchange(onlooker, add_onlooker(game.world, dice)));
                }
            }
            game.step();
            ASSERT_EQ(game.world.state_hash(), wanted.hash) << "step " << game.world.step_count();
        }
    });
}

}  // namespace
}  // namespace carom::test::random_game
