// Loads a Tiled map, and lets its ball roll down into the valley. Run it from this folder.
#include <carom/import.hpp>

#include <cstdio>

int main() {
    const auto imported = carom::import_scene("level.tmx", {.solid_layers = {"Ground"}});
    if (!imported) {
        std::fprintf(stderr, "%s\n", imported.error().message.c_str());
        return 1;
    }
    for (const std::string& warning : imported->warnings) {
        std::fprintf(stderr, "warning: %s\n", warning.c_str());
    }

    auto level = carom::Scene::parse(imported->text);
    carom::World& world = level->world();
    for (int step = 0; step < 600; ++step) {
        world.step(1.0F / 60);
    }

    const carom::Vec2 ball = world.position(level->find_body("ball"));
    std::printf("The ball came to rest at (%.0f, %.0f).\n", ball.x, ball.y);
    const bool on_the_floor = ball.y > 73 && ball.y < 75;  // The floor is at 80, and the ball's radius is 6.
    return on_the_floor ? 0 : 1;
}
