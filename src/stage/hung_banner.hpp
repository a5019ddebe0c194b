// One banner on the solver, hung by its top edge. Everything is in its own axes, from its centre.
#pragma once

#include <array>
#include <vector>

#include "math/archive.hpp"
#include "solve/solver.hpp"

namespace tatter::stage {

// Air that moves near the ground, and dies away above.
struct Draught {
    std::array<Vec3d, 2> at_edges;  // m/s at the foot of the left edge, and of the right
    double depth = 2;               // m up to where 1/e of it is left
};

class HungBanner {
public:
    // `body` is the solid that may brush against it.
    HungBanner(const MaterialSpec& material, const Pair& size, const laws::Obstacle& body,
               Backend backend);

    void resume(const solve::Motion& motion);
    solve::Motion motion();
    void keep(Archive& archive);
    const std::vector<Vec3f>& rest() const { return body_.positions; }
    std::vector<Vec3f> positions() { return solver_.region(0).positions(); }

    // Returns whether it is moving.
    bool step(double seconds, const Draught& draught, const solve::ObstaclePlace& body);

private:
    SheetSpec spec_;
    Body body_;
    solve::Solver solver_;
    solve::StepRequest request_;
    bool smooth_ = false;  // the last step can be built on to second order
};

}  // namespace tatter::stage
