// A symbol for each kind of joint.
#include <algorithm>
#include <array>

#include "debug_pen.hpp"

namespace carom::detail {
namespace {

constexpr DebugColor link_color{226, 232, 240, 235};
constexpr DebugColor guide_color = with_alpha(link_color, 110);
constexpr DebugColor hollow_color{20, 24, 33, 255};

class JointPainter {
  public:
    JointPainter(const World& world, JointId joint, const DebugPen& pen)
        : world_(world), pen_(pen), a_(world.bodies(joint).first), b_(world.bodies(joint).second) {}

    void operator()(const FixedJoint& joint) const {
        const Vec2 anchor = draw_arms(joint.anchor_a, joint.anchor_b);
        draw_block(anchor, on(b_, {1, 0}) - on(b_, {}), 3);
        if (joint.stretch_frequency > 0 || joint.bend_frequency > 0) {
            draw_spiral(anchor);
        }
    }

    void operator()(const PinJoint& joint) const {
        const Vec2 anchor = draw_arms(joint.anchor_a, joint.anchor_b);
        if (joint.stiffness > 0) {
            draw_spiral(anchor);
        }
        draw_ring(anchor);
    }

    void operator()(const DistanceJoint& joint) const {
        pen_.path(draw_ends(joint.anchor_a, joint.anchor_b), false, link_color);
    }

    void operator()(const LimitJoint& joint) const {
        const auto [from, to] = draw_ends(joint.anchor_a, joint.anchor_b);
        if (!joint.pulley) {
            pen_.dashed_path(std::array{from, to}, false, link_color);
            return;
        }
        pen_.dashed_path(std::array{from, joint.pulley->ground_a, joint.pulley->ground_b, to}, false, link_color);
        for (const Vec2 wheel : {joint.pulley->ground_a, joint.pulley->ground_b}) {
            pen_.canvas.circle(wheel, 6 * pen_.pixel, hollow_color, link_color);
            pen_.dot(wheel, 1.5F, link_color);
        }
    }

    void operator()(const SpringJoint& joint) const {
        const auto [from, to] = draw_ends(joint.anchor_a, joint.anchor_b);
        draw_coil(from, to);
    }

    void operator()(const RotarySpringJoint& /*joint*/) const {
        draw_coupling();
        draw_spiral(drawn_center(world_, b_));
    }

    void operator()(const RotaryLimitJoint& joint) const {
        draw_coupling();
        const float base = a_ ? world_.angle(a_) : 0;
        const float angle = world_.angle(b_) - base;
        const float from = std::isfinite(joint.min) ? joint.min : std::min(angle, joint.max) - pi / 2;
        const float to = std::isfinite(joint.max) ? joint.max : std::max(angle, joint.min) + pi / 2;
        const Vec2 center = drawn_center(world_, b_);
        std::vector<Vec2> sector{center};
        const Vec2 spoke = rotate(Rotation::from_angle(base + from), {14 * pen_.pixel, 0});
        pen_.append_arc(sector, center, spoke, std::min(to - from, 2 * pi));
        pen_.path(sector, true, guide_color);
        pen_.canvas.line(center, around_b(0, 18), link_color);
    }

    void operator()(const RatchetJoint& joint) const {
        draw_cog(std::array{Corner{0, 11}, Corner{1, 7}}, joint.tooth > 0 ? 2 * pi : -2 * pi);
    }

    void operator()(const GearJoint& /*joint*/) const {
        draw_cog(std::array{Corner{0, 8}, Corner{0.15F, 11}, Corner{0.45F, 11}, Corner{0.6F, 8}}, 2 * pi);
    }

