// A material's weight, thickness, bending length and strip strength, as a laboratory finds them.
#include "lab/experiments.hpp"
#include "scene/datasheet.hpp"
#include "scene/load.hpp"

namespace tatter::lab {
namespace {

constexpr double sample_side = 0.02;  // m

// As a user would enter them.
constexpr std::string_view examples = R"({"tatter": 1, "sheets": [
  {"material": {"base": "cotton", "arealDensity": 0.21, "thickness": 0.00045,
                "bendingLength": [0.024, 0.031], "stripStrength": [9000, 15000]}},
  {"material": {"base": "office-paper", "arealDensity": 0.12, "thickness": 0.00015,
                "bendingLength": [0.07, 0.095], "stripStrength": [3200, 6100]}}]})";

Scene sample(const Rig& rig, const Specimen& specimen) {
    Scene scene = swatch(specimen.material, {sample_side, sample_side}, 5e-3 / rig.refinement(),
                         rig.yarns_per_span());
    scene.seconds = 0.5;
    scene.damping = 50;
    return scene;
}

// In kg/m^2, from the pin that it hangs by.
double weigh(Rig& rig, const Specimen& specimen) {
    Scene scene = sample(rig, specimen);
    scene.sheets[0].pins = {{edge_of(scene.sheets[0], 1, 1), {}}};
    World world = rig.start(specimen.name + " weight", scene);
    run_out(world);
    return pin_force(world, 0).y / gravity / square(sample_side);
}

// In m: twice the height of its middle surface, when it is pressed on a table.
double gauge(Rig& rig, const Specimen& specimen) {
    constexpr double pressure = 1000;  // Pa
    Scene scene = sample(rig, specimen);
    scene.colliders.emplace_back();
    SheetSpec& sheet = scene.sheets[0];
    lay_level(sheet);
    sheet.position = {0, (specimen.material.thickness / 2) + 0.2e-3, 0};
    sheet.loads = {{.rect = everywhere,
                    .force = {0, -pressure * square(sample_side), 0},
                    .start = 0.1,
                    .ramp = 0.2}};
    World world = rig.start(specimen.name + " thickness", scene);
    run_out(world);
    return 2 * world.probe(0, {0, 0}).y;
}

// Uneven yarns make each strip differ, so a laboratory takes the mean of several.
double mean_strength(Rig& rig, const Specimen& specimen, int axis) {
    const int strips = specimen.material.stock || specimen.material.scatter == 0 ? 1 : 5;
    double sum = 0;
    for (int seed = 1; seed <= strips; ++seed) sum += breaking_tension(rig, specimen, axis, seed);
    return sum / strips;
}

void give_back(Rig& rig, const Specimen& specimen) {
    const auto note = [&](const std::string& name, const char* unit, double scale, double entered,
                          double found) {
        rig.note(name, unit, Aim::within(0.05, scale * entered), scale * found);
    };
    const MaterialSpec& material = specimen.material;
    note(specimen.name + ", weight", "g/m^2", 1e3, material.areal_density, weigh(rig, specimen));
    note(specimen.name + ", thickness", "mm", 1e3, material.thickness, gauge(rig, specimen));
    for (int axis = 0; axis < 2; ++axis) {
        if (material.bending[axis] == 0) continue;
        note(name_along(specimen, axis) + " bending length", "mm", 1e3,
             bending_length_of(material)[axis], peirce_overhang(rig, specimen, axis) / 2);
    }
    for (int axis = 0; axis < 2; ++axis)
        note(name_along(specimen, axis) + " strip strength", "kN/m", 1e-3,
             strip_strength_of(material)[axis], mean_strength(rig, specimen, axis));
}

Specimen named_by_kind(const MaterialSpec& material) {
    return {material.stock ? "paper" : "cloth", material};
}

}  // namespace

void own_material(Rig& rig) {
    if (const std::optional<MaterialSpec>& own = rig.plan().material) {
        give_back(rig, named_by_kind(*own));
        return;
    }
    for (const SheetSpec& sheet : parse_scene(examples, "examples.tatter").sheets)
        give_back(rig, named_by_kind(sheet.material));
}

}  // namespace tatter::lab
