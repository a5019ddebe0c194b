// A roll and the paper that has left it, in the plane through the middle of its width, with the
// roll's axis at the origin. Only the free paper is simulated.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "strip/chain.hpp"
#include "strip/measures.hpp"
#include "strip/roll.hpp"

namespace tatter::strip {

// Fingers on the paper. They move evenly from `from` to `to` over a step.
struct Pinch {
    double along = 0;
    Vec2 from;
    Vec2 to;
    double force = 0;  // N for a metre of width: the most in the last step
};

class Strip {
public:
    // It starts at rest, with the tail paid out.
    Strip(const Measures& measures, Vec2 gravity, Vec2 wind, bool may_sleep);

    // Carries on with these. Where the roll, the floor or the nodes' spacing differs, the paper
    // that was out is laid out afresh, and whole.
    void change(const Measures& measures, Vec2 gravity, Vec2 wind, bool may_sleep);
    void keep(Archive& archive);

    // Turns the roll, in its own time, by as much as this length of paper turns a full one.
    void scroll(double length);
    // Returns whether anything may have moved.
    bool step(double seconds, std::span<Pinch> pinches = {});
    bool asleep() const { return may_sleep_ && still_for_ >= sleep_delay(); }

    const Measures& measures() const { return measures_; }
    const Roll& roll() const { return roll_; }
    // From the tip to the first node that is on the roll.
    const Nodes& nodes() const { return chain_.nodes(); }
    int pieces() const { return nodes().back().piece + 1; }
    double mass() const;  // kg, wound and free
    // Where this paper is on the chain, unless it is wound.
    std::optional<Spot> spot_at(double along) const;

private:
    double sleep_delay() const;
    bool jammed() const;
    bool has_stayed();
    int substeps(double seconds, std::span<const Pinch> pinches) const;
    void advance(double seconds, double progress, std::span<Pinch> pinches);
    void stall_with_paper();
    void move_exit(const Pinch* hand);
    void follow_roll(const Roll& before);
    void add_node(Vec2 at);
    void perforate(Node& node) const;
    Vec2 within_bounds(Vec2 point) const;
    void tear(double seconds, int piece);

    Measures measures_;
    Surroundings around_;
    Roll roll_;
    Chain chain_;
    bool may_sleep_ = true;
    double torn_at_ = 0;            // `along` of the end of the paper that is still on the roll
    double peel_ = 0;               // radians back from the front to where the paper leaves
    double still_for_ = 0;          // s
    std::vector<Vec2> resting_at_;  // where the nodes were when that began
    std::size_t pinch_count_ = 0;
    std::vector<Tether> tethers_;
};

}  // namespace tatter::strip
