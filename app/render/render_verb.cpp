// carom render: a scene as a PNG, an SVG or an animated GIF.
#include <algorithm>
#include <cctype>
#include <cmath>
#include <iostream>
#include <sstream>

#include "base/files.hpp"
#include "demos.hpp"
#include "open_scene.hpp"
#include "render/follow.hpp"
#include "render/framing.hpp"
#include "render/shot.hpp"

namespace carom::app {
namespace {

constexpr bool has_bitmaps = CAROM_HAS_BITMAPS != 0;
constexpr int min_side = 16;
constexpr int max_side = 8192;
constexpr int max_steps = 10'000'000;
constexpr int max_frames = 3000;
constexpr double max_gif_pixels = 2e9;

enum class Format { png, svg, gif };

struct Arguments {
    std::string source;
    std::string output;
    std::optional<int> steps;
    std::optional<int> skip;
    std::optional<int> every;
    std::optional<int> width;
    std::optional<int> height;
    std::string region;
    std::string follow;
    StyleArguments style;
};

// What the arguments come to, once they have been checked.
struct Request {
    Format format = Format::png;
    DebugDrawOptions options{};
    std::optional<Bounds> region{};
};

Result<Format> parse_format(const std::string& output) {
    std::string extension = std::filesystem::path(output).extension().string();
    for (char& letter : extension) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    if (extension == ".png" || extension == ".gif") {
        return extension == ".png" ? Format::png : Format::gif;
    }
    if (extension == ".svg") {
        return Format::svg;
    }
    return Error{.message = output + ": the name must end in .png, .svg or .gif"};
}

Result<Bounds> parse_region(std::string text) {
    std::replace(text.begin(), text.end(), ',', ' ');
    std::istringstream numbers(text);
    Vec2 a;
    Vec2 b;
    std::string rest;
    if (!(numbers >> a.x >> a.y >> b.x >> b.y) || numbers >> rest || a.x == b.x || a.y == b.y) {
        return Error{.message = "--region: expected two opposite corners as X0,Y0,X1,Y1, such as -10,0,10,15"};
    }
    return Bounds{{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
}

Result<Request> parse_request(const Arguments& arguments) {
    const Result<Format> format = parse_format(arguments.output);
    if (!format) {
        return format.error();
    }
    if (*format != Format::gif && (arguments.skip || arguments.every)) {
        return Error{.message = "--skip and --every are for a GIF; a still picture shows the scene after --steps"};
    }
    const Result<DebugDrawOptions> options = parse_style(arguments.style);
    if (!options) {
        return options.error();
    }
    Request request{.format = *format, .options = *options};
    if (!arguments.region.empty()) {
        const Result<Bounds> region = parse_region(arguments.region);
        if (!region) {
            return region.error();
        }
        request.region = *region;
    }
    return request;
}

Result<Film> plan_film(const Arguments& arguments, float dt) {
    const auto steps_in = [&](double seconds) { return std::max(static_cast<int>(std::lround(seconds / dt)), 1); };
    const Demo* demo = demo_meant_by(arguments.source);
    const int skip = arguments.skip.value_or(0);
    const int steps =
        arguments.steps.value_or(demo != nullptr && demo->steps > skip ? demo->steps : skip + steps_in(5));
    if (skip > steps) {
        return Error{.message = "--skip is more than --steps, which leaves nothing to show"};
    }
    const int every = arguments.every.value_or(steps_in(1.0 / 30));
    const int frames = (steps - skip) / every + 1;
    if (frames > max_frames) {
        return Error{.message = "that is " + std::to_string(frames) + " frames, and the limit is " +
                                std::to_string(max_frames) + "; raise --every or lower --steps"};
    }
    return Film{.frames = frames, .steps_per_frame = every};
}

// What a film holds.
struct Rehearsal {
    Framing framing;
    Legend legend;
    std::map<std::uint64_t, Vec2> path;  // Of the body that is followed.
    std::optional<Bounds> close_up;

    void track(const Scene& scene, const std::string& name) {
        if (const BodyId body = name.empty() ? BodyId{} : scene.find_body(name)) {
            path[scene.world().step_count()] = scene.world().position(body);
            close_up = close_up ? close_up : app::close_up(scene.world(), body);
        }
    }
};

// Plays the film once unseen, and rewinds to its first frame.
Result<Rehearsal> rehearse(const Arguments& arguments, int first_step, Scene& scene, Film& film) {
    constexpr int most_samples = 16;
    const int stride = film.frames / most_samples + 1;
    Rehearsal seen;
    seen.framing.observe_start(scene.world());
    for (int frame = 0; frame < film.frames; ++frame) {
        if (auto error = advance(scene, frame > 0 ? film.steps_per_frame : first_step)) {
            return *error;
        }
        seen.framing.observe(scene.world());
        seen.legend.observe(scene.world());
        seen.track(scene, arguments.follow);
        if (film.steps_per_frame > 0 && (frame % stride == 0 || frame + 1 == film.frames)) {
            scene.snapshot(film.samples.emplace_back());
        }
    }
    if (!arguments.follow.empty() && seen.path.empty()) {
        return Error{.message = no_body_to_follow(scene, arguments.follow, " in the steps that are shown")};
    }
    if (auto error = film.frames > 1 ? scene.restore(film.samples.front()) : std::nullopt) {
        return *error;
    }
    return seen;
}

// A side that was not given follows the shape of the region, within reason.
void choose_size(const Arguments& arguments, const Bounds& region, int default_width, Shot& shot) {
    const double tallness = (double{region.max.y} - region.min.y) / (double{region.max.x} - region.min.x);
    const double shape = std::isfinite(tallness) ? std::clamp(tallness, 0.2, 2.0) : 1.0;
    const auto side = [](double pixels) {
        return std::clamp(static_cast<int>(std::lround(pixels)), min_side, max_side);
    };
    shot.camera.width = default_width;
    const double free_width =
        arguments.height ? (*arguments.height - shot.header()) / shape : default_width * std::min(1.0, 0.75 / shape);
    shot.camera.width = arguments.width.value_or(side(free_width));
    shot.camera.height = arguments.height.value_or(side(shot.camera.width * shape + shot.header()));
}

// Brings the scene to the first moment that is shown.
Result<Shot> set_up(const Arguments& arguments, const Request& request, Scene& scene, Film& film) {
    const bool animated = request.format == Format::gif;
    const int first_step = (animated ? arguments.skip : arguments.steps).value_or(0);
    const Result<Rehearsal> seen = rehearse(arguments, first_step, scene, film);
    if (!seen) {
        return Error{seen.error().code, arguments.source + ": " + seen.error().message};
    }

    Shot shot{.camera = {.y_down = scene.settings().y_down}, .options = request.options, .path = seen->path};
    if (arguments.style.color == "auto") {
        shot.options.color_by = seen->legend.most_telling();
    }
    shot.legend = seen->legend.entries(shot.options.color_by);
    const std::optional<Bounds> chosen = request.region ? request.region : seen->close_up;
    Bounds region = chosen ? *chosen : seen->framing.region();
    if (!chosen && seen->framing.is_long()) {
        const bool has_size = arguments.width && arguments.height;
        shot.strips.emplace(region, has_size ? static_cast<double>(*arguments.height) / *arguments.width : 0.6);
        region = shot.strips->sheet();
    }
    choose_size(arguments, region, animated ? 720 : 1024, shot);
    shot.camera.fit(region, shot.header());
    if (static_cast<double>(film.frames) * shot.camera.width * shot.camera.height > max_gif_pixels) {
        return Error{.message = "a GIF's frames may hold 2 billion pixels in all; make it smaller or shorter"};
    }
    return shot;
}

Result<std::string> encode(Format format, Scene& scene, const Shot& shot, const Film& film) {
    if constexpr (has_bitmaps) {
        if (format != Format::svg) {
            return format == Format::png ? encode_png(scene.world(), shot) : encode_gif(scene, shot, film);
        }
    }
    return encode_svg(scene.world(), shot);
}

int render(const Arguments& arguments) {
    const Result<Request> request = parse_request(arguments);
    if (!request) {
        return fail(request.error());
    }
    if (request->format != Format::svg && !has_bitmaps) {
        return fail(
            "this carom was built without Cairo and giflib, which PNG and GIF need (on Debian: libcairo2-dev and "
            "libgif-dev); it can still write an .svg",
            exit_failure);
    }
    Result<Scene> scene = open_scene(arguments.source);
    if (!scene) {
        return fail(scene.error());
    }
    Result<Film> film = request->format == Format::gif ? plan_film(arguments, scene->settings().dt) : Film{.frames = 1};
    if (!film) {
        return fail(film.error());
    }
    const Result<Shot> shot = set_up(arguments, *request, *scene, *film);
    if (!shot) {
        return fail(shot.error());
    }
    const Result<std::string> bytes = encode(request->format, *scene, *shot, *film);
    if (!bytes) {
        return fail(bytes.error(), exit_failure);
    }
    if (const auto error = detail::write_file_atomically(arguments.output, *bytes)) {
        return fail(*error, exit_failure);
    }
    std::cout << arguments.output << ": " << shot->camera.width << " x " << shot->camera.height << ", ";
    if (film->frames > 1) {
        std::cout << film->frames << " frames to ";
    }
    std::cout << "step " << scene->world().step_count() << ", " << (bytes->size() + 999) / 1000 << " kB\n";
    return exit_success;
}

Option count_option(const char* name, std::optional<int>& target, int min, int max, const char* help) {
    return {.names = name,
            .target = &target,
            .help = help,
            .value_name = "N",
            .range = Range{static_cast<double>(min), static_cast<double>(max)}};
}

}  // namespace

Verb render_verb() {
    const auto arguments = std::make_shared<Arguments>();
    std::vector<Option> options{
        scene_argument(arguments->source),
        {.names = "-o,--output",
         .target = &arguments->output,
         .help = "The picture to write: a .png, an .svg or an animated .gif",
         .value_name = "FILE",
         .required = true},
        count_option("--steps", arguments->steps, 0, max_steps,
                     "Steps to run (default: none for a still; for a GIF, a whole demo or 5 seconds)"),
        count_option("--skip", arguments->skip, 0, max_steps, "Start a GIF after this many of the steps"),
        count_option("--every", arguments->every, 1, max_steps, "Steps between a GIF's frames (default: 1/30 s)"),
        count_option("--width", arguments->width, min_side, max_side, "In pixels (default: to suit the scene)"),
        count_option("--height", arguments->height, min_side, max_side, "In pixels (default: to suit the scene)"),
        {.names = "--region",
         .target = &arguments->region,
         .help = "The part of the world to show (default: all the action)",
         .value_name = "X0,Y0,X1,Y1"},
        follow_option(arguments->follow),
    };
    add_style_options(options, arguments->style);
    return {.name = "render",
            .summary = "Draw a scene as a PNG, an SVG or an animated GIF",
            .options = std::move(options),
            .footer =
                "Examples:\n"
                "  carom render wrecking-ball -o wreck.gif\n"
                "  carom render car -o car.gif --follow chassis\n"
                "  carom render level.json -o level.png --steps 120 --show contacts,names",
            .run = [arguments] { return render(*arguments); }};
}

}  // namespace carom::app
