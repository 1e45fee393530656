#include "view/controls.hpp"

#include <cmath>
#include <utility>

namespace carom::app {
namespace {

Point at(int x, int y) { return {static_cast<double>(x), static_cast<double>(y)}; }

}  // namespace

void Controls::handle(const SDL_Event& event) {
    if (event.type == SDL_MOUSEMOTION) {
        drag(at(event.motion.x, event.motion.y));
    } else if (event.type == SDL_MOUSEBUTTONDOWN && !press_) {
        pointer_ = at(event.button.x, event.button.y);
        if (over_scene()) {
            press(event.button.button);
        }
    } else if (event.type == SDL_MOUSEBUTTONUP && press_ && press_->button == event.button.button) {
        release();
    } else if (event.type == SDL_MOUSEWHEEL && over_scene()) {
        session_.zoom(pointer_, std::pow(1.15, event.wheel.preciseY));
    } else if (event.type == SDL_KEYDOWN) {
        type(event.key);
    }
}

bool Controls::over_scene() const { return pointer_.x < session_.camera.width && pointer_.y < session_.camera.height; }

void Controls::press(Uint8 button) {
    press_ = {.start = pointer_, .button = button};
    press_->body = button == SDL_BUTTON_LEFT ? session_.body_at(pointer_) : BodyId{};
    if (press_->body) {
        press_->anchor = to_local(session_.world().transform(press_->body), session_.camera.to_world(pointer_));
    }
}

void Controls::drag(Point to) {
    const Point before = std::exchange(pointer_, to);
    if (!press_ || (!press_->dragged && std::hypot(to.x - press_->start.x, to.y - press_->start.y) < 4)) {
        return;
    }
    const Point from = std::exchange(press_->dragged, true) ? before : press_->start;
    const World& world = session_.world();
    const Vec2 target = session_.camera.to_world(to);
    session_.pull.reset();
    if (!world.exists(press_->body) || world.type(press_->body) != BodyType::dynamic) {
        session_.pan({to.x - from.x, to.y - from.y});
    } else if (session_.paused) {
        session_.move(press_->body, target - rotate(world.transform(press_->body).rotation, press_->anchor));
    } else {
        session_.pull = {press_->body, press_->anchor, target};
    }
}

void Controls::release() {
    if (!press_->dragged && press_->button == SDL_BUTTON_LEFT) {
        session_.select(press_->body);
    }
    session_.pull.reset();
    press_.reset();
}

void Controls::type(const SDL_KeyboardEvent& key) {
    const SDL_Keycode code = key.keysym.sym;
    if (code == SDLK_RIGHT) {
        session_.step_forward();
    } else if (code == SDLK_LEFT) {
        session_.step_back();
    } else if (key.repeat != 0) {
        return;
    } else if (code == SDLK_SPACE) {
        session_.paused = !session_.paused;
    } else if (code == SDLK_HOME || code == SDLK_END) {
        session_.seek(code == SDLK_HOME ? session_.timeline().first() : session_.timeline().last());
    } else if (code == SDLK_r) {
        session_.reload();
    } else if (code == SDLK_f) {
        session_.fit();
    } else if (code == SDLK_c) {
        const std::vector<BodyId>& selection = session_.options.highlight;
        session_.follow(selection.empty() ? "" : session_.timeline().scene().name(selection.back()));
    } else if (code == SDLK_ESCAPE) {
        session_.select({});
    } else if (code >= SDLK_1 && code < SDLK_1 + std::ssize(overlays)) {
        bool& shown = session_.options.*overlays[static_cast<std::size_t>(code - SDLK_1)].shown;
        shown = !shown;
    }
}

}  // namespace carom::app
