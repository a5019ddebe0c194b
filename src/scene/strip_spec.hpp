// A sheet wound on a roll that pays it out. Lengths are in the sheet's unit, and the other
// options are dials from 0 to 1 unless said.
#pragma once

#include <array>
#include <optional>
#include <vector>

namespace tatter {

struct StripSpec {
    double scroll = 0;  // paper asked for; only changes count
    // Rows of a time in s and the scroll then, in order of time. The scroll runs linearly from
    // `scroll` at time 0 through them, and stays at the last.
    std::vector<std::array<double, 2>> feed;
    double tightness = 0.6;
    std::optional<double> layer;  // thickness of one wrap; without it, what `tightness` gives
    double core = 0.09;           // radius of the tube
    double tail = 1.1;            // length out at the start
    double perforation = 1;       // length of a panel
    double crease = 0.7;
    double strength = 0.5;  // of a perforation; at 1 it never tears
    double stiffness = 0.55;
    double drag = 0.55;
    double gravity = 1;  // 0 to 2: a factor on the scene's
    double floor = 1.2;  // drop below the roll's axis
    double inertia = 0.45;
};

// Units/s^2: the scene's gravity for a strip from a `.paper` file.
inline constexpr double paper_strip_gravity = 3.2;

// The most panels that a strip may have: in a `.paper` file, as that format has it, and otherwise.
inline constexpr double paper_strip_panels = 438.5 / 16;
inline constexpr double strip_panels = 1000;

constexpr double max_strip_length(double perforation, double panels = paper_strip_panels) {
    return panels * (perforation > 0.001 ? perforation : 0.001);
}

}  // namespace tatter
