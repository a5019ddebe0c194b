// tatter bench
#include <algorithm>
#include <chrono>
#include <cmath>
#include <numeric>

#include "bench_drawing.hpp"
#include "bench_field.hpp"
#include "bench_shapes.hpp"
#include "bench_strip.hpp"
#include "commands.hpp"
#include "graphics.hpp"
#include "host.hpp"
#include "math/percentile.hpp"
#include "progress.hpp"
#include "reports.hpp"
#include "scene/load.hpp"
#include "scene_options.hpp"
#include "world/world.hpp"

namespace tatter::cli {
namespace {

struct Contender {
    Backend backend;
    std::unique_ptr<World> world;
    std::vector<double> step_ms;
};

// From the first grab until the recoil from the last release; with no grabs, the whole scene.
Pair gesture_of(const Scene& scene) {
    constexpr double recoil = 0.3;  // s
    double from = scene.seconds;
    double to = 0;
    for (const SheetSpec& sheet : scene.sheets) {
        for (const GrabSpec& grab : sheet.grabs) {
            from = std::min(from, grab.start);
            to = std::max(to, grab.release.value_or(scene.seconds) + recoil);
        }
    }
    return from < scene.seconds ? Pair{from, std::min(to, scene.seconds)} : Pair{0, scene.seconds};
}

// Times the steps from `first` on in which something is awake.
void run_round(Contender& contender, std::int64_t first, std::int64_t end,
               const std::function<void(double)>& on_progress) {
    using Clock = std::chrono::steady_clock;
    World& world = *contender.world;
    world.reset();
    while (world.steps() < end) {
        const bool was_asleep = world.asleep();
        const Clock::time_point start = Clock::now();
        world.step();
        const std::chrono::duration<double, std::milli> taken = Clock::now() - start;
        if (world.steps() > first && !(was_asleep && world.asleep())) {
            contender.step_ms.push_back(taken.count());
        }
        on_progress(static_cast<double>(world.steps()) / static_cast<double>(end));
    }
}

BenchRow summary_of(const Contender& contender, int threads, Graphics& graphics) {
    const std::vector<double>& times = contender.step_ms;
    if (times.empty()) {
        throw InputError("the scene has no step in which something is awake, so nothing was timed");
    }
    const Report report = contender.world->report();
    const bool on_gpu = contender.backend == Backend::gpu;
    BenchRow row;
    row.backend = contender.backend;
    row.hardware = on_gpu ? graphics.device_name() : processor_name();
    row.threads = on_gpu ? 0 : contender.backend == Backend::cpu ? threads : 1;
    row.steps = times.size();
    row.median_ms = percentile(times, 0.5);
    row.p95_ms = percentile(times, 0.95);
    row.mean_ms =
        std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
    row.solver_bytes = report.solver_bytes;
    row.recoveries = report.recoveries;
    for (const SheetReport& sheet : report.sheets) {
        row.broken_warps += sheet.broken_warps;
        row.broken_picks += sheet.broken_picks;
    }
    return row;
}

void compare_with_scalar(std::vector<BenchRow>& rows) {
    const auto scalar = std::ranges::find(rows, Backend::scalar, &BenchRow::backend);
    if (scalar != rows.end()) {
        for (BenchRow& row : rows) {
            row.speedup = scalar->median_ms / row.median_ms;
        }
    }
}

// A4 on 64 x 90 nodes hangs from two corners, and a gusty draught lifts it.
constexpr std::string_view hung_paper = R"({"tatter": 1, "seconds": 0.5,
    "air": {"wind": [0.2, 0, 0.8], "gusts": 0.5},
    "sheets": [{"size": [0.21, 0.297], "grid": [64, 90], "material": "office-paper",
        "pins": [{"rect": [-0.105, 0.1485, -0.105, 0.1485]},
                 {"rect": [0.105, 0.1485, 0.105, 0.1485]}]}]})";

BenchResult bench_solver(const BenchOptions& options, const std::string& name, const Scene& scene) {
    const int threads = options.threads > 0 ? options.threads : core_count();
    Progress progress(options.quiet);
    Graphics graphics;
    std::vector<Backend> backends = options.backends;
    if (backends.empty()) {
        // cpu comes before scalar, so that the quicker one settles the drape for the cache.
        backends = {Backend::cpu, Backend::scalar};
        if (graphics.has_hardware()) {
            backends.push_back(Backend::gpu);
        }
    }
    std::vector<Contender> contenders;
    for (const Backend backend : backends) {
        const WorldOptions setup = {graphics.solver(backend, threads), cache_folder(),
                                    [&](double share) { progress.show("Settling", share); }};
        contenders.push_back({backend, std::make_unique<World>(scene, setup), {}});
    }
    std::ranges::sort(contenders, {}, &Contender::backend);

    // The back ends take turns, so that a change in the machine's load touches all alike.
    const auto [from, to] = gesture_of(scene);
    for (int round = 1; round <= options.rounds; ++round) {
        for (Contender& contender : contenders) {
            const std::string task = "Round " + std::to_string(round) + " of " +
                                     std::to_string(options.rounds) + " on " +
                                     name_of(contender.backend);
            run_round(contender, std::llround(from / scene.timestep),
                      std::llround(to / scene.timestep),
                      [&](double share) { progress.show(task, share); });
        }
    }

    BenchResult result = {name, 0, from, to, options.rounds, {}};
    for (const SheetReport& sheet : contenders.front().world->report().sheets) {
        result.nodes += sheet.nodes;
    }
    for (Contender& contender : contenders) {
        result.rows.push_back(summary_of(contender, threads, graphics));
    }
    compare_with_scalar(result.rows);
    return result;
}

}  // namespace

std::string bench(const BenchOptions& options) {
    const auto wanted = [&](std::string_view part) { return options.only.value_or(part) == part; };
    Benchmarks results;
    if (wanted("solver")) {
        results.solver = bench_solver(options, options.scene.name, open_scene(options.scene).scene);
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
