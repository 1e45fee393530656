#include <bit>
#include <random>

#include "scene/json_writer.hpp"
#include "scene/numbers.hpp"
#include "scene_testing.hpp"

namespace carom::test {
namespace {

template <class Kind>
Kind joint_of(const Scene& scene, std::string_view name) {
    return std::get<Kind>(scene.world().joint(scene.find_joint(name)));
}

TEST(StoredScene, KeepsItsWorld) {
    const Scene scene = stored_scene();
    const WorldDef def = scene.world().def();
    EXPECT_EQ(scene.settings(), (SceneSettings{.dt = 0.02F, .y_down = true}));
    EXPECT_EQ(def, (WorldDef{.gravity = {0.5F, -9},
                             .units_per_meter = 2,
                             .substeps = 6,
                             .sleep = false,
                             .friction_mix = Mix::min,
                             .restitution_mix = Mix::average,
                             .restitution_threshold = 0.5F,
                             .max_speed = 900.0F,
                             .max_angular_speed = 700,
                             .report_when = ReportWhen::colliding}));
    EXPECT_EQ(scene.world().layer_names(), (std::vector<std::string>{"world", "player", "coin"}));
}

TEST(StoredScene, KeepsItsBodiesAndShapes) {
    const Scene scene = stored_scene();
    const World& world = scene.world();
    EXPECT_EQ(world.def(scene.find_body("hero")), (BodyDef{.name = "hero",
                                                           .position = {0, 3},
                                                           .angle = 0.25F,
                                                           .velocity = {1, 2},
                                                           .angular_velocity = -3,
                                                           .linear_damping = 0.1F,
                                                           .angular_damping = 0.2F,
                                                           .gravity_scale = 1.5F,
                                                           .bullet = true,
                                                           .mass = 7.0F,
                                                           .inertia = 2.0F,
                                                           .center_of_mass = Vec2{0, -0.25F},
                                                           .tag = -5}));
    EXPECT_EQ(world.def(shape_of(scene, "hero", 0)),
              (ShapeDef{.name = "torso",
                        .density = 2,
                        .friction = 0.3F,
                        .restitution = 0.1F,
                        .filter = {.category = 2, .mask = 5, .group = -3, .contact_test = all_categories}}));
    EXPECT_EQ(world.def(shape_of(scene, "hero", 1)), (ShapeDef{.name = "foot",
                                                               .offset = {0, -1},
                                                               .angle = 0.1F,
                                                               .filter = {.category = 2, .mask = 0x8000000000000001},
                                                               .sensor = true,
                                                               .tag = 9}));
    EXPECT_EQ(world.geometry(shape_of(scene, "hero", 0)), Geometry(Capsule{{0, -0.5F}, {0, 0.5F}, 0.4F}));
    EXPECT_EQ(world.geometry(shape_of(scene, "hero", 1)), Geometry(Box{0.5F, 0.2F, 0.05F}));
    EXPECT_EQ(world.geometry(shape_of(scene, "floor", 1)), Geometry(Segment{{-9, 4}, {-6, 4}}));
    EXPECT_EQ(world.geometry(shape_of(scene, "floor", 2)), Geometry(Chain{{{-30, 1}, {-25, 6}, {-20, 1}}, true}));
    EXPECT_EQ(world.def(shape_of(scene, "floor", 0)).surface_velocity, (Vec2{1, 0}));
    EXPECT_EQ(world.def(shape_of(scene, "floor", 1)).one_way, (Vec2{0, 1}));
    EXPECT_NEAR(world.mass_properties(scene.find_body("cup")).mass, 4 * 3 - 2 * 2, 1e-4);
    EXPECT_TRUE(world.def(scene.find_body("cup")).fixed_rotation);
    EXPECT_EQ(world.type(scene.find_body("floor")), BodyType::fixed);
    EXPECT_EQ(world.type(scene.find_body("zone")), BodyType::kinematic);
    EXPECT_FALSE(world.is_enabled(scene.find_body("spare")));
}

TEST(StoredScene, KeepsItsJoints) {
    const Scene scene = stored_scene();
    using Numbers = std::vector<std::optional<float>>;
    EXPECT_EQ(scene.world().def(scene.find_joint("weld")), (JointDef{"weld", false, 5000, 6000, 7000, 8000}));
    const auto weld = joint_of<FixedJoint>(scene, "weld");
    EXPECT_EQ((Numbers{weld.anchor_a.x, weld.anchor_b.y, weld.reference_angle}), (Numbers{20, 1, 0.01F}));
    const auto pin = joint_of<PinJoint>(scene, "pin");
    EXPECT_EQ(
        (Numbers{pin.anchor_a.x, pin.anchor_b.x, pin.min_angle, pin.max_angle, pin.motor_rate, pin.max_motor_torque}),
        (Numbers{1, -2, -1, 2, 0.5F, 3}));
    const auto limit = joint_of<LimitJoint>(scene, "limit");
    EXPECT_EQ((Numbers{joint_of<DistanceJoint>(scene, "distance").length, limit.min, limit.max}), (Numbers{3, 1, 4}));
    const auto spring = joint_of<SpringJoint>(scene, "spring");
    EXPECT_EQ((Numbers{spring.rest_length, spring.stiffness, spring.damping}), (Numbers{2, 30, 1}));
    const auto coil = joint_of<RotarySpringJoint>(scene, "rotary_spring");
    const auto stops = joint_of<RotaryLimitJoint>(scene, "rotary_limit");
    EXPECT_EQ((Numbers{coil.rest_angle, coil.stiffness, coil.damping, stops.min, stops.max}),
              (Numbers{0.3F, 4, 0.2F, -0.5F, 8}));
    const auto ratchet = joint_of<RatchetJoint>(scene, "ratchet");
    const auto gear = joint_of<GearJoint>(scene, "gear");
    EXPECT_EQ(
        (Numbers{ratchet.tooth, ratchet.phase, gear.ratio, gear.phase, joint_of<MotorJoint>(scene, "motor").rate}),
        (Numbers{0.5F, 0.125F, -2, 0, 1.5F}));
    const auto groove = joint_of<GrooveJoint>(scene, "groove");
    EXPECT_EQ((Numbers{groove.start.x, groove.end.x}), (Numbers{38, 42}));
    const auto slider = joint_of<SliderJoint>(scene, "slider");
    EXPECT_EQ((Numbers{slider.axis.y, slider.min, slider.max, slider.motor_speed, slider.max_motor_force}),
              (Numbers{1, -2, 1, 0.25F, 40}));
    const auto wheel = joint_of<WheelJoint>(scene, "wheel");
    EXPECT_EQ((Numbers{wheel.axis.x, wheel.stiffness, wheel.damping, wheel.min, wheel.max, wheel.motor_rate,
                       wheel.max_motor_torque}),
              (Numbers{1, 50, 2, -1, 1, 4, 9}));
    const auto mouse = joint_of<MouseJoint>(scene, "mouse");
    EXPECT_EQ((Numbers{mouse.target.x, mouse.frequency, mouse.damping_ratio}), (Numbers{71, 3, 0.9F}));
}

TEST(Reading, DefaultGravityFollowsTheUnits) {
    EXPECT_EQ(scene_with(R"("units_per_meter": 32)").world().def().gravity, (Vec2{0, -320}));
}

TEST(Reading, EverySpellingOfAMask) {
    const std::vector<std::pair<std::string, Categories>> masks{{"6", 6},
                                                                {"6.0", 6},
                                                                {"6e1", 60},
                                                                {R"("6")", 6},
                                                                {R"("0xFf")", 255},
                                                                {R"("0b101")", 5},
                                                                {"[]", 0},
                                                                {R"(["c", "a"])", 5},
                                                                {R"("all")", all_categories},
                                                                {"-1", all_categories},
                                                                {"18446744073709551615", all_categories},
                                                                {"9007199254740993", 9007199254740993}};
    for (const auto& [text, bits] : masks) {
        const Scene scene = scene_with(R"("bodies": [{"name": "b", "shapes": [{"circle": 1, "mask": )" + text +
                                       R"(}]}], "layers": ["a", "b", "c"])");
        EXPECT_EQ(scene.world().filter(shape_of(scene, "b")).mask, bits) << text;
    }
}

template <class Unit>
std::string to_bytes(std::basic_string_view<Unit> text, bool big_endian) {
    std::string bytes;
    for (const Unit unit : text) {
        for (std::size_t i = 0; i < sizeof(Unit); ++i) {
            bytes += static_cast<char>(unit >> 8 * (big_endian ? sizeof(Unit) - 1 - i : i) & 0xFFU);
        }
    }
    return bytes;
}

TEST(Reading, EveryEncodingGivesTheSameName) {
    constexpr std::u16string_view utf16 = u"\uFEFF{\"carom\": 1, \"bodies\": [{\"name\": \"\u00E9\u7403\U0001F3B1\"}]}";
    constexpr std::u32string_view utf32 = U"\uFEFF{\"carom\": 1, \"bodies\": [{\"name\": \"\u00E9\u7403\U0001F3B1\"}]}";
    const std::string name = "\xC3\xA9\xE7\x90\x83\xF0\x9F\x8E\xB1";
    std::vector<std::string> files{
        "\xEF\xBB\xBF" + wrapped(R"("bodies": [{"name": ")" + name + R"("}])"),
        wrapped(R"("bodies": [{"name": "\u00e9\u7403\ud83c\udfb1"}])"),
        "// Latin-1: \xE9\r" + wrapped("/* */ \"bodies\": [\r\n{\"name\": \"" + name + "\",},],") + "//"};
    for (const bool big_endian : {false, true}) {
        for (const std::size_t skipped_mark : {0U, 1U}) {
            files.push_back(to_bytes(utf16.substr(skipped_mark), big_endian));
            files.push_back(to_bytes(utf32.substr(skipped_mark), big_endian));
        }
    }
    for (const std::string& file : files) {
        EXPECT_TRUE(checked(Scene::parse(file)).find_body(name)) << ::testing::PrintToString(file);
    }
}

TEST(Numbers, EveryFloatReadsBackExactly) {
    std::mt19937 random(1);
    for (int i = 0; i < 100000; ++i) {
        const auto bits = static_cast<std::uint32_t>(random());
        if (const auto number = std::bit_cast<float>(bits); std::isfinite(number)) {
            ASSERT_EQ(std::bit_cast<std::uint32_t>(scene_file::to_float(scene_file::to_text(number)).value()), bits);
        }
    }
}

TEST(Numbers, AreRoundedOnce) {
    // Just above halfway between 1 and the next float. By way of a double it would land on the tie, and go down.
    EXPECT_EQ(scene_file::to_float("1.00000005960464477539062500000000001"), 1 + 0x1p-23F);
    EXPECT_EQ(scene_file::to_float("1.000000059604644775390625"), 1.0F);
    EXPECT_EQ(scene_file::to_float("0.000125E+4"), 1.25F);
    EXPECT_EQ(scene_file::to_float("1e-99999999999999999999999"), 0.0F);
    EXPECT_EQ(scene_file::to_float("3.4028235e38"), std::numeric_limits<float>::max());
    EXPECT_EQ(scene_file::to_float("3.4028236e38"), std::nullopt);
}

TEST(Numbers, FillTheirTextAndHaveOneSign) {
    EXPECT_EQ(scene_file::to_double("+4.5"), 4.5);
    EXPECT_EQ(scene_file::to_double("1e-400"), 0.0);
    for (const char* text : {"", "+", "+-4.5", "4.5x", "4,5", "1e400", "nan", "inf"}) {
        EXPECT_EQ(scene_file::to_double(text), std::nullopt) << text;
    }
}

TEST(Numbers, AreWholeToTheLastOf64Bits) {
    for (const char* text : {"18446744073709551615", "18446744073709551615.0", "1.8446744073709551615e19"}) {
        EXPECT_EQ(scene_file::to_whole_number(text).value().magnitude, ~std::uint64_t{0}) << text;
    }
    EXPECT_FALSE(scene_file::to_whole_number("-0.0").value().negative);
    for (const char* text : {"18446744073709551616", "9007199254740992.5", "1e-30", "1e9999", "NaN", "-Infinity"}) {
        EXPECT_FALSE(scene_file::to_whole_number(text)) << text;
    }
}

}  // namespace
}  // namespace carom::test
