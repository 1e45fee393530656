#include "drafting.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <utility>

namespace carom::bench {
namespace {

constexpr float degree = pi / 180;

Polygon regular_polygon(int sides, float radius) {
    Polygon polygon;
    for (int i = 0; i < sides; ++i) {
        polygon.points.push_back(polar(radius, 2 * pi * real(i) / real(sides)));
    }
    return polygon;
}

/// Column by column.
std::vector<Vec2> grid(int columns, int rows, Vec2 corner, Vec2 spacing) {
    std::vector<Vec2> points;
    for (int i = 0; i < columns; ++i) {
        for (int j = 0; j < rows; ++j) {
            points.push_back(corner + Vec2{real(i) * spacing.x, real(j) * spacing.y});
        }
    }
    return points;
}

std::size_t add(Workload& scene, Body body) {
    scene.bodies.push_back(std::move(body));
    return scene.bodies.size() - 1;
}

/// Makes all that has been described so far exist from the start.
Workload built(Workload scene) {
    scene.script.insert(scene.script.begin(), Change{0, Add{{0, scene.bodies.size()}, {0, scene.pins.size()}}});
    return scene;
}

void add_pyramid(Workload& scene, int base, Vec2 foot) {
    for (int row = 0; row < base; ++row) {
        for (int i = 0; i < base - row; ++i) {
            const Vec2 place{real(i) - real(base - row - 1) / 2, real(row) + 0.5F};
            add(scene, {.position = foot + place, .shapes = {box(1, 1)}});
        }
    }
}

/// Staggered, so that the columns topple.
void add_staggered(Workload& scene, const std::vector<Vec2>& places, float shift, const std::vector<Shape>& shapes) {
    for (const Vec2 place : places) {
        add(scene, {.position = place + Vec2{shift, 0}, .shapes = shapes});
        shift = -shift;
    }
}

void add_tiled_bin(Workload& scene, int half_width, int height) {
    Body bin{.type = BodyType::fixed};
    for (int x = -half_width; x <= half_width; ++x) {
        bin.shapes.push_back(box(1.1F, 1, {real(x), 0}));
    }
    for (const int x : {-half_width, half_width}) {
        for (int y = 1; y <= height; ++y) {
            bin.shapes.push_back(box(1, 1.1F, {real(x), real(y)}));
        }
    }
    add(scene, bin);
    scene.escaped = [half_width](Vec2, Vec2 now) { return now.y < -1 || std::abs(now.x) > real(half_width + 1); };
}

void add_arena(Workload& scene, float half) {
    const float side = 2 * half + 4;
    add(scene, {.type = BodyType::fixed,
                .shapes = {box(2, side, {-half - 1, 0}), box(2, side, {half + 1, 0}), box(side, 2, {0, -half - 1}),
                           box(side, 2, {0, half + 1})}});
    scene.escaped = [half](Vec2, Vec2 now) { return std::abs(now.x) > half + 1 || std::abs(now.y) > half + 1; };
}

auto outside_circle(Vec2 center, float radius) {
    return [=](Vec2, Vec2 now) { return length(now - center) > radius; };
}

/// Eleven capsules on ten limited pins with friction.
void add_ragdoll(Workload& scene, Vec2 feet, int group) {
    struct Bone {
        int parent;
        float root;
        float tip;
        float radius;
        Limits limits;
    };
    constexpr Limits left{-0.3F, 1.2F};
    constexpr Limits other{-1.0F, 0.4F};
    constexpr std::array<Bone, 11> bones{{
        {-1, 0.88F, 1.02F, 0.095F, other},  // hip
        {0, 1.02F, 1.36F, 0.09F, other},    // chest
        {1, 1.42F, 1.54F, 0.075F, other},   // head
        {0, 0.88F, 0.62F, 0.06F, left},     // thigh
        {3, 0.62F, 0.32F, 0.045F, left},    // shin
        {1, 1.34F, 1.1F, 0.035F, left},     // arm
        {5, 1.1F, 0.86F, 0.03F, left},      // hand
        {0, 0.88F, 0.62F, 0.06F, other},
        {7, 0.62F, 0.32F, 0.045F, other},
        {1, 1.34F, 1.1F, 0.035F, other},
        {9, 1.1F, 0.86F, 0.03F, other},
    }};
    const std::size_t hip = scene.bodies.size();
    for (const Bone& bone : bones) {
        const float half = std::abs(bone.tip - bone.root) / 2;
        const Shape shape{
            .geometry = Capsule{{0, -half}, {0, half}, bone.radius}, .friction = 0.2F, .filter = {.group = group}};
        const std::size_t body =
            add(scene, {.position = feet + Vec2{0, (bone.root + bone.tip) / 2}, .shapes = {shape}});
        if (bone.parent >= 0) {
            scene.pins.push_back({hip + static_cast<std::size_t>(bone.parent), body, feet + Vec2{0, bone.root},
                                  bone.limits, Motor{.rate = 0, .max_torque = 0.025F}});
        }
    }
}

void add_mixed_bodies(Workload& scene, const std::vector<Vec2>& places) {
    const std::array<Shape, 3> kinds{box(0.8F, 0.6F), Shape{.geometry = Circle{0.35F}, .restitution = 0.4F},
                                     Shape{regular_polygon(5, 0.45F)}};
    for (std::size_t i = 0; i < places.size(); ++i) {
        add(scene, {.position = places[i], .shapes = {kinds[i % 3]}});
    }
}

void add_mixing_bowl(Workload& scene) {
    add_arena(scene, 8);
    add(scene, {.type = BodyType::kinematic, .position = {0, -5}, .angular_velocity = 1.5F, .shapes = {box(5, 0.3F)}});
}

void add_loose_boxes(Workload& scene, int count, Body body) {
    body.shapes = {box(1, 1)};
    for (int i = 0; i < count; ++i) {
        body.position = {20 + 2 * real(i % 400), 2 * real(i / 400)};
        add(scene, body);
    }
}

Workload large_pyramid() {
    Workload scene{.steps = 500, .sleep = false, .escaped = [](Vec2, Vec2 now) { return now.y < -1; }};
    add(scene, {.type = BodyType::fixed, .position = {0, -1}, .shapes = {box(200, 2)}});
    add_pyramid(scene, 100, {});
    return built(std::move(scene));
}

Workload many_pyramids() { return pyramid_shelves(20, 20); }

Workload joint_grid() {
    constexpr int side = 100;
    Workload scene{.steps = 500, .sleep = false};
    const Shape ball{.geometry = Circle{0.4F}, .filter = {.category = 2, .mask = 1}};
    const auto is_held = [](int i, int j) { return j == 0 && i >= 47 && i <= 53; };
    for (int i = 0; i < side; ++i) {
        for (int j = 0; j < side; ++j) {
            const Vec2 place{real(i), real(-j)};
            const BodyType type = is_held(i, j) ? BodyType::fixed : BodyType::dynamic;
            const std::size_t body = add(scene, {.type = type, .position = place, .shapes = {ball}});
            if (j > 0) {
                scene.pins.push_back({body - 1, body, place + Vec2{0, 0.5F}});
            }
            if (i > 0 && !(is_held(i, j) && is_held(i - 1, j))) {
                scene.pins.push_back({body - side, body, place - Vec2{0.5F, 0}});
            }
        }
    }
    return built(std::move(scene));
}

Workload rain() {
    constexpr float storey = 45;
    constexpr std::size_t columns = 40;
    Workload scene{.steps = 1000, .escaped = [](Vec2 start, Vec2 now) { return start.y - now.y > storey; }};
    Body floors{.type = BodyType::fixed};
    for (int row = 0; row < 5; ++row) {
        for (int i = 0; i <= 500; ++i) {
            floors.shapes.push_back(box(0.5F, 0.5F, {real(i) / 2 - 125, storey * real(row)}));
        }
    }
    add(scene, floors);
    scene = built(std::move(scene));

    std::array<Range, columns> standing{};
    for (int wave = 0; wave < 125; ++wave) {
        const int step = 8 * wave + 1;
        const std::size_t column = static_cast<std::size_t>(wave) % columns;
        Add dolls{{scene.bodies.size(), 0}, {scene.pins.size(), 0}};
        for (int row = 0; row < 5; ++row) {
            for (int k = 0; k < 5; ++k) {
                const float x = 6.25F * static_cast<float>(column) - 122 + real(k) / 2;
                add_ragdoll(scene, {x, 40 + storey * real(row)}, -k - 1);
            }
        }
        dolls.bodies.end = scene.bodies.size();
        dolls.pins.end = scene.pins.size();
        scene.script.push_back({step, Remove{std::exchange(standing[column], dolls.bodies)}});
        scene.script.push_back({step, dolls});
    }
    return scene;
}

Workload spinner() {
    Workload scene{.steps = 500, .escaped = outside_circle({0, 32}, 40)};
    Chain ring{.loop = true};
    for (int i = 0; i < 360; ++i) {
        ring.points.push_back(polar(40, real(-i) * degree));
    }
    const std::size_t wall =
        add(scene, {.type = BodyType::fixed, .position = {0, 32}, .shapes = {{.geometry = ring, .friction = 0.1F}}});
    const std::size_t paddle =
        add(scene, {.position = {0, 12}, .shapes = {{.geometry = Box{0.8F, 40, 0.2F}, .friction = 0}}});
    scene.pins.push_back({wall, paddle, {0, 12}, {}, Motor{5, std::numeric_limits<float>::max()}});

    const std::array<Geometry, 3> kinds{Capsule{{-0.25F, 0}, {0.25F, 0}, 0.25F}, Circle{0.35F}, Box{0.7F, 0.7F}};
    for (int i = 0; i < 6076; ++i) {
        const Shape shape{.geometry = kinds[static_cast<std::size_t>(i % 3)],
                          .density = 0.25F,
                          .friction = 0.1F,
                          .restitution = 0.1F};
        add(scene, {.position = {real(i % 92) / 2 - 23, real(i / 92) / 2 + 2}, .shapes = {shape}});
    }
    return built(std::move(scene));
}

Workload smash() {
    Workload scene{.steps = 300, .gravity = {}};
    add(scene, {.position = {-20, 0}, .velocity = {40, 0}, .shapes = {{.geometry = Box{8, 8}, .density = 8}}});
    for (const Vec2 place : grid(120, 80, {30, -16}, {0.4F, 0.4F})) {
        add(scene, {.position = place, .awake = false, .shapes = {box(0.4F, 0.4F)}});
    }
    return built(std::move(scene));
}

Workload washer() {
    const auto sector = [](float inner, float outer, int from, int to) {
        const float a = real(from) * degree;
        const float b = real(to) * degree;
        return Shape{Polygon{{polar(inner, a), polar(outer, a), polar(outer, b), polar(inner, b)}}};
    };
    Workload scene{.steps = 500, .escaped = outside_circle({0, 10}, 17)};
    Body drum{.type = BodyType::kinematic, .position = {0, 10}, .angular_velocity = 25 * degree};
    for (int angle = 0; angle < 360; angle += 10) {
        drum.shapes.push_back(sector(16, 18, angle - 1, angle + 11));
    }
    for (int angle = 0; angle < 360; angle += 90) {
        drum.shapes.push_back(sector(14, 16, angle, angle + 10));
    }
    add(scene, drum);
    for (const Vec2 place : grid(90, 90, {-9.9F, 0.1F}, {0.21F, 0.21F})) {
        add(scene, {.position = place, .shapes = {box(0.2F, 0.2F)}});
    }
    return built(std::move(scene));
}

Workload junkyard() {
    Workload scene{.steps = 800};
    add_tiled_bin(scene, 80, 50);
    add_staggered(scene, grid(200, 40, {-75, 15}, {0.75F, 1}), 0.1F, {Shape{regular_polygon(5, 0.25F)}});
    const std::size_t pusher = add(scene, {.type = BodyType::kinematic, .position = {0, 4}, .shapes = {box(4, 8)}});
    for (int step = 1; step <= scene.steps; ++step) {
        scene.script.push_back({step, SetVelocity{pusher, {polar(12, 0.2F * real(step) / 60).x, 0}}});
    }
    return built(std::move(scene));
}

Workload compounds() {
    Workload scene{.steps = 500};
    add_tiled_bin(scene, 40, 100);
    const Shape left{.geometry = Polygon{{{-1, 0}, {0.5F, 1}, {0, 2}}}, .friction = 0.5F};
    const Shape right{.geometry = Polygon{{{1, 0}, {0, 2}, {-0.5F, 1}}}, .friction = 0.5F};
    add_staggered(scene, grid(20, 150, {-19, 5.6F}, {2, 2.25F}), 0.25F, {left, right});
    return built(std::move(scene));
}

/// 10,000 shots that ignore each other and bounce among 200 targets.
Workload swarm() {
    Workload scene{.steps = 300, .gravity = {}};
    add_arena(scene, 30);
    const Shape target{.geometry = regular_polygon(6, 0.6F), .density = 20, .filter = {.category = 2}};
    for (const Vec2 place : grid(20, 10, {-27, -25}, {2.8F, 5.5F})) {
        add(scene, {.position = place, .shapes = {target}});
    }
    const Shape shot{.geometry = Circle{0.15F}, .friction = 0, .restitution = 1, .filter = {.category = 4, .mask = 3}};
    Dice dice(1);
    for (int i = 0; i < 10000; ++i) {
        const Vec2 place = dice.inside({-29, -29}, {29, 29});
        add(scene, {.position = place, .velocity = polar(8, dice.between(0, 2 * pi)), .shapes = {shot}});
    }
    return built(std::move(scene));
}

/// 5,000 fragments of one negative group fall through each other onto a floor.
Workload debris() {
    Workload scene{.steps = 300};
    add_arena(scene, 20);
    Dice dice(2);
    for (int i = 0; i < 5000; ++i) {
        Body body{.position = dice.inside({-18, -15}, {18, 18})};
        const int sides = dice.among(3, 8);
        body.shapes = {{.geometry = regular_polygon(sides, dice.between(0.2F, 0.5F)), .filter = {.group = -1}}};
        body.angle = dice.between(0, 2 * pi);
        body.velocity = polar(5, dice.between(0, 2 * pi));
        add(scene, body);
    }
    return built(std::move(scene));
}

/// Ropes of 40 links of 0.5 m and 1 kg, each let go level with a load of 20 links on its end.
template <int count>
Workload ropes() {
    Workload scene{.steps = 600, .sleep = false};
    const std::size_t ground = add(scene, {.type = BodyType::fixed});
    for (int i = 0; i < count; ++i) {
        const Vec2 end{50 * real(i) + 20, 0};
        std::size_t last = ground;
        for (int k = 40; k > 0; --k) {
            const Vec2 joint = end - Vec2{real(k) / 2, 0};
            const Shape link{.geometry = Box{0.5F, 0.1F}, .density = 20, .filter = {.group = -1}};
            const std::size_t body = add(scene, {.position = joint + Vec2{0.25F, 0}, .shapes = {link}});
            scene.pins.push_back({std::exchange(last, body), body, joint});
        }
        const Shape load{.geometry = Circle{0.5F}, .density = 80 / pi, .filter = {.group = -1}};
        scene.pins.push_back({last, add(scene, {.position = end, .shapes = {load}}), end});
    }
    return built(std::move(scene));
}

/// Bridges of 30 planks with 3% of slack. Five crates, each as heavy as four planks, drop onto each.
template <int count>
Workload bridges() {
    constexpr int planks = 30;
    Workload scene{.steps = 600, .sleep = false, .escaped = [](Vec2, Vec2 now) { return now.y < -5; }};
    const std::size_t ground = add(scene, {.type = BodyType::fixed});
    for (int i = 0; i < count; ++i) {
        Vec2 joint{20 * real(i), 0};
        std::size_t last = ground;
        for (int k = 0; k < planks; ++k) {
            const float slope = 0.85F * ((real(k) + 0.5F) / planks - 0.5F);
            const Vec2 half = polar(0.25F, slope);
            const Polygon plank{{-half - 0.25F * perpendicular(half), half - 0.25F * perpendicular(half),
                                 half + 0.25F * perpendicular(half), -half + 0.25F * perpendicular(half)}};
            const std::size_t body = add(scene, {.position = joint + half, .shapes = {{plank, {}, 16}}});
            scene.pins.push_back({std::exchange(last, body), body, joint});
            joint += 2 * half;
        }
        scene.pins.push_back({last, ground, joint});
        for (int k = 0; k < 5; ++k) {
            const Vec2 place{20 * real(i) + 3.3F + 2 * real(k), real(k + i % 3) / 2};
            add(scene, {.position = place, .shapes = {{.geometry = Box{1, 1}, .density = 4}}});
        }
    }
    return built(std::move(scene));
}

/// Ragdolls in a room, each kicked once a second.
template <int count>
Workload ragdolls() {
    Workload scene{.steps = 1200};
    add_arena(scene, 3 + real(count) / 2);
    for (int i = 0; i < count; ++i) {
        add_ragdoll(scene, {real(i) - real(count) / 2, -2 - real(count) / 2}, -i - 1);
    }
    scene = built(std::move(scene));
    Dice dice(4);
    for (int step = 1; step <= scene.steps; ++step) {
        for (int i = 0; i < count; ++i) {
            if ((step + 7 * i) % 60 == 0) {
                const std::size_t chest = 2 + 11 * static_cast<std::size_t>(i);
                scene.script.push_back({step, SetVelocity{chest, dice.inside({-10, 5}, {10, 20})}});
            }
        }
    }
    return scene;
}

}  // namespace

Workload tumbler() {
    Workload scene{.steps = 750, .escaped = outside_circle({0, 10}, 15)};
    Body drum{.position = {0, 10},
              .shapes = {box(1, 20, {-10, 0}), box(1, 20, {10, 0}), box(20, 1, {0, -10}), box(20, 1, {0, 10})}};
    for (Shape& side : drum.shapes) {
        side.density = 50;
    }
    const std::size_t ground = add(scene, {.type = BodyType::fixed});
    scene.pins.push_back({ground, add(scene, drum), {0, 10}, {}, Motor{25 * degree, 1e8F}});
    for (const Vec2 place : grid(45, 45, {-9, 1}, {0.4F, 0.4F})) {
        add(scene, {.position = place, .shapes = {box(0.25F, 0.25F)}});
    }
    return built(std::move(scene));
}

Workload small_game() {
    Workload scene{.steps = 5000};
    add_mixing_bowl(scene);
    add_mixed_bodies(scene, grid(15, 8, {-7, -3}, {1, 1}));
    for (int k = 0; k < 5; ++k) {
        add_ragdoll(scene, {real(2 * k - 4), 5.5F}, -k - 1);
    }
    return built(std::move(scene));
}

Workload pyramid_shelves(int columns, int rows) {
    constexpr float pitch = 11;
    const auto fell_through = [](Vec2 start, Vec2 now) { return now.y < pitch * std::floor(start.y / pitch); };
    Workload scene{.steps = 200, .sleep = false, .escaped = fell_through};
    const float reach = pitch * real(columns) / 2 + 2;
    Body shelves{.type = BodyType::fixed};
    for (int row = 0; row < rows; ++row) {
        shelves.shapes.push_back({Segment{{-reach, pitch * real(row)}, {reach, pitch * real(row)}}});
    }
    add(scene, shelves);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            add_pyramid(scene, 10, pitch * Vec2{real(column) - real(columns - 1) / 2, real(row)});
        }
    }
    return built(std::move(scene));
}

