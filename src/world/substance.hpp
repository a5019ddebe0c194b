// What a simulated sheet's material adds to its motion: its damage, and how that shows.
#pragma once

#include <vector>

#include "math/hash.hpp"
#include "sheet/surface.hpp"
#include "solve/region.hpp"
#include "solve/step.hpp"
#include "world/event.hpp"

namespace tatter {

class Substance {
public:
    Substance() = default;
    Substance(const Substance&) = delete;
    Substance& operator=(const Substance&) = delete;
    virtual ~Substance() = default;

    // Writes the material as the scene gives it. Region::restart must follow.
    virtual void restart() = 0;
    // After that, takes on the damage of the sheet that this one replaces at time `now`, and mends
    // the motion that was resampled from it. Returns false if neither can be kept.
    virtual bool take_over(Substance& old, double now, solve::Motion& motion) = 0;
    // All but what its Region keeps.
    virtual void keep(Archive& archive) = 0;

    // Each returns whether it changed the material.
    virtual bool follow_script(double now) = 0;
    virtual bool observe(const solve::SheetResult& result, const std::vector<int>& held) = 0;
    virtual bool cut(const Pair& from, const Pair& to) = 0;
    // Adds what its own material has done since the last call.
    virtual void tell(std::vector<Event>& /*events*/) {}

    // Fills in all but the nodes' positions and pieces, which are already there.
    virtual void describe(Surface& surface) = 0;
    // Adds all that decides how the sheet drapes.
    virtual void hash_mechanics(Hash& hash) const = 0;
};

}  // namespace tatter
