#include "view/window.hpp"

#include <backends/imgui_impl_sdl.h>
#include <fontconfig/fontconfig.h>
#include <imgui.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <string_view>

#include "render/projection.hpp"

namespace carom::app {
namespace {

// Empty unless the system's sans-serif font is of the one kind that ImGui can read for certain.
std::string find_system_font() {
    std::string path;
    FcConfig* config = FcInitLoadConfigAndFonts();
    FcPattern* wanted = FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif"));
    FcConfigSubstitute(config, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result{};
    if (FcPattern* font = FcFontMatch(config, wanted, &result)) {
        FcChar8* file = nullptr;
        if (FcPatternGetString(font, FC_FILE, 0, &file) == FcResultMatch) {
            path = reinterpret_cast<const char*>(file);
        }
        FcPatternDestroy(font);
    }
    FcPatternDestroy(wanted);
    FcConfigDestroy(config);
    std::error_code ignored;
    return path.ends_with(".ttf") && std::filesystem::is_regular_file(path, ignored) ? path : "";
}

// With no display, SDL falls back on a driver that shows nothing.
bool has_display() {
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return false;
    }
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    return driver != "offscreen" && driver != "dummy" && driver != "evdev";
}

void draw_list(SDL_Renderer* renderer, SDL_Texture* texture, const ImDrawList& list) {
    for (const ImDrawCmd& command : list.CmdBuffer) {
        const ImVec4& box = command.ClipRect;
        const SDL_Rect clip{static_cast<int>(box.x), static_cast<int>(box.y), static_cast<int>(box.z - box.x),
                            static_cast<int>(box.w - box.y)};
        if (command.ElemCount == 0 || SDL_RectEmpty(&clip) == SDL_TRUE) {
            continue;
        }
        const ImDrawVert& vertex = list.VtxBuffer.Data[command.VtxOffset];
        const int vertices = std::min(list.VtxBuffer.Size - static_cast<int>(command.VtxOffset), 1 << 16);
        constexpr int stride = sizeof(ImDrawVert);
        SDL_RenderSetClipRect(renderer, &clip);
        SDL_RenderGeometryRaw(renderer, texture, &vertex.pos.x, stride, reinterpret_cast<const SDL_Color*>(&vertex.col),
                              stride, &vertex.uv.x, stride, vertices, list.IdxBuffer.Data + command.IdxOffset,
                              static_cast<int>(command.ElemCount), sizeof(ImDrawIdx));
    }
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open() {
    std::unique_ptr<Window> self(new Window);
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (!has_display()) {
        return Error{ErrorCode::io, "there is no display to open a window on"};
    }
    SDL_Rect screen{0, 0, 1280, 800};
    SDL_GetDisplayUsableBounds(0, &screen);
    self->window_ = SDL_CreateWindow("carom", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, std::min(screen.w, 1280),
                                     std::min(screen.h, 800), SDL_WINDOW_RESIZABLE);
    if (self->window_ != nullptr) {
        SDL_SetWindowMinimumSize(self->window_, 720, 480);
        self->renderer_ = SDL_CreateRenderer(self->window_, -1, SDL_RENDERER_PRESENTVSYNC);
    }
    if (self->renderer_ == nullptr) {
        return Error{ErrorCode::io, std::string("the window could not be opened: ") + SDL_GetError()};
    }
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    ImGui_ImplSDL2_InitForSDLRenderer(self->window_);
    self->load_font();
    return self;
}

Window::~Window() {
    if (renderer_ != nullptr) {
        ImGui_ImplSDL2_Shutdown();
        ImGui::DestroyContext();
        SDL_DestroyRenderer(renderer_);
    }
    if (window_ != nullptr) {
        SDL_DestroyWindow(window_);
    }
    SDL_Quit();
}

void Window::load_font() {
    // Latin, Greek, Cyrillic, punctuation and the replacement character.
    static constexpr std::array<ImWchar, 9> ranges{0x20, 0x24F, 0x370, 0x52F, 0x2010, 0x2027, 0xFFFD, 0xFFFD, 0};
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    if (const std::string path = find_system_font(); !path.empty()) {
        atlas.AddFontFromFileTTF(path.c_str(), 15, nullptr, ranges.data());
    }
    unsigned char* pixels = nullptr;
    int width = 0;
    int height = 0;
    atlas.GetTexDataAsRGBA32(&pixels, &width, &height);
    font_ = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
    SDL_UpdateTexture(font_, nullptr, pixels, 4 * width);
    SDL_SetTextureBlendMode(font_, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(font_, SDL_ScaleModeLinear);
}

void Window::set_title(const std::string& title) {
    if (title != title_) {
        title_ = title;
        SDL_SetWindowTitle(window_, title.c_str());
    }
}

bool Window::next_event(SDL_Event& event, int wait_milliseconds) {
    if (SDL_WaitEventTimeout(&event, wait_milliseconds) == 0) {
        return false;
    }
    ImGui_ImplSDL2_ProcessEvent(&event);
    if (event.type == SDL_MOUSEMOTION) {
        pointer_ = {event.motion.x, event.motion.y};
    } else if (is_button(event) && event.button.button == SDL_BUTTON_LEFT) {
        pointer_ = {event.button.x, event.button.y};
        button_down_ = event.type == SDL_MOUSEBUTTONDOWN;
    } else if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE && !button_down_) {
        pointer_ = {-1, -1};
    }
    return true;
}

void Window::begin_frame() {
    ImGui_ImplSDL2_NewFrame();
    // The back end asks where the mouse is now. After a slow frame, that is not where it was pressed.
    ImGui::GetIO().MousePos = {static_cast<float>(pointer_.x), static_cast<float>(pointer_.y)};
    ImGui::GetIO().MouseDown[0] = button_down_;
    ImGui::NewFrame();
}

void Window::end_frame() {
    ImGui::Render();
    SDL_RenderSetClipRect(renderer_, nullptr);
    SDL_SetRenderDrawColor(renderer_, background_color.red, background_color.green, background_color.blue, 255);
    SDL_RenderClear(renderer_);
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int i = 0; i < data.CmdListsCount; ++i) {
        draw_list(renderer_, font_, *data.CmdLists[i]);
    }
    SDL_RenderPresent(renderer_);
}

}  // namespace carom::app
