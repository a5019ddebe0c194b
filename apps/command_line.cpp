// From the words of a command line to a command.
#include <CLI/CLI.hpp>
#include <charconv>

#include "commands.hpp"
#include "edit.hpp"
#include "host.hpp"
#include "lab_command.hpp"
#include "last_words.hpp"
#include "scene/describe.hpp"
#include "scene/file_formats.hpp"
#include "scene/limits.hpp"
#include "scene/presets.hpp"
#include "scene/quality.hpp"
#include "scene/wording.hpp"
#include "scene_options.hpp"
#include "window/view.hpp"

namespace tatter::cli {
namespace {

// One value of an option, with the conversions that say what is allowed when they fail.
struct Argument {
    std::string option;
    std::string text;

    [[noreturn]] void refuse(const std::string& allowed) const {
        throw InputError(option + " must be " + allowed + ", not \"" + excerpt(text) + "\"");
    }

    template <class T>
    static std::optional<T> parse(const std::string& word, T low, T high) {
        const std::string digits = CLI::detail::trim_copy(word);
        const char* const end = digits.data() + digits.size();
        T value{};
        const std::from_chars_result result = std::from_chars(digits.data(), end, value);
        const bool valid = result.ec == std::errc() && result.ptr == end;
        return valid && value >= low && value <= high ? std::optional(value) : std::nullopt;
    }

    template <class T>
    T number(T low, T high) const {
        if (const std::optional<T> value = parse(text, low, high)) {
            return *value;
        }
        refuse((std::is_integral_v<T> ? "a whole number from " : "a number from ") +
               number_text(low) + " to " + number_text(high));
    }

    template <class T>
    std::array<T, 2> pair(const char* separators, T low, T high, const std::string& allowed) const {
        if (const std::size_t at = text.find_first_of(separators); at != std::string::npos) {
            const std::optional<T> first = parse(text.substr(0, at), low, high);
            const std::optional<T> second = parse(text.substr(at + 1), low, high);
            if (first && second) {
                return {*first, *second};
            }
        }
        refuse(allowed);
    }

    std::array<int, 2> size() const {
        return pair("xX", 1, limits::picture_side,
                    "WxH such as 1280x720, with each side from 1 to " +
                        std::to_string(limits::picture_side));
    }

