// Uses both optional libraries: it imports the map that it is given, and steps the scene.
#include <carom/import.hpp>
#include <carom/scene.hpp>

int main(int count, char** arguments) {
    const auto imported = carom::import_scene(arguments[count - 1]);
    if (!imported) {
        return 1;
    }
    auto scene = carom::Scene::parse(imported->text);
    return scene && scene->find_body("crate") && !scene->step() ? 0 : 2;
}
