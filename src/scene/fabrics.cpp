// Each cloth is given as a mill would specify it, and the solver's figures follow from that. They
// are typical of their kind, not measured.
#include "scene/fabrics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "scene/draft/cloth.hpp"

namespace tatter {
namespace {

struct Yarn {
    double count;            // tex: g/km
    double density;          // kg/m^3, of the fibre times its packing in the yarn
    double flattening;       // width over height, as woven
    double tenacity;         // N/tex
    double breaking_strain;  // of the straight yarn
    double friction;         // on itself
};

// Pairs are for the weft, then the warp.
struct PlainWeave {
    std::string_view name;
    Yarn yarn;
    Pair sett;              // threads in a metre
    Pair crimp;             // extra length of a thread, as a share of the cloth's
    Pair bending_length;    // m, Peirce's
    double shear;           // N/m per radian
    double crossing_force;  // N
    double friction;        // cloth on cloth
    std::array<Dye, 2> dyes;
};

constexpr auto plain_weaves = std::to_array<PlainWeave>({
    // Unbleached shirting of 30s yarn, with 64 picks and 80 ends to the inch.
    {.name = "cotton",
     .yarn = {19.7, 1520 * 0.55, 2, 0.14, 0.06, 0.3},
     .sett = {2520, 3150},
     .crimp = {0.07, 0.08},
     .bending_length = {18.5e-3, 21.5e-3},
     .shear = 60,
     .crossing_force = 0.06,
     .friction = 0.45,
     .dyes = {{{0xe6, 0xdc, 0xc6}, {0xec, 0xe4, 0xd2}}}},
    // Habotai of 10 momme. Its flat, untwisted yarns hardly press on each other once the gum is
    // boiled off, so it shears easily. The weft is a deeper shade, as in shot silk.
    {.name = "silk",
     .yarn = {5.9, 1340 * 0.6, 4.5, 0.35, 0.15, 0.25},
     .sett = {3400, 4000},
     .crimp = {0.04, 0.02},
     .bending_length = {11.5e-3, 12.5e-3},
     .shear = 10,
     .crossing_force = 0.01,
     .friction = 0.25,
     .dyes = {{{0x9c, 0x0f, 0x48}, {0xd0, 0x1c, 0x3c}}}},
});

constexpr double tex = 1e-6;      // kg/m
constexpr double gravity = 9.81;  // m/s^2
constexpr double plain_grip = 2;  // it changes face twice as often as the twill that keys assume
constexpr double viscous_drag =
    0.1;  // N s/m^3, about as for paper: both cloths are smooth and close

// The section is an ellipse. What the mill does not say is in proportion to denim's warp.
YarnSpec yarn_of(const PlainWeave& cloth, int family) {
    const Yarn& yarn = cloth.yarn;
    const YarnSpec model = MaterialSpec().warp;
    const double area = yarn.count * tex / yarn.density;
    const double stiffness = yarn.tenacity * yarn.count / yarn.breaking_strain;
    YarnSpec spec = model;
    spec.spacing = tidy(1 / cloth.sett[family]);
    spec.width = tidy(std::sqrt(4 * area * yarn.flattening / std::numbers::pi));
    spec.height = tidy(spec.width / yarn.flattening);
    spec.decrimp_strain = cloth.crimp[family];
    spec.strength = tidy(yarn.tenacity * yarn.count);
    spec.opening = tidy(model.opening * spec.width / model.width);
    for (const auto force : {&YarnSpec::initial_stiffness, &YarnSpec::straight_stiffness,
                             &YarnSpec::compression_stiffness, &YarnSpec::viscosity})
        spec.*force = tidy(model.*force * stiffness / model.straight_stiffness);
    return spec;
}

MaterialSpec material_of(const PlainWeave& cloth) {
    MaterialSpec material;
    material.base = cloth.name;
    material.weave = {"10", "01"};
    material.weft = yarn_of(cloth, 0);
    material.warp = yarn_of(cloth, 1);
    material.weft_threads.colors = {cloth.dyes[0]};
    material.warp_threads.colors = {cloth.dyes[1]};
    const auto thread_in_area = [&](int family) {
        return cloth.sett[family] * (1 + cloth.crimp[family]);
    };
    material.areal_density = tidy(cloth.yarn.count * tex * (thread_in_area(0) + thread_in_area(1)));
    material.thickness = tidy(material.warp.height + material.weft.height);
    for (int axis = 0; axis < 2; ++axis)
        material.bending[axis] =
            tidy(material.areal_density * gravity * std::pow(cloth.bending_length[axis], 3));
    material.shear = cloth.shear / plain_grip;
    material.crossing_force = cloth.crossing_force / plain_grip;
    material.shear_lock = locking_angle(material.warp, material.weft);
    material.yarn_friction = cloth.yarn.friction;
    material.friction = cloth.friction;
    material.air_drag = viscous_drag;
    return material;
}

}  // namespace

std::vector<std::string> fabric_names() {
    std::vector<std::string> names = {MaterialSpec().base};
    for (const PlainWeave& cloth : plain_weaves) names.emplace_back(cloth.name);
    return names;
}

MaterialSpec fabric_material(std::string_view base) {
    const auto* cloth = std::ranges::find(plain_weaves, base, &PlainWeave::name);
    return cloth == plain_weaves.end() ? MaterialSpec() : material_of(*cloth);
}

}  // namespace tatter
