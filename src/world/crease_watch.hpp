// Notices where paper has yielded, for a host that wants to hear it crumple.
#pragma once

#include <optional>
#include <vector>

#include "math/rotation.hpp"
#include "solve/region.hpp"
#include "world/event.hpp"

namespace tatter {

class CreaseWatch {
public:
    // Takes the creases that there now are as known.
    void restart(solve::Region& region) {
        region.read_kept_bends(known_);
        kept_ = known_;
    }

    // Call it after each step. Gives the hinge that has yielded furthest since it last gave one.
    std::optional<Event> look(solve::Region& region, const Lattice& lattice) {
        constexpr int steps_between = 8;  // since a look costs a GPU a readback
        if (++steps_ % steps_between != 0) return {};
        region.read_kept_bends(kept_);
        std::optional<Event> deepest;
        const auto least = static_cast<float>(radians(5));
        for (std::size_t hinge = 0; hinge < kept_.size(); ++hinge) {
            if (abs(kept_[hinge] - known_[hinge]) < least) continue;
            known_[hinge] = kept_[hinge];
            const double degrees = kept_[hinge] / radians(1);
            if (deepest && abs(deepest->value) >= abs(degrees)) continue;
            deepest = {.kind = Event::Kind::crease,
                       .at = lattice.rest(static_cast<int>(hinge) % lattice.count()),
                       .value = degrees};
        }
        return deepest;
    }

private:
    std::vector<float> known_;  // rad, as in Creases::kept, plane after plane
    std::vector<float> kept_;
    unsigned steps_ = 0;
};

}  // namespace tatter
