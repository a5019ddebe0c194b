// To add a key, add a field with its default to scene.hpp and a line here. A rule that ties
// several keys together belongs in consistency.cpp.
#include "scene/schema.hpp"

#include <set>

#include "scene/blocks.hpp"
#include "scene/collider_keys.hpp"
#include "scene/derived.hpp"
#include "scene/field_keys.hpp"
#include "scene/keyframe_keys.hpp"
#include "scene/limits.hpp"
#include "scene/lines.hpp"
#include "scene/quality.hpp"
#include "scene/state_keys.hpp"
#include "scene/woven_keys.hpp"

namespace tatter::schema {
namespace {

constexpr Range share = {0, 1};
constexpr Range place = {-1000, 1000};
constexpr Range speed = {-1000, 1000};
constexpr Range angle = {-360, 360};
constexpr Range moment = {0, limits::seconds};
constexpr Range brightness = {0, 1000};

Keys frame_keys(FrameSpec& frame) {
    return {
        number("collar", &frame.collar, "nodes", {0, 1000},
               "Rows of nodes held on every side; 0 is no frame."),
        number("compression", frame.compression, "", {-0.5, 0.5},
               "Share by which the frame shortens x and y; a negative share stretches."),
        number("shear", &frame.shear, "", {-1, 1}, "Distance gained in x per unit of y."),
        number("perturbation", &frame.perturbation, "m", {0, 1},
               "Height of the smooth noise that starts the buckling."),
    };
}

Keys hold_keys(HoldSpec& hold) {
    return {
        required(number("rect", hold.rect, "m", place,
                        "x0, y0, x1, y1 in sheet coordinates. It must touch the sheet.")),
        path("path", hold.path, moment, place,
             "Scene times and world offsets, joined by straight lines from no offset at time 0."),
        only_when_true(flag("round", hold.round, "Holds only the ellipse inside the rectangle.")),
    };
}

Keys load_keys(LoadSpec& load) {
    return {
        required(number("rect", load.rect, "m", place,
                        "x0, y0, x1, y1 in sheet coordinates. It must touch the sheet.")),
        required(
            number("force", load.force, "N", {-1e5, 1e5}, "The whole force, in the world's axes.")),
        number("start", &load.start, "s", moment, "When it is put on."),
        number("ramp", &load.ramp, "s", moment, "Time in which it rises from nothing."),
        number("release", &load.release, "s", moment, "When it is taken off; null is never."),
    };
}

Keys grab_keys(GrabSpec& grab) {
    return {
        required(number("at", grab.at, "m", place,
                        "The point of the sheet that the hand takes, in sheet coordinates.")),
        number("start", &grab.start, "s", moment, "When the hand closes."),
        path("path", grab.path, moment, place,
             "Scene times and world offsets, joined by straight lines from no offset at `start`."),
        number("release", &grab.release, "s", moment, "When the hand opens; null is never."),
        number("lift", &grab.lift, "", {0, 10},
               "Rise along +z per unit of drag in x and y, to at most 50 mm."),
        flag("pinch", grab.pinch, "The pads close and lift the sheet by 2 mm."),
    };
}

Key paper_only(const SheetSpec& sheet, Key key) {
    return only_if([&sheet] { return sheet.is_paper(); }, "has no effect on a woven sheet",
                   std::move(key));
}

Key woven_only(const SheetSpec& sheet, Key key) {
    return only_if([&sheet] { return !sheet.is_paper(); }, "has no effect on paper",
                   std::move(key));
}

Key material_key(SheetSpec& sheet, const std::string& folder) {
    static const std::set<std::string> shared = {
        "base",    "arealDensity",   "thickness", "bending",       "friction",
        "airDrag", "bendingDamping", "scatter",   "bendingLength", "stripStrength"};
    static const std::set<std::string> of_paper = {"poisson", "stretch", "strength", "toughness",
                                                   "yieldCurvature"};
    Keys keys = material_keys(sheet.material, folder);
    for (Key& key : keys) {
        if (!key.applies && !shared.contains(key.name)) {
            key = (of_paper.contains(key.name) ? paper_only : woven_only)(sheet, key);
        }
    }
    return group("material", keys, "What the sheet is made of.", {.shorthand = "base"});
}

Key as_in_paper(Key key) {
    return described_elsewhere(std::move(key), "See the [paper reference](paper-reference.md).");
}

// What a `.paper` file can say of a sheet.
Keys paper_keys(SheetSpec& sheet, const Extensions* extensions) {
    const auto grid = [](std::array<int, 2>& nodes) {
        return number(
            "grid", nodes, "nodes", {2, limits::nodes_along_side},
            "Paper's nodes along x and y; without it, what its shape or its simulation needs.");
    };
    const auto strip = [](StripSpec& spec) {
        return group("strip", strip_keys(spec, Format::tatter),
                     "Winds paper on a roll that pays it out.");
    };
    return {
        optional(sheet.grid, grid),
        paper_only(sheet, flag("simulate", sheet.simulate,
                               "False poses paper by its deformers or behavior alone.")),
        number("unit", &sheet.unit, "m", {1e-3, 100},
               "A unit of length in the blocks below; 0.21 suits those from a `.paper` file."),
        as_in_paper(content_key(sheet.content)),
        paper_only(sheet, as_in_paper(surface_key(sheet.finish))),
        as_in_paper(behavior_key(sheet.shape, extensions)),
        as_in_paper(deformers_key(sheet.shape, extensions)),
        as_in_paper(memory_key(sheet.shape.memory)),
        named("idle", sheet.shape.idle, idle_names(), "A gentle motion of the whole sheet."),
        on_twos_key(sheet.shape.on_twos),
        play_key(sheet.shape.play),
        as_in_paper(optional(sheet.states, states_key)),
        paper_only(sheet, optional(sheet.strip, strip)),
    };
}

Keys sheet_keys(SheetSpec& sheet, const Scene& scene) {
    const std::string& folder = scene.folder;
    const Keys keys = {
        number("size", sheet.size, "m", {1e-3, limits::strip_length},
               "Width along x and height along y. Only a strip may be longer than 100 m."),
        only_when_true(
            flag("round", sheet.round, "Cuts the sheet to the ellipse inside its size.")),
        material_key(sheet, folder),
        yarns_per_span_key(sheet, scene),
        woven_only(sheet, group("wear", wear_keys(sheet.wear, folder),
                                "An abraded zone, where the cloth tears first.")),
        woven_only(sheet, list("cutouts", items(sheet.cutouts, cutout_keys), 0, limits::holds,
                               "Each removes the yarns inside its rectangle before the start.")),
        list("cuts", items(sheet.cuts, cut_keys), 0, limits::lines,
             "Each cuts the sheet along a line, at a given time."),
        paper_only(sheet,
                   list("scores", items(sheet.scores, score_keys), 0, limits::lines,
                        "Each creases paper along a line, where it then folds more easily.")),
        paper_only(sheet, list("perforations", items(sheet.perforations, perforation_keys), 0,
                               limits::lines,
                               "Each is a row of slits, along which paper tears more easily.")),
        paper_only(sheet,
                   picture("mask", sheet.mask.image, folder,
                           "A picture over the whole sheet. Paper is left where it is at least "
                           "half opaque or, if it has no transparency, at least half white.")),
        number("seed", &sheet.seed, "", {0, 1e9},
               "Chooses the pattern of wear, scatter and perturbation."),
        group("frame", frame_keys(sheet.frame),
              "A frame that holds the border and leaves the sheet slack."),
        flag("settle", sheet.settle, "Start from the drape at rest, which is cached."),
        number("position", sheet.position, "m", place, "Where the sheet's centre starts."),
        number("rotation", sheet.rotation, "degrees", angle,
               "Turns about the world's x, then y, then z."),
        number("velocity", sheet.velocity, "m/s", speed, "Velocity at the start."),
        list("pins", items(sheet.pins, hold_keys), 0, limits::holds,
             "Each holds the nodes inside its rectangle, or the nearest if there are none."),
        list("clamps", items(sheet.clamps, hold_keys), 0, limits::holds,
             "Each fixes position and slope on the exact sides of its rectangle."),
        list("loads", items(sheet.loads, load_keys), 0, limits::holds,
             "Each is a force shared by the nodes inside its rectangle, or the nearest."),
        list("grabs", items(sheet.grabs, grab_keys), 0, limits::grabs,
             "Hands that take the sheet, move and let go. Up to 4 may hold it at once."),
    };
    return keys + paper_keys(sheet, scene.extensions.get());
}

Keys air_keys(AirSpec& air) {
    return {
        number("density", &air.density, "kg/m^3", {0, 2000}, "Density of the air; 0 is a vacuum."),
        number("wind", air.wind, "m/s", speed, "Velocity of the air."),
        number("gusts", &air.gusts, "", {0, 2}, "Speed of the eddies, as a share of the wind's."),
    };
}

Keys solver_keys(SolverSpec& solver) {
    return {
        number("newtonIterations", &solver.newton_iterations, "", {1, 20},
               "Most Newton iterations in an ordinary step."),
        number("linearIterations", &solver.linear_iterations, "", {1, 64},
               "Most conjugate gradient iterations in the last of every four Newton iterations; "
               "the others get two fifths. Paper gets twice as many, up to 64."),
        number("tolerance", &solver.tolerance, "m", share,
               "A step has converged when no node's Newton update is larger."),
        number("linearTolerance", &solver.linear_tolerance, "", share,
               "A linear solve stops at this share of its first preconditioned residual."),
        flag("selfContact", solver.self_contact, "Keep a sheet from passing through itself."),
        flag("sheetContact", solver.sheet_contact,
             "Keep sheets from passing through each other. It needs `selfContact`."),
        flag("sleep", solver.sleep, "Stop stepping a sheet that has come to rest."),
    };
}

Keys light_keys(LightSpec& light) {
    return {
        number("position", light.position, "m", place, "Where the lamp stands."),
        number("color", light.color, "", brightness, "Its colour in linear RGB."),
        number("irradiance", &light.irradiance, "", brightness,
               "Light on a surface that faces the lamp at the world's origin."),
        number("width", &light.width, "m", {0, 100}, "A wider lamp casts softer shadows."),
    };
}

Keys lights_keys(LightsSpec& lights) {
    return {
        group("key", light_keys(lights.key), "The main lamp."),
        group("overhead", light_keys(lights.overhead), "A second lamp."),
        number("fill", lights.fill, "", brightness, "Light from all around, in linear RGB."),
        number("background", lights.background, "", brightness,
               "What lies behind the sheets, in linear RGB."),
    };
}

}  // namespace

Key version_key() {
    return required(version("tatter", limits::format_version, "The version of the file format."));
}

Key sheet_key(SheetSpec& sheet, const Scene& scene) {
    return group("", sheet_keys(sheet, scene), "");
}

Key scene_key(Scene& scene) {
    const auto rig = [](Staging& staging) {
        return described_elsewhere(
            staging_key("staging", staging),
            "It is `scene` in the [paper reference](paper-reference.md). Null uses `lights`. With "
            "paper and neither key, it is the studio rig.");
    };
    const auto keys_of_sheet = [&scene](SheetSpec& sheet) { return sheet_keys(sheet, scene); };
    return group(
        "",
        {
            version_key(),
            number("seconds", &scene.seconds, "s", moment, "Length of a run."),
            number("timestep", &scene.timestep, "s", {1e-6, 1}, "Length of one step."),
            time_scale_key(scene.time_scale),
            number("gravity", scene.gravity, "m/s^2", {-1000, 1000}, "Acceleration of free fall."),
            group("air", air_keys(scene.air), "The air around the sheets."),
            number("damping", &scene.damping, "1/s", {0, 1e4},
                   "Drag on all velocity, for settling."),
            group("solver", solver_keys(scene.solver), "How hard each step is worked at."),
            quality_key(scene.quality),
            list("sheets", items(scene.sheets, keys_of_sheet), 0, limits::sheets,
                 "The sheets. There must be one, unless there is a field."),
            field_key(scene),
            colliders_key(scene.colliders),
            pointers_key(scene.pointers, Format::tatter),
            camera_key(scene.camera, "m"),
            optional(scene.staging, rig, Absence::null),
            only_if([&scene] { return !scene.staging; },
                    "has no effect, as staging takes its place",
                    group("lights", lights_keys(scene.lights), "The light in pictures.")),
            keyframes_key(scene.keyframes),
        },
        "A scene for Tatter. Sheet coordinates are in metres from the sheet's centre: x right, y "
        "up, the front toward +z.");
}

}  // namespace tatter::schema
