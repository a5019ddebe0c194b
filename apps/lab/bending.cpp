// Clamped strips that sag, buckle and ring.
#include "lab/elastica.hpp"
#include "lab/experiments.hpp"
#include "math/rotation.hpp"
#include "scene/datasheet.hpp"
#include "scene/wording.hpp"

namespace tatter::lab {
namespace {

// Of the test paper, for a weight m g L^3 / B.
double length_for(double weight) {
    return std::cbrt(weight * test_rigidity / (test_density * gravity));
}

Scene clamped_ribbon(const MaterialSpec& material, double length, int spans) {
    Scene scene = ribbon(material, length, spans);
    scene.sheets[0].clamps = {{edge_of(scene.sheets[0], 0, -1), {}}};
    return scene;
}

// Nearly critical damping, for a swing that is partly a beam's and partly a hanging chain's.
void let_settle(Scene& scene, double overhang, double weight) {
    const double rate = sqrt(gravity / overhang * ((12.4 / weight) + 1.4));
    scene.damping = 1.7 * rate;
    scene.seconds = 0.3 + (13 / rate);
}

double dip_in_degrees(Rig& rig, const Specimen& specimen, int axis, double overhang) {
    constexpr double least_spans = 10;
    const double tail = overhang / 5;
    Pair size = {overhang / 4, overhang / 4};
    size[axis] = overhang + tail;
    std::array<int, 2> yarns = rig.yarns_per_span();
    for (int k = 0; k < 2; ++k) {
        const double spacing = (k == 0 ? specimen.material.warp : specimen.material.weft).spacing;
        yarns[k] = clamp(static_cast<int>(overhang / spacing / least_spans / rig.refinement()), 1,
                         yarns[k]);
        if (k != axis && !specimen.material.stock) size[k] = 3 * yarns[k] * spacing;
        size[k] = max(size[k], 1e-3);
    }
    Scene scene = swatch(specimen.material, size, overhang / 24 / rig.refinement(), yarns);
    SheetSpec& sheet = scene.sheets[0];
    lay_level(sheet, axis);
    Rect jaws = everywhere;
    jaws[axis + 2] = tail - (size[axis] / 2);
    sheet.clamps = {{jaws, {}}};
    let_settle(scene, overhang, 8);
    World world = rig.start(
        name_along(specimen, axis) + " " + number_text(std::round(overhang * 1e4) / 10) + "mm",
        scene);
    run_out(world);
    const Vec3d tip = world.probe(0, point_along(axis, size[axis] / 2));
    return std::atan2(-tip.y, tip.x - jaws[axis + 2]) / radians(1.0);
}

// How far the top of an upright strip leans long after a nudge, as a share of its height.
double lean_after_nudge(Rig& rig, const Specimen& specimen, double weight) {
    const double height = length_for(weight);
    Scene scene = clamped_ribbon(specimen.material, height, 32 * rig.refinement());
    SheetSpec& sheet = scene.sheets[0];
    sheet.rotation = {0, 0, 90};
    sheet.loads = {{.rect = edge_of(sheet, 0, 1), .force = {0, 0, 2e-5}, .release = 0.3}};
    scene.damping = 3;
    scene.seconds = 7;
    scene.solver.sleep = false;
    World world = rig.start(specimen.name + " " + number_text(weight), scene);
    run_out(world);
    return abs(world.probe(0, {height / 2, 0}).z) / height;
}

struct Ringing {
    double frequency = not_found;  // Hz
    double loss = not_found;       // share of the amplitude in each cycle
};

// Over three cycles of a signal that is sampled after each step.
Ringing ringing_of(World& world, const std::function<double()>& signal) {
    std::vector<double> falls;
    std::vector<double> peaks = {0};
    double before = signal();
    while (falls.size() < 4 && world.time() < world.scene().seconds) {
        world.step();
        const double now = signal();
        if (before > 0 && now <= 0) {
            falls.push_back(world.time() + (world.scene().timestep * now / (before - now)));
            peaks.push_back(0);
        }
        peaks.back() = max(peaks.back(), abs(now));
        before = now;
    }
    if (falls.size() < 4) return {};
    return {3 / (falls[3] - falls[0]), 1 - sqrt(peaks[3] / peaks[1])};
}

// A push at `place`, in lengths from the clamp, sets it ringing by under a hundredth of its length.
World struck(Rig& rig, Specimen specimen, const char* mode, double place, double force,
             double seconds) {
    constexpr double length = 0.2;
    specimen.material.bending_damping = 0;
    Scene scene = clamped_ribbon(specimen.material, length, 32 * rig.refinement());
    const double x = (place - 0.5) * length;
    scene.sheets[0].loads = {{.rect = {x, -1, x, 1}, .force = {0, force, 0}, .release = seconds}};
    scene.gravity = {0, 0, 0};
    scene.seconds = 6;
    scene.solver.sleep = false;
    return rig.start(specimen.name + " " + mode, scene);
}

}  // namespace

void cantilever(Rig& rig) {
    constexpr double cell = 5e-3;
    for (const Specimen& specimen : ideal_specimens()) {
        for (const double weight : cantilever_weights) {
            const double length = length_for(weight);
            const int spans = max(static_cast<int>(length / cell), 32) * rig.refinement();
            Scene scene = clamped_ribbon(specimen.material, length, spans);
            let_settle(scene, length, weight);
            const std::string name = specimen.name + ", weight " + number_text(weight);
            World world = rig.start(name, scene);
            run_out(world);
            const Vec3d tip = world.probe(0, {length / 2, 0});
            rig.note(name, "",
                     Aim::within(weight > 100 ? 0.05 : 0.02, elastica_drop_over_reach(weight)),
                     -tip.y / (tip.x + (length / 2)));
        }
    }
}

// The strip is slid out by the secant method. The material's own figure only says where to start.
double peirce_overhang(Rig& rig, const Specimen& specimen, int axis) {
    constexpr double wanted = 41.5;
    double last = max(1.9 * bending_length_of(specimen.material)[axis], 1e-3);
    double last_dip = dip_in_degrees(rig, specimen, axis, last);
    double overhang = 1.06 * last;
    for (int trial = 0; trial < 8; ++trial) {
        const double dip = dip_in_degrees(rig, specimen, axis, overhang);
        const double further = (wanted - dip) * (overhang - last) / (dip - last_dip);
        if (!std::isfinite(further)) break;
        if (abs(dip - wanted) < 1) return overhang + further;
        last = overhang;
        last_dip = dip;
        overhang *= clamp(1 + (further / overhang), 0.7, 1.4);
    }
    return not_found;
}

void peirce(Rig& rig) {
    constexpr double weight = 8.0042;  // at which the elastica dips 41.5 degrees
    const auto test = [&](const Specimen& one, int axis) {
        const MaterialSpec& material = one.material;
        const double exact =
            std::cbrt(weight * material.bending[axis] / (material.areal_density * gravity));
        rig.note(name_along(one, axis), "mm", Aim::within(0.01, 1e3 * exact),
                 1e3 * peirce_overhang(rig, one, axis));
    };
    for (const Specimen& one :
         {ideal_specimens()[0], specimen("denim"), specimen("cotton"), specimen("silk")}) {
        for (int axis = 0; axis < 2; ++axis) test(one, axis);
    }
}

void buckling(Rig& rig) {
    for (const Specimen& specimen : ideal_specimens()) {
        rig.note(specimen.name + ", lean at weight 7.6", "%", Aim::at_most(0.5),
                 100 * lean_after_nudge(rig, specimen, 7.6));
        rig.note(specimen.name + ", lean at weight 8.1", "%", Aim::at_least(10),
                 100 * lean_after_nudge(rig, specimen, 8.1));
    }
}

void frequency(Rig& rig) {
    for (const Specimen& specimen : ideal_specimens()) {
        // The second mode is still at 0.783 of the length.
        World slow = struck(rig, specimen, "first", 0.783, 2e-6, 0.5);
        run_until(slow, 0.6);
        const Ringing first = ringing_of(slow, [&] { return slow.probe(0, {0.1, 0}).y; });
        rig.note(specimen.name + ", first mode", "Hz", Aim::within(0.02, 0.98923), first.frequency);
        rig.note(specimen.name + ", its loss in a cycle", "%", Aim::at_most(3), 100 * first.loss);

        // The first mode moves the middle 0.3395 as far as the tip, so this is blind to it.
        World fast = struck(rig, specimen, "second", 0.5, 2e-5, 1.0 / 12);
        run_until(fast, 0.2);
        const Ringing second = ringing_of(
            fast, [&] { return fast.probe(0, {0, 0}).y - (0.3395 * fast.probe(0, {0.1, 0}).y); });
        rig.note(specimen.name + ", second over first", "", Aim::within(0.02, 6.26689),
                 second.frequency / first.frequency);
    }
}

}  // namespace tatter::lab
