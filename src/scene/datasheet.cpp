#include "scene/datasheet.hpp"

#include <algorithm>
#include <cmath>

#include "scene/draft/cloth.hpp"

namespace tatter {
namespace {

// The weight in N/m^2 that `bending` holds up. Paper bends as a wide plate, which helps it.
double effective_weight(const MaterialSpec& material) {
    constexpr double laboratory_gravity = 9.81;
    const double plate = material.stock ? 1 - (material.poisson * material.poisson) : 1;
    return material.areal_density * laboratory_gravity * plate;
}

double mean_section(const ThreadsSpec& threads) {
    double sum = 0;
    for (const double size : threads.sizes) sum += size * size;
    return threads.sizes.empty() ? 1 : sum / static_cast<double>(threads.sizes.size());
}

// A strip of uneven yarns breaks where they are weakest, and a yarn has a flaw wherever another
// crosses it. This is fitted to simulated strips of 50 x 200 mm, of denim, cotton and silk.
double share_of_yarn_strength(double scatter, const YarnSpec& crossing) {
    const double loss = 0.33 + (0.13 * std::log(0.5e-3 / crossing.spacing));
    return std::exp(-scatter * std::clamp(loss, 0.28, 0.45));
}

}  // namespace

Pair bending_length_of(const MaterialSpec& material) {
    return {std::cbrt(material.bending[0] / effective_weight(material)),
            std::cbrt(material.bending[1] / effective_weight(material))};
}

void set_bending_length(MaterialSpec& material, const Pair& length) {
    for (int axis = 0; axis < 2; ++axis)
        material.bending[axis] = tidy(effective_weight(material) * std::pow(length[axis], 3));
    // The test bends a strip by 1.7 over its bending length, and does not crease it.
    if (material.stock)
        material.yield_curvature =
            std::max(material.yield_curvature, tidy(3 / std::min(length[0], length[1])));
}

Pair strip_strength_of(const MaterialSpec& material) {
    if (material.stock) return material.strength;
    const auto along = [&](const YarnSpec& yarn, const ThreadsSpec& threads,
                           const YarnSpec& crossing) {
        return share_of_yarn_strength(material.scatter, crossing) * yarn.strength *
               mean_section(threads) / yarn.spacing;
    };
    return {along(material.weft, material.weft_threads, material.warp),
            along(material.warp, material.warp_threads, material.weft)};
}

void set_strip_strength(MaterialSpec& material, const Pair& strength) {
    const Pair before = strip_strength_of(material);
    for (int axis = 0; axis < 2; ++axis) {
        const auto scale = [&](double& figure) {
            if (figure > 0) figure = tidy(figure * strength[axis] / before[axis]);
        };
        if (material.stock) {
            scale(material.strength[axis]);
            scale(material.stretch[axis]);
            continue;
        }
        YarnSpec& yarn = axis == 0 ? material.weft : material.warp;
        for (double* const force :
             {&yarn.strength, &yarn.initial_stiffness, &yarn.straight_stiffness,
              &yarn.compression_stiffness, &yarn.viscosity})
            scale(*force);
    }
}

}  // namespace tatter
