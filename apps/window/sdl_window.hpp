// The desktop's window, measured in logical pixels whatever its system measures in.
#pragma once

#include <SDL3/SDL.h>
#include <tatter/desktop.h>

#include <array>
#include <memory>
#include <string>

namespace tatter::window {

class SdlWindow {
public:
    // It is hidden at first. Throws if there is no display.
    SdlWindow();

    tt_window native() const;
    void show(const std::array<int, 2>& logical_size);
    void set_title(const std::string& title);
    void toggle_fullscreen();
    void set_cursor(SDL_SystemCursor shape);

    std::array<int, 2> buffer_size() const;
    tt_vec2 logical_size() const;
    // Of a mouse event's coordinates.
    tt_vec2 logical(float x, float y) const;
    bool minimized() const;

private:
    struct Library {
        Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library() { SDL_Quit(); }
    };

    double logical_per_unit() const;

    Library library_;
    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_;
    std::unique_ptr<SDL_Cursor, void (*)(SDL_Cursor*)> cursor_ = {nullptr, SDL_DestroyCursor};
    SDL_SystemCursor shape_ = SDL_SYSTEM_CURSOR_DEFAULT;
    std::string title_;
};

}  // namespace tatter::window
