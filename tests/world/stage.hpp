// Lets one test, written in level metres, run at any pixel scale and with the whole scene turned.
#pragma once

#include "support.hpp"

namespace carom::test {

struct Framing {
    float units_per_meter = 1;
    float turn = 0;
};

inline std::ostream& operator<<(std::ostream& out, Framing framing) {
    return out << framing.units_per_meter << " units a metre, turned by " << framing.turn;
}

inline constexpr std::array framings{Framing{1, 0}, Framing{16, pi}, Framing{100, 0.6F}};

class Stage {
  public:
    /// `gravity` is in the stage's frame, like every other argument and result.
    explicit Stage(Framing framing, Vec2 gravity = {0, -10})
        : framing_(framing),
          rotation_(Rotation::from_angle(framing.turn)),
          world_(strict_world({.gravity = outward(gravity), .units_per_meter = framing.units_per_meter})) {}

    World& world() { return world_; }

    BodyId add(BodyDef body) {
        body.position = outward(body.position);
        body.velocity = outward(body.velocity);
        body.angle += framing_.turn;
        return world_.create_body(body);
    }

    BodyId add(const BodyDef& body, Geometry geometry, ShapeDef shape = {}) {
        const BodyId id = add(body);
        add_shape(id, std::move(geometry), std::move(shape));
        return id;
    }

    BodyId add_static(Vec2 position, Geometry geometry, ShapeDef shape = {}) {
        return add({.type = BodyType::fixed, .position = position}, std::move(geometry), std::move(shape));
    }

    void add_shape(BodyId body, Geometry geometry, ShapeDef shape = {}) {
        std::visit([this](auto& form) { enlarge(form); }, geometry);
        shape.offset = scale() * shape.offset;
        shape.surface_velocity = scale() * shape.surface_velocity;
        shape.density /= scale() * scale();
        world_.add_shape(body, geometry, shape);
    }

    [[nodiscard]] Vec2 position(BodyId body) const { return inward(world_.position(body)); }
    [[nodiscard]] Vec2 velocity(BodyId body) const { return inward(world_.velocity(body)); }
    void set_velocity(BodyId body, Vec2 velocity) { world_.set_velocity(body, outward(velocity)); }
    std::vector<Event> run(int steps) { return test::run(world_, steps); }

    [[nodiscard]] Vec2 outward(Vec2 v) const { return scale() * rotate(rotation_, v); }
    [[nodiscard]] Vec2 inward(Vec2 v) const { return unrotate(rotation_, v) / scale(); }
    [[nodiscard]] float scale() const { return framing_.units_per_meter; }

  private:
    void enlarge(Circle& circle) const { circle.radius *= scale(); }
    void enlarge(Box& box) const { box = {scale() * box.width, scale() * box.height, scale() * box.radius}; }
    void enlarge(Capsule& form) const { form = {scale() * form.a, scale() * form.b, scale() * form.radius}; }
    void enlarge(Segment& segment) const { segment = {scale() * segment.a, scale() * segment.b}; }
    void enlarge(Chain& chain) const { enlarge(chain.points); }
    void enlarge(Polygon& polygon) const {
        enlarge(polygon.points);
        polygon.radius *= scale();
    }
    void enlarge(std::vector<Vec2>& points) const {
        for (Vec2& point : points) {
            point = scale() * point;
        }
    }

    Framing framing_;
    Rotation rotation_;
    World world_;
};

/// The base of a suite whose every test runs in each framing.
class Framed : public ::testing::TestWithParam<Framing> {};

inline std::string framing_name(const ::testing::TestParamInfo<Framing>& info) {
    return std::array{"Metres", "PixelsUpsideDown", "PixelsTurned"}.at(info.index);
}

struct NamedGeometry {
    const char* name;
    Geometry geometry;
};

}  // namespace carom::test
