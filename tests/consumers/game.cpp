// The least that a game does. It is also built without exceptions.
#include <carom/carom.hpp>

#include <cmath>

int main() {
    carom::World world({.threads = 2});
    world.add_shape(world.create_body({.type = carom::BodyType::fixed}), carom::Box{10, 1});
    const carom::BodyId ball = world.create_body({.position = {0, 3}});
    world.add_shape(ball, carom::Circle{0.5F});

    int errors = 0;
    int landings = 0;
    world.set_error_handler([&](const carom::Error&) { ++errors; });
    world.add_shape(ball, carom::Circle{-1});
    world.listen(carom::scope::Body{ball}, {.begin = [&](const carom::Contact&) { return ++landings > 0; }});
    for (int step = 0; step < 120; ++step) {
        world.step(1.0F / 60);
    }
    const bool rests_on_the_floor = std::abs(world.position(ball).y - 1) < 0.01F;
    return rests_on_the_floor && landings == 1 && errors == 1 ? 0 : 1;
}
