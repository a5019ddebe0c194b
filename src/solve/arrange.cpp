#include "solve/arrange.hpp"

#include <algorithm>
#include <cmath>

#include "math/rotation.hpp"
#include "scene/limits.hpp"
#include "sheet/start_gap.hpp"

namespace tatter::solve {
namespace {

float f(double value) {
    return static_cast<float>(value);
}

laws::Cloth cloth_of(const MaterialSpec& material, const Lattice& lattice) {
    const auto yarn = [&](const YarnSpec& spec) {
        return laws::Yarn{f(spec.initial_stiffness), f(spec.straight_stiffness),
                          f(spec.decrimp_strain),    f(spec.compression_stiffness),
                          f(spec.viscosity),         f(spec.opening)};
    };
    return {{yarn(material.weft), yarn(material.warp)},
            {f(lattice.span(0)), f(lattice.span(1))},
            {f(material.crossing_force), f(material.yarn_friction), f(material.shear),
             f(std::cos(radians(material.shear_lock)))},
            f(material.bending_damping)};
}

// A tear that the legs of a sheet pull open runs at half its toughness, in N, and all of that
// passes through the cells at its tip.
float notable_tension(const SheetSpec& sheet, const Lattice& lattice) {
    double hold = 1;
    for (const PerforationLine& line : sheet.perforations) hold = min(hold, line.hold);
    const double tearing = sheet.material.toughness / (8 * max(lattice.span(0), lattice.span(1)));
    return f(hold * min(tearing, std::ranges::min(sheet.material.strength) / 2));
}

}  // namespace

Layout layout_of_all(std::span<const Member> sheets) {
    Layout all;
    float heaviest = 0;
    all.cloth.span = {1e30f, 1e30f};
    for (const Member& sheet : sheets) {
        const Lattice& lattice = sheet.body.lattice;
        const MaterialSpec& material = sheet.spec.material;
        const int gap = all.grid.height > 0 ? limits::rows_between_sheets : 0;
        all.grid = {max(all.grid.width, lattice.nodes[0]),
                    all.grid.height + gap + lattice.nodes[1]};
        for (int axis = 0; axis < 2; ++axis)
            all.cloth.span[axis] = min(all.cloth.span[axis], f(lattice.span(axis)));
        all.contact.range = max(all.contact.range, f(material.thickness) + laws::contact_margin);
        heaviest = max(heaviest, f(material.areal_density));
        all.contact.friction += f(material.friction / static_cast<double>(sheets.size()));
    }
    all.obstacles.skin = all.contact.range / 2;
    static_assert(laws::soft_skin == laws::contact_margin / 2);
    if (std::ranges::any_of(sheets, [](const Member& sheet) { return sheet.spec.is_paper(); })) {
        const float margin = min(laws::margin_per_span * min(all.cloth.span[0], all.cloth.span[1]),
                                 laws::widest_margin);
        all.contact.range += positive_part(margin - laws::contact_margin);
        all.contact.barrier = laws::barrier_per_density * heaviest;
    }
    // A stack that started inside the range would be blown apart.
    for (std::size_t a = 0; a < sheets.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b)
            all.contact.range =
                min(all.contact.range, f(start_gap(sheets[a].spec, sheets[b].spec)));
    }
    return all;
}

std::vector<Layout> layouts_of_each(const Layout& all, std::span<const Member> sheets) {
    constexpr double reference_air = 1.2;  // kg/m^3 at which air_drag is given
    std::vector<Layout> layouts;
    int row = 0;
    for (const Member& sheet : sheets) {
        const Lattice& lattice = sheet.body.lattice;
        const MaterialSpec& material = sheet.spec.material;
        Layout& at = layouts.emplace_back(all);
        at.grid = {lattice.nodes[0], lattice.nodes[1]};
        at.first_row = row;
        row += at.grid.height + limits::rows_between_sheets;
        at.is_paper = sheet.spec.is_paper();
        at.areal_density = f(material.areal_density);
        at.viscous_drag = f(material.air_drag / reference_air);
        at.cloth = cloth_of(material, lattice);
        at.bundle = {lattice.bundle(0), lattice.bundle(1)};
        if (!at.is_paper) continue;
        at.shell.law = shell_of(material, lattice);
        at.shell.buckling = laws::buckling_load(
            at.shell.law, f(std::sqrt(material.bending[0] * material.bending[1])));
        at.shell.creasing = creasing_of(material);
        at.shell.notable_tension = notable_tension(sheet.spec, lattice);
    }
    return layouts;
}

}  // namespace tatter::solve
