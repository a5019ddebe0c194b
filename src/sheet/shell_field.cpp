#include "sheet/shell_field.hpp"

#include <cmath>

#include "math/rotation.hpp"

namespace tatter {
namespace {

constexpr int twist = 2;

// A sheet that curves one way cannot curl across it, and is stiffer than a narrow strip by this.
double plate_factor(const MaterialSpec& material) {
    return 1 / (1 - square(material.poisson));
}

double flexure_length(const Lattice& lattice, int flexure) {
    return flexure == twist ? std::sqrt(lattice.span(0) * lattice.span(1)) : lattice.span(flexure);
}

// In spans from its node.
double flexure_offset(int flexure) {
    return flexure == twist ? 0.5 : 0;
}

}  // namespace

laws::Shell shell_of(const MaterialSpec& material, const Lattice& lattice) {
    const auto f = [](double value) { return static_cast<float>(value); };
    const double plate = plate_factor(material);
    const double mean = std::sqrt(material.stretch[0] * material.stretch[1]);
    // Huber's estimate of an orthotropic sheet's shear modulus, which paper follows closely.
    return {{f(lattice.span(0)), f(lattice.span(1))},
            {f(material.stretch[0] * plate), f(material.stretch[1] * plate)},
            f(material.poisson * mean * plate),
            f(mean / (2 * (1 + material.poisson))),
            f(material.bending_damping)};
}

laws::Creasing creasing_of(const MaterialSpec& material) {
    constexpr double thicknesses = 200;
    return {static_cast<float>(material.yield_curvature),
            static_cast<float>(thicknesses * material.thickness)};
}

ShellField shell_field(const Body& body, const MaterialSpec& material,
                       const std::vector<char>& present) {
    const Lattice& lattice = body.lattice;
    const double plate = plate_factor(material);
    // How many cells lie beside the span that starts at a node.
    const auto beside = [&](int node, int axis) {
        const bool has_before = lattice.place(node, 1 - axis) > 0;
        return present[node] + (has_before ? present[node - lattice.pitch(1 - axis)] : 0);
    };
    ShellField field;
    field.present.assign(present.begin(), present.end());
    for (int node = 0; node < lattice.count(); ++node) {
        for (int axis = 0; axis < 2; ++axis) {
            const int ahead = beside(node, axis);
            const int behind =
                lattice.place(node, axis) > 0 ? beside(node - lattice.pitch(axis), axis) : 0;
            const double cells = 2 * lattice.tributary(node, 1 - axis) / lattice.span(1 - axis);
            field.links.linked[axis].push_back(indicator<float>(ahead > 0));
            field.rigidity[axis].push_back(
                static_cast<float>(body.rigidity[axis][node] * plate * min(ahead, behind) / cells));
        }
        field.rigidity[twist].push_back(static_cast<float>(
            2 * plate * std::sqrt(material.bending[0] * material.bending[1]) * present[node]));
    }
    return field;
}

// Along any line of nodes that crosses it squarely, the shares of a crease add up to one.
void add_score(const Lattice& lattice, const ScoreSpec& score, Creases& creases) {
    const Pair run = {score.to[0] - score.from[0], score.to[1] - score.from[1]};
    const double extent = std::hypot(run[0], run[1]);
    if (extent == 0) return;
    const Pair normal = {-run[1] / extent, run[0] / extent};
    const double width = max(abs(normal[0]) * lattice.span(0), abs(normal[1]) * lattice.span(1));
    const std::array<double, 3> parts = {square(normal[0]), square(normal[1]),
                                         normal[0] * normal[1]};
    for (int flexure = 0; flexure < 3; ++flexure) {
        for (int node = 0; node < lattice.count(); ++node) {
            const auto offset = [&](int axis) {
                return lattice.coordinate(axis,
                                          lattice.place(node, axis) + flexure_offset(flexure)) -
                       score.from[axis];
            };
            const double across = (offset(0) * normal[0]) + (offset(1) * normal[1]);
            const double along = (offset(0) * normal[1]) - (offset(1) * normal[0]);
            const double beyond = max(-along, along - extent);
            const double share =
                positive_part(1 - (abs(across) / width)) / width * flexure_length(lattice, flexure);
            if (beyond > width || share == 0) continue;
            float& creased = creases.creased[flexure][node];
            creased = max(creased, static_cast<float>(share));
            creases.kept[flexure][node] +=
                static_cast<float>(radians(score.angle) * share * parts[flexure]);
        }
    }
}

// Flexures hold angles or shares for one span, so they go with the number of spans.
Creases resampled(const Creases& creases, const Lattice& from, const Lattice& to) {
    Creases result = Creases::none(to);
    const Pair ratio = {(from.nodes[0] - 1.0) / (to.nodes[0] - 1.0),
                        (from.nodes[1] - 1.0) / (to.nodes[1] - 1.0)};
    for (int flexure = 0; flexure < 3; ++flexure) {
        const double scale = flexure == twist ? std::sqrt(ratio[0] * ratio[1]) : ratio[flexure];
        const double shift = flexure_offset(flexure);
        for (int node = 0; node < to.count(); ++node) {
            // A tent as wide as the coarser span takes in every old value once.
            const auto tent = [&](int axis, int place) {
                const double centre = ((to.place(node, axis) + shift) * ratio[axis]) - shift;
                const double reach = max(ratio[axis], 1.0);
                return positive_part(1 - (abs(place - centre) / reach)) / reach;
            };
            const auto end = [&](int axis, int side) {
                const double place =
                    (to.place(node, axis) * ratio[axis]) + (side * (ratio[axis] + 2));
                return clamp(static_cast<int>(place), 0, from.nodes[axis] - 1);
            };
            for (int y = end(1, -1); y <= end(1, 1); ++y) {
                for (int x = end(0, -1); x <= end(0, 1); ++x) {
                    const auto weight = static_cast<float>(tent(0, x) * tent(1, y) * scale);
                    result.kept[flexure][node] += weight * creases.kept[flexure][from.index(x, y)];
                    result.creased[flexure][node] +=
                        weight * creases.creased[flexure][from.index(x, y)];
                }
            }
        }
    }
    for (int node = 0; node < to.count(); ++node) {
        const auto place = [&](int axis) {
            return min(static_cast<int>((to.place(node, axis) + 0.5) * ratio[axis]),
                       from.nodes[axis] - 1);
        };
        for (int k = 0; k < laws::wrinkle_count; ++k)
            result.wrinkles[k][node] = creases.wrinkles[k][from.index(place(0), place(1))];
    }
    return result;
}

}  // namespace tatter
