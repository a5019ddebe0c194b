// The denim presets' tears at the solver's settings, beside the same solved far more tightly.
#include "lab/experiments.hpp"
#include "scene/load.hpp"

namespace tatter::lab {
namespace {

constexpr int seeds = 5;

struct Damage {
    double yarns = 0;       // broken
    double peak_force = 0;  // N, of any hand
};

Damage damage_after_run(World& world) {
    run_out(world);
    const SheetReport report = world.report().sheets[0];
    Damage damage = {static_cast<double>(report.broken_warps + report.broken_picks)};
    for (const GrabReport& grab : report.grabs)
        damage.peak_force = max(damage.peak_force, grab.peak_force);
    return damage;
}

// It keeps the drape, so that both runs start alike.
void tighten(World& world) {
    Scene scene = world.scene();
    scene.solver.newton_iterations = 20;
    scene.solver.linear_iterations = 64;
    scene.solver.linear_tolerance = 0.01;
    world.change(std::move(scene));
}

void compare(Rig& rig, const std::string& preset) {
    constexpr double recoil = 0.3;  // s
    Scene scene = load_scene(preset);
    SheetSpec& sheet = scene.sheets[0];
    scene.seconds = sheet.grabs.back().release.value_or(0) + recoil;
    sheet.yarns_per_span = rig.yarns_per_span();
    Damage usual;
    Damage tight;
    for (int k = 1; k <= seeds; ++k) {
        sheet.seed = k;
        const std::string name = preset + ", seed " + std::to_string(k);
        World world = rig.start(name, scene);
        const Damage one = damage_after_run(world);
        world.reset();
        tighten(world);
        const Damage converged = damage_after_run(world);
        rig.note(name + ", yarns", "", Aim::within(0.25, converged.yarns), one.yarns);
        rig.note(name + ", peak force", "N", Aim::within(0.15, converged.peak_force),
                 one.peak_force);
        usual = {usual.yarns + one.yarns, usual.peak_force + one.peak_force};
        tight = {tight.yarns + converged.yarns, tight.peak_force + converged.peak_force};
    }
    rig.note(preset + ", mean yarns", "", Aim::within(0.25, tight.yarns / seeds),
             usual.yarns / seeds);
    rig.note(preset + ", mean peak force", "N", Aim::within(0.15, tight.peak_force / seeds),
             usual.peak_force / seeds);
}

}  // namespace

void convergence(Rig& rig) {
    // Its aims are measured, and so hold for one setting alone.
    if (!rig.is_first_setting()) return;
    for (const char* const preset : {"denim", "denim-maul"}) compare(rig, preset);
}

}  // namespace tatter::lab
