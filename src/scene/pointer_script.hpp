// The `pointers` block of a file. Its lengths are in the file's unit, but a ray's are in metres.
#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "math/soundness.hpp"
#include "scene/tuples.hpp"

namespace tatter {

namespace limits {
constexpr std::size_t cues = 100'000;
constexpr std::size_t drop_zones = 64;
constexpr std::size_t pointers = 16;  // that a host has in use at once
constexpr int pointer_id = 10'000;
constexpr double pointer_reach = 1e6;  // for the parts of a ray, and a wheel's turn
}  // namespace limits

inline constexpr std::array action_names = {"move", "down", "up", "leave", "wheel", "state", "key"};
inline constexpr std::array button_names = {"up", "down", "left", "right", "home", "end"};

struct Ray {
    Vec3d origin;
    Vec3d direction;
};

struct SheetId {
    int index = 0;
    bool in_field = false;

    auto operator<=>(const SheetId&) const = default;
    bool is_sound() const { return is_flag_at(&in_field); }
};

// In the order of tt_phase.
enum class Phase : std::uint8_t { move, down, up, leave };

// In the order of tt_key.
enum class Button : std::uint8_t { up, down, left, right, home, end };

struct Cue {
    // The first four are the phases.
    enum class Action : std::uint8_t { move, down, up, leave, wheel, state, key };

    Action action = Action::move;
    int id = 0;
    std::optional<double> time = {};  // s; without it, when this pointer's last cue ends
    double duration = 0;              // s
    std::string ease = "sine.inOut";

    // Where it goes. With none of these, it stays.
    std::optional<int> sheet = {};
    std::optional<int> field_sheet = {};
    std::optional<std::string> zone = {};
    std::optional<Pair> at = {};  // on one of those three, or else on the first sheet
    std::optional<Triple> to = {};
    std::optional<Triple> by = {};
    std::optional<std::array<double, 6>> ray = {};

    double delta = 0;  // pixels
    std::string state = "rest";
    Button key = Button::up;
    bool pressed = true;

    SheetId target() const {
        return {field_sheet.value_or(sheet.value_or(0)), field_sheet.has_value()};
    }
    bool names_sheet() const { return sheet || field_sheet || (at && !zone); }
};

struct DropZone {
    std::string name;
    std::optional<int> sheet;  // which gives it its place and size
    Triple position = {0, 0, 0};
    Triple rotation = {0, 0, 0};  // degrees
    Pair size = {1, 1};
    bool snap = false;
};

struct PointerScript {
    std::vector<DropZone> zones;
    std::vector<Cue> cues;
    std::optional<double> seconds;  // of the clip, of a `.paper` file
};

struct Scene;

// When each cue begins, in seconds.
std::vector<double> start_times(const std::vector<Cue>& cues);

// Throws a KeyError if the script names what the scene lacks.
void check_pointers(const Scene& scene);
// A `.paper` file's clip lasts as the script says, or until it has played out.
void fit_clip_to_pointers(Scene& scene);

}  // namespace tatter
