// A sheet wound on a roll that pays it out. Lengths are in the sheet's unit, and the other
// options are dials from 0 to 1 unless said.
#pragma once

namespace tatter {

struct StripSpec {
    double scroll = 0;  // paper asked for; only changes count
    double tightness = 0.6;
    double core = 0.09;      // radius of the tube
    double tail = 1.1;       // length out at the start
    double perforation = 1;  // length of a panel
    double crease = 0.7;
    double stiffness = 0.55;
    double drag = 0.55;
    double gravity = 1;  // 0 to 2
    double floor = 1.2;  // drop below the roll's axis
    double inertia = 0.45;
};

}  // namespace tatter
