#include "view/session.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <utility>

#include "open_scene.hpp"
#include "render/framing.hpp"
#include "render/text.hpp"

namespace carom::app {

Session::Session(std::string source, Scene scene, DebugDrawOptions style)
    : options(std::move(style)), source_(std::move(source)), timeline_(std::move(scene)), loaded_stamp_(file_stamp()) {
    camera.y_down = timeline_.scene().settings().y_down;
    legend_.observe(world());
    show_opening();
}

std::string Session::title() const {
    const std::string name = legible(std::filesystem::path(source_).filename().string());
    return name + (paused ? " (paused at step " + std::to_string(timeline_.now()) + ")" : "") + " - carom";
}

void Session::update(double seconds) {
    seconds_since_check_ += seconds;
    if (seconds_since_check_ >= 0.25) {
        seconds_since_check_ = 0;
        legend_.observe(world());
        if (const std::optional<FileStamp> stamp = file_stamp(); stamp && stamp != loaded_stamp_) {
            reload();
        }
    }

    // A scene too heavy for real time runs slowly, so that the window still answers.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(25);
    const double dt = timeline_.scene().settings().dt;
    owed_seconds_ += std::min(seconds, 0.1) * speed;
    while (!paused && owed_seconds_ >= dt && std::chrono::steady_clock::now() < deadline) {
        owed_seconds_ -= dt;
        advance();
    }
    owed_seconds_ = paused ? 0 : std::min(owed_seconds_, dt);
    std::erase_if(options.highlight, [&](BodyId body) { return !world().exists(body); });
    // A body that the mouse pulls would run from a camera that kept it in the middle.
    if (!pull) {
        keep_up();
    }
}

void Session::step_forward() {
    paused = true;
    advance();
}

void Session::step_back() { seek(std::max<std::uint64_t>(timeline_.now(), 1) - 1); }

void Session::seek(std::uint64_t step) {
    paused = true;
    report(timeline_.seek(step));
}

void Session::reload() {
    loaded_stamp_ = file_stamp();
    Result<Scene> scene = open_scene(source_);
    if (!scene) {
        // The old scene goes on: the file may be half edited.
        problem_ = legible(scene.error().message, 1000);
        warn(scene.error().message);
        return;
    }
    // The selection goes by name, so that one can change a filter in the file and watch the explanation change.
    for (BodyId& body : options.highlight) {
        body = scene->find_body(timeline_.scene().name(body));
    }
    std::erase(options.highlight, BodyId{});
    camera.y_down = scene->settings().y_down;
    timeline_ = Timeline(std::move(*scene));
    legend_ = {};
    legend_.observe(world());
    pull.reset();
    problem_.clear();
    if (fitted_ && followed_.empty()) {
        show_opening();
    }
}

void Session::show_opening() {
    Framing framing;
    framing.observe(world());
    fitted_ = framing.opening();
    resize(camera.width, camera.height);
}

void Session::follow(std::string name) {
    followed_ = std::move(name);
    needs_close_up_ = true;
    keep_up();
}

void Session::keep_up() {
    const BodyId body = followed_.empty() ? BodyId{} : timeline_.scene().find_body(followed_);
    if (!body) {
        return;
    }
    if (std::exchange(needs_close_up_, false)) {
        fitted_ = close_up(world(), body);
    }
    const Vec2 position = world().position(body);
    if (fitted_) {
        const Vec2 half = (fitted_->max - fitted_->min) / 2;
        fitted_ = {position - half, position + half};
        camera.fit(*fitted_);
    } else {
        camera.look_at({position.x, position.y});
    }
}

void Session::fit() {
    Framing framing;
    framing.observe(world());
    followed_.clear();
    fitted_ = framing.region();
    resize(camera.width, camera.height);
}

void Session::resize(int width, int height) {
    camera.width = std::max(width, 1);
    camera.height = std::max(height, 1);
    if (fitted_) {
        camera.fit(*fitted_);
    }
}

void Session::pan(Point pixels) {
    fitted_.reset();
    followed_.clear();
    camera.pan(pixels);
}

void Session::zoom(Point pixel, double factor) {
    fitted_.reset();
    const double meter = camera.scale * world().def().units_per_meter;
    if ((factor > 1 && meter < 1e5) || (factor < 1 && meter > 1e-4)) {
        camera.zoom(pixel, factor);
    }
}

BodyId Session::body_at(Point pixel) const {
    // Direct hits come first, the topmost of them foremost.
    const Vec2 point = camera.to_world(pixel);
    const auto reach = static_cast<float>(4 / camera.scale);
    std::vector<ShapeId> shapes = world().overlap_point(point, {.sensors = true});
    std::reverse(shapes.begin(), shapes.end());
    const Circle tip{std::max(reach, 0.01F * world().def().units_per_meter)};
    for (const ClosestPoints& near : world().closest_points(tip, {.position = point}, 0, {.sensors = true})) {
        shapes.push_back(near.shape);
    }
    const auto moves = [&](ShapeId shape) { return world().type(world().body(shape)) != BodyType::fixed; };
    std::stable_partition(shapes.begin(), shapes.end(), moves);
    return shapes.empty() ? BodyId{} : world().body(shapes.front());
}

void Session::select(BodyId body) {
    std::vector<BodyId>& selection = options.highlight;
    if (std::erase(selection, body) > 0) {
        return;
    }
    if (!body || selection.size() == 2) {
        selection.clear();
    }
    if (world().exists(body)) {
        selection.push_back(body);
    }
    if (selection.size() == 2) {
        // The terminal gets it too, where it can be copied.
        std::cout << label(timeline_.scene(), selection[0]) << " and " << label(timeline_.scene(), selection[1]) << ": "
                  << legible(world().explain(selection[0], selection[1]).reason, 1000) << std::endl;
    }
}

void Session::move(BodyId body, Vec2 position) {
    if (timeline_.scene().name(body) == followed_) {
        followed_.clear();
    }
    timeline_.move(body, position);
}

std::optional<Session::FileStamp> Session::file_stamp() const {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(source_, error);
    if (error) {
        return std::nullopt;
    }
    return FileStamp{std::filesystem::last_write_time(source_, error), size};
}

void Session::advance() {
    report(timeline_.advance(pull));
    const std::span<const PhaseTime> latest = world().phase_times();
    if (phase_times_.size() != latest.size()) {
        phase_times_.assign(latest.begin(), latest.end());
    }
    for (std::size_t i = 0; i < latest.size(); ++i) {
        const double average = std::lerp(phase_times_[i].milliseconds, latest[i].milliseconds, paused ? 1 : 0.05);
        phase_times_[i] = {latest[i].name, average};
    }
}

void Session::report(const std::optional<Error>& error) {
    if (error) {
        paused = true;
        problem_ = legible(error->message, 1000);
        warn(error->message);
    }
}

}  // namespace carom::app
