#include "window/view.hpp"

#include <atomic>
#include <cstdio>
#include <exception>
#include <filesystem>

#include "io/output_file.hpp"
#include "window/session.hpp"

namespace tatter::window {
namespace {

constexpr std::array usual_size = {1280, 720};
constexpr std::array software_size = {640, 400};
constexpr std::array backend_names = {"cpu", "scalar", "gpu"};  // by tt_backend

std::atomic<bool> taking_input = false;

// What is written when the window closes. A name that cannot be written is refused before it opens.
class Keepsakes {
public:
    explicit Keepsakes(const ViewOptions& options) : options_(options) {
        recording_ = open(options.record, "--record");
        if (options.report != "-") report_ = open(options.report, "--report");
    }

    // Returns what goes to standard output.
    std::string write(const Engine& engine, tt_world world) {
        if (recording_ != nullptr)
            recording_->write(engine.get<const char*>(tt_world_recording, world));
        const std::string report =
            options_.report ? engine.get<const char*>(tt_world_report, world) : "";
        if (report_ != nullptr) report_->write(report);
        OutputFile::commit(files_);
        return options_.report == "-" ? report : "";
    }

private:
    const OutputFile* open(const std::optional<std::string>& name, const std::string& option) {
        if (!name) return nullptr;
        if (name->empty()) throw InputError(option + " needs a file's name");
        std::error_code ignored;
        if (std::filesystem::equivalent(*name, options_.scene, ignored))
            throw InputError(option + " " + *name + " would replace the scene");
        if (!files_.empty() && options_.record == options_.report)
            throw InputError("--record and --report name the same file");
        return files_.emplace_back(std::make_unique<OutputFile>(*name)).get();
    }

    const ViewOptions& options_;
    std::vector<std::unique_ptr<OutputFile>> files_;
    const OutputFile* recording_ = nullptr;
    const OutputFile* report_ = nullptr;
};

tt_world create_world(const Engine& engine, const ViewOptions& options, const tt_source& source,
                      tt_backend backend, tt_device device) {
    tt_world_def def = tt_world_def_default();
    def.source = source;
    def.backend = backend;
    def.threads = options.threads;
    def.device = device;
    def.cache_folder = options.cache_folder.empty() ? nullptr : options.cache_folder.c_str();
    return engine.get<tt_world>(tt_world_create, &def);
}

tt_view create_view(const Engine& engine, tt_world world, tt_device device,
                    const std::array<int, 2>& size) {
    tt_view_def def = tt_view_def_default();
    def.world = world;
    def.device = device;
    def.width = size[0];
    def.height = size[1];
    return engine.get<tt_view>(tt_view_create, &def);
}

}  // namespace

std::string view(const ViewOptions& options) {
    // The engine's device draws to the window, so it must go first.
    std::optional<SdlWindow> window;
    const Engine engine;
    SceneSource scene(engine, options);
    const tt_source source = scene.read(options.scripted);
    Keepsakes keepsakes(options);

    const tt_window native = window.emplace().native();
    const auto device = engine.get<tt_device>(tt_device_open, &native);
    const bool software = engine.get<tt_device_info>(tt_device_get_info, device).software;
    if (software && !options.quiet)
        std::fputs("There is no hardware GPU, so drawing is slow; a smaller window helps.\n",
                   stderr);
    const tt_backend backend = options.backend.value_or(software ? TT_BACKEND_CPU : TT_BACKEND_GPU);
    const tt_world world = create_world(engine, options, source, backend, device);
    const std::array size = options.size.value_or(software ? software_size : usual_size);
    const tt_view picture = create_view(engine, world, device, size);
    engine(tt_view_set_show, picture, options.show);
    window->show(size);

    Session session(engine, *window, scene, options, world, picture);
    std::exception_ptr failure;
    taking_input = true;
    try {
        session.run();
    } catch (const std::exception&) {  // the gestures are still worth keeping
        failure = std::current_exception();
    }
    taking_input = false;
    if (failure && !options.record) std::rethrow_exception(failure);
    std::string output = keepsakes.write(engine, world);
    if (options.record && !options.quiet) {
        std::fprintf(stderr, "Wrote %s, which `tatter run` replays with --backend %s\n",
                     options.record->c_str(), backend_names.at(backend));
    }
    if (options.record && session.reloaded())
        std::fputs("tatter: warning: the scene was reloaded, so the replay may differ\n", stderr);
    if (failure) std::rethrow_exception(failure);
    return output;
}

bool close_gently() {
    if (!taking_input.exchange(false)) return false;
    SDL_Event quit = {};
    quit.type = SDL_EVENT_QUIT;
    return SDL_PushEvent(&quit);
}

}  // namespace tatter::window
