// The state of a chain, and what it lies among. Masses and forces are for a metre of width.
#pragma once

#include <optional>
#include <vector>

#include "math/soundness.hpp"
#include "strip/plane.hpp"

namespace tatter::strip {

// Nodes run from the tip toward the roll. Segment i joins node i to the next, if `joined`.
struct Node {
    Vec2 at;
    Vec2 velocity;
    double along = 0;  // m of paper from the strip's first tip
    double mass = 0;
    int piece = 0;
    bool joined = false;
    bool perforated = false;
    double hinge = 0;    // N m per radian of turning here
    double kink = 0;     // the turn at rest, anticlockwise
    double tension = 0;  // N in the segment
    double load = 0;     // N at a perforation: the tension, less its briefest jolts

    // What the last step added to `at` and `velocity`, and whether the next may extrapolate them.
    Vec2 moved;
    Vec2 gained;
    bool smooth = false;

    bool is_sound() const {
        return are_sound(at, velocity, along, mass, joined, perforated, hinge, kink, tension, load,
                         moved, gained, smooth);
    }
};

using Nodes = std::vector<Node>;

// The roll as an obstacle about the origin. Paper that has just left it may lie on its spiral;
// any other paper stays a thickness further out.
struct Drum {
    Vec2 exit;         // where the outer wrap leaves
    double along = 0;  // of the paper there

    bool is_sound() const { return are_sound(exit, along); }
};

struct Surroundings {
    Vec2 gravity = {};
    Vec2 wind = {};
    std::optional<double> floor = {};  // the height at which paper lies on it
    std::optional<Drum> drum = {};

    bool is_sound() const { return are_sound(gravity, wind, floor, drum); }
};

}  // namespace tatter::strip
