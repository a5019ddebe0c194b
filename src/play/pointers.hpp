// What pointers do to a show. Live input and the scene's script take the same path, between steps,
// so that a recording replays exactly.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "scene/pointer_script.hpp"

namespace tatter {

class Show;

// In the order of tt_gesture.
enum class Gesture : std::uint8_t { none, grab, handle, press, carry, turn, walk };

struct Hit {
    SheetId sheet;
    Pair at = {};  // sheet coordinates
    Vec3d position;
};

// Its calls throw InputError for what the host gets wrong, and then change nothing.
class Pointers {
public:
    // `show` must outlive it.
    explicit Pointers(Show& show);
    ~Pointers();
    Pointers(const Pointers&) = delete;
    Pointers& operator=(const Pointers&) = delete;

    // The nearest material, as it is shown.
    std::optional<Hit> pick(const Ray& ray);
    // Returns what the pointer is then doing, or would do if it were pressed.
    Gesture send(int id, Phase phase, const Ray& ray);
    // A wheel's deltaY in pixels. Returns whether anything took it.
    bool wheel(double delta);
    bool key(Button key, bool pressed);
    std::optional<Vec3d> handle(int sheet);

    void set_state(SheetId sheet, const std::string& state);
    std::string state(SheetId sheet) const;

    // The show's file with all of the above added to its script.
    std::string recording() const;

    // The rest is for its Show.

    // Plays the script and the transitions. Returns whether they changed any sheet.
    bool before_step();
    // At the start, and whenever the host has changed the file.
    void follow_file();
    void reset();
    bool at_rest() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace tatter
