// What pointers do to a show. Live input and the scene's script take the same path, between steps,
// so that a recording replays exactly.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scene/pointer_script.hpp"

namespace tatter {

class Archive;
class Show;
struct SceneFile;

// In the order of tt_gesture.
enum class Gesture : std::uint8_t { none, grab, handle, press, carry, turn, walk };

struct Hit {
    SheetId sheet;
    Pair at = {};  // sheet coordinates
    Vec3d position;

    bool is_sound() const { return are_sound(sheet, at, position); }
};

// What pointers make of a file.
struct Overlay {
    std::vector<std::string> settings;  // each PATH=JSON
    std::function<void(Scene&)> touch;  // then does what no key says; it may be empty
};

// For each state of each of the scene's sheets, the settings that put it there.
std::vector<std::vector<std::string>> settings_of_states(const SceneFile& file);

// Its calls throw InputError for what the host gets wrong, and then change nothing.
class Pointers {
public:
    // `show` must outlive it.
    explicit Pointers(Show& show);
    ~Pointers();
    Pointers(Pointers&& other) noexcept;
    Pointers& operator=(Pointers&& other) noexcept;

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

    // Plays the script and the transitions. Returns whether the overlay has changed.
    bool before_step(double step);
    // It does not look at the show, which may be about to take up this file.
    Overlay overlay(const SceneFile& file) const;
    // Once the show has taken up a file, or has been reset or restored.
    void follow_file();
    bool at_rest() const;
    void keep(Archive& archive);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace tatter
