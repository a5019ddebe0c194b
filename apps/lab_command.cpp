#include "lab_command.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "graphics.hpp"
#include "io/output_file.hpp"
#include "progress.hpp"
#include "scene_options.hpp"

namespace tatter::cli {
namespace {

void write_whole(std::unique_ptr<OutputFile> file, const std::string& text) {
    file->write(text);
    OutputFile::commit(std::array{std::move(file)});
}

void choose_material(const std::string& name, lab::Plan& plan) {
    if (!plan.only.empty() && plan.only != std::vector<std::string>{"material"})
        throw InputError(
            "a scene's material goes through the experiment `material` alone; leave out --only or "
            "the scene");
    const Scene scene = open_scene({name}).scene;
    if (scene.sheets.empty())
        throw InputError(name + ": has no sheet whose material could be tested");
    plan.material = scene.sheets[0].material;
    plan.only = {"material"};
}

}  // namespace

std::string run_lab(const LabOptions& options) {
    lab::Plan plan = options.plan;
    if (!options.scene.empty()) choose_material(options.scene, plan);
    if (options.plot && !plan.only.empty() && std::ranges::count(plan.only, "cantilever") == 0)
        throw InputError(
            "--plot draws the experiment `cantilever`, which is not among those to run");
    auto plot = options.plot ? std::make_unique<OutputFile>(*options.plot) : nullptr;
    if (options.save) {
        const std::filesystem::path folder = *options.save;
        std::error_code error;
        std::filesystem::create_directories(folder, error);
        if (error)
            throw InputError("--save: cannot make the folder " + *options.save + ": " +
                             error.message());
        plan.on_scene = [folder](const std::string& name, const std::string& text) {
            write_whole(std::make_unique<OutputFile>(folder / name), text);
        };
    }
    Graphics graphics;
    plan.backend = graphics.solver(plan.backend.backend, plan.backend.threads);
    Progress progress(options.quiet);
    plan.on_progress = [&](const std::string& name, double share) { progress.show(name, share); };
    const lab::Results results = lab::run(plan);
    if (plot) write_whole(std::move(plot), lab::cantilever_svg(results));
    return options.json ? lab::json_of(results) : lab::table_of(results);
}

}  // namespace tatter::cli
