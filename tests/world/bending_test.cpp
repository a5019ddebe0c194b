// A strip as stiff as office paper, against the heavy elastica and Euler and Bernoulli's beam.
#include <gtest/gtest.h>

#include "world/scenes.hpp"

namespace tatter::test {
namespace {

constexpr double density = 0.08;   // kg/m^2
constexpr double rigidity = 4e-4;  // N m

// Clamped at x = 0 of the returned sheet's own `overhang`, with `tail` more of it inside the clamp.
Scene cantilever(double overhang, double tail, int spans) {
    Scene scene = swatch(overhang + tail, 0.02);
    SheetSpec& sheet = scene.sheets[0];
    sheet.material.areal_density = density;
    sheet.material.bending = {rigidity, rigidity};
    sheet.material.warp.spacing = sheet.size[0] / spans / 9;
    sheet.clamps = {{{-1, -1, tail - (sheet.size[0] / 2), 1}, {}}};
    return scene;
}

double drop_over_reach(double gamma, double tail, int spans) {
    const double overhang = std::cbrt(gamma * rigidity / (density * 9.81));
    Scene scene = cantilever(overhang, tail, spans);
    scene.gravity = {0, 0, -9.81};
    scene.damping = 12;
    World world(scene, {});
    run_until(world, 3);
    const double end = scene.sheets[0].size[0] / 2;
    const Vec3d tip = world.probe(0, {end, 0});
    return -tip.z / (tip.x - (end - overhang));
}

// Moving the clamp by half a span would change the answer by 5%.
TEST(Cantilever, IsClampedOnTheExactLineWhereverTheNodesFall) {
    for (const double tail : {0.0100, 0.0112, 0.0124, 0.0136, 0.0148}) {
        EXPECT_NEAR(drop_over_reach(10, tail, 32) / 1.066802, 1, 0.01) << tail;
    }
}

// The drop of a square plate after some iterations of one linear solve. The step is so long that
// inertia is no help.
double drop_after(int spans, int iterations) {
    constexpr double side = 0.1;
    Scene scene = cantilever(side, 0, spans);
    scene.timestep = 10;
    scene.gravity = {0, 0, -0.1};
    scene.solver = {.newton_iterations = 1, .linear_iterations = iterations, .linear_tolerance = 0};
    scene.sheets[0].size[1] = side;
    scene.sheets[0].material.weft.spacing = side / spans / 6;
    scene.sheets[0].material.bending_damping = 0;
    World world(scene, {});
    world.step();
    return -world.probe(0, {side / 2, 0}).z;
}

// Without a preconditioner the iterations would grow as the square of the spans.
TEST(Multigrid, SolvesBendingInIterationsThatGrowAsTheRootOfTheSpans) {
    for (const int spans : {16, 32, 64, 128}) {
        const int iterations = static_cast<int>(2.5 * std::sqrt(spans));
        EXPECT_NEAR(drop_after(spans, iterations) / drop_after(spans, 64), 1, 0.02) << spans;
    }
}

}  // namespace
}  // namespace tatter::test
