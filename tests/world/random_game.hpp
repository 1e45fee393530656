// A seeded random game with every feature of the engine at once.
//
// To add a feature, write what it puts into a world and what it changes later, and list those in `builders` and
// `edits`. Both may use only the world and the dice that they are given, as a game's logic must under rollback.
#pragma once

#include "random_worlds.hpp"

namespace carom::test::random_game {

/// The game's listeners go by these tags, and so do vetoes and edits from callbacks.
enum Tags : Tag { plain, ghost, trigger, tag_count };

inline Vec2 somewhere(Dice& dice) { return {dice.between(-7, 7), dice.between(0.5F, 6)}; }

inline Filter random_filter(Dice& dice) {
    if (!dice.one_in(3)) {
        return {};
    }
    return {1 + dice.bits() % 3, 1 + dice.bits() % 3, dice.one_in(3) ? dice.below(3) - 1 : 0};
}

inline ShapeDef random_surface(Dice& dice) {
    return {.density = dice.one_in(8) ? 50.0F : 1.0F,
            .friction = dice.between(0, 1),
            .restitution = dice.one_in(4) ? dice.between(0, 1) : 0,
            .filter = random_filter(dice),
            .rolling_resistance = dice.one_in(10) ? dice.between(0, 0.3F) : 0};
}

inline Field random_field(Dice& dice) {
    return {.gravity = dice.one_in(3) ? std::optional(dice.vector(10)) : std::nullopt,
            .attraction = dice.one_in(3) ? dice.between(-5, 20) : 0,
            .density = dice.one_in(2) ? dice.between(0, 4) : 0,
            .drag = dice.one_in(8) ? 1000 : dice.between(0, 5),
            .flow = dice.one_in(2) ? dice.vector(3) : Vec2{}};
}

/// Every kind, and then each setting that changes a kind's rows.
inline Joint random_joint(Dice& dice, Vec2 place) {
    std::vector<Joint> joints = every_joint(place);
    joints.insert(
        joints.end(),
        {FixedJoint{.anchor = place, .stretch_frequency = 5, .bend_frequency = 3},
         PinJoint{.anchor = place, .motor_rate = 0, .max_motor_torque = 0.2F, .stiffness = 4, .target_angle = 1},
         SliderJoint{.anchor = place, .max = 1, .stiffness = 20, .damping = 1, .target = 0.5F},
         LimitJoint{.pulley = Pulley{place + Vec2{0.7F, 2}, place + Vec2{0, 2}, 2}}, MotorJoint{.velocity = Vec2{}}});
    return dice.pick(joints);
}

inline BodyId add_body(World& world, Dice& dice, BodyDef def, const Geometry& geometry) {
    def.tag = dice.one_in(2) ? Tag{plain} : dice.below(tag_count);
    return add(world, def, geometry, random_surface(dice));
}

// ---- What a world is built from ----

using Builder = void (*)(World& world, Dice& dice);

inline void add_level(World& world, Dice& /*dice*/) {
    for (int i = -8; i < 8; i += 2) {
        add_static(world, {static_cast<float>(i) + 1, -0.5F}, Box{2, 1});
    }
    add_static(world, {}, Chain{{{-8, 0}, {-8, 9}, {8, 9}, {8, 0}}});
}

inline void add_loose_body(World& world, Dice& dice) {
    const Geometry concave = Polygon{{{-0.5F, -0.4F}, {0.5F, -0.4F}, {0.5F, 0.4F}, {0, 0}, {-0.5F, 0.4F}}};
    const Geometry geometry = dice.one_in(6) ? concave : random_convex(dice, 1);
    const BodyDef def{.position = somewhere(dice),
                      .angle = dice.between(-3, 3),
                      .velocity = dice.vector(3),
                      .angular_damping = dice.between(0, 4),
                      .fixed_rotation = dice.one_in(8)};
    add_body(world, dice, def, geometry);
}

inline void add_stack(World& world, Dice& dice) {
    const float x = dice.between(-7, 7);
    const float pitch = dice.between(0.6F, 0.63F);
    const bool awake = dice.one_in(2);
    for (int level = dice.below(4); level >= 0; --level) {
        add_body(world, dice, {.position = {x, 0.3F + pitch * static_cast<float>(level)}, .awake = awake},
                 Box{0.6F, 0.6F});
    }
}

inline void add_shot(World& world, Dice& dice) {
    const BodyDef def{.position = somewhere(dice), .velocity = dice.vector(120), .bullet = dice.one_in(2)};
    add_body(world, dice, def, random_convex(dice, 0.4F));
}

inline void add_jointed_bodies(World& world, Dice& dice) {
    Vec2 place = somewhere(dice);
    const Vec2 velocity = dice.vector(dice.one_in(3) ? 60 : 2);
    BodyId last{};
    for (int left = 2 + dice.below(3); left > 0; --left, place.x -= 0.7F) {
        const BodyId body = add_body(world, dice, {.position = place, .velocity = velocity}, random_convex(dice, 0.7F));
        if (last || dice.one_in(4)) {
            const JointDef def{.collide = dice.one_in(2), .break_force = dice.one_in(4) ? 30 : unlimited};
            world.create_joint(last, body, random_joint(dice, place), def);
        }
        last = body;
    }
}

inline void add_cart_with_rider(World& world, Dice& dice) {
    const Vec2 place = somewhere(dice);
    const Vec2 velocity{dice.between(30, 120), 0};
    const auto add_at = [&](Vec2 offset, const Box& box) {
        return add_body(world, dice, {.position = place + offset, .velocity = velocity}, box);
    };
    const BodyId cart = add_at({}, Box{1.5F, 0.4F});
    world.create_joint(cart, add_at({-1.3F, 0}, Box{0.8F, 0.4F}), PinJoint{.anchor = place + Vec2{-0.8F, 0}});
    add_at({dice.between(0.3F, 0.6F), 0.4F}, Box{0.4F, 0.4F});
}

inline void add_sensor(World& world, Dice& dice) {
    const BodyDef def{.type = static_cast<BodyType>(dice.below(3)),
                      .position = somewhere(dice),
                      .gravity_scale = 0,
                      .tag = dice.below(tag_count)};
    add(world, def, random_convex(dice, 3), {.sensor = true});
}

/// It reports what it meets, whether or not they collide.
inline void add_watcher(World& world, Dice& dice) {
    Filter filter = random_filter(dice);
    filter.contact_test = 1 + dice.bits() % 3;
    const Geometry geometry = random_convex(dice, 2);
    add(world, {.position = somewhere(dice)}, geometry, {.filter = filter});
}

/// It creeps up to something too slowly to stay awake, and falls asleep just about as it gets there.
inline void add_drifter(World& world, Dice& dice) {
    const Vec2 place = somewhere(dice);
    const ShapeDef goal = dice.one_in(2) ? ShapeDef{.sensor = true} : ShapeDef{.one_way = dice.vector(1)};
    add(world, {.type = BodyType::fixed, .position = place, .tag = trigger}, Box{0.4F, 0.4F}, goal);
    const Vec2 start = place - Vec2{0.4F + dice.between(0.017F, 0.021F), 0};
    add(world, {.position = start, .velocity = {0.04F, 0}, .gravity_scale = 0}, Circle{0.2F});
}

inline void add_one_way_ledge(World& world, Dice& dice) {
    const Vec2 place = somewhere(dice);
    if (dice.one_in(3)) {
        add_static(world, place, Chain{{{-2, 0}, {-1, 0.1F}, {0, 0}, {2, 0}}}, {.one_way = Vec2{0, 1}});
        return;
    }
    for (const float x : {-1.0F, 0.0F, 1.0F}) {
        add_static(world, place + Vec2{x, 0}, Box{1, 0.2F}, {.one_way = Vec2{0, 1}});
    }
}

inline void add_conveyor(World& world, Dice& dice) {
    add_static(world, somewhere(dice), Box{3, 0.3F}, {.surface_velocity = {2, 0}});
}

inline void add_lift(World& world, Dice& dice) {
    const Vec2 place = somewhere(dice);
    const BodyId lift =
        add_body(world, dice, {.type = BodyType::kinematic, .position = place, .bullet = place.x > 0}, Box{2, 0.3F});
    add_body(world, dice, {.position = place + Vec2{0, 0.4F}}, Box{0.5F, 0.5F});
    const Vec2 target = somewhere(dice);
    world.drive_to(lift, target, dice.one_in(3) ? 2 : 0, place.y > target.y ? 0.1F : 1);
}

inline void add_field(World& world, Dice& dice) {
    const BodyDef def{.type = dice.one_in(2) ? BodyType::fixed : static_cast<BodyType>(dice.below(3)),
                      .position = somewhere(dice),
                      .velocity = dice.vector(0.5F),
                      .gravity_scale = 0};
    const Geometry concave = Polygon{{{-3, -2}, {3, -2}, {3, 2}, {0, 0}, {-3, 2}}};
    const Geometry geometry = dice.one_in(4) ? concave : random_convex(dice, 6);
    add(world, def, geometry, {.filter = random_filter(dice), .field = random_field(dice)});
}

inline void add_one_sided_belt(World& world, Dice& dice) {
    const Vec2 place = somewhere(dice);
    const Chain chain{{{-2, 0}, {0, 0}, {0, 0}, {2, 0.2F}, {-1, 1}}, dice.one_in(2), static_cast<Side>(dice.below(3))};
    add_static(world, place, chain, {.surface_speed = 1, .materials = {{0, 0.8F}, {}, {1, 0, 0.2F, -2}}});
}

/// It has too many shapes for all to be counted whenever one goes.
inline void add_raft(World& world, Dice& dice) {
    const BodyId raft = world.create_body({.position = somewhere(dice)});
    for (int i = 0; i < 12; ++i) {
        world.add_shape(raft, Box{0.2F, 0.3F}, {.offset = {0.2F * static_cast<float>(i), 0}});
    }
    world.destroy(dice.pick(world.shapes(raft)));
}

inline constexpr std::array builders{
    add_loose_body,     add_stack,    add_shot, add_jointed_bodies, add_cart_with_rider, add_sensor,
    add_one_way_ledge,  add_conveyor, add_lift, add_watcher,        add_drifter,         add_field,
    add_one_sided_belt, add_raft};

// ---- What the game changes, between steps and from callbacks ----

using Edit = void (*)(World& world, Dice& dice, BodyId body);

inline void change_shape(World& world, Dice& dice, BodyId body) {
    const ShapeId shape = dice.pick(world.shapes(body));
    const Geometry geometry = random_convex(dice, 1);
    ShapeDef def = random_surface(dice);
    def.offset = dice.one_in(2) ? dice.vector(0.4F) : Vec2{};
    def.sensor = dice.one_in(5);
    const int choice = shape ? dice.below(4) : 0;
    const ShapeDef old = shape ? world.def(shape) : ShapeDef{};
    if (old.field && choice == 1 && !dice.one_in(3)) {
        def.field = random_field(dice);
    } else if (choice == 2 && !old.materials.empty()) {
        world.set_def(shape, {});
    }
    if (choice == 0) {
        world.add_shape(body, geometry, def);
    } else if (choice == 1) {
        world.set_def(shape, def);
    } else {
        choice == 2 ? world.set_geometry(shape, geometry) : world.destroy(shape);
    }
}

/// Every third joint, to and fro.
inline void wind_joints(World& world) {
    const float by = world.step_count() / 9 % 2 == 0 ? 0.01F : -0.01F;
    for (const JointId id : world.joints()) {
        Joint joint = world.joint(id);
        std::visit(
            [&](auto& kind) {
                if constexpr (requires { kind.anchor_a; }) {
                    kind.anchor_a.x += by;
                }
                if constexpr (requires { kind.max; }) {
                    kind.max = std::optional<float>(kind.max).value_or(0) + std::abs(by) / 4;
                }
            },
            joint);
        if (id.index % 3 == 0) {
            world.set_joint(id, joint);
        }
    }
}

inline void change_joints(World& world, Dice& dice, BodyId body) {
    const JointId joint = dice.pick(world.joints(body));
    if (!joint) {
        const BodyId other = dice.pick(world.bodies());
        const Joint added = random_joint(dice, world.position(body));
        world.create_joint(other == body ? BodyId{} : other, body, added,
                           {.collide = dice.one_in(2), .break_force = 200});
    } else if (dice.one_in(2)) {
        world.set_def(joint, {.collide = !world.def(joint).collide, .max_force = 500});
    } else {
        world.destroy(joint);
    }
}

inline void push(World& world, Dice& dice, BodyId body) {
    const Vec2 kick = world.mass_properties(body).mass * dice.vector(dice.one_in(4) ? 60 : 4);
    dice.one_in(2) ? world.apply_impulse(body, kick) : world.apply_force(body, 10 * kick, world.position(body));
}

inline void change_restraints(World& world, Dice& dice, BodyId body) {
    BodyDef def = world.def(body);
    def.lock_x = dice.one_in(3);
    def.lock_y = dice.one_in(3);
    def.can_sleep = !dice.one_in(4);
    def.sleep_speed = dice.one_in(3) ? std::optional(dice.between(0, 0.5F)) : std::nullopt;
    world.set_def(body, def);
}

inline void change_ignored(World& world, Dice& dice, BodyId body) {
    if (const BodyId ignored = dice.pick(world.ignored(body))) {
        world.set_ignored(ignored, body, false);
        return;
    }
    const Vec2 place = world.position(body);
    const ShapeId near = dice.pick(world.overlap_box({place - Vec2{1, 1}, place + Vec2{1, 1}}, {.sensors = true}));
    if (near && world.body(near) != body) {
        world.set_ignored(body, world.body(near), true);
    }
}

inline constexpr std::array edits = std::to_array<Edit>({
    change_shape,
    change_joints,
    change_restraints,
    change_ignored,
    push,
    [](World& world, Dice& dice, BodyId) {
        world.explode({somewhere(dice), 4, dice.between(-2, 8)});
    },
    [](World& world, Dice&, BodyId body) { world.destroy(body); },
    [](World& world, Dice& dice, BodyId body) { world.set_awake(body, dice.one_in(3)); },
    [](World& world, Dice&, BodyId body) { world.set_enabled(body, !world.is_enabled(body)); },
    [](World& world, Dice& dice, BodyId body) { world.set_type(body, static_cast<BodyType>(dice.below(3))); },
    [](World& world, Dice& dice, BodyId body) { world.set_filter(body, random_filter(dice)); },
    [](World& world, Dice& dice, BodyId body) { world.teleport(body, world.position(body) + dice.vector(1), 0); },
    [](World& world, Dice& dice, BodyId) {
        world.set_gravity(Vec2{0, -10} + dice.vector(1));
    },
});

// ---- The game ----

/// A body that overflows is isolated, which must replay like any other event. Any refusal fails the test.
inline World new_world(const WorldDef& def) {
    World world(def);
    world.set_error_handler([](const Error& error) { EXPECT_EQ(error.code, ErrorCode::non_finite) << error.message; });
    return world;
}

class Game {
  public:
    /// With `validates`, the world's invariants are checked after every step and edit.
    Game(std::uint64_t seed, bool validates) : seed_(seed), validates_(validates) {
        Dice dice(seed);
        world = new_world({.substeps = 2 + dice.below(4),
                           .report_when = dice.one_in(8) ? ReportWhen::colliding : ReportWhen::either,
                           .restore_listeners = true,
                           .sweep_distance = seed % 4 == 0 ? 0.03F : unlimited});
        calm_ = 1 + dice.below(20);
        listen_to_tags();
        build(add_level, dice);
        // Now and then a feature is left out, since it may switch off a fast path that another's fault lies in.
        for (const auto builder : builders) {
            for (int left = dice.below(3); left > 0; --left) {
                builders_.push_back(builder);
                build(builder, dice);
            }
        }
    }
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;

