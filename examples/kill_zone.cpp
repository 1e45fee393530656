// A kill zone: a ball is thrown every 0.3 s, and whatever touches the body tagged 10 is removed.
#include <carom/carom.hpp>

#include <cstdio>
#include <random>

namespace {

using namespace carom;

constexpr Tag ball_tag = 1;
constexpr Tag zone_tag = 10;

void throw_ball(World& world, std::minstd_rand& random, UserData number) {
    const auto up_to = [&](int limit) {
        return static_cast<float>(static_cast<int>(random() % 201) - 100) * static_cast<float>(limit) / 100;
    };
    const BodyId ball = world.create_body({.position = {up_to(300), up_to(300)},
                                           .velocity = {up_to(500), up_to(500)},
                                           .tag = ball_tag,
                                           .user_data = number});
    world.add_shape(ball, Circle{20}, {.restitution = 0.9F});
}

}  // namespace

int main() {
    World world({.gravity = {0, -98}, .units_per_meter = 50});

    const BodyId room = world.create_body({.type = BodyType::fixed});
    world.add_shape(room, Chain{.points = {{-400, -400}, {400, -400}, {400, 400}, {-400, 400}}, .loop = true});
    const BodyId zone = world.create_body({.type = BodyType::fixed, .tag = zone_tag});
    world.add_shape(zone, Box{100, 100});

    // Naming the two tags is enough to hear of them, and side B is always the ball.
    std::size_t removed = 0;
    const auto remove_ball = [&](const Contact& contact) {
        std::printf("step %4d: ball %d is removed\n", static_cast<int>(world.step_count()),
                    static_cast<int>(contact.b.body_user_data));
        world.destroy(contact.b.body);
        ++removed;
        return true;
    };
    world.listen(scope::Tags{zone_tag, ball_tag}, {.begin = remove_ball});

    std::minstd_rand random;
    std::size_t thrown = 0;
    for (int step = 0; step < 600; ++step) {
        if (step % 18 == 0) {
            throw_ball(world, random, ++thrown);
        }
        world.step(1.0F / 60);
    }

    const std::size_t left = world.bodies().size() - 2;
    std::printf("%zu thrown, %zu removed, %zu left\n", thrown, removed, left);
    return removed > 0 && removed + left == thrown ? 0 : 1;
}