    void operator()(const MotorJoint& joint) const {
        draw_coupling();
        const float sweep = joint.rate < 0 ? -1.5F * pi : 1.5F * pi;
        const Vec2 center = drawn_center(world_, b_);
        std::vector<Vec2> arc;
        pen_.append_arc(arc, center, around_b(0, 10) - center, sweep);
        pen_.path(arc, false, link_color);
        const std::array head{around_b(sweep, 6), around_b(1.14F * sweep, 10), around_b(sweep, 14)};
        pen_.canvas.polygon(head, link_color, {});
        if (joint.velocity) {
            const Vec2 heading = normalized(on(a_, *joint.velocity) - on(a_, {}));
            pen_.arrow(center, center + 24 * pen_.pixel * heading, link_color);
            draw_block(center, {1, 0}, 3);
        }
    }

    void operator()(const GrooveJoint& joint) const {
        draw_rail(on(a_, joint.start), on(a_, joint.end));
        draw_arm(b_, on(b_, joint.anchor_b));
        draw_ring(on(b_, joint.anchor_b));
    }

    void operator()(const SliderJoint& joint) const {
        const Vec2 origin = on(a_, joint.anchor_a);
        const Vec2 axis = normalized(on(a_, joint.axis) - on(a_, {}));
        const Vec2 carriage = on(b_, joint.anchor_b);
        const float travel = dot(carriage - origin, axis);
        const float overhang = 24 * pen_.pixel;
        const float from = std::isfinite(joint.min) ? joint.min : std::min(travel, 0.0F) - overhang;
        const float to = std::isfinite(joint.max) ? joint.max : std::max(travel, 0.0F) + overhang;
        draw_rail(origin + from * axis, origin + to * axis);
        if (joint.stiffness > 0) {
            draw_coil(origin + from * axis, carriage);
        }
        draw_arm(b_, carriage);
        draw_block(carriage, axis, 6);
    }

    void operator()(const WheelJoint& joint) const {
        // The strut runs from the hub to the level of A's centre.
        const Vec2 rest = on(a_, joint.anchor_a);
        const Vec2 axis = normalized(on(a_, joint.axis) - on(a_, {}));
        const Vec2 mount = a_ ? rest + dot(drawn_center(world_, a_) - rest, axis) * axis : rest;
        draw_coil(mount, on(b_, joint.anchor_b));
        draw_ring(on(b_, joint.anchor_b));
    }

    void operator()(const MouseJoint& joint) const {
        pen_.path(draw_ends(joint.target, joint.anchor_b.value_or(Vec2{})), false, link_color);
    }

  private:
    struct Corner {
        float along = 0;  // As a fraction of one tooth.
        float radius_in_pixels = 0;
    };

    [[nodiscard]] Vec2 on(BodyId body, Vec2 point) const {
        return body ? to_world(world_.transform(body), point) : point;
    }

    // A point near B's centre that turns with B.
    [[nodiscard]] Vec2 around_b(float angle, float radius_in_pixels) const {
        const Vec2 spoke = rotate(Rotation::from_angle(angle), {radius_in_pixels * pen_.pixel, 0});
        return drawn_center(world_, b_) + rotate(world_.transform(b_).rotation, spoke);
    }

    // Ties an anchor to its body, unless it plainly lies on the body or the body is scenery.
    void draw_arm(BodyId body, Vec2 anchor) const {
        if (!body || world_.type(body) == BodyType::fixed) {
            return;
        }
        const float margin = 4 * pen_.pixel;
        for (const ShapeId shape : world_.shapes(body)) {
            const auto [min, max] = world_.bounds(shape);
            if (std::max({min.x - anchor.x, min.y - anchor.y, anchor.x - max.x, anchor.y - max.y}) <= margin) {
                return;
            }
        }
        pen_.canvas.line(drawn_center(world_, body), anchor, guide_color);
    }

    // For anchors that should coincide. Returns B's, and shows any gap between them.
    [[nodiscard]] Vec2 draw_arms(Vec2 anchor_a, Vec2 anchor_b) const {
        const Vec2 from = on(a_, anchor_a);
        const Vec2 to = on(b_, anchor_b);
        draw_arm(a_, from);
        draw_arm(b_, to);
        if (length(to - from) > 3 * pen_.pixel) {
            pen_.canvas.line(from, to, link_color);
        }
        return to;
    }

