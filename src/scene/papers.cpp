#include "scene/papers.hpp"

#include <algorithm>
#include <array>

namespace tatter {
namespace {

// The grain runs along y, and paper is about twice as stiff along it as across it.
struct PaperGrade {
    std::string_view name;
    Stock stock;
    double areal_density;  // kg/m^2
    double thickness;      // m
    Pair bending;          // N m
    Pair strength;         // N/m
    double toughness;      // J/m: twice the force that tears it
};

// Office paper is the usual test sheet, which is the same both ways. The others are typical of
// their kind, not measured: with a modulus E of 1 to 8 GPa, bending is E t^3 / 12.
constexpr auto grades = std::to_array<PaperGrade>({
    {"office-paper", Stock::printer, 0.08, 100e-6, {4e-4, 4e-4}, {3000, 3000}, 0.8},
    {"printer", Stock::printer, 0.08, 100e-6, {2.5e-4, 5e-4}, {2000, 4000}, 0.8},
    {"thermal", Stock::thermal, 0.055, 60e-6, {4.5e-5, 9e-5}, {1400, 2800}, 0.5},
    {"kraft", Stock::kraft, 0.1, 140e-6, {5.7e-4, 1.1e-3}, {3500, 7000}, 2},
    {"newsprint", Stock::newsprint, 0.045, 70e-6, {3.4e-5, 1.1e-4}, {800, 2300}, 0.5},
    {"vellum", Stock::vellum, 0.09, 75e-6, {1.4e-4, 2.8e-4}, {3000, 6000}, 0.6},
    {"photo-gloss", Stock::photo_gloss, 0.25, 250e-6, {3.9e-3, 6.5e-3}, {6000, 10000}, 3},
    {"sticker", Stock::sticker, 0.1, 95e-6, {1.8e-4, 3.6e-4}, {2200, 4400}, 0.9},
    {"tissue", Stock::printer, 0.018, 35e-6, {2.5e-6, 6e-6}, {250, 600}, 0.15},
    {"card", Stock::printer, 0.25, 300e-6, {6e-3, 1.2e-2}, {6000, 12000}, 4},
});

// Real paper is some ten times stiffer in its plane, which 32-bit floats cannot carry beside its
// bending. Handling still stretches this by far less than anyone can see.
constexpr double breaking_strain = 0.05;
constexpr double yield_strain = 0.005;  // of the outermost fibres

}  // namespace

std::vector<std::string> paper_names() {
    std::vector<std::string> names;
    for (const PaperGrade& grade : grades) {
        names.emplace_back(grade.name);
    }
    return names;
}

std::optional<MaterialSpec> paper_material(std::string_view base) {
    const auto* grade = std::ranges::find(grades, base, &PaperGrade::name);
    if (grade == grades.end()) {
        return std::nullopt;
    }
    MaterialSpec material;
    material.base = base;
    material.stock = grade->stock;
    material.areal_density = grade->areal_density;
    material.thickness = grade->thickness;
    material.bending = grade->bending;
    material.stretch = {grade->strength[0] / breaking_strain, grade->strength[1] / breaking_strain};
    material.strength = grade->strength;
    material.toughness = grade->toughness;
    material.yield_curvature = 2 * yield_strain / grade->thickness;
    material.bending_damping = 5e-4;
    material.air_drag = 0.08;
    material.friction = 0.4;
    return material;
}

}  // namespace tatter
