// Paper seen edge on: a chain that does not stretch, stepped implicitly. Masses and forces are for
// a metre of width.
#pragma once

#include <limits>
#include <span>
#include <vector>

#include "strip/contacts.hpp"
#include "strip/node.hpp"
#include "strip/system.hpp"

namespace tatter::strip {

struct ChainLaw {
    double spacing = 0;          // m between nodes
    double density = 0;          // kg/m^2
    double bending = 0;          // N m
    double bending_damping = 0;  // s
    double drag_across = 0;      // 1/s, on motion through the air
    double drag_along = 0;
    double thickness = 0;
    double friction = 0;  // paper on paper
    double floor_friction = 0;
    double step = 0;  // s: the longest that will be taken, which sets how stiff "rigid" is

    bool operator==(const ChainLaw&) const = default;
};

// Holds the last node and the paper's direction there. Pulled harder than `brake`, it slips toward
// the paper, dragging `mass` with it.
struct Anchor {
    Vec2 at = {};
    Vec2 heading = {};  // unit, away from the tip
    double brake = std::numeric_limits<double>::infinity();
    double mass = 0;
    double slip = 0;  // m in the last step
};

// A spring from a spot to a point, which gives way at `most_force`.
struct Tether {
    Spot spot;
    Vec2 to;
    double stiffness = 0;
    double most_force = 0;
    double force = 0;  // at the end of the last step
};

class Chain {
public:
    explicit Chain(const ChainLaw& law);

    // It must have the same spacing and thickness. Every hinge becomes that of plain paper.
    void set_law(const ChainLaw& law);
    void keep(Archive& archive);

    // Nodes may be changed between steps. Only `split` may renumber them.
    Nodes& nodes() { return nodes_; }
    const Nodes& nodes() const { return nodes_; }
    // Adds a node one spacing beyond the last, with the mass and the hinge of plain paper.
    Node& extend(Vec2 at);
    void shorten();
    // Parts the chain at an inner node. Each new end draws back, so that they just touch.
    void split(int node);

    void step(double seconds, const Surroundings& around, Anchor* anchor,
              std::span<Tether> tethers);

private:
    // Inertia, gravity and drag together pull a node toward a target.
    struct Glide {
        Mat2 stiffness;
        Vec2 force;       // at no move
        Vec2 carried;     // the move that the last step's history alone gives
        double lead = 0;  // s: the move beyond that, for each m/s of final velocity
    };

    void predict(double seconds, const Surroundings& around);
    void measure_segments();
    void add_stretching();
    void add_bending(double seconds, const Anchor* anchor);
    void add_anchor(const Anchor& anchor, double seconds, bool slipping);
    void hold_to_roll(const Anchor& anchor);
    void add_tethers(std::span<Tether> tethers);
    double anchor_slip(const Anchor& anchor) const;
    double take(const std::vector<Vec2>& update);
    bool goes_astray(const Anchor* anchor) const;
    void finish(const Anchor* anchor);
    void commit(double seconds);

    ChainLaw law_;
    double rigid_;  // N/m
    Nodes nodes_;
    Contacts contacts_;
    double last_step_ = 0;

    // Within a step.
    struct Segment {
        Vec2 heading;
        double length = 1;
    };
    System system_;
    std::vector<Glide> glides_;
    std::vector<Vec2> moves_;
    std::vector<Segment> segments_;
    std::vector<char> touching_;
};

}  // namespace tatter::strip
