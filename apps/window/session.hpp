// A window's loop: input, saves of the file, steps and frames.
#pragma once

#include <string>

#include "window/pointing.hpp"
#include "window/scene_source.hpp"

namespace tatter::window {

class Session {
public:
    // What it is given by reference must outlive it.
    Session(const Engine& engine, SdlWindow& window, SceneSource& source,
            const ViewOptions& options, tt_world world, tt_view view);

    // Until the window is closed.
    void run();
    // Whether the scene has changed since the gestures began, so that they may not replay.
    bool reloaded() const { return reloaded_; }

private:
    void take_events();
    void handle(const SDL_Event& event);
    void handle_key(const SDL_KeyboardEvent& event);
    bool reload();
    void restart();
    void toggle_script();
    void save_screenshot();
    bool advance();
    void fit_window();
    void update_words();
    void say(std::string notice);

    const Engine& engine_;
    SdlWindow& window_;
    SceneSource& source_;
    const ViewOptions& options_;
    tt_world world_;
    tt_view view_;
    Pointing pointing_;

    bool open_ = true;
    bool paused_ = false;
    bool scripted_;
    bool help_ = false;
    bool exposed_ = true;  // the window needs its picture again
    bool reloaded_ = false;
    double updated_ = 0;  // ms
    Uint64 pumped_ = 0;   // ns at which events were last read
    std::string error_;   // stays until the file loads, or the world restarts
    std::string notice_;
    double notice_ends_ = 0;  // ms
    std::string caption_;
};

}  // namespace tatter::window
