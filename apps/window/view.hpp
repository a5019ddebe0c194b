// tatter view: a window on a scene. It reaches the engine through the C API alone.
#pragma once

#include <tatter/view.h>
#include <tatter/world.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace tatter::window {

struct ViewOptions {
    std::string scene;
    std::optional<std::string> preset;
    std::vector<std::string> settings;
    std::optional<std::array<int, 2>> size;  // logical pixels
    std::optional<tt_backend> backend;       // without it, the best at hand
    int threads = 0;
    tt_show show = TT_SHOW_FINAL;
    bool scripted = false;  // keeps the scene's own grabs
    std::optional<std::string> record;
    std::optional<std::string> report;  // "-" is standard output
    std::string cache_folder;
    bool quiet = false;
};

// Runs until the window is closed. Returns what goes to standard output.
std::string view(const ViewOptions& options);

// Closes the window as its button would, from any thread. False if none is taking input, or it has
// been asked already.
bool close_gently();

// For a graphics library that is ending the process: writes the gestures so far, if they are being
// recorded. Returns the file's name, or nothing.
std::string rescue_recording();

}  // namespace tatter::window
