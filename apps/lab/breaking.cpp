// Strips that are pulled apart, and sheets that are torn from a slit.
#include "lab/experiments.hpp"
#include "world/sheet.hpp"

namespace tatter::lab {
namespace {

// Only to choose the speed of the jaws.
double likely_breaking_strain(const MaterialSpec& material, int axis) {
    if (material.stock) return material.strength[axis] / material.stretch[axis];
    const YarnSpec& yarn = yarn_along(material, axis);
    return (yarn.strength / yarn.straight_stiffness) + (yarn.decrimp_strain / 2);
}

// In N, while the tear grows from 10 to 35 mm.
struct TearingForce {
    double mean = 0;
    double peaks = 0;  // the mean of the greatest in each 5 mm
};

// The slit runs along `axis`.
TearingForce tearing_force(Rig& rig, const std::string& name, const MaterialSpec& material,
                           int axis) {
    constexpr double leg = 0.03;
    constexpr double speed = 0.04;  // m/s of each jaw
    constexpr double slit = 1e-3;   // off the middle, and so off the nodes
    Pair size = {0.06, 0.06};
    size[axis] = 0.09;
    Scene scene = swatch(material, size, 5e-3 / rig.refinement(), rig.yarns_per_span());
    scene.gravity = {0, 0, 0};
    scene.air = {};
    scene.seconds = (leg + 0.035) / speed;
    SheetSpec& sheet = scene.sheets[0];
    CutSpec& cut = sheet.cuts.emplace_back(CutSpec{{slit, slit}, {slit, slit}});
    cut.from[axis] = size[axis];
    cut.to[axis] = (size[axis] / 2) - leg;
    for (const int side : {-1, 1}) {
        Rect end = edge_of(sheet, axis, 1);
        end[(1 - axis) + (side < 0 ? 2 : 0)] = slit + (side * 1e-4);
        sheet.pins.push_back({end, {{scene.seconds, 0, 0, side * speed * scene.seconds}}});
    }
    World world = rig.start(name, scene);
    run_until(world, (leg + 0.01) / speed);
    constexpr int stretches = 5;
    TearingForce force;
    const std::int64_t first = world.steps();
    for (int k = 1; k <= stretches; ++k) {
        double peak = 0;
        run_until(world, (leg + 0.01 + (0.005 * k)) / speed, [&] {
            const double now = (pin_force(world, 1).z - pin_force(world, 0).z) / 2;
            force.mean += now;
            peak = max(peak, now);
        });
        force.peaks += peak / stretches;
    }
    force.mean /= static_cast<double>(world.steps() - first);
    return force;
}

}  // namespace

double breaking_tension(Rig& rig, const Specimen& specimen, int axis, int seed) {
    const bool paper = specimen.material.stock.has_value();
    const double width = paper ? 0.015 : 0.05;
    const double length = paper ? 0.18 : 0.2;
    Pair size = {width, width};
    size[axis] = length;
    Scene scene = swatch(specimen.material, size, 5e-3 / rig.refinement(), rig.yarns_per_span());
    scene.gravity = {0, 0, 0};
    scene.seconds = 2;
    SheetSpec& sheet = scene.sheets[0];
    sheet.seed = seed;
    PathRow pull = {scene.seconds, 0, 0, 0};
    pull[1 + axis] = 1.6 * min(likely_breaking_strain(specimen.material, axis), 1.0) * length;
    sheet.clamps = {{edge_of(sheet, axis, -1), {}}, {edge_of(sheet, axis, 1), {pull}}};
    World world = rig.start(name_along(specimen, axis) + " " + std::to_string(seed), scene);
    while (world.time() < scene.seconds) {
        world.step();
        const SheetReport report = world.sheet(0).report();
        const HoldReport& jaw = report.clamps[1];
        const bool broken =
            paper ? report.pieces > 1 : report.broken_warps + report.broken_picks > 0;
        if (broken && jaw.reaction[axis] < 0.7 * jaw.peak_force) return jaw.peak_force / width;
    }
    return not_found;
}

void strip(Rig& rig) {
    const auto test = [&](const Specimen& one, int axis, double strength) {
        rig.note(name_along(one, axis), "kN/m", Aim::within(0.05, strength / 1e3),
                 breaking_tension(rig, one, axis) / 1e3);
    };
    test(specimen("office-paper"), 1, 3000);
    test(specimen("printer"), 0, 2000);
    test(specimen("printer"), 1, 4000);
    if (rig.plan().quick && rig.fine()) return;
    Specimen even = {"even denim", {}};
    even.material.scatter = 0;
    for (int axis = 0; axis < 2; ++axis) {
        const YarnSpec& yarn = yarn_along(even.material, axis);
        test(even, axis, yarn.strength / yarn.spacing);
    }
}

void tear(Rig& rig) {
    // Legs that do not stretch tear at half the toughness.
    MaterialSpec paper = specimen("office-paper").material;
    paper.scatter = 0;
    const Aim aim = Aim::within(0.2, paper.toughness / 2);
    const TearingForce force = tearing_force(rig, "office-paper", paper, 1);
    rig.note("office-paper, at its peaks", "N", aim, force.peaks);
    rig.note("office-paper, mean", "N", aim, force.mean);
    if (rig.plan().quick) return;
    // The least for medium denim in ASTM D6554, by Elmendorf's pendulum.
    rig.note("denim, across the warp", "N", Aim::at_least(35),
             tearing_force(rig, "denim warp", {}, 0).mean);
    rig.note("denim, across the weft", "N", Aim::at_least(15),
             tearing_force(rig, "denim weft", {}, 1).mean);
}

}  // namespace tatter::lab
