// A scene's sheets, each as the kind of Actor that it calls for.
#pragma once

#include <memory>
#include <vector>

#include "world/actor.hpp"
#include "world/change.hpp"
#include "world/options.hpp"
#include "world/steering.hpp"

namespace tatter {

class Simulation;

// Its actors refer to its scene, so it cannot move.
struct Cast {
    // Throws InputError if the sheets are too large to be solved together. Each carries on at this
    // time from the one at its index in `old`, if there is one.
    Cast(Scene given, const WorldOptions& options, Cast* old = nullptr, double time = 0,
         Change change = Change::sudden);
    ~Cast();
    Cast(const Cast&) = delete;
    Cast& operator=(const Cast&) = delete;

    // See World::adjust.
    void adjust(Scene next, const Adjusted& adjusted, double time);
    void keep(Archive& archive);

    Scene scene;
    Steering steering;
    std::vector<std::unique_ptr<Simulation>> simulations;
    std::vector<std::unique_ptr<Actor>> actors;  // in the scene's order
};

}  // namespace tatter
