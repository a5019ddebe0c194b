// A scene's sheets, each as the kind of Actor that it calls for.
#pragma once

#include <memory>
#include <vector>

#include "world/actor.hpp"
#include "world/options.hpp"

namespace tatter {

class Simulation;

// Its actors refer to its scene, so it cannot move.
struct Cast {
    // Throws InputError if the sheets are too large to be solved together.
    Cast(Scene given, const WorldOptions& options);
    ~Cast();
    Cast(const Cast&) = delete;
    Cast& operator=(const Cast&) = delete;

    // Each sheet carries on from the one at its index in `old`, if both are simulated.
    void take_over(Cast& old, double time);

    Scene scene;
    std::vector<std::unique_ptr<Simulation>> simulations;
    std::vector<std::unique_ptr<Actor>> actors;  // in the scene's order

private:
    std::vector<std::vector<int>> groups_;  // the sheets of each simulation
};

}  // namespace tatter
