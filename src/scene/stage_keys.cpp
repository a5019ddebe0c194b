#include "scene/stage_keys.hpp"

#include "scene/blocks.hpp"
#include "scene/field_keys.hpp"
#include "scene/keyframe_keys.hpp"
#include "scene/state_keys.hpp"

namespace tatter {

StageFile::StageFile() {
    seconds = 6;
    timestep = 1.0 / 60;
    paper = R"({
      "sheet": {"width": 1.5, "height": 8.5}, "stock": "vellum",
      "deformers": [
        {"type": "drape", "options": {"amplitude": 0.11, "folds": 2.2, "falloff": 1, "gather": 0.45}},
        {"type": "wave", "options": {"amplitude": 0.012, "wavelength": 2, "speed": 0.11, "angle": 62,
                                     "pinnedEdge": "top"}}]})";
    type.align = Align::center;
    type.valign = VerticalAlign::center;
    type.line_height = 1.12;
    type.padding = 0.12;
    rig.lighting = Rig::nave;
}

namespace schema {
namespace {

constexpr Range share = {0, 1};

Key path_key(WalkSpec& walk) {
    static const Names<WalkSpec> walks = {
        {"short", {}},
        {"straight", {{{0, 16}, {0, -20}}}},
        {"bend", {{{-2, 16}, {0, 6}, {5, -3}, {12, -10}}}},
        {"ess", {{{6, 17}, {-3, 7}, {3, -5}, {-6, -17}}}},
        {"ring", {{{11, 0}, {0, 11}, {-11, 0}, {0, -11}}, true}},
        {"spiral", {{{14, 2}, {2, 13}, {-11, 1}, {-1, -9}, {7, -2}, {1, 4}}}},
    };
    std::vector<std::string> names;
    for (const auto& entry : walks) names.push_back(entry.first);
    const auto chosen = std::make_shared<std::string>(names.front());
    const auto choose = [&walk, chosen](const std::string& name) {
        walk = std::ranges::find(walks, name, &Names<WalkSpec>::value_type::first)->second;
        *chosen = name;
    };
    const auto point = [](Pair& at) { return number("", at, "m", {-500, 500}, ""); };
    return group(
        "path",
        {
            choice(
                "walk", [chosen] { return *chosen; }, names, choose, "Sets the two keys below."),
            list("points", values(walk.points, point), 2, limits::walk_points,
                 "x and z of the points that it passes through."),
            flag("closed", walk.closed, "It returns to its start."),
        },
        "The walk: a smooth curve over the ground, of 1 to 1,000 m.", {.shorthand = "walk"});
}

Keys motion_keys(PaceSpec& pace) {
    return {
        number("start", &pace.start, "", share, "The share of the walk at which it begins."),
        flag("autoplay", pace.autoplay, "The walker sets off by itself, at `figure.speed`."),
        flag("loop", pace.loop, "At the end of an open path it dips to black and starts again."),
        flag("steerable", pace.steerable, "The viewer may take over."),
    };
}

Keys lettering_keys(StageFile& file) {
    return {
        named("mode", file.lettering,
              {{"auto", Lettering::automatic},
               {"words", Lettering::words},
               {"letters", Lettering::letters}},
              "`letters` go one under another, and `auto` does that for up to twelve."),
        text("font", file.type.font, "Font families in order of preference, as in CSS."),
        color("color", file.type.color, "The ink. The default stands for the stock's own."),
        number("weight", &file.type.weight, "", {100, 900}, "400 is regular, 700 bold."),
        number("padding", &file.type.padding, "", {0, 0.4}, "The margin, as a share of the width."),
    };
}

Keys shot_keys(ShotSpec& shot) {
    return {
        named("shot", shot.shot,
              {{"follow", Shot::follow},
               {"lead", Shot::lead},
               {"low", Shot::low},
               {"wide", Shot::wide}},
              "From behind the walker, from ahead, from the ground looking up, or from the side."),
        number("distance", &shot.distance, "m", {0.2, 40}, "From the walker, along the path."),
        number("height", &shot.height, "", {0.05, 10}, "Multiplies the shot's own height."),
        number("lookAhead", &shot.look_ahead, "m", {0, 40}, "How far past the walker it aims."),
        number("offset", &shot.offset, "m", {-40, 40}, "To the walker's right."),
        number("fieldOfView", &shot.field_of_view, "degrees", {5, 120},
               "Angle from the bottom of the picture to the top."),
    };
}

Keys figure_keys(FigureSpec& figure) {
    return {
        number("height", &figure.height, "m", {0.5, 4}, "The camera's height follows it."),
        number("speed", &figure.speed, "m/s", {0, 6}, "Of the walk, whether or not it is shown."),
        number("stride", &figure.stride, "", {0.15, 0.55},
               "A step, in heights. A run's is half as long again."),
        number("swing", &figure.swing, "", {0, 2}, "Of the arms."),
        named("gait", figure.gait,
              {{"auto", Gait::automatic}, {"walk", Gait::walk}, {"run", Gait::run}},
              "`auto` runs from the speed at which people do: 2.1 m/s at 1.75 m."),
        color("color", figure.color, "Of its coat."),
        named("finish", figure.finish,
              {{"shaded", FigureFinish::shaded}, {"silhouette", FigureFinish::silhouette}},
              "A silhouette takes no light."),
        optional_text("model", figure.model, "Kept, but the built-in figure is drawn."),
    };
}

Keys stir_keys(StirSpec& stir) {
    return {
        flag("enabled", stir.enabled, "They are simulated."),
        number("banners", &stir.banners, "", {1, limits::stirred_banners}, "The most at once."),
        number("air", &stir.air, "", {0, 4}, "Multiplies the speed of the air that it moves."),
        number("reach", &stir.reach, "m", {0.3, 6}, "How far to each side its wake is felt."),
    };
}

Keys source_keys(SourceSpec& source) {
    return {
        flag("enabled", source.enabled, "It shines."),
        color("color", source.color, "Its light."),
        number("strength", &source.strength, "", {0, 10}, "Multiplies that."),
        number("beyond", &source.beyond, "m", {1, 80}, "From the end of the path."),
        number("spread", &source.spread, "", {0.2, 20}, "Its width and height, in 2 m and 4 m."),
        flag("surround", source.surround, "A dim sky closes in the hall, or else black."),
        color("zenith", source.zenith, "That sky."),
    };
}

Keys ground_keys(GroundSpec& ground) {
    return {
        flag("enabled", ground.enabled, "It is drawn."),
        color("color", ground.color, "The stone."),
        number("slab", &ground.slab, "m", {0, 20}, "The side of a slab; 0 has no joints."),
        number("polish", &ground.polish, "", share, "How well it mirrors the hall."),
    };
}

Keys room_keys(RoomSpec& room) {
    ColumnsSpec& columns = room.columns;
    return {
        flag("enabled", room.enabled, "Without it there is no ceiling, window, column or doorway."),
        number("height", &room.height, "banners", {1, 6}, "To the ceiling."),
        color("color", room.color, "The ceiling."),
        number("windows", &room.windows, "", share,
               "How far high windows break the key into beams."),
        group("columns",
              {flag("enabled", columns.enabled, "They stand."),
               number("spacing", &columns.spacing, "m", {2, 40}, "From one pair to the next."),
               number("width", &columns.width, "m", {0.1, 4}, "Of a shaft."),
               number("offset", &columns.offset, "m", {1, 40}, "From the path."),
               flag("arches", columns.arches, "They carry the ribs of a vault."),
               color("color", columns.color, "The stone.")},
              "A row on each side of the path."),
        group("doorway",
              {flag("enabled", room.doorway.enabled, "It is there."),
               number("width", &room.doorway.width, "m", {0.5, 40}, "Of the opening."),
               number("height", &room.doorway.height, "m", {1, 60}, "To the point of its arch.")},
              "A wall at the source, which then shines through a pointed arch."),
    };
}

Keys suspension_keys(SuspensionSpec& suspension) {
    return {
        named(
            "type", suspension.type,
            {{"thread", Suspension::thread}, {"rod", Suspension::rod}, {"none", Suspension::none}},
            "Two threads from the ceiling, with or without a rod between them."),
        named("hardware", suspension.hardware,
              {{"clip", Hardware::clip}, {"peg", Hardware::peg}, {"none", Hardware::none}},
              "What grips the paper."),
        color("color", suspension.color, "Of all these."),
    };
}

Keys fog_keys(FogSpec& fog) {
    return {
        color("color", fog.color, "What it scatters."),
        number("depth", &fog.depth, "m", {2, 10'000},
               "Over which it takes 63% of the light. `light.haze` divides it."),
        number("shafts", &fog.shafts, "", {0, 10}, "Multiplies the key's beams in it."),
    };
}

Keys grade_keys(GradeSpec& grade) {
    return {
        number("bloom", &grade.bloom, "", {0, 3}, "The share of what is too bright that spreads."),
        number("threshold", &grade.threshold, "", {0, 10}, "What is too bright; white is 1."),
        number("depth", &grade.depth, "", share,
               "Blur before and behind the figure, or what the shot aims at."),
        number("vignette", &grade.vignette, "", share, "Darkening of the corners."),
        number("grain", &grade.grain, "", {0, 0.5}, "Film grain."),
    };
}

// All of a group's keys that are, or are not, among these.
Keys sifted(Keys keys, std::initializer_list<std::string_view> names, bool among) {
    std::erase_if(
        keys, [&](const Key& key) { return (std::ranges::count(names, key.name) > 0) != among; });
    return keys;
}

Keys banner_keys(StageFile& file) {
    const auto count = [](int& banners) {
        return number("count", &banners, "", {1, limits::banners},
                      "How many banners; without it 18, or one for each picture if that is more.");
    };
    const auto picture = [](std::string& name) {
        return text("", name, "", {.bytes = limits::file_bytes});
    };
    return {
        field_paper_key("paper", file.paper, file,
                        "A banner, in metres. Its keys are merged over draped vellum of 1.5 x 8.5, "
                        "unless `base` names a preset."),
        optional(file.count, count),
        text("text", file.text, "Is shared out along the walk: by lines, if there are few enough."),
        group("lettering", lettering_keys(file), "How it is set.", {.shorthand = "mode"}),
        list("images", values(file.images, picture), 0, limits::banners,
             "A picture for each banner, in place of the text. A folder stands for those in it."),
        group("layout", sifted(colonnade_keys(file.layout), {"path"}, false),
              "Where the banners hang. A unit is a metre."),
    };
}

}  // namespace

Key stage_version_key() {
    return version("stage", limits::stage_version, "The version of the format; without it, 1.");
}

Key stage_file_key(StageFile& file) {
    StageSpec& stage = file.own;
    const Keys walk = {
        stage_version_key(),
        number("seconds", &file.seconds, "s", {0, limits::seconds}, "Length of a run."),
        time_scale_key(file.time_scale),
        keyframes_key(file.keyframes),
        path_key(stage.path),
        number("progress", &stage.progress, "", share,
               "The share of the walk at which the host holds the walker. Null leaves that to the "
               "clock and the viewer."),
        group("motion", motion_keys(stage.motion), "What moves the walker without `progress`."),
        group("shot", shot_keys(stage.shot), "The camera.", {.shorthand = "shot"}),
        flag("showFigure", stage.show_figure, "The walker is seen, and can brush the banners."),
        group("figure", figure_keys(stage.figure), "The walker."),
        group("stir", stir_keys(stage.stir), "How the banners near the walker move."),
    };
    const Keys rig = sifted(staging_key("", file.rig).value->keys(), {"lighting", "light"}, true);
    const Keys hall = {
        group("source", source_keys(stage.source), "The far light, toward which the walk leads."),
        group("ground", ground_keys(stage.ground), "The floor."),
        group("room", room_keys(stage.room), "The building."),
        group("suspension", suspension_keys(stage.suspension), "What the banners hang from.",
              {.shorthand = "type"}),
        group("fog", fog_keys(stage.fog), "The haze."),
        group("grade", grade_keys(stage.grade), "The lens and the film."),
        described_elsewhere(pointers_key(file.pointers, Format::stage),
                            "See the [scene reference](scene-reference.md)."),
    };
    return group("", walk + banner_keys(file) + rig + hall,
                 "A hall of banners that is walked through. Lengths are in metres, y is up and the "
                 "ground is at y = 0.");
}

}  // namespace schema
}  // namespace tatter
