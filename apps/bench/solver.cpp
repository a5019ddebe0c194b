#include "bench/solver.hpp"

#include <algorithm>
#include <cmath>

#include "bench/phases.hpp"
#include "graphics.hpp"
#include "host.hpp"
#include "progress.hpp"
#include "world/world.hpp"

namespace tatter::cli {
namespace {

struct Contender {
    Backend backend;
    std::shared_ptr<solve::Profile> profile;  // of the step in hand; may be null
    std::unique_ptr<World> world;
    std::vector<double> step_ms = {};
    solve::Profile timed = {};

    // Times the steps from `first` on in which something is awake.
    void run_until(std::int64_t end, std::int64_t first) {
        while (world->steps() < end) {
            const bool was_asleep = world->asleep();
            if (profile) profile->clear();
            const double taken = wall_ms([&] { world->step(); });
            if (world->steps() <= first || (was_asleep && world->asleep())) continue;
            step_ms.push_back(taken);
            if (!profile) continue;
            for (const auto& [name, seconds, calls] : profile->entries())
                timed.add(name, seconds, calls);
        }
    }

    Breakdown breakdown(int nodes) const {
        const double total_ms = spread_of(step_ms).mean * static_cast<double>(step_ms.size());
        return break_down(timed, step_ms.size(), total_ms, nodes);
    }
};

BenchRow summary_of(const Contender& contender, int threads, Graphics& graphics) {
    if (contender.step_ms.empty()) {
        throw InputError("the scene has no step in which something is awake, so nothing was timed");
    }
    const Report report = contender.world->report();
    const bool on_gpu = contender.backend == Backend::gpu;
    BenchRow row;
    row.backend = contender.backend;
    row.hardware = on_gpu ? graphics.device_name() : processor_name();
    row.threads = on_gpu ? 0 : contender.backend == Backend::cpu ? threads : 1;
    row.steps = contender.step_ms.size();
    row.step_ms = spread_of(contender.step_ms);
    row.solver_bytes = report.solver_bytes;
    row.recoveries = report.recoveries;
    for (const SheetReport& sheet : report.sheets) {
        row.broken_warps += sheet.broken_warps;
        row.broken_picks += sheet.broken_picks;
    }
    // Conjugate gradients go round about a quarter of the solver's memory.
    if (contender.backend == Backend::cpu)
        row.read_bandwidth = read_bandwidth(report.solver_bytes / 4, threads);
    return row;
}

void compare_with_scalar(std::vector<BenchRow>& rows) {
    const auto scalar = std::ranges::find(rows, Backend::scalar, &BenchRow::backend);
    if (scalar != rows.end()) {
        for (BenchRow& row : rows) {
            row.speedup = scalar->step_ms.median / row.step_ms.median;
        }
    }
}

std::vector<Backend> backends_of(const BenchOptions& options, Graphics& graphics) {
    if (!options.backends.empty()) return options.backends;
    // cpu comes before scalar, so that the quicker one settles the drape for the cache.
    if (graphics.has_hardware()) return {Backend::cpu, Backend::scalar, Backend::gpu};
    return {Backend::cpu, Backend::scalar};
}

// Processors take turns of a few steps, so that a change in the machine's load touches all alike.
// A GPU runs the gesture in one go: it slows its clock while it waits.
void run_round(std::vector<Contender>& contenders, std::int64_t first, std::int64_t end,
               const std::function<void(double)>& on_progress) {
    constexpr int steps_in_turn = 12;
    for (Contender& contender : contenders) contender.world->reset();
    for (std::int64_t step = 0; step < end; step += steps_in_turn) {
        on_progress(static_cast<double>(step) / static_cast<double>(end));
        for (Contender& contender : contenders) {
            const bool on_gpu = contender.backend == Backend::gpu;
            contender.run_until(on_gpu ? end : std::min(step + steps_in_turn, end), first);
        }
    }
}

}  // namespace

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

BenchResult bench_solver(const BenchOptions& options, const std::string& name, const Scene& scene) {
    const int threads = threads_of(options);
    Progress progress(options.quiet);
    Graphics graphics;
    const auto enter = [&](Backend backend, bool profiled) {
        WorldOptions setup = {graphics.solver(backend, threads), cache_folder(),
                              [&](double share) { progress.show("Settling", share); }};
        if (profiled) setup.solver.profile = std::make_shared<solve::Profile>();
        return Contender{backend, setup.solver.profile, std::make_unique<World>(scene, setup)};
    };
    // Timing each pass slows a GPU, so its breakdown comes from a further round.
    std::vector<Contender> contenders;
    for (const Backend backend : backends_of(options, graphics))
        contenders.push_back(enter(backend, backend != Backend::gpu));
    std::ranges::sort(contenders, {}, &Contender::backend);

    const auto [from, to] = gesture_of(scene);
    const std::int64_t first = std::llround(from / scene.timestep);
    const std::int64_t end = std::llround(to / scene.timestep);
    for (int round = 1; round <= options.rounds; ++round) {
        const std::string task =
            "Round " + std::to_string(round) + " of " + std::to_string(options.rounds);
        run_round(contenders, first, end, [&](double share) { progress.show(task, share); });
    }

    BenchResult result = {name, 0, from, to, options.rounds, {}};
    for (const SheetReport& sheet : contenders.front().world->report().sheets) {
        result.nodes += sheet.nodes;
    }
    for (Contender& contender : contenders) {
        BenchRow& row = result.rows.emplace_back(summary_of(contender, threads, graphics));
        if (!contender.profile) {
            contender.world.reset(nullptr);
            contender = enter(contender.backend, true);
            contender.run_until(end, first);
        }
        row.breakdown = contender.breakdown(result.nodes);
    }
    compare_with_scalar(result.rows);
    return result;
}

}  // namespace tatter::cli