Workload shelved_boxes() {
    Workload scene{.sleep = false};
    for (const Vec2 place : grid(1, 100, {0, -0.25F}, {0, 3})) {
        add(scene, {.type = BodyType::fixed, .position = place, .shapes = {box(152, 0.5F)}});
    }
    for (const Vec2 place : grid(100, 100, {-74.25F, 0.5F}, {1.5F, 3})) {
        add(scene, {.position = place, .shapes = {box(1, 1)}});
    }
    return built(std::move(scene));
}

Workload loose_boxes(int count) {
    Workload scene{.gravity = {}};
    add_loose_boxes(scene, count, {});
    return built(std::move(scene));
}

Workload beside_idle(int count, BodyType type) {
    Workload scene{.steps = 1000};
    add_mixing_bowl(scene);
    add_mixed_bodies(scene, grid(10, 10, {-4.5F, -3}, {1, 1}));
    add_loose_boxes(scene, count, {.type = type, .awake = false});
    return built(std::move(scene));
}

Workload pile() {
    Workload scene{.steps = 300, .sleep = false};
    add_arena(scene, 16);
    add_mixed_bodies(scene, grid(32, 25, {-15.5F, -15}, {1, 1}));
    return built(std::move(scene));
}

std::vector<Ray> tumbler_rays(int count) {
    Dice dice(3);
    const auto point = [&dice] {
        const float radius = 9.4F * std::sqrt(dice.between(0, 1));
        return Vec2{0, 10} + polar(radius, dice.between(0, 2 * pi));
    };
    std::vector<Ray> rays(static_cast<std::size_t>(count));
    for (Ray& ray : rays) {
        ray = {point(), point()};
    }
    return rays;
}

std::span<const NamedWorkload> standard_workloads() {
    static constexpr std::array<NamedWorkload, 13> all{{
        {"large_pyramid", large_pyramid},
        {"many_pyramids", many_pyramids},
        {"joint_grid", joint_grid},
        {"rain", rain},
        {"spinner", spinner},
        {"smash", smash},
        {"tumbler", tumbler},
        {"washer", washer},
        {"junkyard", junkyard},
        {"compounds", compounds},
        {"swarm", swarm},
        {"debris", debris},
        {"small_game", small_game},
    }};
    return all;
}

std::span<const NamedWorkload> jointed_workloads() {
    static constexpr std::array<NamedWorkload, 9> all{{
        {"ropes_1", ropes<1>},
        {"ropes_6", ropes<6>},
        {"ropes_40", ropes<40>},
        {"bridges_1", bridges<1>},
        {"bridges_6", bridges<6>},
        {"bridges_40", bridges<40>},
        {"ragdolls_1", ragdolls<1>},
        {"ragdolls_5", ragdolls<5>},
        {"ragdolls_30", ragdolls<30>},
    }};
    return all;
}

}  // namespace carom::bench
