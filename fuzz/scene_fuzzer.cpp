// Any bytes are either refused with a cause, or give a scene whose script runs and whose export reads back.
#include <carom/scene.hpp>

#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace {

void require(bool holds, const char* claim, const std::string& detail = {}) {
    if (!holds) {
        static_cast<void>(std::fprintf(stderr, "%s: %s\n", claim, detail.c_str()));
        std::abort();
    }
}

void require_round_trip(const carom::Scene& scene) {
    const std::string text = scene.to_text();
    const carom::Result<carom::Scene> again = carom::Scene::parse(text);
    require(static_cast<bool>(again), "an export must load", again.error().message + '\n' + text);
    require(again->world().bodies().size() == scene.world().bodies().size(), "an export must keep every body");
    require(again->world().joints().size() == scene.world().joints().size(), "an export must keep every joint");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    constexpr int step_count = 4;
    carom::Result<carom::Scene> scene = carom::Scene::parse({reinterpret_cast<const char*>(data), size});
    if (!scene) {
        require(!scene.error().message.empty(), "a refusal must name its cause");
        return 0;
    }
    require_round_trip(*scene);

    scene->world().set_error_handler([](const carom::Error&) {});
    carom::WorldDef def = scene->world().def();
    def.substeps = 1;  // Time spent in the solver finds nothing in the reader.
    scene->world().set_def(def);
    for (int i = 0; i < step_count; ++i) {
        const std::optional<carom::Error> error = scene->step();
        require(!error, "a script that loads must run", error ? error->message : "");
    }

    carom::Snapshot snapshot;
    scene->snapshot(snapshot);
    const carom::Result<carom::Scene> resumed = carom::Scene::parse(snapshot.encode());
    require(static_cast<bool>(resumed), "a snapshot must load", resumed.error().message);
    require(resumed->to_text() == scene->to_text(), "a snapshot must hold the whole scene");
    return 0;
}
