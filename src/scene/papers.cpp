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
    Pair stretch;          // N/m
};

// Office paper is the usual test sheet, which is the same both ways. The others are typical of
// their kind, not measured: with a modulus E of 1 to 8 GPa, stretch is E t and bending E t^3 / 12.
constexpr auto grades = std::to_array<PaperGrade>({
    {"office-paper", Stock::printer, 0.08, 100e-6, {4e-4, 4e-4}, {5e5, 5e5}},
    {"printer", Stock::printer, 0.08, 100e-6, {2.5e-4, 5e-4}, {3e5, 6e5}},
    {"thermal", Stock::thermal, 0.055, 60e-6, {4.5e-5, 9e-5}, {1.5e5, 3e5}},
    {"kraft", Stock::kraft, 0.1, 140e-6, {5.7e-4, 1.1e-3}, {3.5e5, 7e5}},
    {"newsprint", Stock::newsprint, 0.045, 70e-6, {3.4e-5, 1.1e-4}, {0.84e5, 2.8e5}},
    {"vellum", Stock::vellum, 0.09, 75e-6, {1.4e-4, 2.8e-4}, {3e5, 6e5}},
    {"photo-gloss", Stock::photo_gloss, 0.25, 250e-6, {3.9e-3, 6.5e-3}, {7.5e5, 1.25e6}},
    {"sticker", Stock::sticker, 0.1, 95e-6, {1.8e-4, 3.6e-4}, {2.4e5, 4.8e5}},
});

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
    material.stretch = grade->stretch;
    return material;
}

}  // namespace tatter
