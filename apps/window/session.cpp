#include "window/session.hpp"

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <utility>
#include <vector>

namespace tatter::window {
namespace {

// In milliseconds.
constexpr double notice_time = 4000;
constexpr int idle_wait = 200;        // between looks at the file, when nothing moves
constexpr double shortest_frame = 4;  // where presenting does not wait for the display

constexpr const char* help_text =
    "Drag\tPull a sheet; beside one, orbit\n"
    "Right drag\tOrbit; with Shift, pan\n"
    "Wheel\tLift what you hold, scroll, or zoom\n"
    "Ctrl + wheel\tZoom\n"
    "Arrows\tWalk a stage, or turn a field\n"
    "Space\tPause; full stop takes one step\n"
    "R\tStart again\n"
    "C\tBring the camera back\n"
    "G\tPlay the scene's own grabs, or not\n"
    "1 to 5\tFinal, normals, wear, presence, strain\n"
    "P\tSave a picture\n"
    "F\tFill the screen\n"
    "H\tHide this\n"
    "Q\tQuit";

double now() {
    return milliseconds(SDL_GetTicksNS());
}

std::optional<tt_key> scene_key(SDL_Keycode key) {
    for (const auto& [code, meaning] : {std::pair{SDLK_UP, TT_KEY_UP},
                                        {SDLK_W, TT_KEY_UP},
                                        {SDLK_DOWN, TT_KEY_DOWN},
                                        {SDLK_S, TT_KEY_DOWN},
                                        {SDLK_LEFT, TT_KEY_LEFT},
                                        {SDLK_RIGHT, TT_KEY_RIGHT},
                                        {SDLK_HOME, TT_KEY_HOME},
                                        {SDLK_END, TT_KEY_END}}) {
        if (code == key) return meaning;
    }
    return std::nullopt;
}

}  // namespace

Session::Session(const Engine& engine, SdlWindow& window, SceneSource& source,
                 const ViewOptions& options, tt_world world, tt_view view)
    : engine_(engine),
      window_(window),
      source_(source),
      options_(options),
      world_(world),
      view_(view),
      pointing_(engine, window, world, view),
      scripted_(options.scripted) {
    say(source.has_grabs() && !scripted_ ? "H for help\nG plays the scene's own grabs"
                                         : "H for help");
}

void Session::run() {
    double last_drawn = updated_ = now();
    while (open_) {
        const double start = now();
        fit_window();
        take_events();
        if (source_.saved() && reload()) say("Reloaded");
        const bool still = !advance();
        update_words();
        if (!window_.minimized() && (exposed_ || engine_.get<bool>(tt_view_is_stale, view_))) {
            engine_(tt_view_present, view_);
            exposed_ = false;
            last_drawn = now();
        }
        if (open_ && still && now() - last_drawn > idle_wait) {
            SDL_WaitEventTimeout(nullptr, idle_wait);
            updated_ = now();
            pumped_ = SDL_GetTicksNS();
        } else if (const double spare = start + shortest_frame - now(); spare > 0) {
            SDL_DelayNS(static_cast<Uint64>(1e6 * spare));
        }
    }
}

void Session::take_events() {
    const Uint64 from = std::exchange(pumped_, SDL_GetTicksNS());
    std::vector<SDL_Event> events;
    for (SDL_Event event; SDL_PollEvent(&event);) events.push_back(event);
    for (std::size_t i = 0; i < events.size(); ++i) {
        // On X11 an event has the time at which it was read, so those of a frame are spread over
        // it.
        if (Uint64& time = events[i].common.timestamp; time >= pumped_)
            time = from + ((pumped_ - from) * (i + 1) / events.size());
        handle(events[i]);
    }
    pointing_.hover();
}

void Session::handle(const SDL_Event& event) {
    switch (event.type) {
        case SDL_EVENT_QUIT:
            open_ = false;
            break;
        case SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED:
        case SDL_EVENT_WINDOW_EXPOSED:
            fit_window();
            exposed_ = true;
            break;
        case SDL_EVENT_KEY_DOWN:
        case SDL_EVENT_KEY_UP:
            handle_key(event.key);
            break;
        default:
            pointing_.handle(event);
    }
}

void Session::handle_key(const SDL_KeyboardEvent& event) {
    if (event.down && event.key == SDLK_PERIOD) {
        paused_ = true;
        engine_(tt_world_step, world_, 1);
    }
    if (event.repeat) return;
    if (const std::optional<tt_key> key = scene_key(event.key))
        engine_.get<bool>(tt_world_key, world_, *key, event.down);
    if (!event.down) return;
    if (event.scancode >= SDL_SCANCODE_1 && event.scancode <= SDL_SCANCODE_5)
        engine_(tt_view_set_show, view_, static_cast<tt_show>(event.scancode - SDL_SCANCODE_1));
    switch (event.key) {
        case SDLK_SPACE:
            paused_ = !paused_;
            break;
        case SDLK_R:
            restart();
            break;
        case SDLK_C:
            engine_(tt_view_set_camera, view_, nullptr);
            engine_(tt_view_reframe, view_);
            break;
        case SDLK_G:
            toggle_script();
            break;
        case SDLK_P:
            save_screenshot();
            break;
        case SDLK_F:
        case SDLK_F11:
            window_.toggle_fullscreen();
            break;
        case SDLK_H:
        case SDLK_F1:
            help_ = !help_;
            notice_.clear();
            break;
        case SDLK_ESCAPE:
            open_ = std::exchange(help_, false);
            break;
        case SDLK_Q:
            open_ = false;
            break;
        default:
            break;
    }
}

bool Session::reload() {
    try {
        const tt_source source = source_.read(scripted_);
        engine_(tt_world_load, world_, &source);
        error_.clear();
        reloaded_ = true;
        return true;
    } catch (const std::runtime_error& error) {
        error_ = error.what();
        std::fprintf(stderr, "tatter: %s\n", error_.c_str());
        return false;
    }
}

void Session::restart() {
    engine_(tt_world_reset, world_);
    error_.clear();
    reloaded_ = false;
}

void Session::toggle_script() {
    if (!source_.has_grabs()) {
        say("This scene has no grabs of its own");
        return;
    }
    scripted_ = !scripted_;
    if (!reload()) {
        scripted_ = !scripted_;
        return;
    }
    restart();
    say(scripted_ ? "Playing the scene's own grabs" : "The scene's own grabs are off");
}

void Session::save_screenshot() {
    const std::string stem = std::filesystem::path(options_.scene).stem().string();
    std::string name;
    std::error_code ignored;
    for (int number = 1; name.empty() || std::filesystem::exists(name, ignored); ++number)
        name = stem + "-" + std::to_string(number) + ".png";
    try {
        engine_(tt_view_write_png, view_, name.c_str());
        say("Wrote " + name);
    } catch (const std::runtime_error& error) {
        say(error.what());
    }
}

// Returns whether anything may move without more input.
bool Session::advance() {
    const double before = std::exchange(updated_, now());
    try {
        engine_(tt_view_update, view_, paused_ ? 0 : (updated_ - before) / 1000, updated_);
    } catch (const std::runtime_error& error) {
        error_ = std::string(error.what()) + "\nR starts again, and Space carries on";
        paused_ = true;
    }
    return !paused_ && !engine_.get<tt_world_info>(tt_world_get_info, world_).asleep;
}

void Session::fit_window() {
    const auto [width, height] = window_.buffer_size();
    const tt_vec2 logical = window_.logical_size();
    if (width > 0 && height > 0)
        engine_(tt_view_set_size, view_, width, height, logical.x, logical.y);
}

void Session::update_words() {
    if (const std::string warnings = engine_.take_warnings(); !warnings.empty()) {
        const std::string lines = warnings.substr(0, warnings.find_last_not_of('\n') + 1);
        std::fprintf(stderr, "tatter: warning: %s\n", lines.c_str());
        say(lines);
    }
    // It is timed from the frame that first shows it, which may be slow to come.
    if (notice_ends_ == 0 && !exposed_) notice_ends_ = now() + notice_time;
    if (notice_ends_ != 0 && now() > notice_ends_) notice_.clear();
    std::string caption;
    for (const std::string& part : {error_, notice_, std::string(help_ ? help_text : "")}) {
        if (!part.empty()) caption.append(caption.empty() ? "" : "\n\n").append(part);
    }
    if (caption != caption_) engine_(tt_view_set_caption, view_, caption.c_str());
    caption_ = std::move(caption);
    window_.set_title(std::filesystem::path(options_.scene).filename().string() +
                      (paused_ ? " (paused)" : "") + " - Tatter");
}

void Session::say(std::string notice) {
    notice_ = std::move(notice);
    notice_ends_ = 0;
}

}  // namespace tatter::window
