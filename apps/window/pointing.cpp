#include "window/pointing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "window/orbit.hpp"

namespace tatter::window {
namespace {

constexpr int mouse = 0;
constexpr double notch = 100;         // pixels that a click of the wheel scrolls, as in a browser
constexpr double zoom_rate = 1.2e-3;  // for each of those pixels

double distance(tt_vec2 a, tt_vec2 b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

}  // namespace

void Pointing::handle(const SDL_Event& event) {
    time_ = milliseconds(event.common.timestamp);
    switch (event.type) {
        case SDL_EVENT_MOUSE_MOTION:
            move(mouse, window_.logical(event.motion.x, event.motion.y));
            hovered_ = true;
            break;
        case SDL_EVENT_MOUSE_BUTTON_DOWN:
        case SDL_EVENT_MOUSE_BUTTON_UP:
            handle_button(event.button);
            break;
        case SDL_EVENT_WINDOW_MOUSE_LEAVE:
            if (pointers_[mouse].job == Job::none) send(mouse, TT_POINTER_LEAVE);
            hovered_ = false;
            break;
        case SDL_EVENT_MOUSE_WHEEL:
            handle_wheel(event.wheel);
            break;
        case SDL_EVENT_FINGER_DOWN:
        case SDL_EVENT_FINGER_MOTION:
        case SDL_EVENT_FINGER_UP:
        case SDL_EVENT_FINGER_CANCELED:
            handle_finger(event.tfinger);
            break;
        default:
            break;
    }
}

void Pointing::hover() {
    if (!std::exchange(hovered_, false) || pointers_[mouse].job != Job::none) return;
    window_.set_cursor(send(mouse, TT_POINTER_MOVE) == TT_GESTURE_NONE ? SDL_SYSTEM_CURSOR_DEFAULT
                                                                       : SDL_SYSTEM_CURSOR_POINTER);
}

void Pointing::handle_button(const SDL_MouseButtonEvent& event) {
    const Pointer& pointer = pointers_[mouse];
    if (!event.down) {
        if (pointer.owner == event.button) lift(mouse, TT_POINTER_UP);
    } else if (pointer.job == Job::none) {
        const bool pans =
            event.button == SDL_BUTTON_MIDDLE || (SDL_GetModState() & SDL_KMOD_SHIFT) != 0;
        const Job job = event.button == SDL_BUTTON_LEFT ? Job::scene : Job::orbit;
        press(mouse, window_.logical(event.x, event.y), event.button, pans ? Job::pan : job);
    }
}

void Pointing::handle_wheel(const SDL_MouseWheelEvent& event) {
    const double delta = -notch * event.y;
    if (delta == 0) return;
    const bool zooms = (SDL_GetModState() & SDL_KMOD_CTRL) != 0;
    if (zooms || !engine_.get<bool>(tt_world_wheel, world_, delta))
        set_camera(zoomed(camera(), std::exp(zoom_rate * delta)));
}

void Pointing::handle_finger(const SDL_TouchFingerEvent& event) {
    // A touch pad's fingers are not on the picture.
    if (SDL_GetTouchDeviceType(event.touchID) != SDL_TOUCH_DEVICE_DIRECT) return;
    const bool down = event.type == SDL_EVENT_FINGER_DOWN;
    const auto slot = std::find_if(pointers_.begin() + 1, pointers_.end(), [&](const Pointer& one) {
        return down ? one.job == Job::none : one.job != Job::none && one.owner == event.fingerID;
    });
    if (slot == pointers_.end()) return;
    const auto id = static_cast<int>(slot - pointers_.begin());
    const tt_vec2 size = window_.logical_size();
    const tt_vec2 at = {event.x * size.x, event.y * size.y};
    if (down) {
        press(id, at, event.fingerID, Job::scene);
    } else if (event.type == SDL_EVENT_FINGER_MOTION) {
        move(id, at);
    } else {
        lift(id, event.type == SDL_EVENT_FINGER_UP ? TT_POINTER_UP : TT_POINTER_LEAVE);
    }
}

void Pointing::press(int id, tt_vec2 at, std::uint64_t owner, Job job) {
    pointers_[id] = {job, at, owner};
    if (job == Job::scene && send(id, TT_POINTER_DOWN) == TT_GESTURE_NONE) {
        send(id, TT_POINTER_LEAVE);
        pointers_[id].job = Job::orbit;
    }
}

void Pointing::move(int id, tt_vec2 to) {
    Pointer& pointer = pointers_[id];
    const tt_vec2 from = std::exchange(pointer.at, to);
    if (pointer.job == Job::scene) send(id, TT_POINTER_MOVE);
    if (pointer.job != Job::orbit && pointer.job != Job::pan) return;

    const double height = window_.logical_size().y;
    const tt_vec2 drag = {(to.x - from.x) / height, (to.y - from.y) / height};
    const auto other = std::ranges::find_if(
        pointers_, [&](const Pointer& one) { return &one != &pointer && one.job == Job::orbit; });
    if (other == pointers_.end()) {
        set_camera((pointer.job == Job::pan ? panned : orbited)(camera(), drag));
    } else {
        const double pinch = (distance(from, other->at) + 1) / (distance(to, other->at) + 1);
        set_camera(zoomed(panned(camera(), {drag.x / 2, drag.y / 2}), pinch));
    }
}

void Pointing::lift(int id, tt_phase phase) {
    if (std::exchange(pointers_[id].job, Job::none) != Job::scene) return;
    send(id, phase);
    // A finger does not hover.
    if (id != mouse && phase == TT_POINTER_UP) send(id, TT_POINTER_LEAVE);
}

tt_gesture Pointing::send(int id, tt_phase phase) {
    const tt_vec2 at = pointers_[id].at;
    return engine_.get<tt_gesture>(tt_view_pointer, view_, id, phase, at.x, at.y, time_);
}

}  // namespace tatter::window
