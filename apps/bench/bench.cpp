// tatter bench
#include "bench/drawing.hpp"
#include "bench/field.hpp"
#include "bench/reports.hpp"
#include "bench/scaling.hpp"
#include "bench/shapes.hpp"
#include "bench/solver.hpp"
#include "bench/strip.hpp"
#include "bench/swing.hpp"
#include "commands.hpp"
#include "graphics.hpp"
#include "host.hpp"
#include "scene/load.hpp"
#include "scene_options.hpp"

namespace tatter::cli {
namespace {

// A4 on 64 x 90 nodes hangs from two corners, and a gusty draught lifts it.
constexpr std::string_view hung_paper = R"({"tatter": 1, "seconds": 0.5,
    "air": {"wind": [0.2, 0, 0.8], "gusts": 0.5},
    "sheets": [{"size": [0.21, 0.297], "grid": [64, 90], "material": "office-paper",
        "pins": [{"rect": [-0.105, 0.1485, -0.105, 0.1485]},
                 {"rect": [0.105, 0.1485, 0.105, 0.1485]}]}]})";

}  // namespace

int threads_of(const BenchOptions& options) {
    return options.threads > 0 ? options.threads : core_count();
}

std::string bench(const BenchOptions& options) {
    const auto wanted = [&](std::string_view part) { return options.only.value_or(part) == part; };
    Benchmarks results;
    if (wanted("solver")) {
        results.solver = bench_solver(options, options.scene.name, open_scene(options.scene).scene);
    }
    if (wanted("swing")) {
        results.swing = bench_swing(options);
    }
    if (options.only == "scaling") {
        results.scaling = bench_scaling(options);
    }
    if (wanted("paper")) {
        results.paper =
            bench_solver(options, "hung paper", parse_scene(hung_paper, "paper.tatter"));
    }
    if (wanted("shapes")) {
        results.shapes = bench_shapes(options.rounds);
    }
    if (wanted("strip")) {
        results.strip = bench_strip(options.rounds);
    }
    Graphics graphics;
    const auto drawn = [&](std::string_view part) {
        return wanted(part) &&
               (options.only || (options.backends.empty() && graphics.has_hardware()));
    };
    if (drawn("drawing")) {
        results.drawing = bench_drawing(options, graphics);
    }
    if (drawn("field")) {
        results.field = bench_field(options, graphics);
    }
    return options.json ? bench_json(results) : bench_table(results);
}

}  // namespace tatter::cli
