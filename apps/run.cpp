// tatter run
#include <utility>

#include "commands.hpp"
#include "graphics.hpp"
#include "host.hpp"
#include "outputs.hpp"
#include "progress.hpp"
#include "reports.hpp"
#include "scene/consistency.hpp"
#include "scene/limits.hpp"
#include "scene/wording.hpp"
#include "scene_options.hpp"
#include "timeline.hpp"
#include "world/world.hpp"

namespace tatter::cli {
namespace {

Scene scene_for(const RunOptions& options) {
    Scene scene = open_scene(options.scene).scene;
    if (options.seconds) {
        scene.seconds = *options.seconds;
        check_consistency(scene);
    }
    feed_strips(scene, options.scroll, options.feed);
    for (const Pair& probe : options.probes) {
        if (!lies_on(scene.sheets[0], probe)) {
            throw InputError("--probe " + number_text(probe[0]) + "," + number_text(probe[1]) +
                             " must lie on the first sheet, which has " +
                             extent_text(scene.sheets[0]));
        }
    }
    return scene;
}

Outputs outputs_for(const RunOptions& options, std::int64_t frames) {
    std::vector<OutputName> names(options.outputs.begin(), options.outputs.end());
    if (frames > limits::frames && std::ranges::any_of(names, &OutputName::takes_every_frame)) {
        throw InputError("the clip would have " + count_text(frames) +
                         " frames, and the limit is " + count_text(limits::frames) +
                         "; lower --seconds or --fps");
    }
    if (options.report == "") {
        throw InputError("--report needs a file's name, or - for standard output");
    }
    return {std::move(names), options.report == "-" ? std::nullopt : options.report,
            options.scene.name, frames};
}

PictureSize default_size(std::int64_t pictures, Graphics& graphics) {
    return pictures == 1 || graphics.has_hardware() ? full_size
                                                    : preview_size(pictures, core_count());
}

void simulate(World& world, const Timeline& timeline, Outputs& outputs, Progress& progress) {
    bool moved = true;
    for (std::int64_t frame = 0; frame < timeline.frames(); ++frame) {
        while (world.steps() < timeline.step_of(frame)) {
            const bool was_asleep = world.asleep();
            world.step();
            moved = moved || !was_asleep || !world.asleep();
            progress.show("Simulating", static_cast<double>(world.steps()) /
                                            static_cast<double>(timeline.steps()));
        }
        if (outputs.wants(frame)) {
            std::vector<const Surface*> sheets;
            for (int i = 0; std::cmp_less(i, world.scene().sheets.size()); ++i) {
                sheets.push_back(&world.surface(i));
            }
            outputs.add_frame(frame, sheets, moved);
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
    const Scene scene = scene_for(options);
    const Timeline timeline = {scene.seconds, scene.timestep, options.fps};
    Outputs outputs = outputs_for(options, timeline.frames());
    Progress progress(options.quiet);
    Graphics graphics;

    if (const std::int64_t pictures = outputs.pictures(); pictures > 0) {
        const PictureSize size = options.size ? *options.size : default_size(pictures, graphics);
        outputs.start_pictures(graphics.painter(scene, size, options.view), size, options.fps);
        if (!options.size && size != full_size) {
            progress.say("There is no hardware GPU, so this is a " + std::to_string(size.width) +
                         "x" + std::to_string(size.height) + " preview; --size chooses another.");
        }
    }
    const Backend backend = options.backend           ? *options.backend
                            : graphics.has_hardware() ? Backend::gpu
                                                      : Backend::cpu;
    World world(scene, {graphics.solver(backend, options.threads), cache_folder(),
                        [&](double share) { progress.show("Settling", share); }});
    simulate(world, timeline, outputs, progress);

    std::vector<Vec3d> probes;
    for (const Pair& probe : options.probes) {
        probes.push_back(world.probe(0, probe));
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
