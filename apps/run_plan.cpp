#include "run_plan.hpp"

#include <utility>

#include "paint/artwork.hpp"
#include "scene/consistency.hpp"
#include "scene/field_spec.hpp"
#include "scene/files.hpp"
#include "scene/limits.hpp"
#include "scene/wording.hpp"
#include "scene_options.hpp"

namespace tatter::cli {
namespace {

// The files that no output may replace. A checkpoint may be carried on in place.
std::vector<std::string> inputs_of(const RunOptions& options, const Scene& scene) {
    std::vector<std::string> inputs = {options.scene.name, options.from_cache.value_or("")};
    if (options.resume &&
        (!options.save || real_path(*options.save) != real_path(*options.resume))) {
        inputs.push_back(*options.resume);
    }
    const auto add = [&](const std::string& picture) {
        if (!picture.empty() && !picture.starts_with("data:"))
            inputs.push_back(absolute_path(picture, scene.folder));
    };
    const auto add_face = [&](const FaceContent& face) {
        if (const auto* const image = std::get_if<ImageContent>(&face.subject)) add(image->src);
    };
    const auto add_content = [&](const Content& content) {
        add_face(content.front);
        if (content.back) add_face(*content.back);
    };
    for (const SheetSpec& sheet : scene.sheets) {
        add_content(sheet.content);
        add(sheet.mask.image);
        add(sheet.wear.image);
    }
    if (scene.staging && scene.staging->backdrop) add(scene.staging->backdrop->image);
    if (!scene.field) return inputs;
    for (const SheetSpec& paper : scene.field->papers) add_content(paper.content);
    for (const FieldSheet& sheet : scene.field->sheets) {
        if (sheet.content) add_content(*sheet.content);
    }
    return inputs;
}

}  // namespace

SceneFile file_for(const RunOptions& options) {
    SceneFile file = open_scene(options.scene);
    file.amend([&options](Scene& scene) {
        if (options.seconds) {
            scene.seconds = *options.seconds;
            check_consistency(scene);
        }
        feed_strips(scene, options.scroll, options.feed);
        for (SheetSpec& sheet : scene.sheets) {
            sheet.settle = sheet.settle && !options.from_cache;
        }
    });
    return file;
}

std::vector<Pair> probes_for(const RunOptions& options, const Scene& scene) {
    if (scene.sheets.empty()) {
        if (!options.probes.empty()) {
            throw InputError(
                "--probe follows a point of the first of `sheets`, and there are none");
        }
        return {};
    }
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

// The last part of a clip that is split may ask for more frames than are left.
FrameRange frames_for(const RunOptions& options, const Timeline& timeline) {
    const std::int64_t last = timeline.frames() - 1;
    if (!options.frames) {
        return {0, last};
    }
    const auto [from, to] = *options.frames;
    if (from > last) {
        throw InputError("--frames starts at " + std::to_string(from) +
                         ", and the clip's last frame is " + std::to_string(last));
    }
    return {from, std::min<std::int64_t>(to, last)};
}

Outputs outputs_for(const RunOptions& options, const Scene& scene, const FrameRange& range) {
    const std::int64_t frames = range.count();
    std::vector<OutputName> names(options.outputs.begin(), options.outputs.end());
    if (frames > limits::frames &&
        (options.save_cache || std::ranges::any_of(names, &OutputName::takes_every_frame))) {
        throw InputError("the clip would have " + count_text(frames) +
                         " frames, and the limit is " + count_text(limits::frames) +
                         "; lower --seconds or --fps");
    }
    for (const OutputName& name : names) {
        if (options.transparent && name.video() == VideoFormat::mp4) {
            throw InputError(
                "-o " + name.text() +
                ": H.264 has no alpha, so --transparent needs .webm, .mov, .gif or .png");
        }
    }
    if (options.report == "") {
        throw InputError("--report needs a file's name, or - for standard output");
    }
    return {std::move(names), options.report == "-" ? std::nullopt : options.report,
            inputs_of(options, scene), range};
}

Artwork artwork_of(const Scene& scene, Progress& progress) {
    return paint_artwork(scene, [&](const std::string& warning) { progress.warn(warning); });
}

void warn_of_unreadable_images(Scene scene, Progress& progress) {
    const auto keep_image = [](FaceContent& face) {
        face.wash.reset();
        if (!std::holds_alternative<ImageContent>(face.subject)) {
            face.subject = BlankContent{};
        }
    };
    const auto keep_images = [&](Content& content) {
        keep_image(content.front);
        if (content.back) {
            keep_image(*content.back);
        }
    };
    for (SheetSpec& sheet : scene.sheets) {
        keep_images(sheet.content);
    }
    // A field's `images` have been tried already.
    if (const auto given = std::exchange(scene.field, nullptr);
        given && given->source.images.empty()) {
        FieldSpec field = *given;
        field.resolution = 1;
        for (FieldSheet& sheet : field.sheets) {
            Content content = sheet.content ? *sheet.content : field.papers[sheet.paper].content;
            keep_images(content);
            sheet.content = std::make_shared<const Content>(std::move(content));
        }
        scene.field = std::make_shared<const FieldSpec>(std::move(field));
    }
    artwork_of(scene, progress);
}

// Deformers alone are done sooner than a GPU is opened.
Backend best_backend(const Scene& scene, Graphics& graphics) {
    return std::ranges::any_of(scene.sheets, is_simulated) && graphics.has_hardware()
               ? Backend::gpu
               : Backend::cpu;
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

}  // namespace tatter::cli
