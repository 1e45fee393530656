// What the mouse and the keys do to the scene.
#pragma once

#include <SDL_events.h>

#include "view/session.hpp"

namespace carom::app {

class Controls {
  public:
    explicit Controls(Session& session) : session_(session) {}

    void handle(const SDL_Event& event);

  private:
    // From a button going down over the scene until it comes up. One that hardly moves is a click.
    struct Press {
        Point start{};
        Uint8 button = 0;
        BodyId body{};
        Vec2 anchor{};  // In the body's frame.
        bool dragged = false;
    };

    [[nodiscard]] bool over_scene() const;
    void press(Uint8 button);
    void drag(Point to);
    void release();
    void type(const SDL_KeyboardEvent& key);

    Session& session_;
    Point pointer_{};
    std::optional<Press> press_;
};

}  // namespace carom::app
