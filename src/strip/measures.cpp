#include "strip/measures.hpp"

#include <array>
#include <cstdio>
#include <numbers>

#include "scene/input_error.hpp"

namespace tatter::strip {
namespace {

using std::numbers::pi;

constexpr double most_nodes = 40'000;
constexpr double most_heaped_nodes = 2500;  // on the floor at the start

// Fine enough to bend and to wind, but no finer than thick paper can fold. A panel is a whole
// number of spacings.
int nodes_in_panel(double panel, double width, const RollLaw& roll) {
    const double last_radius = Roll(roll, roll.most_paid).radius();
    const double bending = max(min(panel / 16, width / 12), roll.thickness / Contacts::neighbourly);
    const double spacing = min(bending, min(last_radius / 2, roll.length / 8));
    return static_cast<int>(clamp(panel / max(spacing, roll.length / most_nodes) + 1e-6, 1.0, 1e9));
}

}  // namespace

double Measures::longest_tail() const {
    return drop + most_heaped_nodes * chain.spacing;
}

Measures measures_of(const Scene& scene, const SheetSpec& sheet) {
    const StripSpec& dials = sheet.strip.value();
    const double unit = sheet.unit;
    const auto [width, paper] = sheet.size;

    // The dials are in terms of the width and the scene's gravity, so that a strip of any size
    // moves alike. `tempo` is 1 for a sheet 0.6 wide in a `.paper` file.
    const double scene_gravity = length(to_vec(scene.gravity));
    const double gravity = scene_gravity > 0 ? scene_gravity : 9.81;
    const double tempo = std::sqrt(gravity / width * (0.6 / paper_strip_gravity));
    const double density = sheet.material.areal_density;
    const double weight = density * gravity;  // of a square metre

    Measures m;
    m.width = width;
    m.pace = std::sqrt(gravity * width);
    RollLaw& roll = m.roll;
    roll.length = paper;
    roll.core = dials.core * unit;
    roll.thickness = dials.layer.value_or(0.055 - 0.043 * dials.tightness) * unit;
    roll.most_paid = paper - min(2 * pi * roll.core, 0.3 * paper);
    roll.coast = 0.012 + 0.55 * dials.inertia;
    roll.top_speed = 8 * m.pace;
    m.flywheel = roll.coast / 0.26;
    m.full_radius = Roll(roll, 0).radius();
    m.drop = max(dials.floor * unit, m.full_radius + 2 * roll.thickness);

    ChainLaw& chain = m.chain;
    m.panel_nodes = nodes_in_panel(dials.perforation * unit, width, roll);
    chain.spacing = dials.perforation * unit / m.panel_nodes;
    roll.most_paid = min(roll.most_paid, std::floor(paper / chain.spacing) * chain.spacing);
    m.tail = min(dials.tail * unit, roll.most_paid);
    const double longest_tail = m.longest_tail();
    if (m.tail > longest_tail) {
        std::array<char, 128> message{};
        std::snprintf(
            message.data(), message.size(),
            "this strip's tail may be %g long at most, and it is %g; pay out the rest with `feed`",
            longest_tail / unit, dials.tail);
        throw InputError(message.data());
    }

    const double bending_length = width * (0.08 + 0.6 * dials.stiffness);
    const double air = scene.air.density / 1.2 * tempo;
    chain.density = density;
    chain.bending = weight * bending_length * square(bending_length);
    chain.bending_damping = 0.02 / tempo;
    chain.drag_across = (0.6 + 11 * dials.drag) * air + scene.damping;
    chain.drag_along = (0.4 + 0.8 * dials.drag) * air + scene.damping;
    chain.thickness = roll.thickness;
    chain.friction = 1;
    chain.floor_friction = 1.2;
    chain.step = std::sqrt(chain.spacing / gravity) / 12;

    // A perforation bends like this much more plain paper. Short panels take less of a fold.
    const double panel = min(dials.perforation * unit, width);
    const double hinge_length = panel / 4;
    m.hinge = chain.bending / (chain.spacing + hinge_length);
    m.kink = 3 * dials.crease * panel / width;

    const double usual_strength = 400 * width * weight;
    const double strength = usual_strength * std::pow(4.0, 2 * dials.strength - 1);
    m.strength = dials.strength < 1 ? strength : std::numeric_limits<double>::infinity();
    m.hand_stiffness = usual_strength / (width / 5);
    m.hand_force = 2 * strength;
    m.brake = weight * 3 * (m.drop + width) * max(dials.gravity, 1.0);
    m.jam = 100 * width * weight + chain.bending / square(chain.spacing);
    return m;
}

}  // namespace tatter::strip
