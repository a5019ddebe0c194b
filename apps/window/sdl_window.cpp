#include "window/sdl_window.hpp"

#include <cmath>
#include <stdexcept>

namespace tatter::window {
namespace {

[[noreturn]] void fail() {
    throw std::runtime_error(std::string("cannot open a window (") + SDL_GetError() +
                             "); it needs X11 or Wayland, and `tatter run` needs neither");
}

}  // namespace

SdlWindow::Library::Library() {
    SDL_SetAppMetadata("Tatter", tt_version(), "tatter");
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "wayland,x11");
    // Outside a session, Wayland complains on standard error.
    if (SDL_getenv("WAYLAND_DISPLAY") == nullptr) SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "x11");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_PEN_TOUCH_EVENTS, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (!SDL_Init(SDL_INIT_VIDEO)) fail();
}

SdlWindow::SdlWindow()
    : window_(SDL_CreateWindow(
                  "Tatter", 640, 360,
                  SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY),
              SDL_DestroyWindow) {
    if (!window_) fail();
}

tt_window SdlWindow::native() const {
    const SDL_PropertiesID properties = SDL_GetWindowProperties(window_.get());
    const auto pointer = [&](const char* name) {
        return SDL_GetPointerProperty(properties, name, nullptr);
    };
    if (void* const surface = pointer(SDL_PROP_WINDOW_WAYLAND_SURFACE_POINTER))
        return {pointer(SDL_PROP_WINDOW_WAYLAND_DISPLAY_POINTER), surface, 0};
    const Sint64 number = SDL_GetNumberProperty(properties, SDL_PROP_WINDOW_X11_WINDOW_NUMBER, 0);
    if (number == 0) {
        SDL_SetError("SDL's video driver is %s", SDL_GetCurrentVideoDriver());
        fail();
    }
    return {pointer(SDL_PROP_WINDOW_X11_DISPLAY_POINTER), nullptr,
            static_cast<std::uint64_t>(number)};
}

// SDL's unit is a logical pixel on Wayland, and a real one on X11.
double SdlWindow::logical_per_unit() const {
    const float scale = SDL_GetWindowDisplayScale(window_.get());
    return scale > 0 ? SDL_GetWindowPixelDensity(window_.get()) / scale : 1;
}

void SdlWindow::show(const std::array<int, 2>& logical_size) {
    const auto units = [&](int axis) {
        return static_cast<int>(std::lround(logical_size[axis] / logical_per_unit()));
    };
    SDL_SetWindowSize(window_.get(), units(0), units(1));
    SDL_SetWindowPosition(window_.get(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    SDL_ShowWindow(window_.get());
    SDL_SyncWindow(window_.get());
}

void SdlWindow::set_title(const std::string& title) {
    if (title != title_) SDL_SetWindowTitle(window_.get(), title.c_str());
    title_ = title;
}

void SdlWindow::toggle_fullscreen() {
    SDL_SetWindowFullscreen(window_.get(),
                            (SDL_GetWindowFlags(window_.get()) & SDL_WINDOW_FULLSCREEN) == 0);
}

void SdlWindow::set_cursor(SDL_SystemCursor shape) {
    if (shape == shape_) return;
    shape_ = shape;
    SDL_Cursor* const cursor = SDL_CreateSystemCursor(shape);
    SDL_SetCursor(cursor);
    cursor_.reset(cursor);
}

std::array<int, 2> SdlWindow::buffer_size() const {
    std::array size = {0, 0};
    SDL_GetWindowSizeInPixels(window_.get(), size.data(), &size[1]);
    return size;
}

tt_vec2 SdlWindow::logical_size() const {
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window_.get(), &width, &height);
    return logical(static_cast<float>(width), static_cast<float>(height));
}

tt_vec2 SdlWindow::logical(float x, float y) const {
    return {x * logical_per_unit(), y * logical_per_unit()};
}

bool SdlWindow::minimized() const {
    return (SDL_GetWindowFlags(window_.get()) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_OCCLUDED)) != 0;
}

}  // namespace tatter::window
