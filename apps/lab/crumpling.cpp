// Creases grow with the logarithm of the number of crushes (Andrejevic et al., arXiv:2005.12369).
#include "lab/experiments.hpp"
#include "math/noise.hpp"
#include "world/paper.hpp"
#include "world/sheet.hpp"

namespace tatter::lab {
namespace {

// In m. A hinge that holds a whole crease is one span of it.
double crease_length(World& world) {
    const Creases creases = dynamic_cast<Paper&>(world.sheet(0).substance()).creases();
    double total = 0;
    for (int axis = 0; axis < 2; ++axis) {
        for (const float share : creases.creased[axis])
            total += share * world.sheet(0).lattice().span(1 - axis);
    }
    return total;
}

}  // namespace

// Four hands bring the corners together, each time a little differently, and draw them out again.
void crumpling(Rig& rig) {
    constexpr double corner = 0.04;
    constexpr double cycle = 0.5;  // s
    constexpr int cycles = 8;
    Scene scene = swatch(specimen("office-paper").material, {0.1, 0.1}, 7e-3 / rig.refinement(),
                         rig.yarns_per_span());
    scene.gravity = {0, 0, 0};
    scene.damping = 10;
    scene.seconds = cycles * cycle;
    SheetSpec& sheet = scene.sheets[0];
    sheet.frame.perturbation = 1e-3;
    const Noise dice(1, 0);
    for (int hand = 0; hand < 4; ++hand) {
        GrabSpec& grab = sheet.grabs.emplace_back();
        grab.at = {hand % 2 == 0 ? corner : -corner, hand < 2 ? corner : -corner};
        for (int k = 0; k < cycles; ++k) {
            const auto astray = [&](int axis) {
                return 0.016 * (dice.uniform((3 * hand) + axis, k) - 0.5);
            };
            grab.path.push_back({(k + 0.5) * cycle, astray(0) - (0.6 * grab.at[0]),
                                 astray(1) - (0.6 * grab.at[1]), astray(2)});
            grab.path.push_back({(k + 1) * cycle, -0.05 * grab.at[0], -0.05 * grab.at[1], 0});
        }
    }
    World world = rig.start("paper", scene);
    const auto after = [&](int count) {
        run_until(world, count * cycle);
        return crease_length(world);
    };
    const double two = after(2);
    const double four = after(4);
    rig.note("creases of crushes 5 to 8, over those of 3 and 4", "", Aim::within(0.3, 1),
             (after(8) - four) / (four - two));
}

}  // namespace tatter::lab
