#include "scenes.hpp"

#include <array>
#include <vector>

namespace carom::determinism {
namespace {

enum : Tag { pit = 1, ghost, ice };

constexpr Filter reporting{.contact_test = all_categories};

float real(int value) { return static_cast<float>(value); }

BodyId add(World& world, const BodyDef& body, const Geometry& geometry, const ShapeDef& shape = {}) {
    const BodyId id = world.create_body(body);
    world.add_shape(id, geometry, shape);
    return id;
}

BodyId add_fixed(World& world, Vec2 position, const Geometry& geometry, const ShapeDef& shape = {}) {
    return add(world, {.type = BodyType::fixed, .position = position}, geometry, shape);
}

Polygon star(int corners, float outer, float inner) {
    Polygon polygon;
    for (int i = 0; i < corners; ++i) {
        const Rotation spoke = Rotation::from_angle(2 * pi * real(i) / real(corners));
        polygon.points.push_back(rotate(spoke, {i % 2 == 0 ? outer : inner, 0}));
    }
    return polygon;
}

/// Each fits in a metre.
Geometry assorted(int index) {
    switch (index % 8) {
        case 0:
            return Circle{0.35F};
        case 1:
            return Box{0.7F, 0.5F};
        case 2:
            return Capsule{{-0.25F, 0}, {0.25F, 0}, 0.2F};
        case 3:
            return star(5, 0.4F, 0.4F);
        case 4:
            return Box{0.5F, 0.3F, 0.1F};
        case 5:
            return star(13, 0.4F, 0.4F);
        case 6:
            return star(8, 0.45F, 0.2F);
        default:
            return Polygon{star(3, 0.3F, 0.3F).points, 0.08F};
    }
}

void add_grid(World& world, int columns, int rows, Vec2 corner, const ShapeDef& shape) {
    for (int i = 0; i < columns * rows; ++i) {
        const Vec2 place = corner + Vec2{real(i % columns), real(i / columns)};
        add(world, {.position = place, .angle = 0.1F * real(i)}, assorted(i), shape);
    }
}

void do_nothing(World&, int) {}

void build_shapes(World& world) {
    add_fixed(world, {}, Chain{{{-9, 12}, {-8, 2}, {-5, 0.5F}, {0, 0}, {5, 0.4F}, {8, 2}, {9, 12}}});
    add_fixed(world, {-3, 3}, Segment{{-1, 0.4F}, {1, 0}});
    add_fixed(world, {3, 3}, Chain{star(6, 0.8F, 0.8F).points, true});
    add(world, {.type = BodyType::kinematic, .position = {0, 2}, .angular_velocity = 2}, Box{3, 0.2F});
    add_grid(world, 11, 5, {-5, 5}, {.restitution = 0.3F, .filter = reporting});
    const BodyId hammer =
        add(world, {.position = {0, 12}, .angular_velocity = 9, .linear_damping = 0.2F}, Box{2, 0.2F});
    world.add_shape(hammer, Box{0.4F, 0.8F}, {.offset = {1, 0}, .angle = 0.2F, .density = 8});
}

/// Every kind of joint holds a swinging arm to a swinging hub. Returns the hubs.
std::vector<BodyId> add_every_joint(World& world) {
    constexpr Vec2 reach{1.5F, 0};
    const std::vector<Joint> kinds{
        FixedJoint{.anchor_a = reach},
        PinJoint{.anchor_b = -reach, .min_angle = -0.5F, .max_angle = 0.4F, .motor_rate = 1, .max_motor_torque = 2},
        DistanceJoint{.anchor_b = {0.2F, 0}},
        LimitJoint{.min = 1, .max = 2},
        SpringJoint{.anchor_b = {0.2F, 0.1F}, .stiffness = 40, .damping = 0.3F},
        RotarySpringJoint{.stiffness = 3, .damping = 0.02F},
        RotaryLimitJoint{.min = -0.6F, .max = 0.6F},
        RatchetJoint{.tooth = -0.3F},
        GearJoint{.ratio = -2.5F},
        MotorJoint{.rate = 3},
        GrooveJoint{.start = {1, 0}, .end = {3, -0.5F}},
        SliderJoint{.anchor_a = reach, .min = -0.3F, .max = 1, .motor_speed = -0.5F, .max_motor_force = 2},
        WheelJoint{.anchor_a = reach, .stiffness = 30, .damping = 1, .motor_rate = 4, .max_motor_torque = 1},
        MouseJoint{.target = {1, 1}, .anchor_b = Vec2{0.2F, 0}},
    };
    add_fixed(world, {40, -4}, Box{120, 1});
    Vec2 place{};
    std::vector<BodyId> hubs;
    for (const Joint& kind : kinds) {
        const BodyId hub = add(world, {.position = place, .angular_velocity = 1}, Circle{0.5F}, {.density = 4});
        const BodyId arm = add(world, {.position = place + reach, .angular_velocity = -2}, Box{0.8F, 0.4F});
        world.create_joint({}, hub, PinJoint{.anchor = place + Vec2{0.1F, 0.1F}});
        world.create_joint(hub, arm, kind, {.max_torque = 50});
        hubs.push_back(hub);
        place.x += 6;
    }
    return hubs;
}

void build_joints(World& world) { add_every_joint(world); }

/// Springs from each hub to each other make too many loops for the exact solve.
void build_net(World& world) {
    std::vector<BodyId> knots = add_every_joint(world);
    for (int i = 0; i < 6; ++i) {
        knots.push_back(add(world, {.position = {14 * real(i), 3}}, Box{0.2F, 0.2F}, {.density = 30}));
    }
    for (std::size_t i = 0; i < knots.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            world.create_joint(knots[j], knots[i], SpringJoint{.anchor_b = {0.3F, 0}, .stiffness = 2});
        }
    }
}

void add_chain_with_ball(World& world, Vec2 top, float mass, float break_force) {
    BodyId previous{};
    for (int i = 0; i <= 12; ++i) {
        const Vec2 hinge = top + Vec2{0.5F * real(i), 0};
        const bool is_ball = i == 12;
        const BodyId link = add(world, {.position = hinge + Vec2{0.25F, 0}, .mass = is_ball ? mass : 1},
                                is_ball ? Geometry{Circle{0.4F}} : Geometry{Box{0.5F, 0.1F}});
        world.create_joint(previous, link, PinJoint{.anchor = hinge}, {.collide = false, .break_force = break_force});
        previous = link;
    }
}

/// What takes the solver extra work: heavy loads, a tall column and a row of elastic balls.
void build_loads(World& world) {
    add_fixed(world, {0, -1}, Box{100, 2});
    add_chain_with_ball(world, {-30, 8}, 100, unlimited);
    add_chain_with_ball(world, {-15, 8}, 30, 500);
    add(world, {.position = {0, 0.5F}}, Box{1, 1});
    add(world, {.position = {0, 1.5F}, .mass = 1000}, Box{1, 1});
    for (int i = 0; i < 25; ++i) {
        add(world, {.position = {5 + 0.01F * real(i % 2), 0.5F + real(i)}}, Box{1, 1});
    }
    for (int i = 0; i < 5; ++i) {
        add(world, {.position = {15 + real(i), 5}, .velocity = {i == 0 ? 5.0F : 0.0F, 0}, .gravity_scale = 0},
            Circle{0.5F}, {.friction = 0, .restitution = 1});
    }
}

void build_platforms(World& world) {
    add(world, {.type = BodyType::kinematic, .position = {8, 2}}, Box{3, 0.3F}, {.one_way = Vec2{0, 1}});
    add(world, {.position = {8, 2.7F}}, Box{1, 1});
    for (int i = -20; i <= 20; ++i) {
        add_fixed(world, {real(i), -0.5F}, Box{1, 1}, {.surface_velocity = {i < -10 ? 2.0F : 0.0F, 0}});
    }
    add_fixed(world, {0, 3}, Box{4, 0.2F}, {.filter = reporting, .one_way = Vec2{0, 1}});
    add(world, {.position = {0, 0.5F}, .velocity = {0.5F, 10}}, Circle{0.3F});
    add(world, {.position = {-18, 0.5F}}, Box{0.8F, 0.8F});
    add(world, {.position = {-9, 0.6F}, .velocity = {6, 0}, .fixed_rotation = true}, assorted(2), {.friction = 0});

    add_fixed(world, {19, 10}, Box{0.05F, 20}, {.restitution = 0.5F});
    add_fixed(world, {12, 10}, Box{0.05F, 20}, {.filter = reporting, .sensor = true});
    add(world, {.position = {15, 3}}, Box{0.2F, 6}, {.density = 5});
}

void play_platforms(World& world, int step) {
    const Rotation phase = Rotation::from_angle(real(step) / 20);
    world.drive_to(world.bodies().front(), {8 + phase.sin, 3 - phase.cos}, 0);
    if (step % 15 == 0) {
        add(world, {.position = {2, 5}, .velocity = {real(40 + 2 * step), -3}, .bullet = step % 30 == 0},
            assorted(step / 15), {.density = 0.1F, .filter = reporting});
    }
}

/// Listeners that veto, override and remove, in a world whose bodies come, go and change.
void build_events(World& world) {
    const Filter heard{.contact_test = all_categories};
    add_fixed(world, {0, -0.5F}, Box{14, 1}, {.filter = heard, .tag = ice});
    add_fixed(world, {0, 2}, Box{6, 0.3F}, {.filter = heard, .tag = ghost});
    add_fixed(world, {0, -5}, Box{200, 1}, {.filter = heard, .sensor = true, .tag = pit});
    add_grid(world, 10, 3, {-4.5F, 3}, {});
    // The scenery came first, so it is side A. The npm package's build has no scopes.
    const auto begin = [&world](const Contact& contact) {
        if (contact.a.tag == pit) {
            world.destroy(contact.b.body);
        }
        return contact.a.tag != ghost || contact.approach_speed < 4;
    };
    const auto pre_solve = [&world](Contact& contact) {
        if (contact.a.tag == ice) {
            contact.friction = 0.3F;
            contact.surface_velocity = {5, 0};
        }
        return contact.a.tag != ice || world.step_count() % 50 != 0;
    };
    world.listen(scope::AllContacts{}, {.begin = begin, .pre_solve = pre_solve});
}

void play_events(World& world, int step) {
    constexpr std::size_t scenery = 3;
    add(world, {.position = {real(step % 9 - 4), 7 + real(step % 2)}, .velocity = {0, -6}}, assorted(step),
        {.filter = {.group = step % 3 - 1}});
    const std::vector<BodyId> bodies = world.bodies();
    const BodyId chosen = bodies[scenery + static_cast<std::size_t>(7 * step) % (bodies.size() - scenery)];
    switch (step % 8) {
        case 0:
            world.set_filter(chosen, {.category = 2, .mask = 1, .contact_test = 3});
            break;
        case 1:
            world.set_enabled(chosen, !world.is_enabled(chosen));
            break;
        case 2:
            world.teleport(chosen, {6, 4}, 1);
            break;
        case 3:
            world.set_geometry(world.shapes(chosen).front(), assorted(step / 8));
            break;
        default:
            world.destroy(chosen);
    }
}

void build_sleep(World& world) {
    add_fixed(world, {0, -1}, Box{60, 2});
    for (int i = 0; i < 24; ++i) {
        add(world, {.position = {real(3 * (i / 4)), 0.5F + real(i % 4)}}, Box{1, 1}, {.filter = reporting});
    }
}

void play_sleep(World& world, int step) {
    if (step == 60) {
        world.destroy(world.bodies()[5]);
        add(world, {.position = {-4, 3}, .velocity = {9, 0}}, Circle{0.5F});
    } else if (step == 70) {
        const BodyId mote = add(world, {.position = {-20, 5}, .mass = 1e-6F}, Circle{0.5F});
        world.apply_force(mote, {3e38F, 0});
    }
}

void build_fields(World& world) {
    add_fixed(world, {}, Chain{{{-12, 9}, {-12, -4}, {0, -4.5F}, {12, -4}, {12, 9}}, false, Side::left},
              {.rolling_resistance = 0.05F, .materials = {{0, 0.5F}, {0.8F, 0, 0.1F, 2}}});
    for (int i = 0; i < 3; ++i) {
        add_fixed(world, {real(4 * i - 10), -2}, Box{4, 5},
                  {.field = Field{.density = 2, .drag = 3, .flow = {0.5F, 0}}});
    }
    add_fixed(world, {6, 3}, Circle{3.5F}, {.field = Field{.gravity = Vec2{}, .attraction = 20, .drag = 0.2F}});
    add(world, {.type = BodyType::kinematic, .position = {0, 2}, .angular_velocity = 1}, star(8, 3, 1),
        {.field = Field{.drag = 400, .flow = {0, 2}}});
    BodyId last{};
    for (int i = 0; i < 40; ++i) {
        const BodyDef def{.position = {real(i % 20) - 10, real(2 * (i / 20))},
                          .lock_x = i % 7 == 3,
                          .lock_y = i % 11 == 5,
                          .can_sleep = i != 9};
        const BodyId body = add(world, def, assorted(i), {.filter = reporting});
        if (i % 4 == 1) {
            world.set_ignored(last, body, true);
        }
        last = body;
    }
}

void play_fields(World& world, int step) {
    if (step % 50 == 0) {
        world.explode({.position = {real(step / 10 - 8), -3}, .radius = 8, .impulse = 6});
    }
}

/// Two sets of the same joints. The second is tied into a net.
void build_hoists(World& world) {
    for (const float y : {0.0F, 20.0F}) {
        std::vector<BodyId> bodies;
        for (int i = 0; i < 20; ++i) {
            const Vec2 place{real(2 * i), y};
            const std::array<Joint, 5> joints{
                FixedJoint{.anchor = place - Vec2{1, 0}, .stretch_frequency = 6, .bend_frequency = 2},
                LimitJoint{.anchor_b = {0.2F, 0}, .pulley = Pulley{place + Vec2{-2, 3}, place + Vec2{1, 3}, 1.5F}},
                PinJoint{.anchor = place, .motor_rate = 0, .max_motor_torque = 0.1F, .stiffness = 2, .target_angle = 1},
                SliderJoint{.anchor = place, .stiffness = 20, .damping = 1, .target = 0.5F},
                MotorJoint{.rate = 1, .velocity = Vec2{0.5F, 1}}};
            const BodyId body = add(world, {.position = place, .lock_x = i == 7}, assorted(i));
            world.create_joint(i % 5 == 0 ? BodyId{} : bodies.back(), body, joints[bodies.size() % joints.size()],
                               {.collide = false, .max_force = i % 5 == 4 ? 8 : unlimited});
            for (std::size_t other = 0; y > 0 && other < bodies.size(); ++other) {
                world.create_joint(bodies[other], body, SpringJoint{.stiffness = 1});
            }
            bodies.push_back(body);
        }
    }
}

/// Large enough to be shared between threads.
void build_crowd(World& world) {
    add_fixed(world, {}, Chain{{{-26, 60}, {-26, 0}, {26, 0}, {26, 60}}});
    add_grid(world, 50, 24, {-24.5F, 0.6F}, {});
    add(world, {.position = {0, 30}, .velocity = {3, -25}}, Circle{4}, {.filter = reporting});
    const std::vector<BodyId> bodies = world.bodies();
    for (std::size_t i = 1; i < 1200; i += 2) {
        world.create_joint(bodies[i], bodies[i + 1], LimitJoint{});
    }
}

}  // namespace

std::span<const Scene> scenes() {
    static constexpr std::array<Scene, 10> all{{
        {"shapes", 150, build_shapes, do_nothing},
        {"joints", 180, build_joints, do_nothing},
        {"net", 90, build_net, do_nothing},
        {"loads", 120, build_loads, do_nothing},
        {"platforms", 150, build_platforms, play_platforms},
        {"events", 150, build_events, play_events},
        {"sleep", 140, build_sleep, play_sleep},
        {"crowd", 50, build_crowd, do_nothing},
        {"fields", 120, build_fields, play_fields},
        {"hoists", 120, build_hoists, do_nothing},
    }};
#ifdef CAROM_LEAN
    return std::span(all).first(all.size() - 2);  // They need what base/lean.hpp leaves out.
#else
    return all;
#endif
}

}  // namespace carom::determinism
