// What moves more than one point of a sheet: scrolling a strip, turning a field, walking a stage.
#include "field/field.hpp"
#include "play/pointers/gestures.hpp"
#include "stage/stage.hpp"
#include "world/rolled_paper.hpp"

namespace tatter {
namespace {

// Metres for each pixel of a wheel's deltaY.
constexpr double depth_per_wheel = 6e-5;
constexpr double scroll_per_wheel = 8e-4;
constexpr double walk_per_wheel = 0.01;

constexpr double walk_per_pitch = 14;  // m; a drag down a picture of 40 degrees walks ten
constexpr double click_slop = 0.01;    // radians
constexpr double key_speed = 2;        // of a field's units a second

void steer(stage::Stage& stage, Button key, bool pressed) {
    if (key == Button::up || key == Button::down) {
        stage.set_pace(!pressed ? 0 : key == Button::up ? 1 : -1);
    } else if (pressed && (key == Button::left || key == Button::right)) {
        stage.walk_to_next(key == Button::right ? 1 : -1);
    } else if (pressed) {
        stage.seek(key == Button::end ? 1 : 0);
    }
}

}  // namespace

void Gestures::turn(const Pointer& pointer, const Vec3d& move) const {
    if (RolledPaper* const strip = targets_.strip(pointer.hit.sheet)) {
        strip->scroll_by(-(move * targets_.pad(pointer.hit.sheet).place.turn).y);
    } else if (Field* const field = targets_.field()) {
        field->drag(dot(move, normalized(cross(pointer.normal, Vec3d{0, 1, 0}))));
        targets_.tell(Event::Kind::progress, pointer.hit.sheet, {}, field->phase());
    }
}

// The camera moves with the walker, so only the ray's slope says where the pointer is.
void Gestures::walk(Pointer& pointer) const {
    stage::Stage* const stage = targets_.stage();
    const double fall = pointer.pitch - normalized(pointer.aim.ray.direction).y;
    if (stage == nullptr || abs(fall) <= (pointer.banner < 0 ? 0 : click_slop)) return;
    pointer.pitch -= fall;
    pointer.banner = -1;
    stage->walk_by(walk_per_pitch * fall);
    targets_.tell(Event::Kind::progress, pointer.hit.sheet, {}, stage->progress());
}

void Gestures::end_travel(const Pointer& pointer, bool cancelled) const {
    if (Field* const field = targets_.field()) field->let_go();
    stage::Stage* const stage = targets_.stage();
    if (stage != nullptr && !cancelled && targets_.has({pointer.banner, true}))
        stage->walk_to(pointer.banner);
}

bool Gestures::wheel(double delta) {
    bool used = false;
    for (auto& [id, pointer] : pointers_) {
        if (pointer.gesture != Gesture::grab || !targets_.has(pointer.hit.sheet)) continue;
        pointer.depth += depth_per_wheel * delta;
        drag(pointer);
        used = true;
    }
    if (used) return true;
    for (int sheet = 0; targets_.has({sheet}); ++sheet) {
        if (RolledPaper* const strip = targets_.strip({sheet})) {
            strip->scroll_by(scroll_per_wheel * delta);
            used = true;
        }
    }
    stage::Stage* const stage = targets_.stage();
    if (stage != nullptr) stage->walk_by(walk_per_wheel * delta);
    return used || stage != nullptr;
}

bool Gestures::key(Button key, bool pressed) {
    if (stage::Stage* const stage = targets_.stage()) {
        steer(*stage, key, pressed);
        return true;
    }
    const int way = key == Button::left ? -1 : key == Button::right ? 1 : 0;
    if (way == 0 || gesture_on_field(true) != Gesture::turn) return false;
    if (pressed) {
        turning_ = way;
    } else if (turning_ == way) {
        turning_ = 0;
        targets_.field()->let_go();
    }
    return true;
}

bool Gestures::advance(double step) {
    if (turning_ != 0 && gesture_on_field(true) != Gesture::turn) turning_ = 0;
    if (turning_ != 0) {
        Field& field = *targets_.field();
        field.drag(turning_ * key_speed * field.spec().unit * step);
    }
    return touches_.advance(step);
}

}  // namespace tatter
