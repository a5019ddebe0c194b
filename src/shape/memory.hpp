// What paper remembers: folding leaves creases, and creases keep the sheet bent.
#pragma once

#include <optional>
#include <vector>

#include "shape/options.hpp"
#include "shape/outline.hpp"

namespace tatter {
class Archive;
}

namespace tatter::shape {

// The length of the hinge of a crease that no fold is holding, in page units.
inline constexpr double crease_hinge = 0.03;

struct CreasedStack {
    Stack stack;
    // For each crease, the line on the flat sheet along the middle of the hinge that the stack
    // bends it through.
    std::vector<Crease> marks;
};

class CreaseMemory {
public:
    // `set` is how much of a fold stays, from 0 to 1.
    CreaseMemory(const std::vector<Crease>& creases, double set, const Outline& outline);

    // Takes note of the stack's folds, before `apply` has changed them. Call it at every step.
    void record(const Stack& stack);
    CreasedStack apply(Stack stack, double time) const;

    const std::vector<Crease>& creases() const { return creases_; }

    // Adds what `old` has learnt, fitted to this outline and this `set`.
    void take_over(const CreaseMemory& old);
    void keep(Archive& archive);

private:
    // The history of the fold at one place in the stack.
    struct Watch {
        Crease line;
        double lowest = 0;  // degrees, unsigned
        double largest_rise = 0;
    };

    bool same_line(const Crease& a, const Crease& b) const;
    void add(const Crease& crease, std::vector<Crease>& to) const;
    void gather();

    std::vector<Crease> given_;
    std::vector<Crease> learnt_;
    std::vector<Crease> creases_;  // both
    double set_;
    Outline outline_;
    std::vector<std::optional<Watch>> watches_;
};

}  // namespace tatter::shape
