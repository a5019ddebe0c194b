#include "bench/strip.hpp"

#include "host.hpp"
#include "math/percentile.hpp"
#include "scene/load.hpp"
#include "world/world.hpp"

namespace tatter::cli {
namespace {

// 28 x 28 nodes, let go level from two corners.
constexpr std::string_view swinging_sheet = R"({"tatter": 1, "sheets": [{
    "size": [0.094, 0.094], "material": "office-paper", "grid": [28, 28], "rotation": [-90, 0, 0],
    "pins": [{"rect": [-0.047, 0.046, -0.045, 0.048]}, {"rect": [0.045, 0.046, 0.047, 0.048]}]}]})";

}  // namespace

StripBench bench_strip(int rounds) {
    constexpr double feed_seconds = 7;
    constexpr double scroll = 17;  // all but empties the roll
    constexpr int frames = 60;     // the last second of the feed
    Scene roll = load_scene("toilet-roll");
    roll.sheets[0].strip->feed = {{feed_seconds, scroll}};
    WorldOptions options;
    options.solver.backend = Backend::cpu;
    options.solver.threads = 1;
    World strip(roll, options);
    World sheet(parse_scene(swinging_sheet, "sheet.tatter"), options);

    std::vector<double> frame_ms;
    std::vector<double> mesh_ms;
    std::vector<double> step_ms;
    for (int round = 0; round < rounds; ++round) {
        strip.reset();
        sheet.reset();
        while (strip.time() < feed_seconds - 1) strip.step();
        for (int frame = 0; frame < frames; ++frame) {
            frame_ms.push_back(processor_ms([&] { strip.update(1.0 / frames); }));
            mesh_ms.push_back(processor_ms([&] { strip.snapshot(); }));
            step_ms.push_back(processor_ms([&] { sheet.step(); }));
        }
    }
    return {strip.report().sheets[0].nodes,
            sheet.report().sheets[0].nodes,
            sheet.scene().sheets[0].material.base,
            processor_name(),
            percentile(frame_ms, 0.5),
            percentile(mesh_ms, 0.5),
            percentile(step_ms, 0.5)};
}

}  // namespace tatter::cli
