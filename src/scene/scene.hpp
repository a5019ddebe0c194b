// A scene as plain data, in SI units, with every default filled in.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scene/colliders.hpp"
#include "scene/content.hpp"
#include "scene/finish.hpp"
#include "scene/harm.hpp"
#include "scene/material.hpp"
#include "scene/staging.hpp"
#include "scene/strip_spec.hpp"
#include "scene/tuples.hpp"
#include "shape/options.hpp"

namespace tatter {

// Parts that few files look into. Copies of a scene share them, and null is none.
struct Extensions;
struct FieldSpec;
struct Keyframes;
struct PointerScript;
struct StageSpec;
struct StateTable;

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
    bool round = false;         // it holds the ellipse inside `rect`
};

// A force that keeps its direction, spread evenly over the material inside `rect`.
struct LoadSpec {
    Rect rect = {0, 0, 0, 0};
    Triple force = {0, 0, 0};            // N, in the world's axes
    double start = 0;                    // s
    double ramp = 0;                     // s in which it rises from nothing
    std::optional<double> release = {};  // s; without it the load stays on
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
    bool round = false;                          // the sheet is the ellipse inside `size`
    std::array<int, 2> yarns_per_span = {9, 6};  // warps, picks
    bool yarns_given = false;                    // by the file, so `quality` leaves them alone
    MaterialSpec material;
    WearSpec wear;
    std::vector<CutoutSpec> cutouts;
    std::vector<CutSpec> cuts;
    int seed = 1;  // for wear, scatter and the frame's perturbation
    FrameSpec frame;
    bool settle = false;  // start from the settled drape
    Triple position = {0, 0, 0};
    Triple rotation = {0, 0, 0};  // degrees about the world's x, then y, then z
    Triple velocity = {0, 0, 0};  // m/s at the start
    std::vector<HoldSpec> pins;
    std::vector<HoldSpec> clamps;
    std::vector<LoadSpec> loads;
    std::vector<GrabSpec> grabs;

    double unit = 1;  // m in a unit of length of `shape`, `finish` and `strip`
    shape::ShapeSpec shape;
    Content content;
    std::shared_ptr<const StateTable> states;

    // For paper alone.
    FinishSpec finish;
    std::optional<std::array<int, 2>>
        grid;              // nodes along x and y; without it, what the shape needs
    bool simulate = true;  // or else `shape` alone moves the sheet
    std::optional<StripSpec> strip;
    std::vector<ScoreSpec> scores;
    std::vector<PerforationLine> perforations;
    MaskSpec mask;

    bool is_paper() const { return material.stock.has_value(); }
};

struct AirSpec {
    double density = 1.2;  // kg/m^3
    Triple wind = {0, 0, 0};
    double gusts = 0;  // speed of the eddies, as a share of the wind's
};

// Iterations stop on their tolerance, or else at their cap.
struct SolverSpec {
    int newton_iterations = 4;
    int linear_iterations = 14;      // in the longest Newton iteration
    double tolerance = 1e-7;         // m: the largest Newton update of a converged step
    double linear_tolerance = 0.03;  // relative, on the preconditioned residual
    bool self_contact = true;
    bool sheet_contact = true;  // between sheets, which are then solved together
    bool sleep = true;
};

enum class Quality : std::uint8_t { lowest, low, medium, high, highest, automatic };

// Chooses the resolution of simulated sheets.
struct QualitySpec {
    Quality level = Quality::medium;
    bool rescale = false;  // also of those that give their own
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
    double time_scale = 1;  // simulated seconds in a second of the clip
    Triple gravity = {0, -9.81, 0};
    AirSpec air;
    double damping = 0;  // 1/s
    SolverSpec solver;
    std::optional<QualitySpec> quality;
    std::vector<SheetSpec> sheets;
    std::vector<ColliderSpec> colliders;
    CameraSpec camera;
    LightsSpec lights;
    std::optional<Staging> staging;  // its rig takes the place of `lights`
    std::shared_ptr<const FieldSpec> field;
    std::shared_ptr<const StageSpec> stage;
    std::shared_ptr<const Keyframes> keyframes;
    std::shared_ptr<const PointerScript> pointers;

    double file_unit = 1;  // m in a unit of the file's own lengths, for probes and meshes
    std::string folder;    // where the paths in the file start from
    std::shared_ptr<const Extensions> extensions;  // the host's, which the file may name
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
