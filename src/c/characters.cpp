// Characters.
#include "c/forward.hpp"

namespace carom::detail::c_api {
namespace {

template <class Argument>
carom_status change_character(const char* name, carom_world* world, carom_character* character,
                              bool (*change)(World&, Character&, Argument), Argument value) {
    return tell(name, world, [&](World& self) {
        if (Character cpp; read(character, cpp) && change(self, cpp, value)) {
            one(character, character->size).write(cpp);
        }
    });
}

}  // namespace
}  // namespace carom::detail::c_api

using namespace carom;
using namespace carom::detail::c_api;

carom_status carom_character_create(carom_world* world, const carom_geometry* geometry, carom_vec2 position,
                                    const carom_shape_def* def, carom_character* character, size_t size) {
    const auto create = [](World& self, const auto&... arguments) { return create_character(self, arguments...); };
    return ask(__func__, world, one(character, size), create, geometry, position, or_defaults(def));
}

carom_status carom_character_move(carom_world* world, carom_character* character, float dt) {
    return change_character(__func__, world, character, move_character, dt);
}

carom_status carom_character_teleport(carom_world* world, carom_character* character, carom_vec2 position) {
    return change_character(__func__, world, character, teleport_character, to_cpp(position));
}
