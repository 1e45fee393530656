// Memory stays flat, a steady step allocates nothing, and running out loses nothing that a restore cannot bring back.
// This file replaces the program's operator new, to count and to fail.
#include "random_worlds.hpp"

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <new>

// The sanitizers bring their own operator new, and find leaks themselves.
#ifndef CAROM_TEST_SANITIZED

namespace {

std::atomic<std::size_t> allocations;
std::atomic<std::size_t> bytes_in_use;
std::atomic<long> allocations_until_failure{-1};

/// Stored just before each block.
struct Receipt {
    void* start;
    std::size_t size;
};

void* allocate(std::size_t size, std::size_t alignment) {
    if (allocations_until_failure >= 0 && allocations_until_failure-- == 0) {
        throw std::bad_alloc();
    }
    std::size_t room = size + alignment;
    const Receipt receipt{std::malloc(sizeof(Receipt) + room), size};
    if (receipt.start == nullptr) {
        throw std::bad_alloc();
    }
    void* block = static_cast<char*>(receipt.start) + sizeof(Receipt);
    std::align(alignment, size, block, room);
    std::memcpy(static_cast<char*>(block) - sizeof(Receipt), &receipt, sizeof(Receipt));
    ++allocations;
    bytes_in_use += size;
    return block;
}

[[gnu::noinline]] void release(void* block) {
    if (block != nullptr) {
        Receipt receipt{};
        std::memcpy(&receipt, static_cast<char*>(block) - sizeof(Receipt), sizeof(Receipt));
        bytes_in_use -= receipt.size;
        std::free(receipt.start);
    }
}

}  // namespace

