// tatter run
#include <utility>

#include "commands.hpp"
#include "framing.hpp"
#include "graphics.hpp"
#include "host.hpp"
#include "outputs.hpp"
#include "paint/artwork.hpp"
#include "play/show.hpp"
#include "progress.hpp"
#include "scene/consistency.hpp"
#include "scene/limits.hpp"
#include "scene/wording.hpp"
#include "scene_options.hpp"
#include "timeline.hpp"

namespace tatter::cli {
namespace {

SceneFile file_for(const RunOptions& options) {
    SceneFile file = open_scene(options.scene);
    file.amend([&options](Scene& scene) {
        if (options.seconds) {
            scene.seconds = *options.seconds;
            check_consistency(scene);
        }
        feed_strips(scene, options.scroll, options.feed);
    });
    return file;
}

// In metres.
std::vector<Pair> probes_for(const RunOptions& options, const Scene& scene) {
    const SheetSpec& sheet = scene.sheets[0];
    const auto extent = [&](int axis) {
        const std::string half = number_text(sheet.size[axis] / 2 / scene.file_unit);
        return "from -" + half + " to " + half + (scene.file_unit == 1 ? " m" : "");
    };
    std::vector<Pair> places;
    for (const auto& [x, y] : options.probes) {
        places.push_back({x * scene.file_unit, y * scene.file_unit});
        if (!lies_on(sheet, places.back())) {
            throw InputError("--probe " + number_text(x) + "," + number_text(y) +
                             " must lie on the first sheet, which has x " + extent(0) + " and y " +
                             extent(1));
        }
    }
    return places;
}

Outputs outputs_for(const RunOptions& options, std::int64_t frames) {
    std::vector<OutputName> names(options.outputs.begin(), options.outputs.end());
    if (frames > limits::frames && std::ranges::any_of(names, &OutputName::takes_every_frame)) {
        throw InputError("the clip would have " + count_text(frames) +
                         " frames, and the limit is " + count_text(limits::frames) +
                         "; lower --seconds or --fps");
    }
    for (const OutputName& name : names) {
        if (options.transparent && name.video() == VideoFormat::mp4) {
            throw InputError("-o " + name.text() +
                             ": H.264 has no alpha, so --transparent needs .webm, .gif or .png");
        }
    }
    if (options.report == "") {
        throw InputError("--report needs a file's name, or - for standard output");
    }
    return {std::move(names), options.report == "-" ? std::nullopt : options.report,
            options.scene.name, frames};
}

Artwork artwork_of(const Scene& scene, Progress& progress) {
    return paint_artwork(scene, [&](const std::string& warning) { progress.warn(warning); });
}

// For a run that draws nothing, which sets no text and paints no washes.
void warn_of_unreadable_images(Scene scene, Progress& progress) {
    const auto keep_image = [](FaceContent& face) {
        face.wash.reset();
        if (!std::holds_alternative<ImageContent>(face.subject)) {
            face.subject = BlankContent{};
        }
    };
    for (SheetSpec& sheet : scene.sheets) {
        keep_image(sheet.content.front);
        if (sheet.content.back) {
            keep_image(*sheet.content.back);
        }
    }
    artwork_of(scene, progress);
}

void start_pictures(const RunOptions& options, const Scene& scene, Outputs& outputs,
                    Graphics& graphics, Progress& progress) {
    const std::int64_t pictures = outputs.pictures();
    PictureOptions picture = {options.size.value_or(natural_size(scene)), options.view,
                              options.transparent};
    const PictureSize wanted = picture.size;
    if (!options.size && pictures > 1 && !graphics.has_hardware()) {
        picture.size = preview_size(pictures, core_count(), wanted);
    }
    Painter painter = graphics.painter(scene, picture, artwork_of(scene, progress));
    rehearse(scene, painter.include_in_framing);
    outputs.start_pictures(std::move(painter), picture, options.fps);
    if (picture.size != wanted) {
        progress.say("There is no hardware GPU, so this is a " +
                     std::to_string(picture.size.width) + "x" +
                     std::to_string(picture.size.height) + " preview; --size chooses another.");
    }
}

// Deformers alone are done sooner than a GPU is opened.
Backend best_backend(const Scene& scene, Graphics& graphics) {
    return std::ranges::any_of(scene.sheets, is_simulated) && graphics.has_hardware()
               ? Backend::gpu
               : Backend::cpu;
}

void simulate(Show& show, const Timeline& timeline, Outputs& outputs, Progress& progress) {
    World& world = show.world();
    bool moved = true;
    for (std::int64_t frame = 0; frame < timeline.frames(); ++frame) {
        while (world.steps() < timeline.step_of(frame)) {
            moved = show.step() || moved;
            progress.show("Simulating", static_cast<double>(world.steps()) /
                                            static_cast<double>(timeline.steps()));
        }
        if (outputs.wants(frame)) {
            outputs.add_frame(frame, world.scene(), world.snapshot(), moved);
            moved = false;
        }
    }
}

void warn_of_empty_hands(const World& world, const Report& report, Progress& progress) {
    const Scene& scene = world.scene();
    for (std::size_t sheet = 0; sheet < report.sheets.size(); ++sheet) {
        const std::vector<GrabReport>& grabs = report.sheets[sheet].grabs;
        for (std::size_t i = 0; i < grabs.size(); ++i) {
            const bool closed =
                scene.sheets[sheet].grabs[i].start + (2 * scene.timestep) < world.time();
            if (closed && !grabs[i].caught) {
                progress.warn(path_to(path_to(path_to("sheets", sheet), "grabs"), i) +
                              " found no material to hold");
            }
        }
    }
}

}  // namespace

std::string run(const RunOptions& options) {
    Progress progress(options.quiet);
    const SceneFile file = file_for(options);
    const Scene& scene = file.scene;
    const std::vector<Pair> places = probes_for(options, scene);
    const Timeline timeline = {scene.seconds, scene.timestep, options.fps};
    Outputs outputs = outputs_for(options, timeline.frames());
    Graphics graphics;

    if (outputs.has_gltf()) {
        outputs.start_gltf(scene, artwork_of(scene, progress),
                           options.size.value_or(natural_size(scene)), options.fps);
    }
    if (outputs.pictures() > 0) {
        start_pictures(options, scene, outputs, graphics, progress);
    } else if (!outputs.has_gltf()) {
        warn_of_unreadable_images(scene, progress);
    }
    const Backend backend = options.backend ? *options.backend : best_backend(scene, graphics);
    Show show(file, {graphics.solver(backend, options.threads), cache_folder(),
                     [&](double share) { progress.show("Settling", share); }});
    simulate(show, timeline, outputs, progress);

    World& world = show.world();
    std::vector<Vec3d> probes;
    for (const Pair& place : places) {
        probes.push_back(world.probe(0, place) / scene.file_unit);
    }
    const Report report = world.report();
    warn_of_empty_hands(world, report, progress);
    std::string text = report_json(report, backend, probes);
    outputs.commit(text);
    if (!options.outputs.empty()) {
        progress.say("Wrote " + joined(options.outputs));
    }
    const bool nothing_asked = !options.report && options.outputs.empty();
    return options.report == "-" || nothing_asked ? text : "";
}

}  // namespace tatter::cli
