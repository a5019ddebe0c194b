// A sheet's shape through time: its deformers or behavior, its idle motion and its memory. It knows
// nothing of meshes, so its stack may run over a flat sheet or a simulated one.
#pragma once

#include <optional>
#include <vector>

#include "shape/behaviors.hpp"
#include "shape/memory.hpp"

namespace tatter::shape {

// Lengths are in the sheet's unit.
struct Moment {
    Stack stack;                // loose creases, then deformers or behavior, then the idle wave
    double time = 0;            // s, as the stack sees it
    std::vector<Crease> marks;  // as in CreasedStack
    // The result of the stack is turned and then shifted.
    Mat3d turn = Mat3d::diagonal(1);
    Vec3d shift;
    std::optional<double> floor;  // the y of the ground, after the shift
};

class Player {
public:
    // `takes_set` is the stock's, for a memory that gives no `set`.
    Player(ShapeSpec spec, const Outline& outline, double takes_set);

    // Call it for every step, as the folds that it passes may leave creases. It costs little.
    void advance_to(double time);
    // Carries on from a player of another shape or size at this time, with its memory.
    void take_over(const Player& old, double time);
    void keep(Archive& archive);
    Moment moment() const;

    const Outline& outline() const { return outline_; }
    const std::vector<Crease>& creases() const { return memory_.creases(); }
    // Every moment is the same as the first.
    bool is_still() const;
    // The stack now, and at five stages of its behavior: what a grid must be fine enough for.
    std::vector<Stack> stages() const;

private:
    void expand_behavior();
    Moment moment_of(const Expansion& expansion) const;

    ShapeSpec spec_;
    Outline outline_;
    CreaseMemory memory_;
    double time_ = 0;
    Expansion now_;
};

}  // namespace tatter::shape
