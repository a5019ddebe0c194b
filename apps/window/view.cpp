#include "window/view.hpp"

#include <atomic>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <functional>

#include "io/output_file.hpp"
#include "window/session.hpp"

namespace tatter::window {
namespace {

constexpr std::array usual_size = {1280, 720};
constexpr std::array software_size = {640, 400};
constexpr std::array backend_names = {"cpu", "scalar", "gpu"};  // by tt_backend

std::atomic<bool> taking_input = false;
std::function<std::string()> rescue;  // set while gestures are being recorded

// What is written when the window closes. A name that cannot be written is refused before it opens.
// The gestures cannot be made again, so they do not wait on the report.
class Keepsakes {
public:
    explicit Keepsakes(const ViewOptions& options) : options_(options) {
        recording_ = open(options.record, "--record");
        if (options.report != "-") report_ = open(options.report, "--report");
        if (recording_ && report_ && real_path(*options.record) == real_path(*options.report))
            throw InputError("--record and --report name the same file");
    }

    void write_recording(const Engine& engine, tt_world world) const {
        recording_->write(engine.get<const char*>(tt_world_recording, world));
        OutputFile::commit({&recording_, 1});
    }

    // Returns what goes to standard output.
    std::string write_report(const Engine& engine, tt_world world) const {
        if (!options_.report) return "";
        std::string report = engine.get<const char*>(tt_world_report, world);
        if (!report_) return report;
        report_->write(report);
        OutputFile::commit({&report_, 1});
        return "";
    }

private:
    std::unique_ptr<OutputFile> open(const std::optional<std::string>& name,
                                     const std::string& option) const {
        if (!name) return nullptr;
        if (name->empty()) throw InputError(option + " needs a file's name");
        std::error_code ignored;
        if (std::filesystem::equivalent(*name, options_.scene, ignored))
            throw InputError(option + " " + *name + " would replace the scene");
        return std::make_unique<OutputFile>(*name);
    }

    const ViewOptions& options_;
    std::unique_ptr<OutputFile> recording_;
    std::unique_ptr<OutputFile> report_;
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
    const Keepsakes keepsakes(options);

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
    if (options.record) {
        rescue = [&] {
            keepsakes.write_recording(engine, world);
            return *options.record;
        };
    }
    taking_input = true;
    try {
        session.run();
    } catch (const std::exception&) {  // the gestures are still worth keeping
        failure = std::current_exception();
    }
    taking_input = false;
    rescue = nullptr;
    if (options.record) keepsakes.write_recording(engine, world);
    if (options.record && !options.quiet) {
        std::fprintf(stderr, "Wrote %s, which `tatter run` replays with --backend %s\n",
                     options.record->c_str(), backend_names.at(backend));
    }
    if (options.record && session.reloaded())
        std::fputs("tatter: warning: the scene was reloaded, so the replay may differ\n", stderr);
    if (failure) std::rethrow_exception(failure);
    return keepsakes.write_report(engine, world);
}

std::string rescue_recording() {
    try {
        return rescue ? rescue() : "";
    } catch (const std::exception&) {
        return "";
    }
}

bool close_gently() {
    if (!taking_input.exchange(false)) return false;
    SDL_Event quit = {};
    quit.type = SDL_EVENT_QUIT;
    return SDL_PushEvent(&quit);
}

}  // namespace tatter::window
