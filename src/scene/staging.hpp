// The `scene` block: a lighting rig, a backdrop and a turn.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "scene/content.hpp"

namespace tatter {

enum class Rig : std::uint8_t { studio, window, leaves, goldenhour, noir, nave, raking, lightbox };
enum class Film : std::uint8_t { neutral, agx, filmic };

// Without one of these, the rig's own.
struct LightOverrides {
    std::optional<double> exposure;
    std::optional<Film> film;
    std::optional<double> key;
    std::optional<ColorText> color;
    std::optional<double> direction;  // degrees about y: 0 is +z, 90 is +x
    std::optional<double> height;     // degrees above the horizon
    std::optional<double> ambient;
    std::optional<double> studio;  // light from the surroundings
    std::optional<double> haze;
};

struct Backdrop {
    ColorText color = "#171717";
    std::string image;  // as ImageContent::src
    Fit fit = Fit::cover;
    double fade = 0.25;
    double blur = 0.2;
};

struct Staging {
    Rig lighting = Rig::studio;
    double turn = 0;  // degrees about y by which all the sheets are shown turned
    std::optional<Backdrop> backdrop;
    LightOverrides light;
};

}  // namespace tatter