    /// What the game does before a step.
    void act() {
        Dice dice = dice_for(0);
        if (dice.one_in(4 * calm_)) {
            build(dice.pick(builders_), dice);
        }
        while (dice.one_in(1 + calm_)) {
            edit(dice, dice.pick(world.bodies()));
        }
    }

    /// Returns all that the game could have noticed.
    Record step() {
        heard_ = {};
        wind_joints(world);
        world.step(dice_for(1).one_in(20) ? dt / 2 : dt);
        validate();
        heard_.add_step(world);
        for (const BodyId body : world.moved_bodies()) {
            EXPECT_TRUE(world.exists(body));
            heard_.add(body);
        }
        return heard_;
    }

    /// Goes on in a new world, as a game that has loaded a file does.
    void load(const Snapshot& snapshot, const WorldDef& machinery) {
        world = new_world(machinery);
        world.restore(snapshot);
        listen_to_tags();
        for (const BodyId body : world.bodies()) {
            listen_if_chosen(body);
        }
        EXPECT_TRUE(is_valid(world));
    }

    World world;

  private:
    [[nodiscard]] Dice dice_for(std::uint64_t occasion) const {
        return Dice(Dice(Dice(seed_).bits() + world.step_count()).bits() + occasion);
    }

    void validate() const {
        if (validates_ && !::testing::Test::HasFailure()) {
            EXPECT_TRUE(is_valid(world)) << "at step " << world.step_count();
        }
    }

