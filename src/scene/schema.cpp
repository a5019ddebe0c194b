// To add a key, add a field with its default to scene.hpp and a line here. A rule that ties
// several keys together belongs in consistency.cpp.
#include "scene/schema.hpp"

#include "scene/limits.hpp"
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
        flag("pinch", grab.pinch, "The pads close and lift the cloth by 2 mm."),
    };
}

Keys sheet_keys(SheetSpec& sheet, const std::string& folder) {
    return {
        number("size", sheet.size, "m", {1e-3, 100}, "Width along x and height along y."),
        number("yarnsPerSpan", sheet.yarns_per_span, "yarns", {1, 24},
               "Warps and picks from one node to the next. Fewer make a finer grid."),
        group("material", material_keys(sheet.material, folder), "What the sheet is made of.",
              {.shorthand = "base"}),
        group("wear", wear_keys(sheet.wear, folder),
              "An abraded zone, where the cloth tears first."),
        list("cutouts", items(sheet.cutouts, cutout_keys), 0, limits::holds,
             "Each removes the yarns inside its rectangle before the start."),
        list("cuts", items(sheet.cuts, cut_keys), 0, limits::cuts,
             "Each severs the yarns that cross a line, at a given time."),
        number("seed", &sheet.seed, "", {0, 1e9},
               "Chooses the pattern of wear, scatter and perturbation."),
        group("frame", frame_keys(sheet.frame),
              "A frame that holds the border and leaves the cloth slack."),
        flag("settle", sheet.settle, "Start from the drape at rest, which is cached."),
        number("position", sheet.position, "m", place, "Where the sheet's centre starts."),
        number("rotation", sheet.rotation, "degrees", angle,
               "Turns about the world's x, then y, then z."),
        number("velocity", sheet.velocity, "m/s", speed, "Velocity at the start."),
        list("pins", items(sheet.pins, hold_keys), 0, limits::holds,
             "Each holds the nodes inside its rectangle, or the nearest if there are none."),
        list("clamps", items(sheet.clamps, hold_keys), 0, limits::holds,
             "Each fixes position and slope on the exact sides of its rectangle."),
        list("grabs", items(sheet.grabs, grab_keys), 0, limits::grabs,
             "Hands that take the sheet, move and let go. Up to 4 may hold it at once."),
    };
}

Keys air_keys(AirSpec& air) {
    return {
        number("density", &air.density, "kg/m^3", {0, 2000}, "Density of the air; 0 is a vacuum."),
        number("wind", air.wind, "m/s", speed, "Velocity of the air."),
    };
}

Keys solver_keys(SolverSpec& solver) {
    return {
        number("newtonIterations", &solver.newton_iterations, "", {1, 20},
               "Most Newton iterations in an ordinary step."),
        number("linearIterations", &solver.linear_iterations, "", {1, 64},
               "Most conjugate gradient iterations in a Newton iteration."),
        number("tolerance", &solver.tolerance, "m", share,
               "A step has converged when no node's Newton update is larger."),
        number("linearTolerance", &solver.linear_tolerance, "", share,
               "A linear solve stops at this share of its first preconditioned residual."),
        flag("selfContact", solver.self_contact, "Keep a sheet from passing through itself."),
        flag("sleep", solver.sleep, "Stop stepping a sheet that has come to rest."),
    };
}

Keys camera_keys(CameraSpec& camera) {
    return {
        number("position", &camera.position, "m", place,
               "Where the camera stands; null frames the sheets."),
        number("target", &camera.target, "m", place,
               "The point it looks at; null is the middle of the sheets."),
        number("up", camera.up, "", place, "The direction that is up in the picture."),
        number("fieldOfView", &camera.field_of_view, "degrees", {0.1, 160},
               "Angle from the bottom of the picture to the top."),
        number("exposure", &camera.exposure, "", brightness,
               "Multiplies the light before tone mapping."),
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
    return required(version("tatter", "The version of the file format."));
}

Key scene_key(Scene& scene) {
    const GroupOptions woven = {
        .misplaced = {{"grid",
                       "the grid of a woven sheet follows its yarns: set yarnsPerSpan (warps and "
                       "picks between nodes, such as [9, 6]) instead"}}};
    const auto keys_of_sheet = [&scene](SheetSpec& sheet) {
        return sheet_keys(sheet, scene.folder);
    };
    return group(
        "",
        {
            version_key(),
            number("seconds", &scene.seconds, "s", moment, "Length of a run."),
            number("timestep", &scene.timestep, "s", {1e-6, 1}, "Length of one step."),
            number("gravity", scene.gravity, "m/s^2", {-1000, 1000}, "Acceleration of free fall."),
            group("air", air_keys(scene.air), "The air around the sheets."),
            number("damping", &scene.damping, "1/s", {0, 1e4},
                   "Drag on all velocity, for settling."),
            group("solver", solver_keys(scene.solver), "How hard each step is worked at."),
            required(list("sheets", items(scene.sheets, keys_of_sheet), 1, limits::sheets,
                          "The sheets.", woven)),
            group("camera", camera_keys(scene.camera), "The view in pictures."),
            group("lights", lights_keys(scene.lights), "The light in pictures."),
        },
        "A scene for Tatter. Sheet coordinates are in metres from the sheet's centre: x right, y "
        "up, the front toward +z.");
}

}  // namespace tatter::schema
