// One of each joint, in rows of five, in the order in which the manual lists them.
#include "demos/scenes.hpp"
#include "demos/sketch.hpp"

namespace carom::app::demo {
namespace {

constexpr int gallery_columns = 5;
constexpr int gallery_rows = 3;
constexpr float cell_size = 5;

// A framed cell. Its bodies and its main joint are named after it, and positions are from its centre.
class Exhibit {
  public:
    Exhibit(Sketch& scene, int cell, std::string name) : scene_(scene), name_(std::move(name)) {
        const int row = cell / gallery_columns;
        center_ = cell_size * Vec2{static_cast<float>(cell % gallery_columns) + 0.5F,
                                   static_cast<float>(gallery_rows - row) - 0.5F};
    }

    [[nodiscard]] Vec2 at(Vec2 point) const { return center_ + point; }

    std::string add(const std::string& part, Vec2 position, const Geometry& geometry, float spin = 0) {
        return scene_.add({.name = name_ + '.' + part, .position = at(position), .angular_velocity = spin}, geometry,
                          {.filter = scene_.on(name_)});
    }

    std::string add_peg(Vec2 position) { return scene_.add_static(name_ + ".peg", at(position), Circle{0.14F}); }

    std::string add_rail(Vec2 from, Vec2 to) {
        return scene_.add_static(name_ + ".rail", center_, Capsule{from, to, 0.06F});
    }

    // A body that turns about a point that is fixed in the world.
    std::string add_hinged(const std::string& part, Vec2 pivot, const Geometry& geometry, float spin = 0) {
        std::string body = add(part, pivot, geometry, spin);
        scene_.join("", body, PinJoint{.anchor = at(pivot)});
        return body;
    }

    void show(const std::string& a, const std::string& b, const Joint& joint) {
        scene_.join(a, b, joint, {.name = name_});
    }

  private:
    Sketch& scene_;
    std::string name_;
    Vec2 center_;
};

Capsule arm(float length) { return {{0, 0}, {length, 0}, 0.18F}; }

Polygon cog(int teeth, float radius) {
    Polygon polygon;
    for (int i = 0; i < 4 * teeth; ++i) {
        const float angle = (static_cast<float>(i) - 0.5F) * pi / static_cast<float>(2 * teeth);
        polygon.points.push_back(polar(radius + (i % 4 < 2 ? 0.12F : -0.12F), angle));
    }
    return polygon;
}

void add_linkages(Sketch& scene) {
    Exhibit fixed(scene, 0, "fixed");
    const std::string handle = fixed.add_hinged("handle", {0, 0.4F}, arm(1.5F));
    fixed.show(handle, fixed.add("head", {1.7F, 0.4F}, Box{0.6F, 1.1F}), FixedJoint{.anchor = fixed.at({1.5F, 0.4F})});

    Exhibit pin(scene, 1, "pin");
    const std::string upper = pin.add_hinged("upper", {0, 0.2F}, arm(1));
    pin.show(upper, pin.add("lower", {1, 0.2F}, Capsule{{0, 0}, {0, 1}, 0.18F}), PinJoint{.anchor = pin.at({1, 0.2F})});

    Exhibit distance(scene, 2, "distance");
    const std::string pivot = distance.add_peg({0, 0.2F});
    distance.show(pivot, distance.add("bob", {1.2F, 1.4F}, Circle{0.45F}), DistanceJoint{});

    Exhibit limit(scene, 3, "limit");
    const std::string hook = limit.add_peg({0, 1.5F});
    limit.show(hook, limit.add("bob", {1.5F, 1.7F}, Circle{0.45F}), LimitJoint{.max = 2.8F});

    Exhibit spring(scene, 4, "spring");
    const std::string top = spring.add_peg({0, 1.9F});
    spring.show(top, spring.add("weight", {0, 0.4F}, Box{1, 1}), SpringJoint{.anchor_b = {0, 0.5F}, .stiffness = 10});
}

void add_rotaries(Sketch& scene) {
    Exhibit spring(scene, 5, "rotary_spring");
    spring.show("", spring.add_hinged("lever", {-1, 0}, arm(2.2F)),
                RotarySpringJoint{.rest_angle = 0.4F, .stiffness = 14});

    Exhibit limit(scene, 6, "rotary_limit");
    const std::string flap = limit.add_hinged("flap", {-1, 0}, arm(2.2F));
    limit.show("", flap, RotaryLimitJoint{.min = -0.6F, .max = 0.6F});

    Exhibit ratchet(scene, 7, "ratchet");
    const std::string crank = ratchet.add_hinged("crank", {0, 0}, arm(1.8F));
    ratchet.show("", crank, RatchetJoint{.tooth = pi / 4});
    for (int step = 30; step < 600; step += 90) {
        scene.at(step, Change{.body = flap, .angular_velocity = 18.0F});
        scene.at(step, Change{.body = crank, .angular_velocity = 17.0F});
    }

    Exhibit gear(scene, 8, "gear");
    const std::string large = gear.add_hinged("large", {-0.65F, 0}, cog(12, 1.3F), 0.8F);
    gear.show(large, gear.add_hinged("small", {1.35F, 0}, cog(6, 0.65F), -1.6F), GearJoint{.ratio = -0.5F});

    Exhibit motor(scene, 9, "motor");
    motor.show("", motor.add_hinged("rotor", {0, 0}, Box{3.2F, 0.3F, 0.05F}), MotorJoint{.rate = 2});
}

void add_sliders(Sketch& scene) {
    Exhibit groove(scene, 10, "groove");
    const Vec2 start{-1.6F, 1.4F};
    const Vec2 end{0.8F, 0.4F};
    const std::string wire = groove.add_rail(start, end);
    groove.show(wire, groove.add("hanger", start, Capsule{{0, 0}, {0, -1.2F}, 0.18F}),
                GrooveJoint{.start = start, .end = end});

    Exhibit slider(scene, 11, "slider");
    const std::string rail = slider.add_rail({-1.4F, -1.4F}, {1.4F, 1.4F});
    const std::string block = slider.add("block", {1.2F, 1.2F}, regular_polygon(4, 0.7F));
    slider.show(rail, block, SliderJoint{.axis = {1, 1}, .min = -1.8F, .max = 1.8F});
    for (int step = 90; step < 600; step += 120) {
        scene.at(step, Change{.body = block, .velocity = Vec2{5, 5}});
    }

    Exhibit wheel(scene, 12, "wheel");
    const std::string strut = wheel.add_rail({0, 1.8F}, {0, -1.2F});
    wheel.show(strut, wheel.add("tyre", {0, 0.7F}, Circle{0.8F}),
               WheelJoint{.anchor = wheel.at({0, 0.7F}), .stiffness = 25, .motor_rate = -3.0F});

    Exhibit mouse(scene, 13, "mouse");
    mouse.show("", mouse.add("crate", {-1, -1.5F}, Box{1.1F, 1.1F}),
               MouseJoint{.target = mouse.at({0.2F, 1}), .anchor_b = Vec2{0.4F, 0.4F}, .frequency = 1.5F});
}

}  // namespace

std::string joints() {
    Sketch scene{.world = {.sleep = false}};
    scene.add_room({{0, 0}, cell_size * Vec2{gallery_columns, gallery_rows}}, 0.2F);
    add_linkages(scene);
    add_rotaries(scene);
    add_sliders(scene);
    return scene.text();
}

}  // namespace carom::app::demo
