// How the work is done never changes a bit of the result.
#include "random_worlds.hpp"

#include <cfenv>
#include <thread>

namespace carom::test {
namespace {

// Enough bodies for the work to be shared out, and enough steps for them to pile up.
constexpr int pile_size = repeats(700, 300);
constexpr int pile_steps = repeats(150, 70);

Record play_pile(const WorldDef& def) {
    World world = strict_world(def);
    add_busy_scene(world, pile_size, reports_all);
    return record_steps(world, pile_steps);
}

const Record& reference_pile() {
    static const Record record = play_pile({});
    return record;
}

class BackwardJobs : public JobSystem {
  public:
    void run(int count, Job job, void* context) override {
        ++batches;
        for (int i = count - 1; i >= 0; --i) {
            job(context, i);
        }
    }

    int batches = 0;
};

class ThreadPerJob : public JobSystem {
  public:
    void run(int count, Job job, void* context) override {
        std::vector<std::thread> threads;
        threads.reserve(static_cast<std::size_t>(count));
        for (int i = 0; i < count; ++i) {
            threads.emplace_back(job, context, i);
        }
        for (std::thread& thread : threads) {
            thread.join();
        }
    }
};

TEST(Determinism, EveryVectorWidthGivesTheSameBits) {
    for (const Simd simd : supported_simd()) {
        EXPECT_EQ(World({.simd = simd}).statistics().simd, simd);
        EXPECT_EQ(play_pile({.simd = simd}), reference_pile()) << to_string(simd);
    }
}

// Lanes without a stop have one that is very far away, which a long enough lever can reach.
TEST(Determinism, AJointWithoutStopsIgnoresThoseOfTheNextLane) {
    const auto play = [](Simd simd) {
        World world({.gravity = {}, .simd = simd});
        world.set_error_handler([](const Error&) {});
        world.create_joint({}, world.create_body(), SliderJoint{.min = -1, .max = 1});
        const BodyId rail = world.create_body({.position = {1e4F, 0}, .mass = 1, .inertia = 1e-4F});
        const BodyId rider = world.create_body({.mass = 1, .inertia = 1e6F});
        world.create_joint(rail, rider, SliderJoint{.anchor_b = {1, 1}, .axis = {1, 2}});
        run(world, 3);
        return world.state_hash();
    };
    EXPECT_EQ(play(Simd::automatic), play(Simd::scalar));
}

TEST(Determinism, EveryThreadCountGivesTheSameBits) {
    for (const int threads : {2, 3, 8}) {
        EXPECT_EQ(play_pile({.threads = threads, .adaptive_threads = false}), reference_pile()) << threads;
    }
}

TEST(Determinism, ASerialJobSystemGivesTheSameBits) {
    BackwardJobs jobs;
    EXPECT_EQ(play_pile({.threads = 4, .job_system = &jobs, .adaptive_threads = false}), reference_pile());
    EXPECT_GT(jobs.batches, pile_steps / 2);
}

TEST(Determinism, ThreadsThatComeAndGoGiveTheSameBits) {
    EXPECT_EQ(play_pile({.threads = 2, .adaptive_threads = true}), reference_pile());
}

TEST(Determinism, AGamesOwnThreadsGiveTheSameBits) {
    ThreadPerJob jobs;
    EXPECT_EQ(play_pile({.threads = 3, .job_system = &jobs, .adaptive_threads = false}), reference_pile());
}

TEST(Determinism, WidthAndThreadsMayChangeBetweenSteps) {
    World world = strict_world();
    add_busy_scene(world, pile_size, reports_all);
    Dice dice(2);
    Record record;
    for (int i = 0; i < pile_steps; ++i) {
        if (i % 10 == 0) {
            world.set_def(
                {.threads = 1 + dice.below(3), .adaptive_threads = false, .simd = dice.pick(supported_simd())});
        }
        world.step(dt);
        record.add_step(world);
    }
    EXPECT_EQ(record, reference_pile());
}

TEST(Determinism, WorldsOnDifferentThreadsShareNothing) {
    Record other;
    std::thread thread([&] { other = play_pile({}); });
    EXPECT_EQ(play_pile({}), reference_pile());
    thread.join();
    EXPECT_EQ(other, reference_pile());
}

TEST(Determinism, TheCallersRoundingModeDoesNotReachTheStep) {
    World plain = strict_world();
    World upward = strict_world();
    add_busy_scene(plain, 30);
    add_busy_scene(upward, 30);
    run(plain, 60);
    ASSERT_EQ(std::fesetround(FE_UPWARD), 0);
    run(upward, 60);
    const int mode = std::fegetround();
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(mode, FE_UPWARD);
    EXPECT_EQ(upward.state_hash(), plain.state_hash());
}

TEST(Determinism, ListeningNeverChangesTheMotion) {
    World quiet = strict_world();
    World heard = strict_world();
    add_busy_scene(quiet, 150);
    add_busy_scene(heard, 150, reports_all);
    int calls = 0;
    const ContactListener listener{.begin = [&](const Contact&) { return ++calls > 0; },
                                   .pre_solve = [&](Contact&) { return ++calls > 0; },
                                   .post_solve = [&](const Contact&) { ++calls; },
                                   .separate = [&](const Contact&) { ++calls; }};
    heard.listen(scope::AllContacts{}, listener);
    for (int i = 0; i < repeats(300, 100); ++i) {
        if (i % 40 == 20) {
            heard.listen(scope::Tags{0, i % 3}, listener);
        }
        quiet.step(dt);
        heard.step(dt);
        ASSERT_EQ(heard.state_hash(), quiet.state_hash()) << i << ": " << first_difference(heard, quiet)->message;
    }
    EXPECT_GT(calls, 1000);
}

TEST(Determinism, ReadingNeverChangesTheMotion) {
    World quiet = strict_world();
    World watched = strict_world();
    add_busy_scene(quiet, 100, reports_all);
    add_busy_scene(watched, 100, reports_all);
    Snapshot snapshot;
    for (int i = 0; i < 90; ++i) {
        EXPECT_TRUE(watched.cast_ray({0.1F, 50}, {0.1F, -5}).has_value());
        EXPECT_LE(watched.contacts().size(), watched.statistics().pairs);
        watched.snapshot(snapshot);
        ASSERT_EQ(record_steps(watched, 1), record_steps(quiet, 1)) << i;
    }
}

}  // namespace
}  // namespace carom::test