void* operator new(std::size_t size) { return allocate(size, __STDCPP_DEFAULT_NEW_ALIGNMENT__); }
void* operator new(std::size_t size, std::align_val_t to) { return allocate(size, static_cast<std::size_t>(to)); }
void operator delete(void* block) noexcept { release(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { release(block); }
void operator delete(void* block, std::align_val_t /*to*/) noexcept { release(block); }
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*to*/) noexcept { release(block); }

namespace carom::test {
namespace {

/// Replaces a body on a floor before each step, along with its joint and listeners.
class Churn {
  public:
    Churn() { add_floor(world); }

    void run(int steps) {
        for (int i = 0; i < steps; ++i) {
            world.destroy(body_);
            const Geometry geometry = random_convex(dice_, 1);
            body_ =
                add(world, {.name = "a name too long to be stored in place", .position = {dice_.between(-2, 2), 0.3F}},
                    geometry);
            world.create_joint({}, body_, dice_.pick(joints_));
            world.listen(scope::Body{body_}, {.separate = [this](const Contact&) { ++separates; }});
            world.destroy(std::exchange(listener_, world.listen(scope::Tags{0, dice_.below(1'000'000)}, {})));
            world.step(dt);
        }
    }

    World world = strict_world({.substeps = 1});
    int separates = 0;

  private:
    Dice dice_{8};
    BodyId body_;
    std::vector<Joint> joints_ = every_joint({});
    ListenerId listener_;
};

TEST(Memory, StaysFlatThroughAMillionStepsOfChurn) {
    constexpr int steps = repeats(1'000'000, 20'000);
    Churn churn;
    churn.run(steps / 10);
    const std::size_t settled = bytes_in_use;
    churn.run(steps - steps / 10);
    EXPECT_LT(bytes_in_use, settled + 16'384);
    EXPECT_GT(churn.separates, steps / 2);
}

TEST(Memory, StaysFlatThroughChurnWithRollback) {
    Churn churn;
    std::array<Snapshot, 4> ring;
    std::size_t settled = 0;
    for (std::size_t i = 0; i < 4000; ++i) {
        settled = i == 1000 ? bytes_in_use.load() : settled;
        churn.run(1);
        churn.world.snapshot(ring.at(i % ring.size()));
        churn.world.listen(scope::Body{add(churn.world, {})}, {});
        churn.world.step(dt);
        churn.world.restore(ring.at(i % ring.size()));
    }
    EXPECT_LT(bytes_in_use, settled + 32'768);
}

TEST(Memory, AllGoesWithTheWorld) {
    const std::size_t before = bytes_in_use;
    {
        World world({.threads = 2});
        add_busy_scene(world, 100, reports_all);
        run(world, 30);
        EXPECT_GT(bytes_in_use, before);
    }
    EXPECT_EQ(bytes_in_use, before);
}

/// Columns that never sleep, a motor and a listener.
void add_steady_scene(World& world, int columns) {
    add_floor(world);
    for (int i = 0; i < 4 * columns; ++i) {
        const int column = i / 4;
        add(world, {.position = {0.9F * static_cast<float>(column) - 90, 0.25F + 0.5F * static_cast<float>(i % 4)}},
            Box{0.5F, 0.5F});
    }
    world.create_joint({}, add(world, {.position = {0, 9}}), PinJoint{.anchor = Vec2{1, 9}, .motor_rate = 9});
    world.listen(scope::Tags{0, 0}, {.pre_solve = [](Contact&) { return true; }, .post_solve = [](const Contact&) {}});
}

TEST(Memory, ASteadyStepAllocatesNothing) {
    for (const int threads : {1, 2}) {
        World world = strict_world({.sleep = false, .threads = threads});
        add_steady_scene(world, 200);
        run(world, 90);
        const std::size_t before = allocations;
        for (int i = 0; i < 60; ++i) {
            world.step(dt);
        }
        EXPECT_EQ(allocations - before, 0U) << threads << " threads";
    }
}

TEST(Memory, ReadsIntoBuffersAllocateNothing) {
    World world = strict_world();
    const BodyId floor = add_floor(world);
    for (int i = 0; i < 100; ++i) {
        add(world, {.position = {static_cast<float>(i), 0.25F}}, Circle{0.25F});
    }
    run(world, 1);
    const PreparedGeometry probe = *PreparedGeometry::from(Circle{200});
    EXPECT_TRUE(world.ray_hits_any({0, 1}, {0, -1}));  // The first query builds a tree.
    std::array<ShapeId, 8> shapes{};
    std::array<CastHit, 8> hits{};
    std::array<ClosestPoints, 8> nearest{};
    std::array<Contact, 8> contacts{};

    const std::size_t before = allocations;
    EXPECT_EQ(world.cast_ray_all({-1, 0.25F}, {100, 0.25F}, {}, hits), 100U);
    EXPECT_EQ(world.overlap_point({0, 0.25F}, {}, shapes), 1U);
    EXPECT_EQ(world.overlap_box({{-1, -1}, {100, 1}}, {}, shapes), 101U);
    EXPECT_EQ(world.overlap_shape(probe, {}, {}, shapes), 101U);
    EXPECT_EQ(world.closest_points(probe, {}, 1, {}, nearest), 101U);
    EXPECT_EQ(world.contacts(floor, contacts), 100U);
    EXPECT_TRUE(world.cast_shape(probe, {.position = {0, 300}}, {0, -200}));
    EXPECT_EQ(allocations, before);
}

TEST(Memory, ACrowdInOneSpotTakesUnderHalfAKilobyteAPair) {
    const std::size_t before = bytes_in_use;
    World world = strict_world();
    for (int i = 0; i < 500; ++i) {
        add(world, {}, Circle{0.25F});
    }
    run(world, 1);
    ASSERT_EQ(world.statistics().pairs, 500U * 499 / 2);
    EXPECT_LT(bytes_in_use - before, 500 * world.statistics().pairs);
}

TEST(Memory, ReusingASnapshotAllocatesNothing) {
    World world = strict_world({.sleep = false});
    add_steady_scene(world, 200);
    run(world, 90);
    Snapshot saved;
    std::size_t before = 0;
    for (int i = 0; i < 20; ++i) {
        before = i == 5 ? allocations.load() : before;
        world.snapshot(saved);
        world.step(dt);
        world.restore(saved);
        world.step(dt);
    }
    EXPECT_EQ(allocations - before, 0U);
}

TEST(Memory, SnapshotsShareTheShapes) {
    World world = strict_world();
    const std::size_t empty = bytes_in_use;
    for (int i = 0; i < 200; ++i) {
        add(world, {.position = {30 * static_cast<float>(i), 0}}, regular_polygon(200, 10));
    }
    const std::size_t shapes = bytes_in_use - empty;
    std::array<Snapshot, 2> saved;
    run(world, 1);
    world.snapshot(saved[0]);
    run(world, 1);
    const std::size_t before = bytes_in_use;
    world.snapshot(saved[1]);
    EXPECT_LT(bytes_in_use - before, shapes / 5);
}

TEST(Memory, SnapshotsShareALevelThatIsBeingEdited) {
    World world = strict_world();
    const std::size_t empty = bytes_in_use;
    const BodyId level = world.create_body({.type = BodyType::fixed});
    std::vector<ShapeId> tiles;
    for (int i = 0; i < 5000; ++i) {
        tiles.push_back(world.add_shape(level, Box{1, 1}, {.offset = {static_cast<float>(i), 0}}));
    }
    const std::size_t level_bytes = bytes_in_use - empty;
    run(world, 1);
    std::array<Snapshot, 8> history;
    std::size_t before = 0;
    for (std::size_t i = 0; i < history.size(); ++i) {
        before = i == 1 ? bytes_in_use.load() : before;
        world.destroy(tiles[600 * i]);
        add(world, {.position = {static_cast<float>(i), 5}}, Circle{0.25F});
        run(world, 1);
        world.snapshot(history[i]);
    }
    EXPECT_LT(bytes_in_use - before, level_bytes / 2);
    world.restore(history[2]);
    EXPECT_FALSE(world.exists(tiles[1200]));
    EXPECT_TRUE(world.exists(tiles[1800]));
}

TEST(Memory, SnapshotsShareALevelWhoseTilesAreBodies) {
    World world = strict_world();
    std::vector<BodyId> tiles(20000);
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        tiles[i] = add_static(world, {static_cast<float>(i), 0}, Box{1, 1});
    }
    add(world, {.position = {0, 5}}, Circle{0.25F});
    std::array<Snapshot, 8> history;
    for (std::size_t i = 0; i < history.size(); ++i) {
        run(world, 1);
        world.teleport(tiles[600 * i], {0, -5}, 0);
        const std::size_t before = bytes_in_use;
        world.snapshot(history[i]);
        // Less than the tiles' poses alone would take.
        EXPECT_TRUE(i < 2 || bytes_in_use - before < tiles.size() * sizeof(Transform)) << bytes_in_use - before;
    }
    world.restore(history[2]);
    EXPECT_EQ(world.position(tiles[1200]).y, -5);
    EXPECT_EQ(world.position(tiles[1800]).y, 0);
}

TEST(Memory, SnapshotsShareWhatSleeps) {
    World world = strict_world();
    const std::size_t empty = bytes_in_use;
    for (int i = 0; i < 4000; ++i) {
        const Vec2 place{2 * static_cast<float>(i), 0};
        const BodyId crate = add(world, {.position = place + Vec2{0, 1}}, Box{1, 1}, {.filter = reports_all});
        world.create_joint(add_static(world, place, Box{1, 1}), crate, LimitJoint{.max = 5});
    }
    add(world, {.position = {-5, 0}}, Circle{0.25F});
    run(world, 60);
    ASSERT_EQ(world.statistics().awake_bodies, 1U);
    const std::size_t world_bytes = bytes_in_use - empty;
    std::array<Snapshot, 2> saved;
    world.snapshot(saved[0]);
    run(world, 1);
    const std::size_t before = bytes_in_use;
    world.snapshot(saved[1]);
    EXPECT_LT(bytes_in_use - before, world_bytes / 100);
}

TEST(Memory, SnapshotsShareTheListeners) {
    constexpr std::size_t listeners = 20000;
    World world = strict_world();
    for (std::size_t i = 0; i < listeners; ++i) {
        world.listen(scope::Tags{0, static_cast<Tag>(i)}, {});
    }
    std::array<Snapshot, 3> saved;
    std::size_t cost = 0;
    for (Snapshot& snapshot : saved) {
        world.listen(scope::AllContacts{}, {});
        const std::size_t before = bytes_in_use;
        world.snapshot(snapshot);
        cost = bytes_in_use - before;
    }
    EXPECT_LT(cost, listeners * sizeof(void*) / 4);
}

/// Serves the engine from malloc, so that `allocations` counts only what goes past it.
class CountingAllocator {
  public:
    CountingAllocator() { EXPECT_TRUE(set_allocator({allocate, release, this})); }
    ~CountingAllocator() { EXPECT_TRUE(set_allocator({})); }
    CountingAllocator(const CountingAllocator&) = delete;
    CountingAllocator& operator=(const CountingAllocator&) = delete;

    std::atomic<std::size_t> bytes_held = 0;

  private:
    static void* allocate(void* context, std::size_t bytes, std::size_t /*alignment*/) {
        static_cast<CountingAllocator*>(context)->bytes_held += bytes;
        return std::aligned_alloc(64, (bytes / 64 + 1) * 64);
    }
    static void release(void* context, void* block, std::size_t bytes, std::size_t /*alignment*/) {
        static_cast<CountingAllocator*>(context)->bytes_held -= bytes;
        std::free(block);
    }
};

TEST(Memory, ABusyWorldTakesAllFromTheGamesAllocatorAndReturnsIt) {
    const std::string name = "a name too long to be stored in place";
    const Geometry notched = Polygon{{{-0.4F, -0.4F}, {0.4F, -0.4F}, {0.4F, 0.4F}, {0, 0}, {-0.4F, 0.4F}}};
    const Geometry hills = Chain{{{-9, 0.2F}, {0, 0.5F}, {9, 0.2F}}};
    const BodyDef thrown{.name = name, .position = {0, 3}, .velocity = {90, 9}, .bullet = true};
    const ShapeDef plain{.name = name, .filter = reports_all};
    const ShapeDef shifted{.name = name, .offset = {0.1F, 0}, .density = 3, .rolling_resistance = 0.1F};
    const ShapeDef icy{.materials = {{.friction = 0}}};
    const JointDef tie{.name = name};
    const std::vector<Joint> joints = every_joint({0, 3});

    for (const int threads : {1, 2}) {
        const CountingAllocator allocator;
        {
            World world = strict_world({.threads = threads, .adaptive_threads = false});
            add_busy_scene(world, threads == 1 ? 200 : 1200, reports_all);
            world.listen(scope::Tags{0, 1}, {.begin = [](const Contact&) { return true; },
                                             .pre_solve = [](Contact&) { return true; },
                                             .post_solve = [](const Contact&) {}});
            world.step(dt);  // Starts the threads, whose state is the standard library's.

            const std::size_t before = allocations;
            const BodyId ground = world.create_body({.type = BodyType::fixed});
            world.add_shape(ground, hills, icy);
            world.add_shape(ground, Box{9, 4}, {.field = Field{.density = 2, .drag = 1}});
            Snapshot saved;
            std::array<CastHit, 8> hits{};
            BodyId last;
            for (std::size_t frame = 0; frame < 60; ++frame) {
                const BodyId body = world.create_body(thrown);
                const ShapeId shape = world.add_shape(body, notched, plain);
                world.set_geometry(shape, notched);
                world.set_def(shape, shifted);
                world.create_joint({}, body, joints[frame % joints.size()], tie);
                world.destroy(std::exchange(last, body));
                world.explode({.position = {0, 6}, .radius = 5, .impulse = 1});
                world.snapshot(saved);
                world.step(dt);
                world.restore(saved);
                world.step(dt);
                static_cast<void>(world.cast_ray_all({-14, 1}, {14, 20}, {}, hits));
            }
            EXPECT_EQ(allocations - before, 0U) << threads << " threads";
            EXPECT_GT(allocator.bytes_held, 100'000U);
        }
        EXPECT_EQ(allocator.bytes_held, 0U);
    }
}

/// Steps with edits before them and inside them, and a query and a snapshot after.
void use_everything(World& world) {
    const BodyId body = add(world, {.position = {0, 1}, .velocity = {0, -90}, .tag = 7}, regular_polygon(20, 1));
    world.create_joint({}, body, SpringJoint{});
    world.listen(scope::Body{body}, {.begin = [&world](const Contact&) { return world.exists(add(world, {})); }});
    world.step(dt);
    world.destroy(body);
    world.step(dt);
    static_cast<void>(world.overlap_point({}));
    Snapshot scrap;
    world.snapshot(scrap);
}

TEST(Memory, ARestoreBringsTheWorldBackWhicheverAllocationFails) {
    for (const int threads : {1, 2}) {
        // Only a large world shares its work.
        World original = strict_world();
        add_busy_scene(original, threads == 1 ? 20 : 1200, reports_all);
        Snapshot start;
        original.snapshot(start);
        const Record wanted = record_steps(original, 3);

        int failures = 0;
        for (long lucky = 0;; lucky += threads == 1 ? 1 : repeats(5, 50), ++failures) {
            World world = strict_world({.threads = threads, .adaptive_threads = false});
            allocations_until_failure = lucky;
            try {
                world.restore(start);
                use_everything(world);
            } catch (const std::bad_alloc&) {
            }
            if (allocations_until_failure.exchange(-1) >= 0) {
                break;
            }
            ASSERT_TRUE(world.restore(start));
            ASSERT_EQ(record_steps(world, 3), wanted) << "after " << lucky << " allocations";
            ASSERT_TRUE(is_valid(world));
        }
        EXPECT_GT(failures, 5);
    }
}

TEST(Memory, AWorldThatRanOutRefusesToStepUntilItIsRestored) {
    World world;
    std::string refusal;
    world.set_error_handler([&](const Error& error) { refusal = error.message; });
    add_steady_scene(world, 5);
    Snapshot start;
    world.snapshot(start);
    allocations_until_failure = 0;
    EXPECT_THROW(world.step(dt), std::bad_alloc);
    EXPECT_FALSE(world.step(dt));
    EXPECT_NE(refusal.find("memory ran out"), std::string::npos) << refusal;
    EXPECT_TRUE(world.restore(start) && world.step(dt));
}

}  // namespace
}  // namespace carom::test

#endif
