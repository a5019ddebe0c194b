// Sheets that nothing holds, in a vacuum.
#include "lab/experiments.hpp"

namespace tatter::lab {
namespace {

constexpr double thrown_at = 0.65;  // s
constexpr double open_at = 1.5;     // s by which the fold has sprung open

// One hand lays the end of a limp strip on the other end. They throw it with a spin, and a blade
// then parts it.
Scene thrown_strip(const Rig& rig, const MaterialSpec& material) {
    Scene scene = swatch(material, {0.1, 0.02}, 5e-3 / rig.refinement(), rig.yarns_per_span());
    scene.gravity = {0, 0, 0};
    scene.seconds = thrown_at + 10;
    scene.solver.sleep = false;
    SheetSpec& sheet = scene.sheets[0];
    sheet.grabs = {{.at = {-0.048, 0},
                    .path = {{0.5, 0, 0, 0}, {0.7, 0, 0.02, 0}},
                    .release = 0.6,
                    .pinch = false},
                   {.at = {0.048, 0},
                    .path = {{0.2, -0.05, 0, 0.04},
                             {0.4, -0.096, 0, 0.01},
                             {0.5, -0.096, 0, 0},
                             {0.7, -0.096, 0.02, 0}},
                    .release = 0.6,
                    .pinch = false}};
    sheet.cuts = {{{0.001, -0.02}, {0.002, 0.02}, 2, 0}};
    return scene;
}

}  // namespace

void free_fall(Rig& rig) {
    for (const char* const name : {"tissue", "office-paper", "card", "denim"}) {
        const bool paper = specimen(name).material.stock.has_value();
        Scene scene = swatch(specimen(name).material, paper ? Pair{0.1, 0.14} : Pair{0.04, 0.05},
                             0.01 / rig.refinement(), rig.yarns_per_span());
        scene.seconds = 1;
        scene.sheets[0].rotation = {40, 25, 10};
        if (paper) scene.sheets[0].scores = {{{-0.05, -0.05}, {0.05, 0.03}, 0, 100}};
        World world = rig.start(name, scene);
        const Vec3d start = motion_of(world).centre;
        run_out(world);
        const Motion end = motion_of(world);
        const Vec3d fallen = end.centre - start;
        rig.note(std::string(name) + ", drop in 1 s", "m", Aim::within(0.001, gravity / 2),
                 -fallen.y);
        rig.note(std::string(name) + ", drift", "mm", Aim::at_most(0.1),
                 1e3 * std::hypot(fallen.x, fallen.z));
    }
}

void momentum(Rig& rig) {
    for (const Specimen& specimen : ideal_specimens(1e-5)) {
        World world = rig.start(specimen.name, thrown_strip(rig, specimen.material));
        run_until(world, thrown_at);
        const Motion thrown = motion_of(world);
        double linear = 0;
        std::array<double, 2> angular = {};  // the greatest change as it springs open, and after
        std::array<double, 2> energy = {};
        for (int part = 0; part < 2; ++part) {
            const Motion first = part == 0 ? thrown : motion_of(world);
            run_until(world, part == 0 ? open_at : world.scene().seconds, [&] {
                const Motion now = motion_of(world);
                linear = max(linear,
                             length((now.velocity * (now.mass / thrown.mass)) - thrown.velocity));
                angular[part] =
                    max(angular[part], length(now.angular_momentum - first.angular_momentum) /
                                           length(first.angular_momentum));
                energy[part] = max(energy[part], now.kinetic_energy);
            });
        }
        const bool parted = world.report().sheets[0].pieces > 1;
        rig.note(specimen.name + ", change of momentum", "ppm", Aim::at_most(10),
                 1e6 * linear / length(thrown.velocity));
        rig.note(specimen.name + ", of spin as it springs open", "%", Aim::at_most(1),
                 100 * angular[0]);
        rig.note(specimen.name + ", of spin from then on", "%", Aim::at_most(1), 100 * angular[1]);
        rig.note(specimen.name + ", of mass", "ppm", Aim::at_most(1),
                 parted ? 1e6 * abs((motion_of(world).mass / thrown.mass) - 1) : not_found);
        rig.note(specimen.name + ", kinetic energy, late over early", "", Aim::at_most(1),
                 energy[1] / energy[0]);
    }
}

}  // namespace tatter::lab
