// An SDL window with Dear ImGui in it.
#pragma once

#include <SDL.h>
#include <carom/error.hpp>

#include <memory>
#include <string>

namespace carom::app {

// ImGui sees one state of the mouse a frame, so a frame must be drawn after each such event.
inline bool is_button(const SDL_Event& event) {
    return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
}

class Window {
  public:
    static Result<std::unique_ptr<Window>> open();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    void set_title(const std::string& title);
    // Gives the next event, if one comes within the time. ImGui hears of it too.
    bool next_event(SDL_Event& event, int wait_milliseconds);
    void begin_frame();
    void end_frame();

  private:
    Window() = default;
    void load_font();

    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    SDL_Texture* font_ = nullptr;
    std::string title_;
    SDL_Point pointer_{-1, -1};
    bool button_down_ = false;
};

}  // namespace carom::app
