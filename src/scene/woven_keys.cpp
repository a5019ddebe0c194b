#include "scene/woven_keys.hpp"

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "scene/datasheet.hpp"
#include "scene/derived.hpp"
#include "scene/fabrics.hpp"
#include "scene/papers.hpp"
#include "scene/weave_keys.hpp"

namespace tatter::schema {
namespace {

constexpr Range share = {0, 1};
constexpr Range place = {-1000, 1000};

Keys yarn_keys(YarnSpec& yarn) {
    constexpr Range section = {1e-5, 0.1};
    constexpr Range stiffness = {1e-6, 1e7};
    return {
        number("spacing", &yarn.spacing, "m", section, "Distance between neighbouring yarns."),
        number("width", &yarn.width, "m", section, "Width of a yarn as woven."),
        number("height", &yarn.height, "m", section, "Height of a yarn as woven."),
        number("initialStiffness", &yarn.initial_stiffness, "N", stiffness,
               "Tension per unit of strain while the yarn is crimped."),
        number("straightStiffness", &yarn.straight_stiffness, "N", stiffness,
               "Tension per unit of strain once the yarn is straight."),
        number("decrimpStrain", &yarn.decrimp_strain, "", {1e-6, 1},
               "Strain at which the crimp is gone."),
        number("compressionStiffness", &yarn.compression_stiffness, "N", {0, stiffness.high},
               "Force per unit of strain when the yarn is shortened."),
        number("viscosity", &yarn.viscosity, "N s", {0, 1000}, "Tension per unit of strain rate."),
        number("strength", &yarn.strength, "N", {1e-6, 1e9}, "Breaking load of one sound yarn."),
        number("opening", &yarn.opening, "m", {1e-6, 1},
               "Distance over which a breaking yarn loses its tension."),
        number("wearLoss", &yarn.wear_loss, "", share,
               "Share of the cross-section that is gone at full wear."),
        number("wearExponent", &yarn.wear_exponent, "", {0.1, 10},
               "The loss of cross-section grows as wear to this power."),
    };
}

// They come last, since they depend on the rest. What they set is written in their place.
Keys datasheet_keys(MaterialSpec& material) {
    const auto figure = [&material](const char* name, const char* unit, Range range,
                                    void (*set)(MaterialSpec&, const Pair&), const char* help) {
        Key key = derived<Pair>(
            [&](Pair& given) { return one_or_two(name, given, unit, range, help); },
            [&material, set](const Pair& given) { set(material, given); }, [] { return Json(); });
        key.optional = true;
        return key;
    };
    return {
        figure("bendingLength", "m", {1e-3, 1}, set_bending_length,
               "Peirce's bending length of strips cut along x (weft) and along y (warp). It sets "
               "`bending`."),
        figure("stripStrength", "N/m", {1, 1e6}, set_strip_strength,
               "Breaking force over width of those strips. It sets the strength of the paper or "
               "its yarns, and scales their stiffness to match."),
    };
}

}  // namespace

Keys material_keys(MaterialSpec& material, const std::string& folder) {
    std::vector<std::string> bases = fabric_names();
    std::ranges::copy(paper_names(), std::back_inserter(bases));
    const Keys figures = {
        choice(
            "base", material.base, bases,
            [&material](const std::string& base) {
                material = paper_material(base).value_or(fabric_material(base));
            },
            "The built-in material that supplies every key left out."),
        draft_key(material, folder),
        number("arealDensity", &material.areal_density, "kg/m^2", {1e-3, 100}, "Mass per area."),
        number("thickness", &material.thickness, "m", {1e-5, 0.1},
               "Thickness of the sheet, which contact keeps between layers."),
        one_or_two("bending", material.bending, "N m", {0, 1000},
                   "Bending rigidity, for curvature along x (weft) and along y (warp)."),
        number("bendingDamping", &material.bending_damping, "s", {0, 100},
               "Bending viscosity divided by bending rigidity."),
        number("poisson", &material.poisson, "", {0, 0.49}, "Poisson's ratio of paper."),
        one_or_two("stretch", material.stretch, "N/m", {0, 1e9},
                   "Paper's stiffness in its plane, along x and along y."),
        one_or_two("strength", material.strength, "N/m", {1e-3, 1e9},
                   "Tension at which paper breaks, pulled along x and along y."),
        number("toughness", &material.toughness, "J/m", {1e-6, 1e6},
               "Work for each metre by which paper tears."),
        number("yieldCurvature", &material.yield_curvature, "1/m", {1e-3, 1e6},
               "Curvature past which paper keeps a bend."),
        number("shear", &material.shear, "N/m", {0, 1e8},
               "Shear stiffness per radian, before the yarns jam, were they woven as a 3/1 twill."),
        number("shearLock", &material.shear_lock, "degrees", {0, 90},
               "Shear angle at which sound yarns jam."),
        number("crossingForce", &material.crossing_force, "N", {0, 1000},
               "Force that presses two unloaded yarns together where they cross, in a 3/1 twill."),
        number("yarnFriction", &material.yarn_friction, "", {0, 10},
               "Coefficient of friction of yarn on yarn."),
        number("friction", &material.friction, "", {0, 10},
               "Coefficient of friction of the sheet on itself."),
        number("airDrag", &material.air_drag, "N s/m^3", {0, 1000},
               "The viscous part of the air's drag, per area and speed, in air of 1.2 kg/m^3. It "
               "acts beside a pressure that grows as the square of speed."),
        number("scatter", &material.scatter, "", {0, 3},
               "Scales the random variation in the strength of yarns or paper; 0 is none."),
    };
    const Keys yarns = {
        group("warp", yarn_keys(material.warp) + thread_keys(material.warp_threads),
              "The yarns that run along y: the ends."),
        group("weft", yarn_keys(material.weft) + thread_keys(material.weft_threads),
              "The yarns that run along x: the picks."),
    };
    return figures + drawdown_keys(material) + yarns + datasheet_keys(material);
}

Keys wear_keys(WearSpec& wear, const std::string& folder) {
    return {
        wear_image_key(wear, folder),
        number("rect", wear.rect, "m", place,
               "x0, y0, x1, y1 that the picture covers. All zeros stand for the whole sheet."),
        number("amount", &wear.amount, "", share, "Wear at the deepest point; 0 is new cloth."),
        number("center", wear.center, "m", place, "Middle of the zone, in sheet coordinates."),
        number("radii", wear.radii, "m", {1e-4, 1000}, "Half-axes of the zone's ellipse."),
        number("angle", &wear.angle, "degrees", {-360, 360},
               "Angle from +x to the first half-axis."),
        number("cellSize", &wear.cell_size, "m", {1e-4, 1000},
               "Size of the worn cells, whose walls stay nearly sound."),
    };
}

Keys cutout_keys(CutoutSpec& cutout) {
    return {
        required(number("rect", cutout.rect, "m", place,
                        "x0, y0, x1, y1 in sheet coordinates. With no width it is a slit.")),
        number("every", cutout.every, "yarns", {0, 1000},
               "For warps and for picks: 1 takes all, 2 every second one, 0 none."),
        number("first", &cutout.first, "", {0, 1000}, "Which of each `every` yarns is taken."),
    };
}

}  // namespace tatter::schema
