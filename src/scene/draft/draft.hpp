// A weaving draft as plain data.
#pragma once

#include <string>
#include <vector>

#include "scene/material.hpp"

namespace tatter {

// The warp or the weft. A list has an item for each thread, or none if the draft does not say.
struct DraftThreads {
    std::vector<Dye> colors;
    std::vector<double> spacings;     // m from centre to centre
    std::vector<double> thicknesses;  // m, as seen from the face; given whenever the spacings are
};

struct Draft {
    // A string for each pick from pick 1, and a character for each end from end 1: '1' where the
    // warp is on top.
    std::vector<std::string> drawdown;
    DraftThreads warp;
    DraftThreads weft;
    std::vector<std::string> warnings = {};
};

inline constexpr double usual_spacing = 1e-3;  // m: 25 ends to the inch, as in much hand weaving

}  // namespace tatter