    [[nodiscard]] std::array<Vec2, 2> draw_ends(Vec2 anchor_a, Vec2 anchor_b) const {
        const std::array ends{on(a_, anchor_a), on(b_, anchor_b)};
        draw_arm(a_, ends[0]);
        draw_arm(b_, ends[1]);
        pen_.dot(ends[0], 2.5F, link_color);
        pen_.dot(ends[1], 2.5F, link_color);
        return ends;
    }

    // Joints on the angle have no anchors, so this shows which body is the other one.
    void draw_coupling() const {
        if (a_ && world_.type(a_) != BodyType::fixed) {
            pen_.dashed_path(std::array{drawn_center(world_, a_), drawn_center(world_, b_)}, false, guide_color);
        }
    }

    // It turns with B.
    void draw_spiral(Vec2 center) const {
        constexpr int corners = 40;
        const Vec2 shift = center - drawn_center(world_, b_);
        std::vector<Vec2> spiral;
        for (int i = 0; i <= corners; ++i) {
            const float along = static_cast<float>(i) / corners;
            spiral.push_back(shift + around_b(5 * pi * along, 2 + 10 * along));
        }
        pen_.path(spiral, false, link_color);
    }

    void draw_cog(std::span<const Corner> tooth, float full_turn) const {
        constexpr int teeth = 8;
        std::vector<Vec2> outline;
        for (int i = 0; i < teeth; ++i) {
            for (const Corner& corner : tooth) {
                const float turns = (static_cast<float>(i) + corner.along) / teeth;
                outline.push_back(around_b(turns * full_turn, corner.radius_in_pixels));
            }
        }
        draw_coupling();
        pen_.path(outline, true, link_color);
    }

    void draw_ring(Vec2 center) const { pen_.canvas.circle(center, 2.5F * pen_.pixel, hollow_color, link_color); }

    void draw_block(Vec2 center, Vec2 direction, float half_length_in_pixels) const {
        const Vec2 along = half_length_in_pixels * pen_.pixel * normalized(direction);
        const Vec2 across = 3 * pen_.pixel * perpendicular(normalized(direction));
        const std::array corners{center - along - across, center + along - across, center + along + across,
                                 center - along + across};
        pen_.canvas.polygon(corners, hollow_color, link_color);
    }

    void draw_rail(Vec2 from, Vec2 to) const {
        const Vec2 across = 4 * pen_.pixel * perpendicular(normalized(to - from));
        pen_.canvas.line(from, to, guide_color);
        pen_.canvas.line(from - across, from + across, link_color);
        pen_.canvas.line(to - across, to + across, link_color);
    }

    void draw_coil(Vec2 from, Vec2 to) const {
        const int bends = length(to - from) < 40 * pen_.pixel ? 4 : 10;
        const float width = std::min(5 * pen_.pixel, 0.2F * length(to - from));
        const Vec2 across = width * perpendicular(normalized(to - from));
        const Vec2 first = lerp(from, to, 0.15F);
        const Vec2 last = lerp(from, to, 0.85F);
        std::vector<Vec2> points{from, first};
        for (int i = 0; i < bends; ++i) {
            const float along = (static_cast<float>(i) + 0.5F) / static_cast<float>(bends);
            points.push_back(lerp(first, last, along) + (i % 2 == 0 ? across : -across));
        }
        points.insert(points.end(), {last, to});
        pen_.path(points, false, link_color);
    }

    const World& world_;
    const DebugPen& pen_;
    BodyId a_;
    BodyId b_;
};

}  // namespace

void draw_joint(const World& world, JointId joint, const DebugPen& pen) {
    const auto [a, b] = world.bodies(joint);
    if ((!a || world.is_enabled(a)) && world.is_enabled(b)) {
        std::visit(JointPainter(world, joint, pen), world.joint(joint));
    }
}

}  // namespace carom::detail
