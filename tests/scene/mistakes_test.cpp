#include "scene_testing.hpp"

namespace carom::test {
namespace {

void expect_refused(const std::string& text, std::string_view place, std::string_view cause) {
    const Result<Scene> scene = Scene::parse(text);
    ASSERT_FALSE(scene) << text.substr(0, 200);
    const std::string& message = scene.error().message;
    EXPECT_TRUE(message.starts_with(place)) << message << "\nshould start with " << place;
    EXPECT_NE(message.find(cause), std::string::npos) << message << "\nshould mention " << cause;
}

std::string with_shape(const std::string& shape) {
    return wrapped(R"("layers": ["world"], "bodies": [{}, {"shapes": [{"circle": 1}, )" + shape + "]}]");
}

constexpr std::string_view two_bodies = R"("bodies": [{"name": "cart"}, {"name": "wheel", "position": [1, 0]}], )";

std::string with_joint(const std::string& joint) {
    return wrapped(std::string(two_bodies).append(R"("joints": [)").append(joint).append("]"));
}

std::string with_script(const std::string& entries) {
    return wrapped(std::string(two_bodies) +
                   R"("joints": [{"type": "pin", "name": "axle", "b": "wheel"}], "script": [)" + entries + ']');
}

TEST(Mistakes, InSyntaxGiveTheLine) {
    expect_refused("", "line 1", "empty");
    expect_refused("{\"carom\": 1,\n\n  \"dt\" 1}", "line 3, column 8", "':'");
    expect_refused("{\"carom\": 1,\r\r'dt': 1}", "line 3", "double quotes");
    expect_refused("{\"carom\": 1,\r\n\"bodies\": [", "line 2", "ends too soon");
    expect_refused("{\"carom\": 1}\n}", "line 2", "more text");
    expect_refused(std::string("{\"carom\": 1}\n\0 junk", 19), "line 2", "zero byte");
    expect_refused("{\"carom\": 1, \"layers\": [\"caf\xE9\"]}", "line 1", "UTF-8");
    expect_refused("<?xml?>", "line 1", "carom import");
    expect_refused(std::string(100000, '['), "line 1", "limit of 32");
}

TEST(Mistakes, InTheWorld) {
    expect_refused("[]", "expected a scene", "list");
    expect_refused("{}", "a scene needs", "\"carom\"");
    expect_refused(R"({"liquids": [], "carom": 2})", "carom", "version 2");
    expect_refused(wrapped(R"("gravty": [0, 1])"), "unknown key \"gravty\"", "did you mean \"gravity\"");
    expect_refused(wrapped(R"("unitsPerMeter": 3)"), "unknown key", "did you mean \"units_per_meter\"");
    expect_refused(wrapped(R"("dt": 1, "dt": 2)"), "the key \"dt\"", "twice");
    expect_refused(wrapped(R"("dt": 0)"), "dt", "from 1e-06 to 10");
    expect_refused(wrapped(R"("dt": "1/60")"), "dt", "a number");
    expect_refused(wrapped(R"("substeps": 2.5)"), "substeps", "whole");
    expect_refused(wrapped(R"("substeps": 1001)"), "substeps", "1 to 1000");
    expect_refused(wrapped(R"("sleep": 1)"), "sleep", "true or false");
    expect_refused(wrapped(R"("friction_mix": "sum")"), "friction_mix", "\"geometric\"");
    expect_refused(wrapped(R"("layers": ["a", "a"])"), "layers[1]", "already");
    std::string layers = R"("layers": ["0")";
    for (int i = 1; i <= 64; ++i) {
        layers += ", \"" + std::to_string(i) + '"';
    }
    expect_refused(wrapped(layers + ']'), "layers[64]", "limit of 64");
}

TEST(Mistakes, InBodies) {
    expect_refused(wrapped(R"("bodies": [{"position": [0, 1e39]}])"), "bodies[0].position[1]", "finite");
    expect_refused(wrapped(R"("bodies": [{"angle": NaN}])"), "bodies[0].angle", "finite");
    expect_refused(wrapped(R"("bodies": [{"angle": -Infinity}])"), "bodies[0].angle", "finite");
    expect_refused(wrapped(R"("bodies": [{"angle": null}])"), "bodies[0].angle", "null");
    expect_refused(wrapped(R"("bodies": [{"position": [0, 1, 2]}])"), "bodies[0].position", "two numbers");
    expect_refused(wrapped(R"("bodies": [{"type": "Static"}])"), "bodies[0].type", "did you mean \"static\"");
    expect_refused(wrapped(R"("bodies": [{"pos": [0, 0]}])"), "bodies[0]", "did you mean \"position\"");
    expect_refused(wrapped(R"("bodies": [{"tag": 9223372036854775808}])"), "bodies[0].tag", "whole number");
    expect_refused(wrapped(R"("bodies": [{"circle": 1}])"), "bodies[0]", "\"shapes\"");
    expect_refused(wrapped(R"("bodies": [{"name": "a"}, {"name": "a"}])"), "bodies[1].name", "\"a\"");
    expect_refused(wrapped(R"("bodies": [{"\u001b[2J": 1}])"), "bodies[0]", R"("\u001b[2J")");
}

TEST(Mistakes, InShapes) {
    const std::string place = "bodies[1].shapes[1]";
    expect_refused(with_shape("{}"), place, "\"circle\"");
    expect_refused(with_shape(R"({"radius": 1, "capsul": []})"), place, "did you mean \"capsule\"");
    expect_refused(with_shape(R"({"circle": 1, "box": [1, 1]})"), place, "together");
    expect_refused(with_shape(R"({"circle": -1})"), place + ".circle", "positive");
    expect_refused(with_shape(R"({"circle": 1, "radius": 2})"), place + ".radius", "circle");
    expect_refused(with_shape(R"({"box": [0, 1]})"), place + ".box", "box");
    expect_refused(with_shape(R"({"box": [1, 1], "loop": true})"), place, "\"loop\"");
    expect_refused(with_shape(R"({"capsule": [[0, 0], [1, 0]]})"), place, "\"radius\"");
    expect_refused(with_shape(R"({"polygon": [[0, 0], [2, 2], [2, 0], [0, 1]]})"), place + ".polygon", "cross");
    expect_refused(with_shape(R"({"polygon": [0, 0, 1, 0, 0, 1]})"), place + ".polygon[0]", "two numbers");
    expect_refused(with_shape(R"({"circle": 1, "friction": -1})"), place + ".friction", "negative");
    expect_refused(with_shape(R"({"circle": 1, "one_way": [0, 0]})"), place, "one_way");
    expect_refused(with_shape(R"({"circle": 1, "mask": ["wrold"]})"), place + ".mask[0]", "did you mean \"world\"");
    expect_refused(with_shape(R"({"circle": 1, "mask": "world"})"), place + ".mask", "a list of layer names");
    expect_refused(with_shape(R"({"circle": 1, "mask": 18446744073709551616})"), place + ".mask", "64 bits");
    expect_refused(with_shape(R"({"circle": 1, "group": 2147483648})"), place + ".group", "2147483647");
}

TEST(Mistakes, InJoints) {
    expect_refused(with_joint(R"({"typ": "pin", "b": "cart"})"), "joints[0]", "\"typ\"");
    expect_refused(with_joint(R"({"type": "revolute", "b": "cart"})"), "joints[0].type", "\"pin\"");
    expect_refused(with_joint(R"({"type": "pin"})"), "joints[0]", "\"b\"");
    expect_refused(with_joint(R"({"type": "pin", "a": "crat", "b": "wheel"})"), "joints[0].a", "did you mean \"cart\"");
    expect_refused(with_joint(R"({"type": "pin", "a": "cart", "b": "cart"})"), "joints[0]", "itself");
    expect_refused(with_joint(R"({"type": "pin", "b": "cart", "anchor": [0, 0], "anchor_b": [0, 0]})"), "joints[0]",
                   "both");
    expect_refused(with_joint(R"({"type": "pin", "b": "cart", "min_angle": 1, "max_angle": 0})"), "joints[0]", "min");
    expect_refused(with_joint(R"({"type": "distance", "b": "wheel", "anchor": [0, 0]})"), "joints[0]", "\"anchor_a\"");
    expect_refused(with_joint(R"({"type": "spring", "b": "wheel", "stifness": 1})"), "joints[0]", "\"stifness\"");
    expect_refused(with_joint(R"({"type": "gear", "b": "cart", "ratio": 0})"), "joints[0].ratio", "zero");
}

TEST(Mistakes, InScriptsAreFoundAtLoadTime) {
    expect_refused(with_script(R"({"step": 0, "remove": "cart"})"), "script[0].step", "from 1");
    expect_refused(with_script(R"({"remove": "cart"})"), "script[0]", "\"step\"");
    expect_refused(with_script(R"({"step": 1})"), "script[0]", "\"add\"");
    expect_refused(with_script(R"({"step": 1, "remove": "cart", "set": "cart"})"), "script[0]", "together");
    expect_refused(with_script(R"({"step": 9e9, "remove": "card"})"), "script[0].remove", "did you mean \"cart\"");
    expect_refused(with_script(R"({"step": 9, "set": "axle"})"), "script[0].set", "joint");
    expect_refused(with_script(R"({"step": 9, "set": "cart", "mass": 2})"), "script[0]", "\"mass\"");
    expect_refused(with_script(R"({"step": 9, "add": {"bodies": [{"name": "new"}]}}, {"step": 8, "set": "new"})"),
                   "script[1].set", "later");
    expect_refused(with_script(R"({"step": 9, "add": {"bodies": [{"name": "cart"}]}})"), "script[0].add.bodies[0].name",
                   "already");
    expect_refused(with_script(R"({"step": 9, "add": {"bodies": [{"shapes": [{"segment": [[0, 0], [0, 0]]}]}]}})"),
                   "script[0].add.bodies[0].shapes[0].segment", "segment");
    expect_refused(with_script(R"({"step": 9, "add": {"joints": [{"type": "pin", "name": "axle", "b": "cart"}]}})"),
                   "script[0].add.joints[0].name", "already");
    expect_refused(
        with_script(R"({"step": 9, "add": {"joints": [{"type": "rotary_limit", "b": "cart", "min": 1, "max": 0}]}})"),
        "script[0].add.joints[0]", "min");
    expect_refused(
        with_script(R"({"step": 1, "remove": "cart"}, {"step": 9, "add": {"joints": [{"type": "pin", "b": "cart"}]}})"),
        "script[1].add.joints[0].b", "does not exist");
    expect_refused(with_script(R"({"step": 1, "add": {"bodies": [{"name": "axle"}]}}, {"step": 2, "remove": "axle"})"),
                   "script[1].remove", "both a body and a joint");
}

TEST(Mistakes, InAFileNameTheFile) {
    const Result<Scene> missing = Scene::load("no such folder/level.json");
    ASSERT_FALSE(missing);
    EXPECT_EQ(missing.error().code, ErrorCode::io);
    EXPECT_TRUE(missing.error().message.starts_with("no such folder/level.json: ")) << missing.error().message;
}

}  // namespace
}  // namespace carom::test
