// The snapshot reader, behind its checksum too. Whatever it accepts must be a world that can be used.
#include "snapshot/envelope.hpp"

#include <carom/carom.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace {

namespace format = carom::detail::snapshot_file;

void use(carom::World& world) {
    // Long steps are not faults, and only slow the search.
    carom::WorldDef def = world.def();
    def.substeps = std::min(def.substeps, 4);
    world.set_def(def);
    world.listen({}, {.pre_solve = [](carom::Contact&) { return true; }, .post_solve = [](const carom::Contact&) {}});

    world.step(1.0F / 60);
    static_cast<void>(world.contacts());
    static_cast<void>(world.cast_ray_all({-20, 0.5F}, {40, 0}));
    for (const carom::BodyId body : world.bodies()) {
        body.index % 3 == 0 ? world.destroy(body) : world.set_awake(body, true);
    }
    world.add_shape(world.create_body(), carom::Box{3, 3});
    world.step(1.0F / 60);
    world.step(1.0F / 60);
    for (const carom::BodyId body : world.bodies()) {
        world.destroy(body);
    }
    world.step(1.0F / 60);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view file(reinterpret_cast<const char*>(data), size);
    constexpr std::size_t envelope = format::header_size + format::checksum_size;
    if (size < envelope) {
        static_cast<void>(carom::Snapshot::decode(file));
        return 0;
    }
    const auto snapshot = carom::Snapshot::decode(format::wrap(file.substr(format::header_size, size - envelope)));
    if (!snapshot) {
        return 0;
    }
    if (const auto again = carom::Snapshot::decode(snapshot->encode()); !again) {
        std::fprintf(stderr, "what was read cannot be saved: %s\n", again.error().message.c_str());
        std::abort();
    }
    carom::World world;
    world.set_error_handler([](const carom::Error&) {});
    world.restore(*snapshot);
    use(world);
    return 0;
}
