#include "render/cairo_canvas.hpp"
#include "render/gif_writer.hpp"
#include "render/shot.hpp"

namespace carom::app {

Result<std::string> encode_png(const World& world, const Shot& shot) {
    CairoCanvas canvas(shot.camera.width, shot.camera.height);
    shot.draw(world, canvas);
    return canvas.png();
}

Result<std::string> encode_gif(Scene& scene, const Shot& shot, const Film& film) {
    CairoCanvas canvas(shot.camera.width, shot.camera.height);
    const auto draw = [&](const World& world) {
        canvas.clear();
        shot.draw(world, canvas);
        return canvas.pixels();
    };

    PaletteChooser palette;
    World sampled;
    for (const Snapshot& sample : film.samples) {
        sampled.restore(sample);
        const auto pixels = draw(sampled);
        if (!pixels) {
            return pixels.error();
        }
        palette.observe(*pixels);
    }

    GifWriter writer(shot.camera.width, shot.camera.height, palette.colors());
    for (int frame = 0; frame < film.frames; ++frame) {
        if (auto error = advance(scene, frame > 0 ? film.steps_per_frame : 0)) {
            return *error;
        }
        const auto pixels = draw(scene.world());
        if (!pixels) {
            return pixels.error();
        }
        writer.add(*pixels, static_cast<double>(scene.settings().dt) * film.steps_per_frame);
    }
    return writer.finish();
}

}  // namespace carom::app
