// The mouse and the fingers. What the scene has no use for moves the camera.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "window/engine.hpp"
#include "window/sdl_window.hpp"

namespace tatter::window {

inline double milliseconds(Uint64 nanoseconds) {
    return static_cast<double>(nanoseconds) / 1e6;
}

class Pointing {
public:
    // The engine and the window must outlive it.
    Pointing(const Engine& engine, SdlWindow& window, tt_world world, tt_view view)
        : engine_(engine), window_(window), world_(world), view_(view) {}

    void handle(const SDL_Event& event);
    // After a frame's events. Picking is too slow to do for each of them.
    void hover();

private:
    enum class Job : std::uint8_t { none, scene, orbit, pan };
    struct Pointer {
        Job job = Job::none;
        tt_vec2 at = {};
        std::uint64_t owner = 0;  // the button or the finger that is down
    };

    void handle_button(const SDL_MouseButtonEvent& event);
    void handle_wheel(const SDL_MouseWheelEvent& event);
    void handle_finger(const SDL_TouchFingerEvent& event);
    void press(int id, tt_vec2 at, std::uint64_t owner, Job job);
    void move(int id, tt_vec2 to);
    void lift(int id, tt_phase phase);
    tt_gesture send(int id, tt_phase phase);
    tt_camera camera() const { return engine_.get<tt_camera>(tt_view_get_camera, view_); }
    void set_camera(const tt_camera& camera) { engine_(tt_view_set_camera, view_, &camera); }

    const Engine& engine_;
    SdlWindow& window_;
    tt_world world_;
    tt_view view_;
    std::array<Pointer, 5> pointers_;  // by id: the mouse, then the fingers
    double time_ = 0;                  // ms of the last event
    bool hovered_ = false;             // the mouse has moved since `hover`
};

}  // namespace tatter::window
