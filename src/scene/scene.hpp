// A scene as plain data, in SI units, with every default filled in.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "math/vec.hpp"

namespace tatter {

using Pair = std::array<double, 2>;
using Triple = std::array<double, 3>;
using Rect = std::array<double, 4>;     // x0, y0, x1, y1 in sheet coordinates
using PathRow = std::array<double, 4>;  // scene time, then an offset in the world's x, y, z

inline Vec3d to_vec(const Triple& triple) {
    return {triple[0], triple[1], triple[2]};
}

// One family of yarns. The figures are for a single yarn.
struct YarnSpec {
    double spacing = 0;                // m between neighbours
    double width = 0;                  // m, woven section
    double height = 0;                 // m, woven section
    double initial_stiffness = 0;      // N per unit strain, while crimped
    double straight_stiffness = 0;     // N per unit strain, once straightened
    double decrimp_strain = 0;         // strain at which the crimp is gone
    double compression_stiffness = 0;  // N per unit strain
    double viscosity = 0;              // N s
    double strength = 0;               // N
    double opening = 0;                // m over which a breaking yarn loses its tension
    double wear_loss = 0;              // share of the cross-section gone at full wear
    double wear_exponent = 0;
};

// The defaults are 12 oz denim.
struct MaterialSpec {
    std::string base = "denim";
    double areal_density = 0.3245;       // kg/m^2
    double thickness = 0.7e-3;           // m
    Pair bending = {0.69e-4, 1.184e-4};  // N m, for curvature along x (weft) and along y (warp)
    double bending_damping = 0.02;       // s
    double shear = 55;                   // N/m per radian, before locking
    double shear_lock = 17.06;           // degrees at which sound yarns jam
    double crossing_force = 0.25;        // N pressing two unloaded yarns together
    double yarn_friction = 0.35;
    double friction = 0.45;  // cloth on cloth
    double air_drag = 1.5;   // N s/m^3 in air of 1.2 kg/m^3
    double scatter = 1;      // scales the random variation of strength; 0 is none
    // One string a pick from the bottom up, one character an end from the left: '1' where the warp
    // is on top.
    std::vector<std::string> weave = {"1110", "0111", "1011", "1101"};
    YarnSpec warp = {0.38e-3, 0.70e-3, 0.26e-3, 10, 180, 0.025, 5, 2e-4, 11, 0.4e-3, 0.9, 1.25};
    YarnSpec weft = {0.58e-3, 0.40e-3, 0.16e-3, 6, 140, 0.030, 3, 2e-4, 8.5, 0.4e-3, 0.45, 1.3};
};

// An abraded zone: a noisy ellipse filled with cells whose walls are nearly sound.
struct WearSpec {
    double amount = 0;  // wear at the deepest point, 0 to 1
    Pair center = {0, 0};
    Pair radii = {0.20, 0.14};
    double angle = -49;        // degrees from +x to the first radius
    double cell_size = 0.075;  // m
};

// A frame that holds the border and leaves the cloth slack.
struct FrameSpec {
    int collar = 0;             // rows of nodes held on every side; 0 is no frame
    Pair compression = {0, 0};  // share by which x and y are shortened
    double shear = 0;           // x gained per unit of y
    double perturbation = 0;    // m of smooth noise that starts the buckling
};

// Holds the material inside `rect`. As a pin it holds the nodes inside; as a clamp it fixes
// position and slope on the rectangle's exact sides.
struct HoldSpec {
    Rect rect = {0, 0, 0, 0};
    std::vector<PathRow> path;  // from no offset at time 0
};

// Yarns that are missing inside `rect` from the start. A rectangle of no width is a slit.
struct CutoutSpec {
    Rect rect = {0, 0, 0, 0};
    std::array<int, 2> every = {1, 1};  // warps, picks: 1 takes all, 2 every second one, 0 none
    int first = 0;                      // which of each `every` yarns is taken
};

struct GrabSpec {
    Pair at = {0, 0};               // sheet coordinates
    double start = 0;               // s
    std::vector<PathRow> path;      // from no offset at `start`
    std::optional<double> release;  // s; without it the hand never lets go
    double lift = 0;                // rise along +z per unit of drag in x and y, to at most 50 mm
    bool pinch = true;              // the pads close and lift the cloth by 2 mm
};

struct SheetSpec {
    Pair size = {0.62, 0.4};
    std::array<int, 2> yarns_per_span = {9, 6};  // warps, picks
    MaterialSpec material;
    WearSpec wear;
    std::vector<CutoutSpec> cutouts;
    int seed = 1;  // for wear, scatter and the frame's perturbation
    FrameSpec frame;
    bool settle = false;  // start from the settled drape
    Triple position = {0, 0, 0};
    Triple rotation = {0, 0, 0};  // degrees about the world's x, then y, then z
    Triple velocity = {0, 0, 0};  // m/s at the start
    std::vector<HoldSpec> pins;
    std::vector<HoldSpec> clamps;
    std::vector<GrabSpec> grabs;
};

struct AirSpec {
    double density = 1.2;  // kg/m^3
    Triple wind = {0, 0, 0};
};

// Iterations stop on their tolerance, or else at their cap.
struct SolverSpec {
    int newton_iterations = 4;
    int linear_iterations = 10;      // for each Newton iteration
    double tolerance = 1e-7;         // m: the largest Newton update of a converged step
    double linear_tolerance = 0.03;  // relative, on the preconditioned residual
    bool self_contact = true;
    bool sleep = true;
};

struct CameraSpec {
    std::optional<Triple> position;  // without it the camera frames the sheets
    std::optional<Triple> target;
    Triple up = {0, 1, 0};
    double field_of_view = 20;  // degrees, vertical
    double exposure = 1;
};

struct LightSpec {
    Triple position = {0, 0, 1};
    Triple color = {1, 1, 1};  // linear RGB
    double irradiance = 1;     // facing the light, at the world's origin
    double width = 0.33;       // m; softens shadows
};

struct LightsSpec {
    LightSpec key = {{-0.45, 0.5, 0.33}, {1, 1, 1}, 6, 0.33};
    LightSpec overhead = {{0.1, -0.1, 1.2}, {1, 0.85, 0.7}, 0.4, 0.5};
    Triple fill = {0.03, 0.035, 0.05};
    Triple background = {0.002, 0.002, 0.002};
};

struct Scene {
    double seconds = 4;
    double timestep = 1.0 / 120;
    Triple gravity = {0, -9.81, 0};
    AirSpec air;
    double damping = 0;  // 1/s
    SolverSpec solver;
    std::vector<SheetSpec> sheets;
    CameraSpec camera;
    LightsSpec lights;
};

// The nodes of a woven sheet along x and y: the fewest whose spans, widened to fit the sheet
// exactly, are no narrower than their yarns.
inline std::array<int, 2> node_counts(const SheetSpec& sheet) {
    const auto along = [&](int axis, const YarnSpec& across) {
        const double spans = sheet.size[axis] / (sheet.yarns_per_span[axis] * across.spacing);
        return spans < 1 ? 2 : static_cast<int>(spans + 1e-3) + 1;
    };
    return {along(0, sheet.material.warp), along(1, sheet.material.weft)};
}

}  // namespace tatter
