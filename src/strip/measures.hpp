// The one place where a strip's dials become physical quantities. docs/strip.md tabulates them.
#pragma once

#include "scene/scene.hpp"
#include "strip/chain.hpp"
#include "strip/roll.hpp"

namespace tatter::strip {

// In SI units. Masses and forces are for a metre of width.
struct Measures {
    ChainLaw chain;
    RollLaw roll;
    double width = 0;
    double tail = 0;
    double drop = 0;         // from the roll's axis to the floor
    double full_radius = 0;  // with nothing paid out
    double pace = 0;         // m/s of falling through about a width: the scale of speeds

    int panel_nodes = 0;  // from one perforation to the next
    double hinge = 0;     // N m per radian at a perforation
    double kink = 0;      // radians at rest there
    double strength = 0;  // N that tear it
    double brake = 0;     // N of pull that the roll's holder withstands
    double flywheel = 0;  // the roll's inertia, as a multiple of its paper's
    double jam = 0;       // N of thrust at which the roll stalls
    double hand_stiffness = 0;
    double hand_force = 0;  // N at which the paper slips through the fingers

    // Perforations count from 1 at the tip, and fold each way in turn.
    double kink_at(long perforation) const { return perforation % 2 == 1 ? kink : -kink; }
    // More than this would take too long to lay out.
    double longest_tail() const;

    bool operator==(const Measures&) const = default;
};

// Throws InputError if the tail is too long to lay out.
Measures measures_of(const Scene& scene, const SheetSpec& sheet);

}  // namespace tatter::strip