    std::size_t index_in(std::span<const std::string_view> names, const char* others = "") const {
        const auto found = std::ranges::find(names, lower_case(text));
        if (found == names.end()) {
            refuse("one of " + (others + joined({names.begin(), names.end()})));
        }
        return found - names.begin();
    }
};

using Reader = std::function<void(const Argument&)>;

// Given twice, its last value counts unless `read` collects them.
CLI::Option* add_option(CLI::App& command, const std::string& name, const char* value,
                        const char* help, const Reader& read) {
    const auto read_all = [name, read](const CLI::results_t& texts) {
        for (const std::string& text : texts) {
            read({name, text});
        }
        return true;
    };
    return command.add_option(name, read_all, help)->type_name(value)->take_all();
}

CLI::Option* add_scene(CLI::App& command, SceneChoice& scene) {
    add_option(command, "--set", "PATH=JSON",
               "Override a key, such as sheets.0.wear.amount=0.5 or stock=kraft; may be repeated",
               [&scene](const Argument& value) { scene.overrides.push_back(value.text); });
    add_option(command, "--quality", "LEVEL",
               "Resolution: lowest, low, medium (default), high, highest, or auto for this machine",
               [&scene](const Argument& value) {
                   const std::string_view level = quality_names[value.index_in(quality_names)];
                   scene.overrides.push_back("quality.level=" + std::string(level));
               });
    return command
        .add_option("SCENE", scene.name,
                    "A preset's name, or a .tatter, .paper, .field, .stage or .wif file")
        ->type_name("");
}

void add_changed_scene(CLI::App& command, SceneChoice& scene) {
    add_option(command, "--preset", "NAME", "Merge the file over this preset",
               [&scene](const Argument& value) { scene.preset = value.text; });
    add_option(command, "--image", "FILE", "Put this picture on the front of the first sheet",
               [&scene](const Argument& value) { scene.image = value.text; });
    add_option(command, "--images", "DIR", "Show each picture of this folder on a sheet of a field",
               [&scene](const Argument& value) { scene.images = value.text; });
    add_scene(command, scene)->required();
}

void add_shared_options(CLI::App& command, int& threads, bool& quiet) {
    add_option(command, "--threads", "N", "Threads for cpu (default 0: one for each core)",
               [&threads](const Argument& value) { threads = value.number(0, 256); });
    command.add_flag("-q,--quiet", quiet, "Show no progress");
}

void add_state_options(CLI::App& command, RunOptions& options) {
    const auto file = [&](const char* name, std::optional<std::string>& path, const char* help) {
        return add_option(command, name, "FILE", help, [&path](const Argument& value) {
            if (value.text.empty()) {
                value.refuse("a file's name");
            }
            path = value.text;
        });
    };
    CLI::Option* const frames =
        add_option(command, "--frames", "A:B", "Write only frames A to B, counted from 0",
                   [&](const Argument& value) {
                       const char* const allowed = "A:B such as 0:29, with A no later than B";
                       options.frames = value.pair(":", 0, 1'000'000'000, allowed);
                       if ((*options.frames)[0] > (*options.frames)[1]) {
                           value.refuse(allowed);
                       }
                   });
    CLI::Option* const save = file("--save", options.save, "Write a checkpoint at the end");
    CLI::Option* const resume = file("--resume", options.resume, "Carry on from a checkpoint");
    CLI::Option* const cache =
        file("--save-cache", options.save_cache, "Keep every frame, for --from-cache to draw")
            ->excludes(frames, resume);
    file("--from-cache", options.from_cache, "Take the frames from a cache, and simulate nothing")
        ->excludes(save, resume, cache, "--report", "--probe")
        ->needs("--output");
}

void add_run_options(CLI::App& command, RunOptions& options) {
    add_option(
        command, "-o,--output", "FILE",
        "Write .png or .obj (the last frame, or every frame with %04d in the name), or .mp4, "
        ".webm, .mov, .gif or .glb (the clip); may be repeated",
        [&](const Argument& value) { options.outputs.push_back(value.text); });
    add_option(command, "--report", "FILE", "Write the report as JSON; - is standard output",
               [&](const Argument& value) { options.report = value.text; });
    add_option(
        command, "--seconds", "S", "Length of the run; 0 is the first frame",
        [&](const Argument& value) { options.seconds = value.number(0.0, limits::seconds); });
    add_option(command, "--fps", "N", "Frames a second (default 30)",
               [&](const Argument& value) { options.fps = value.number(0.1, 1000.0); });
    add_option(
        command, "--size", "WxH",
        "Picture size (default 1280x720 or as suits the paper; less for a clip without a GPU)",
        [&](const Argument& value) {
            const auto [width, height] = value.size();
            options.size = PictureSize{width, height};
        });
    add_option(command, "--show", "VIEW", "final (default), normals, wear, presence or strain",
               [&](const Argument& value) { options.view = value.index_in(view_names); });
    command.add_flag("--transparent", options.transparent,
                     "Leave out the background, in .png, .webm, .mov and .gif");
    add_option(command, "--probe", "X,Y",
               "Report where this point of the first sheet ends up; may be repeated",
               [&](const Argument& value) {
                   options.probes.push_back(
                       value.pair(",", -1e9, 1e9, "X,Y in the file's units, such as 0.1,-0.05"));
               });
    add_option(command, "--scroll", "UNITS", "Pay out this much of a strip; negative rewinds",
               [&](const Argument& value) { options.scroll = value.number(-1e5, 1e5); });
    add_option(command, "--feed", "S", "Time that --scroll takes (default 3/4 of the run)",
               [&](const Argument& value) { options.feed = value.number(0.001, limits::seconds); });
    add_state_options(command, options);
    add_changed_scene(command, options.scene);
    add_option(
        command, "--backend", "NAME",
        "auto (default: a hardware GPU, else cpu), cpu, scalar or gpu", [&](const Argument& value) {
            options.backend.reset();
            if (lower_case(value.text) != "auto") {
                options.backend = static_cast<Backend>(value.index_in(backend_names, "auto, "));
            }
        });
    add_shared_options(command, options.threads, options.quiet);
}

void add_view_options(CLI::App& command, window::ViewOptions& options, SceneChoice& scene) {
    add_option(command, "--size", "WxH",
               "Size in logical pixels (default 1280x720, or 640x400 without a GPU)",
               [&](const Argument& value) { options.size = value.size(); });
    add_option(command, "--record", "FILE", "On closing, write the gestures as a scene to run",
               [&](const Argument& value) { options.record = value.text; });
    add_option(command, "--report", "FILE", "On closing, write the report; - is standard output",
               [&](const Argument& value) { options.report = value.text; });
    command.add_flag("--scripted", options.scripted, "Play the scene's own grabs too");
    add_option(command, "--show", "VIEW", "final (default), normals, wear, presence or strain",
               [&](const Argument& value) {
                   options.show = static_cast<tt_show>(value.index_in(view_names));
               });
    add_option(command, "--preset", "NAME", "Merge the file over this preset",
               [&](const Argument& value) { options.preset = value.text; });
    add_scene(command, scene)->required();
    add_option(
        command, "--backend", "NAME",
        "auto (default: a hardware GPU, else cpu), cpu, scalar or gpu", [&](const Argument& value) {
            constexpr std::array backends = {TT_BACKEND_SCALAR, TT_BACKEND_CPU, TT_BACKEND_GPU};
            options.backend.reset();
            if (lower_case(value.text) != "auto")
                options.backend = backends[value.index_in(backend_names, "auto, ")];
        });
    add_shared_options(command, options.threads, options.quiet);
}

void add_bench_options(CLI::App& command, BenchOptions& options) {
    command.add_flag("--json", options.json, "Print JSON instead of a table");
    add_option(
        command, "--only", "PART",
        "solver, swing, scaling, paper, shapes, strip, drawing or field (default: all but scaling; "
        "the last two on a GPU)",
        [&](const Argument& value) { options.only = bench_names[value.index_in(bench_names)]; });
    add_option(command, "--backends", "LIST",
               "Some of scalar,cpu,gpu (default: all, but gpu only on a hardware GPU)",
               [&](const Argument& value) {
                   const auto backend = static_cast<Backend>(value.index_in(backend_names));
                   if (std::ranges::count(options.backends, backend) == 0) {
                       options.backends.push_back(backend);
                   }
               })
        ->delimiter(',');
    add_option(command, "--rounds", "N", "Times that each back end runs the gesture (default 3)",
               [&](const Argument& value) { options.rounds = value.number(1, 1000); });
    add_scene(command, options.scene)->description("A preset or a file (default denim)");
    add_shared_options(command, options.threads, options.quiet);
}

void add_lab_options(CLI::App& command, LabOptions& options) {
    lab::Plan& plan = options.plan;
    command
        .add_option("SCENE", options.scene,
                    "Test the material of this file's first sheet, and nothing else")
        ->type_name("");
    command.add_flag("--json", options.json, "Print JSON instead of a table");
    command.add_flag("--quick", plan.quick, "Take one step length, and leave out the slow runs");
    const std::vector<std::string_view> names = lab::experiment_names();
    add_option(command, "--only", "LIST",
               ("Some of " + joined({names.begin(), names.end()})).c_str(),
               [&plan, names](const Argument& value) {
                   plan.only.emplace_back(names[value.index_in(names)]);
               })
        ->delimiter(',');
    add_option(
        command, "--grid", "GRID", "coarse or fine (default: both)", [&](const Argument& value) {
            plan.fine = {value.index_in(std::array<std::string_view, 2>{"coarse", "fine"}) == 1};
        });
    add_option(command, "--rate", "N", "Steps in a second (default: both 120 and 240)",
               [&](const Argument& value) { plan.rates = {value.number(10, 10'000)}; });
    add_option(command, "--set", "PATH=JSON",
               "Override a key in every scene, such as solver.newtonIterations=2; may be repeated",
               [&](const Argument& value) { plan.overrides.push_back(value.text); });
    add_option(command, "--save", "DIR", "Write each scene into this folder",
               [&](const Argument& value) { options.save = value.text; });
    add_option(command, "--plot", "FILE", "Write the cantilever's curve as SVG",
               [&](const Argument& value) { options.plot = value.text; });
    add_option(command, "--backend", "NAME", "cpu (default), scalar or gpu",
               [&](const Argument& value) {
                   plan.backend.backend = static_cast<Backend>(value.index_in(backend_names));
               });
    add_shared_options(command, plan.backend.threads, options.quiet);
}

std::string preset_list() {
    std::size_t widest = 0;
    for (const Preset& preset : presets()) {
        widest = std::max(widest, preset.name.size());
    }
    std::string text;
    for (const Preset& preset : presets()) {
        text.append(preset.name).append(widest + 2 - preset.name.size(), ' ');
        text.append(preset.summary()).append("\n");
    }
    return text;
}

// The library's own message for an unknown command does not name it.
void check_command(const CLI::App& app, std::string_view word) {
    std::vector<std::string> names;
    for (const CLI::App* command : app.get_subcommands({})) {
        names.push_back(command->get_name());
    }
    if (!word.starts_with('-') && std::ranges::find(names, word) == names.end()) {
        const std::string problem =
            word.empty() ? "no command was given. "
                         : "\"" + excerpt(word) + "\" is not a command. " + suggestion(word, names);
        throw InputError(problem + "The commands are " + joined(names) + "; see tatter --help");
    }
}

}  // namespace

std::string execute(int count, const char* const* words) {
    CLI::App app("Simulates thin sheets that can be held and torn.", "tatter");
    app.set_version_flag("--version", "tatter " TATTER_VERSION);
    app.require_subcommand(1);
    app.footer("Try: tatter run denim -o denim.mp4");
    std::string output;

    RunOptions run_options;
    CLI::App* command = app.add_subcommand("run", "Simulate a scene, and write what is asked for");
    add_run_options(*command, run_options);
    command->callback([&] { output = run(run_options); });

    SceneChoice scene;
    window::ViewOptions view_options;
    command = app.add_subcommand("view", "Open a window, and handle the scene in it");
    add_view_options(*command, view_options, scene);
    command->callback([&] {
        view_options.scene = scene.name;
        view_options.settings = scene.overrides;
        view_options.cache_folder = cache_folder();
        watch_graphics_driver();
        output = window::view(view_options);
    });

    bool minimal = false;
    command = app.add_subcommand("check", "Validate a scene, and print it with every default");
    add_changed_scene(*command, scene);
    command->add_flag("--minimal", minimal, "Print it with no defaults instead");
    command->callback([&] {
        const SceneFile file = open_scene(scene);
        output = format_json(minimal ? *file.minimal : *file.full);
    });

    command = app.add_subcommand("presets", "List the built-in scenes");
    command->callback([&] { output = preset_list(); });

    bool markdown = false;
    Format format = Format::tatter;
    command = app.add_subcommand("schema", "Print the JSON Schema of a file format");
    add_option(*command, "FORMAT", "", "tatter (default), paper, field or stage",
               [&](const Argument& value) {
                   std::vector<std::string_view> names;
                   for (const FileFormat& one : file_formats()) {
                       names.emplace_back(one.name);
                   }
                   format = file_formats()[value.index_in(names)].format;
               });
    command->add_flag("--markdown", markdown, "Print the reference page instead");
    command->callback([&] { output = (markdown ? reference_page : json_schema_text)(format); });

    BenchOptions bench_options;
    command = app.add_subcommand("bench", "Time the solver, phase by phase and against Jolt");
    add_bench_options(*command, bench_options);
    command->callback([&] { output = bench(bench_options); });

    LabOptions lab_options;
    command = app.add_subcommand("lab", "Run physical experiments; print measured beside expected");
    add_lab_options(*command, lab_options);
    command->callback([&] { output = run_lab(lab_options); });

    app.add_subcommand("edit", "Serve the editor on loopback");

    const std::string first = count > 1 ? words[1] : "";
    if (first == "help") {
        return app.help();
    }
    if (first == "edit") {
        edit({words + 2, words + count});
    }
    check_command(app, first);
    try {
        app.parse(count, words);
    } catch (const CLI::Success& request) {  // for help or the version
        std::ostringstream text;
        app.exit(request, text, text);
        return text.str();
    } catch (const CLI::ParseError& error) {
        throw InputError(std::string(error.what()) + "; see tatter " +
                         (first.starts_with('-') ? "" : first + " ") + "--help");
    }
    return output;
}

}  // namespace tatter::cli
