// Coulomb's law, on a slope and round a rod.
#include <numbers>

#include "lab/experiments.hpp"
#include "math/rotation.hpp"
#include "scene/wording.hpp"

namespace tatter::lab {
namespace {

constexpr double slope_friction = 0.5;

Triple uphill_and_above(double degrees, double uphill, double above) {
    const Vec3d at = rotation_about(2, radians(degrees)) * Vec3d{uphill, above, 0};
    return {at.x, at.y, 0};
}

// The sheet that may slide is the first.
Scene slider(const Rig& rig, const Specimen& specimen, double degrees) {
    const double side = specimen.material.stock ? 0.04 : 0.015;
    Scene scene =
        swatch(specimen.material, {side, side}, 0.01 / rig.refinement(), rig.yarns_per_span());
    scene.solver.sleep = false;
    scene.sheets[0].material.friction = slope_friction;
    scene.sheets[0].rotation = {-90, 0, degrees};
    return scene;
}

Scene on_a_plane(const Rig& rig, const Specimen& specimen, double degrees) {
    Scene scene = slider(rig, specimen, degrees);
    ColliderSpec& plane = scene.colliders.emplace_back();
    plane.normal = uphill_and_above(degrees, 0, 1);
    plane.friction = slope_friction;
    scene.sheets[0].position =
        uphill_and_above(degrees, 0, (specimen.material.thickness / 2) + 0.15e-3);
    return scene;
}

Scene on_a_sheet(const Rig& rig, const Specimen& specimen, double degrees, double run) {
    Scene scene = slider(rig, specimen, degrees);
    SheetSpec below = scene.sheets[0];
    below.size = {below.size[0] + run + 0.01, below.size[1] + 0.01};
    below.grid = swatch(specimen.material, below.size, 0.01 / rig.refinement(), {}).sheets[0].grid;
    below.position = uphill_and_above(degrees, -run / 2, -1e-3);
    below.pins = {{everywhere, {}}};
    scene.sheets.push_back(below);
    return scene;
}

// In mm, over 10 s that follow half a second to bed in.
double creep(Rig& rig, const std::string& name, Scene scene) {
    scene.seconds = 10.5;
    World world = rig.start(name, scene);
    run_until(world, 0.5);
    const Vec3d bedded = motion_of(world).centre;
    run_out(world);
    return 1e3 * length(motion_of(world).centre - bedded);
}

double acceleration(Rig& rig, const std::string& name, Scene scene, double from, double to) {
    scene.seconds = to;
    World world = rig.start(name, scene);
    run_until(world, from);
    const double start = world.time();
    const Vec3d before = motion_of(world).velocity;
    run_out(world);
    return length(motion_of(world).velocity - before) / (world.time() - start);
}

Aim sliding_aim(double share, double degrees) {
    return Aim::within(share, gravity * (std::sin(radians(degrees)) -
                                         (slope_friction * std::cos(radians(degrees)))));
}

// A weight hangs from one end. A pin leads the other round the rod without sliding, and then draws
// it steadily down.
double tension_ratio(Rig& rig, const Specimen& specimen, double friction) {
    constexpr double radius = 0.03;
    constexpr double half = 0.11;    // of the strip's length
    constexpr double weight = 0.05;  // N
    constexpr int stages = 12;
    Scene scene = ribbon(specimen.material, 2 * half, 44 * rig.refinement());
    scene.gravity = {0, 0, 0};
    scene.damping = 30;
    scene.seconds = 2;
    ColliderSpec& rod = scene.colliders.emplace_back();
    rod.type = ColliderType::capsule;
    rod.from = {0, 0, -0.03};
    rod.to = {0, 0, 0.03};
    rod.radius = radius;
    rod.friction = friction;
    SheetSpec& sheet = scene.sheets[0];
    const double arm = radius + (specimen.material.thickness / 2) + 0.4e-3;
    sheet.position = {0, arm, 0};
    sheet.loads = {{.rect = edge_of(sheet, 0, -1), .force = {0, -weight, 0}, .ramp = 0.8}};
    std::vector<PathRow> path;
    for (int stage = 1; stage <= stages; ++stage) {
        const double angle = std::numbers::pi / 2 * stage / stages;
        const double free = half - (arm * angle);
        path.push_back({0.8 * stage / stages,
                        (arm * std::sin(angle)) + (free * std::cos(angle)) - half,
                        (arm * std::cos(angle)) - (free * std::sin(angle)) - arm, 0});
    }
    path.push_back({scene.seconds, path.back()[1], path.back()[2] - 0.024, 0});
    sheet.pins = {{edge_of(sheet, 0, 1), path}};
    World world = rig.start(specimen.name + " " + number_text(friction), scene);
    run_until(world, 1.4);
    double sum = 0;
    int steps = 0;
    run_out(world, [&] {
        sum += length(pin_force(world, 0));
        ++steps;
    });
    return sum / steps / weight;
}

}  // namespace

void incline(Rig& rig) {
    const Aim still = Aim::at_most(0.1);
    for (const Specimen& one :
         {Specimen{"paper", specimen("office-paper").material}, specimen("denim")}) {
        const auto hold = [&](const std::string& name, const Scene& scene) {
            rig.note(name, "mm", still, creep(rig, name, scene));
        };
        const auto slide = [&](const std::string& name, const Scene& scene, const Aim& aim,
                               const Pair& times) {
            rig.note(name, "m/s^2", aim, acceleration(rig, name, scene, times[0], times[1]));
        };
        // Half a degree to either side of the threshold, where breaking away takes up to a second.
        hold(one.name + ", creep at 25 degrees", on_a_plane(rig, one, 25));
        hold(one.name + ", creep at 26.1", on_a_plane(rig, one, 26.1));
        slide(one.name + ", slide at 27.1", on_a_plane(rig, one, 27.1), sliding_aim(0.09, 27.1),
              {1.5, 2.5});
        slide(one.name + ", slide at 30", on_a_plane(rig, one, 30), sliding_aim(0.015, 30),
              {1.5, 2.5});
        hold(one.name + " on itself, creep at 25",
             on_a_sheet(rig, one, 25, one.material.stock ? 0.02 : 0.07));
        slide(one.name + " on itself, slide at 30", on_a_sheet(rig, one, 30, 0.1),
              sliding_aim(0.02, 30), {0.15, 0.35});
    }
}

void capstan(Rig& rig) {
    for (const Specimen& specimen : ideal_specimens(1e-7)) {
        for (const double friction : {0.3, 0.5}) {
            rig.note(specimen.name + ", friction " + number_text(friction), "",
                     Aim::within(0.05, std::exp(friction * std::numbers::pi)),
                     tension_ratio(rig, specimen, friction));
        }
    }
}

}  // namespace tatter::lab
