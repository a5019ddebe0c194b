// Shapes that follow from length alone: a limp strip between hinges, and a roll.
#include <numbers>
#include <numeric>

#include "lab/experiments.hpp"

namespace tatter::lab {

// 2 k sinh(0.4 / k) = 1 gives k, the sag k (cosh(0.4 / k) - 1), and the pull m g k.
void catenary(Rig& rig) {
    constexpr double k = 0.338202;
    for (const Specimen& specimen : ideal_specimens(1e-7)) {
        Scene scene = ribbon(specimen.material, 1, 64 * rig.refinement());
        SheetSpec& sheet = scene.sheets[0];
        sheet.pins = {{edge_of(sheet, 0, -1), {{1, 0.1, 0, 0}}},
                      {edge_of(sheet, 0, 1), {{1, -0.1, 0, 0}}}};
        scene.damping = 12;
        scene.seconds = 2.5;
        World world = rig.start(specimen.name, scene);
        run_out(world);
        rig.note(specimen.name + ", sag", "mm", Aim::within(0.005, 265.438),
                 -1e3 * world.probe(0, {0, 0}).y);
        rig.note(specimen.name + ", pull", "N/m", Aim::within(0.02, test_density * gravity * k),
                 pin_force(world, 1).x / sheet.size[1]);
    }
}

// The paper is followed in from its tip, a millimetre at a time.
void roll(Rig& rig) {
    constexpr double full_turn = 2 * std::numbers::pi;
    constexpr double core = 0.02;
    constexpr double layer = 1e-4;
    constexpr int millimetres = 10'000;
    Scene scene = swatch(specimen("office-paper").material, {0.1, 10}, 1, rig.yarns_per_span());
    scene.sheets[0].grid.reset();
    scene.sheets[0].strip = StripSpec{
        .feed = {}, .layer = layer, .core = core, .tail = 0, .perforation = 0.11, .floor = 0.2};
    scene.seconds = 0.1;
    World world = rig.start("wound", scene);
    run_out(world);
    const auto at = [&](int millimetre) { return world.probe(0, {0, (1e-3 * millimetre) - 5}); };

    // The innermost turn surrounds the axis.
    const int last_turn = static_cast<int>(std::lround(1e3 * full_turn * core));
    Vec3d low = at(millimetres);
    Vec3d high = low;
    for (int k = 0; k < last_turn; ++k) {
        low = min(low, at(millimetres - k));
        high = max(high, at(millimetres - k));
    }
    const Vec3d axis = (low + high) / 2.0;
    double angle = 0;
    double paper = 0;
    std::vector<double> outer_turn;  // radii, whose mean is half a layer in from the tip
    for (int k = 0; k < millimetres; ++k) {
        const Vec3d from = at(k) - axis;
        const Vec3d to = at(k + 1) - axis;
        const double turn = std::atan2(-cross(from, to).x, dot(from, to));
        angle += turn;
        paper += length(to - from);
        if (angle < full_turn) outer_turn.push_back(length(to));
    }
    const double outermost =
        std::reduce(outer_turn.begin(), outer_turn.end()) / static_cast<double>(outer_turn.size());
    rig.note("depth of paper", "mm", Aim::within(0.0015, 6.8013),
             1e3 * (outermost + (layer / 2) - core));
    rig.note("turns", "", Aim::within(3e-4, 68.01), angle / full_turn);
    rig.note("length", "m", Aim::within(5e-4, 10), paper);
}

}  // namespace tatter::lab
