#include "snapshot/envelope.hpp"
#include "world/support.hpp"

#include <carom/carom.hpp>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <random>
#include <sstream>

namespace carom::snapshot_file_test {
namespace {

namespace format = detail::snapshot_file;
using testing::HasSubstr;

constexpr float tick = 1.0F / 60;
const std::filesystem::path stored_file = CAROM_SOURCE_DIR "/tests/world/version_1.snapshot";

const std::vector<Joint> every_joint{
    FixedJoint{.anchor_b = {0, 1}},
    PinJoint{.min_angle = -1, .max_angle = 1, .motor_rate = 0.5F, .max_motor_torque = 20},
    DistanceJoint{.length = 1},
    LimitJoint{.min = 0.5F, .max = unlimited},
    SpringJoint{.rest_length = 1, .stiffness = 30, .damping = 1},
    RotarySpringJoint{.stiffness = 3, .damping = 0.5F},
    RotaryLimitJoint{.max = 0.25F},
    RatchetJoint{.tooth = 0.25F},
    GearJoint{.ratio = 2},
    MotorJoint{.rate = 3},
    GrooveJoint{.start = {-1, 0}, .end = {1, 0}},
    SliderJoint{.axis = {0, 1}, .min = -1, .max = 0, .motor_speed = -0.25F},
    WheelJoint{.stiffness = 40, .damping = 2},
    MouseJoint{.target = {0, 1}, .anchor_b = Vec2{}},
};

const std::vector<Geometry> every_geometry{
    Circle{0.4F},
    Box{0.6F, 0.4F, 0.05F},
    Polygon{{{-0.5F, -0.3F}, {0.5F, -0.3F}, {0.5F, 0.4F}, {0, 0}, {-0.5F, 0.4F}}},
    Capsule{{-0.3F, 0}, {0.3F, 0}, 0.2F},
    Segment{{-0.4F, 0}, {0.4F, 0}},
    Chain{{{-0.4F, 0}, {0.4F, 0}, {0, 0.5F}}, true},
};

BodyId named(const World& world, std::string_view name) {
    for (const BodyId body : world.bodies()) {
        if (world.def(body).name == name) {
            return body;
        }
    }
    return {};
}

// One of everything, a second into its life, with a removal that the next step has yet to report.
World sampler() {
    World world({.gravity = {0, -8}, .friction_mix = Mix::min, .restitution_threshold = 0.5F, .sweep_distance = 0.25F});
    const Categories ground = world.layer("ground");
    const BodyId floor = world.create_body({.name = "floor", .type = BodyType::fixed, .position = {0, -0.5F}});
    world.add_shape(floor, Box{200, 1}, {.name = "slab", .filter = {.contact_test = world.layer("crates")}});
    world.add_shape(floor, Box{2, 0.2F}, {.offset = {-8, 2}, .one_way = Vec2{0, 1}, .surface_velocity = {0.25F, 0}});
    for (const auto& [name, x] : {std::pair("gone", -3.0F), {"crate", -5.0F}}) {
        const BodyId crate =
            world.create_body({.name = name, .position = {x, 0.5F}, .tag = 7, .user_data = 1ULL << 40U});
        world.add_shape(crate, Box{1, 1},
                        {.density = 2, .filter = {.category = world.layer("crates"), .mask = ground}});
    }
    world.add_shape(world.create_body({.name = "rider", .position = {-8, 1.9F}, .fixed_rotation = true}), Circle{0.3F});
    world.add_shape(world.create_body({.name = "spare", .position = {1, 2}, .angle = 20, .enabled = false}), Circle{1});
    const BodyId lift = world.create_body({.name = "lift", .type = BodyType::kinematic, .position = {-12, 1}});
    world.add_shape(lift, Box{1, 0.2F}, {.sensor = true});
    world.drive_to(lift, {-12, 5}, 0, 2);
    for (std::size_t i = 0; i < every_joint.size(); ++i) {
        const Vec2 place{4 * static_cast<float>(i), 2};
        const BodyId post = world.create_body({.type = BodyType::fixed, .position = place});
        const BodyId body =
            world.create_body({.position = place - Vec2{0, i == 0 || i == 2 ? 1.0F : 0}, .bullet = i == 5});
        world.add_shape(body, every_geometry[i % every_geometry.size()]);
        world.create_joint(post, body, every_joint[i], {.name = "joint " + std::to_string(i), .collide = i % 2 == 0});
    }
    for (int step = 1; step <= 60; ++step) {
        world.step(tick);
        // Since version 4, the rod is being wound in to its length.
        world.set_joint(world.joints()[2], DistanceJoint{.length = 1 + 0.25F * tick * static_cast<float>(60 - step)});
    }
    world.destroy(named(world, "gone"));
    return world;
}

std::string encoded(const World& world, std::string attachment = "") {
    Snapshot snapshot;
    world.snapshot(snapshot);
    snapshot.attachment = std::move(attachment);
    return snapshot.encode();
}

std::string refusal(std::string_view bytes) {
    const Result<Snapshot> snapshot = Snapshot::decode(bytes);
    return snapshot ? "accepted" : snapshot.error().message;
}

std::string content_of(const std::string& file) {
    return file.substr(format::header_size, file.size() - format::header_size - format::checksum_size);
}

// One random change of any kind, and a step. Returns all that a game could see of them.
std::string play(World& world, int seed) {
    std::mt19937 random(static_cast<unsigned>(seed));
    const auto below = [&](std::size_t count) { return static_cast<std::size_t>(random() % count); };
    const auto between = [&](float low, float high) {
        return low + (high - low) * static_cast<float>(below(1000)) / 1000;
    };
    std::ostringstream seen;
    world.step(tick);
    seen << std::hexfloat << world.state_hash();
    for (const Event& event : world.events()) {
        const Contact& contact = event.contact;
        seen << ' ' << static_cast<int>(event.type) << ':' << contact.a.shape.index << ',' << contact.b.shape.index
             << ',' << contact.b.tag << ',' << contact.normal.x << ',' << event.broken.joint.index;
    }

    const std::vector<BodyId> bodies = world.bodies();
    const BodyId body = bodies[1 + below(bodies.size() - 1)];
    const BodyId other = bodies[below(bodies.size())];
    const std::vector<ShapeId> shapes = world.shapes(body);
    const ShapeId shape = shapes.empty() ? ShapeId{} : shapes[below(shapes.size())];
    const Vec2 place{between(-4, 0), between(0.5F, 3)};
    const Geometry& geometry = every_geometry[below(every_geometry.size())];
    const Filter filter{.group = static_cast<int>(below(3)) - 1, .contact_test = below(2)};
    const std::size_t choice = below(1000);
    switch (below(20)) {
        case 0:
            world.destroy(body);
            break;
        case 1:
            world.destroy(shape);
            break;
        case 2:
            world.set_geometry(shape, geometry);
            break;
        case 3:
            world.set_filter(body, filter);
            break;
        case 4:
            world.set_type(body, static_cast<BodyType>(choice % 3));
            break;
        case 5:
            world.set_enabled(body, choice % 2 == 0);
            break;
        case 6:
            world.set_awake(body, choice % 2 == 0);
            break;
        case 7:
            world.teleport(body, place, place.x);
            break;
        case 8:
            world.apply_force(body, 30 * place);
            break;
        case 9:
            world.drive_to(body, place, 1, 0.5F);
            break;
        case 10:
            world.add_shape(body, geometry, {.offset = {0.3F, 0}, .filter = filter, .sensor = choice % 2 == 0});
            break;
        case 11:
            seen << " joint "
                 << world
                        .create_joint(other, body, every_joint[choice % every_joint.size()],
                                      {.collide = choice % 3 == 0, .break_force = 200})
                        .generation;
            break;
        case 12:
            seen << " group " << world.next_group(GroupKind::colliding);
            break;
        case 13:
        case 14:
        case 15: {
            const BodyId added =
                world.create_body({.position = place, .velocity = {0, choice % 5 == 0 ? -60.0F : 0}, .tag = seed});
            const ShapeId id = world.add_shape(added, geometry, {.restitution = 0.3F, .filter = filter});
            seen << " added " << added.index << '.' << added.generation << ' ' << id.index << '.' << id.generation;
            break;
        }
        default:
            break;
    }
    return seen.str();
}

void silence(World& world) {
    world.set_error_handler([](const Error&) {});
}

TEST(SnapshotFile, AWorldThatIsReloadedAtEveryStepGoesOnExactly) {
    World steady = sampler();
    silence(steady);
    std::string file = encoded(steady);
    for (int step = 0; step < test::repeats(500, 100); ++step) {
        const Result<Snapshot> snapshot = Snapshot::decode(file);
        ASSERT_TRUE(snapshot) << "step " << step << ": " << snapshot.error().message;
        ASSERT_TRUE(snapshot->encode() == file) << "step " << step;
        World reloaded;
        silence(reloaded);
        ASSERT_TRUE(reloaded.restore(*snapshot));
        ASSERT_EQ(play(reloaded, step), play(steady, step)) << "step " << step;
        file = encoded(reloaded);
    }
}

TEST(SnapshotFile, WhateverAWorldSurvivesCanBeReadBack) {
    std::mt19937 random(3);
    for (int trial = 0; trial < test::repeats(12, 3); ++trial) {
        World world = sampler();
        silence(world);
        for (int step = 0; step < 25; ++step) {
            const std::vector<BodyId> bodies = world.bodies();
            const BodyId body = bodies[random() % bodies.size()];
            const float size = std::array{1e-30F, 1e-12F, 1e6F, 9e11F, 1e30F, 3e38F}[random() % 6];
            BodyDef def = world.def(body);
            switch (random() % 6) {
                case 0:
                    world.apply_force(body, {size, -size}, Vec2{});
                    break;
                case 1:
                    def.velocity = {0, -size};
                    break;
                case 2:
                    def.position = {size, -size};
                    break;
                case 3:
                    def.mass = size;
                    break;
                case 4:
                    def.center_of_mass = Vec2{size, 0};
                    break;
                default:
                    def.angular_velocity = size;
                    break;
            }
            world.set_def(body, def);
            world.step(step % 8 == 7 ? 10 : tick);
            ASSERT_EQ(refusal(encoded(world)), "accepted") << "trial " << trial << ", step " << step;
        }
    }
}

TEST(SnapshotFile, TheBytesDoNotDependOnThreadsOrVectorWidth) {
    const auto run = [](int threads, Simd simd) {
        World world({.threads = threads, .adaptive_threads = false, .simd = simd});
        world.add_shape(world.create_body({.type = BodyType::fixed}), Box{100, 1});
        for (std::size_t i = 0; i < 900; ++i) {
            const std::size_t row = i / 60;
            const Vec2 place{0.7F * static_cast<float>(i % 60) - 20, 0.8F + 0.6F * static_cast<float>(row)};
            world.add_shape(world.create_body({.position = place}), every_geometry[i % 4]);
        }
        for (int step = 0; step < 20; ++step) {
            world.step(tick);
        }
        return encoded(world);
    };
    EXPECT_TRUE(run(1, Simd::scalar) == run(3, Simd::automatic));
}

TEST(SnapshotFile, AVetoOutlivesItsListener) {
    World world;
    world.add_shape(world.create_body({.type = BodyType::fixed}), Box{10, 4});
    const BodyId ghost = world.create_body({.position = {0, 2.4F}});
    world.add_shape(ghost, Circle{0.5F}, {.filter = {.contact_test = 1}});
    world.listen(scope::Body{ghost}, {.begin = [](const Contact&) { return false; }});
    world.step(tick);
    World loaded;
    ASSERT_TRUE(loaded.restore(*Snapshot::decode(encoded(world))));
    for (int step = 0; step < 30; ++step) {
        loaded.step(tick);
    }
    EXPECT_LT(loaded.position(ghost).y, 1.2F);  // Half a second of free fall is 1.25 m.
}

TEST(SnapshotFile, TheEnvelopeIsAsDocumented) {
    // The checksum is what Python's zlib.crc32 gives for the bytes before it.
    using namespace std::string_literals;
    EXPECT_EQ(format::wrap("abc", 1),
              "\x89"
              "carom\r\n\1\0\0\0\3\0\0\0\0\0\0\0"
              "abc\xDF\x52\xAA\x50"s);
}

TEST(SnapshotFile, DamageIsRefusedWithItsCause) {
    const std::string file = encoded(sampler());
    const std::string content = content_of(file);
    EXPECT_THAT(refusal(""), HasSubstr("not a snapshot"));
    EXPECT_THAT(refusal(file.substr(0, 10)), HasSubstr("cut short"));
    EXPECT_THAT(refusal(file.substr(0, file.size() - 9)), HasSubstr("cut short"));
    EXPECT_THAT(refusal(file + "\n"), HasSubstr("too long"));
    EXPECT_THAT(refusal(std::string(file).erase(6, 1)), HasSubstr("copied as text"));
    EXPECT_THAT(refusal(format::wrap(content, 99)), HasSubstr("newer carom: its format is version 99"));
    EXPECT_THAT(refusal(format::wrap(content + '\0')), HasSubstr("ends too soon"));
    EXPECT_THAT(refusal(format::wrap(content.substr(0, content.size() - 1))), HasSubstr("cut short"));
    EXPECT_THAT(refusal(format::wrap(std::string(content).replace(0, 4, 4, '\xFF'))), HasSubstr("NaN"));
    EXPECT_THAT(refusal(format::wrap(std::string(content).replace(12, 4, 4, '\0'))), HasSubstr("substeps"));
    for (std::size_t at = format::header_size; at < file.size(); at += 97) {
        std::string flipped = file;
        flipped[at] ^= 4;
        ASSERT_THAT(refusal(flipped), HasSubstr("checksum"));
    }
}

TEST(SnapshotFile, DamageBehindTheChecksumIsRefusedOrHarmless) {
    const std::string content = content_of(encoded(sampler()));
    std::mt19937 random(6);
    int refused = 0;
    constexpr int trials = test::repeats(600, 200);
    for (int trial = 0; trial < trials; ++trial) {
        std::string changed = content;
        const std::size_t at = random() % changed.size();
        changed[at] = static_cast<char>(random() % (trial % 2 == 0 ? 256 : 8));
        const Result<Snapshot> snapshot = Snapshot::decode(format::wrap(changed));
        if (!snapshot) {
            ++refused;
            continue;
        }
        World world;
        silence(world);
        ASSERT_TRUE(world.restore(*snapshot) && world.step(tick));
        for (const BodyId body : world.bodies()) {
            ASSERT_TRUE(std::isfinite(world.position(body).x + world.position(body).y)) << "byte " << at;
        }
    }
    EXPECT_GT(refused, trials / 10);
}

TEST(SnapshotFile, SavesAndLoadsWithItsAttachment) {
    const auto path = std::filesystem::temp_directory_path() / ("carom-" + std::to_string(std::random_device()()));
    Snapshot snapshot;
    sampler().snapshot(snapshot);
    snapshot.attachment = std::string("score\0 9", 8);
    ASSERT_FALSE(snapshot.save(path));
    EXPECT_TRUE(Snapshot().save(path)) << "an empty snapshot must not replace a good file";
    const Result<Snapshot> loaded = Snapshot::load(path);
    std::filesystem::remove(path);
    ASSERT_TRUE(loaded);
    EXPECT_EQ(loaded->attachment, snapshot.attachment);
    EXPECT_TRUE(loaded->encode() == snapshot.encode());
    EXPECT_THAT(Snapshot::load(path).error().message, HasSubstr(path.filename().string()));
}

// The file is sampler() as the first release saved it. It must never be written again.
void expect_the_sampler(const std::filesystem::path& file, float sweep_distance = unlimited) {
    const Result<Snapshot> snapshot = Snapshot::load(file);
    ASSERT_TRUE(snapshot) << snapshot.error().message;
    World world;
    ASSERT_TRUE(world.restore(*snapshot));
    EXPECT_EQ(snapshot->attachment, "level 3");
    EXPECT_EQ(world.def(), (WorldDef{.gravity = {0, -8},
                                     .friction_mix = Mix::min,
                                     .restitution_threshold = 0.5F,
                                     .sweep_distance = sweep_distance}));
    EXPECT_EQ(world.step_count(), 60U);
    EXPECT_THAT(world.layer_names(), testing::ElementsAre("ground", "crates"));
    EXPECT_EQ(world.bodies().size(), 5 + 2 * every_joint.size());

    const BodyId crate = named(world, "crate");
    EXPECT_NEAR(length(world.position(crate) - Vec2{-5, 0.5F}), 0, 0.01);
    EXPECT_FALSE(world.is_awake(crate));
    EXPECT_FLOAT_EQ(world.mass_properties(crate).mass, 2);
    EXPECT_EQ(world.user_data(crate), 1ULL << 40U);
    EXPECT_EQ(world.def(world.shapes(crate).at(0)), (ShapeDef{.density = 2, .filter = {.category = 2, .mask = 1}}));
    EXPECT_FLOAT_EQ(world.angle(named(world, "spare")), 20);
    EXPECT_FALSE(world.is_enabled(named(world, "spare")));
    const std::vector<JointId> joints = world.joints();
    ASSERT_EQ(joints.size(), every_joint.size());
    for (std::size_t i = 0; i < joints.size(); ++i) {
        EXPECT_EQ(world.def(joints[i]), (JointDef{.name = "joint " + std::to_string(i), .collide = i % 2 == 0}));
        EXPECT_EQ(world.joint(joints[i]).index(), i);
        const ShapeId shape = world.shapes(world.bodies(joints[i]).second).at(0);
        EXPECT_EQ(world.geometry(shape), every_geometry[i % every_geometry.size()]);
    }
    EXPECT_EQ(std::get<PinJoint>(world.joint(joints[1])).max_motor_torque, 20);

    world.step(tick);
    ASSERT_EQ(world.events().size(), 1U);
    EXPECT_EQ(world.events()[0].type, EventType::separate);
    EXPECT_EQ(world.events()[0].contact.b.tag, 7);
    for (int step = 0; step < 90; ++step) {
        world.step(tick);
    }
    EXPECT_NEAR(world.position(crate).y, 0.5, 0.01);
    EXPECT_NEAR(world.position(named(world, "lift")).y, 5, 0.001);
    EXPECT_NEAR(world.velocity(named(world, "rider")).x, 0.25, 0.01);
    EXPECT_NEAR(world.position(world.bodies(joints[2]).second).y, 1, 0.01);
    EXPECT_NEAR(world.position(world.bodies(joints[11]).second).y, 2 - 0.25 * 151 / 60, 0.01);
    EXPECT_EQ(world.create_body(), (BodyId{2, 2})) << "the removed body's index, in its next generation";
}

TEST(SnapshotFile, AFileOfVersion1KeepsItsMeaning) { expect_the_sampler(stored_file); }

TEST(SnapshotFile, AFileOfVersion2KeepsItsMeaning) {
    expect_the_sampler(stored_file.parent_path() / "version_2.snapshot");
}

TEST(SnapshotFile, AFileOfVersion3KeepsItsMeaning) {
    expect_the_sampler(stored_file.parent_path() / "version_3.snapshot");
}

TEST(SnapshotFile, AFileOfVersion4KeepsItsMeaningAndItsWinding) {
    const std::filesystem::path file = stored_file.parent_path() / "version_4.snapshot";
    expect_the_sampler(file);
    World world;
    ASSERT_TRUE(world.restore(*Snapshot::load(file)) && world.step(tick));
    EXPECT_NEAR(world.joint_state(world.joints()[2]).speed, -0.25, 0.005);
}

TEST(SnapshotFile, AFileOfVersion5KeepsItsMeaningAndItsSweepDistance) {
    expect_the_sampler(stored_file.parent_path() / "version_5.snapshot", 0.25F);
}

TEST(SnapshotFile, OlderFilesGetTheDefaultsOfVersion3) {
    for (const char* name : {"version_1.snapshot", "version_2.snapshot"}) {
        World world;
        ASSERT_TRUE(world.restore(*Snapshot::decode(Snapshot::load(stored_file.parent_path() / name)->encode())));
        EXPECT_TRUE(test::is_valid(world)) << name;
        for (const BodyId body : world.bodies()) {
            const BodyDef def = world.def(body);
            EXPECT_TRUE(def.can_sleep && !def.sleep_speed && !def.lock_x && !def.lock_y && world.ignored(body).empty());
        }
        const std::vector<JointId> joints = world.joints();
        EXPECT_EQ(std::get<FixedJoint>(world.joint(joints[0])).bend_frequency, 0);
        EXPECT_FALSE(std::get<LimitJoint>(world.joint(joints[3])).pulley);
        EXPECT_FALSE(std::get<MotorJoint>(world.joint(joints[9])).velocity);

        // No file stores which segment a piece is. This chain's second runs from (0.4, 0) to (0, 0.5).
        const BodyId chain = world.bodies(joints[11]).second;
        const BodyId probe = world.create_body({.position = to_world(world.transform(chain), {0.22F, 0.27F})});
        world.add_shape(probe, Circle{0.06F}, {.filter = test::reports_all, .sensor = true});
        world.step(tick);
        EXPECT_EQ(world.contacts(probe).at(0).b.segment, 1) << name;
    }
}

// The first release saved a box under one 1,000 times as heavy, which it was holding up with 64 substeps.
TEST(SnapshotFile, AFileOfVersion1KeepsItsExtraSubsteps) {
    const Result<Snapshot> old = Snapshot::load(stored_file.parent_path() / "version_1_loaded.snapshot");
    ASSERT_TRUE(old) << old.error().message;
    const Result<Snapshot> saved_again = Snapshot::decode(old->encode());
    ASSERT_TRUE(saved_again) << saved_again.error().message;
    World world;
    ASSERT_TRUE(world.restore(*saved_again));
    EXPECT_EQ(world.def().substep_budget, WorldDef{}.substep_budget);
    world.step(tick);
    EXPECT_EQ(world.statistics().most_substeps, 64);
    for (int step = 0; step < 120; ++step) {
        world.step(tick);
        ASSERT_NEAR(world.position(named(world, "heavy")).y, 1.5, 0.015);
    }
}

TEST(SnapshotFile, KeepsTheSubstepBudget) {
    World world;
    ASSERT_TRUE(world.restore(*Snapshot::decode(encoded(World({.substep_budget = 77})))));
    EXPECT_EQ(world.def().substep_budget, 77);
}

// Run with --gtest_also_run_disabled_tests to keep a file of a new format. It never replaces one.
TEST(SnapshotFile, DISABLED_StoreAFileOfThisVersion) {
    const auto path = stored_file.parent_path() / ("version_" + std::to_string(format::format_version) + ".snapshot");
    ASSERT_FALSE(std::filesystem::exists(path));
    EXPECT_FALSE(Snapshot::decode(encoded(sampler(), "level 3"))->save(path));
}

}  // namespace
}  // namespace carom::snapshot_file_test
