// Sheets that fall through still air.
#include <numbers>

#include "lab/experiments.hpp"
#include "laws/air.hpp"
#include "scene/wording.hpp"

namespace tatter::lab {
namespace {

double falling_speed(Rig& rig, const std::string& name, const MaterialSpec& material, double side) {
    Scene scene = swatch(material, {side, side}, side / 8 / rig.refinement(), rig.yarns_per_span());
    scene.air = {};
    scene.seconds = 1.2;
    lay_level(scene.sheets[0]);
    World world = rig.start(name, scene);
    run_out(world);
    return -motion_of(world).velocity.y;
}

// End over end about its long axis, in turns a second. Rocking to and fro adds up to nearly none.
double turning_rate(Rig& rig, double chord) {
    MaterialSpec card = specimen("office-paper").material;
    card.bending.fill(200 * test_density * gravity * std::pow(chord, 3));
    Scene scene = swatch(card, {chord, 4 * chord}, 1, rig.yarns_per_span());
    scene.air = {};
    scene.seconds = 8;
    scene.sheets[0].grid = {(6 * rig.refinement()) + 1, (8 * rig.refinement()) + 1};
    scene.sheets[0].rotation = {-90, 0, 60};
    World world = rig.start(number_text(chord), scene);
    const auto across = [&] {
        return world.probe(0, {chord / 2, 0}) - world.probe(0, {-chord / 2, 0});
    };
    run_until(world, 2);
    Vec3d before = across();
    double angle = 0;
    run_out(world, [&] {
        const Vec3d now = across();
        angle += std::atan2(cross(before, now).z, dot(before, now));
        before = now;
    });
    return abs(angle) / (2 * std::numbers::pi) / (scene.seconds - 2);
}

}  // namespace

void flat_fall(Rig& rig) {
    for (Specimen one : {specimen("office-paper"), specimen("denim")}) {
        one.material.air_drag = 0;
        const double terminal = sqrt(2 * one.material.areal_density * gravity /
                                     (AirSpec().density * laws::broadside_drag));
        const std::string name = one.name + ", by pressure alone";
        rig.note(name, "m/s", Aim::within(0.01, terminal),
                 falling_speed(rig, name, one.material, 0.05));
    }
    for (const double side : {0.05, 0.3}) {
        const std::string name = "office-paper, " + number_text(side) + " m square";
        rig.note(name, "m/s", Aim::between(0.9, 1.15),
                 falling_speed(rig, name, specimen("office-paper").material, side));
    }
}

void tumbling(Rig& rig) {
    const double rate = turning_rate(rig, 0.04);
    rig.note("0.04 m wide: it tumbles", "turns/s", Aim::at_least(0.5), rate);
    rig.note("0.4 m wide: it flutters", "turns/s", Aim::at_most(0.1), turning_rate(rig, 0.4));
    rig.note("rate at 0.02 m over that at 0.04 m", "", Aim::within(0.2, 2),
             rate > 0.5 ? turning_rate(rig, 0.02) / rate : not_found);
}

}  // namespace tatter::lab