    void build(Builder builder, Dice& dice) {
        const std::size_t before = world.statistics().bodies;
        builder(world, dice);
        const std::vector<BodyId> bodies = world.bodies();
        std::for_each(bodies.begin() + static_cast<std::ptrdiff_t>(before), bodies.end(),
                      [&](BodyId body) { listen_if_chosen(body); });
        validate();
    }

    void edit(Dice& dice, BodyId body) {
        // The level is mostly left alone, or everything would soon fall out of it.
        if (world.exists(body) && (world.type(body) != BodyType::fixed || dice.one_in(4))) {
            dice.pick(edits)(world, dice, body);
            validate();
        }
    }

    /// Returns dice for what else to make of the contact.
    Dice hear(const Contact& contact, std::uint64_t callback, int odds) {
        heard_.add(contact);
        Dice dice = dice_for(callback + 8 * (contact.a.shape.index + std::uint64_t{1000} * contact.b.shape.index));
        if (dice.one_in(odds * calm_)) {
            dice.one_in(8) ? build(add_loose_body, dice) : edit(dice, dice.one_in(2) ? contact.a.body : contact.b.body);
        }
        return dice;
    }

    void listen_to_tags() {
        world.listen(scope::Tags{ghost, plain},
                     {.begin = [this](auto& contact) { return hear(contact, 2, 50).one_in(2); }});
        const auto pre_solve = [this](Contact& contact) {
            Dice dice = hear(contact, 3, 40);
            contact.friction = dice.one_in(4) ? 0 : contact.friction;
            contact.surface_velocity = dice.one_in(20) ? dice.vector(1) : contact.surface_velocity;
            return !dice.one_in(30);
        };
        world.listen(scope::Tags{trigger, plain}, {.begin = [this](auto& contact) { return hear(contact, 4, 2), true; },
                                                   .pre_solve = pre_solve,
                                                   .post_solve = [this](auto& contact) { hear(contact, 5, 40); },
                                                   .separate = [this](auto& contact) { hear(contact, 6, 2); }});
        world.listen_for_breaks([this](const JointBreak& broken) {
            Dice dice = dice_for(7 + 8 * std::uint64_t{broken.joint.index});
            edit(dice, broken.b);
        });
    }

    /// Some bodies have a listener of their own, so listeners come and go in the frames that are replayed.
    void listen_if_chosen(BodyId body) {
        if (body.index % 8 == 3) {
            const auto begin = [this](const Contact& contact) { return heard_.add(contact), true; };
            world.listen(scope::Body{body}, {.begin = begin});
        }
    }

    std::uint64_t seed_;
    bool validates_;
    int calm_ = 1;  ///< How seldom things are changed. A calm world gets to fall asleep.
    std::vector<Builder> builders_{add_loose_body};
    Record heard_;
};

}  // namespace carom::test::random_game
