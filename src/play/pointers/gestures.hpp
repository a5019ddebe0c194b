// What each pointer is doing to the thing under it.
#pragma once

#include <map>

#include "play/states/touches.hpp"

namespace tatter {

// Where a pointer points. A script may name the very point, and the material there.
struct Aim {
    Ray ray;
    std::optional<Vec3d> point = {};
    std::optional<Hit> hit = {};

    bool is_sound() const { return are_sound(ray.origin, ray.direction, point, hit); }
};

class Gestures {
public:
    struct Pointer {
        Aim aim;
        std::optional<SheetId> over;  // a sheet with states

        // The rest is for while it is down on something.
        Gesture gesture = Gesture::none;
        Hit hit;                    // with sheet -1 if there was nothing there
        Vec3d normal;               // of the plane through that, in which it drags
        Vec3d tip;                  // where it has got to
        double depth = 0;           // m along the ray, by the wheel
        double progress = 0;        // of a handle, when it was taken
        std::uint64_t hand = 0;     // as an Actor knows its owner
        double pitch = 0;           // of a walk: the sine of the ray's, when it last counted
        int banner = -1;            // that it clicks, unless it drags
        bool drives_state = false;  // it pressed the sheet

        bool is_sound() const;
    };

    explicit Gestures(const Targets& targets) : targets_(targets), touches_(targets) {}

    Gesture point(int id, Phase phase, const Aim& aim);
    // These two return whether anything took it.
    bool wheel(double delta);
    bool key(Button key, bool pressed);
    // Through the step that is about to be taken. Returns whether the overlay changed.
    bool advance(double step);
    bool at_rest() const { return turning_ == 0 && touches_.at_rest(); }

    // A new one, if there is none of that id.
    Pointer pointer(int id) const;
    Touches& touches() { return touches_; }
    void keep(Archive& archive);

private:
    struct Found {
        std::optional<Hit> hit;
        Gesture gesture = Gesture::none;
    };

    // finding.cpp
    Found find(const Pointer& pointer, Targets::Detail detail) const;
    std::optional<Hit> hit_under(const Pointer& pointer, Targets::Detail detail) const;
    std::optional<Hit> handle_under(const Ray& ray, const std::optional<Hit>& front) const;
    Gesture gesture_on(const Hit& hit) const;
    Gesture gesture_on_field(bool by_a_sheet) const;
    const DropZone* zone_under(const Pointer& pointer) const;

    void hover(Pointer& pointer, const std::optional<Hit>& hit);
    void press(Pointer& pointer, const Found& found);
    bool close_hand(const Pointer& pointer) const;
    void drag(Pointer& pointer);
    void drag_handle(const Pointer& pointer, const Vec3d& offset);
    void release(Pointer& pointer, bool cancelled);

    // travel.cpp, with the wheel and the keys
    void turn(const Pointer& pointer, const Vec3d& move) const;
    void walk(Pointer& pointer) const;
    void end_travel(const Pointer& pointer, bool cancelled) const;

    Targets targets_;
    Touches touches_;
    std::map<int, Pointer> pointers_;
    int turning_ = 0;  // the field, by a key: 1 is to the right
};

}  // namespace tatter
