#include "bench/scaling.hpp"

#include <cmath>

#include "bench/phases.hpp"
#include "bench/solver.hpp"
#include "graphics.hpp"
#include "host.hpp"
#include "math/archive.hpp"
#include "progress.hpp"
#include "scene_options.hpp"
#include "world/world.hpp"

namespace tatter::cli {
namespace {

// One thread would take minutes over a fine grid, so it repeats only one step in so many, from the
// same state.
constexpr int steps_between_samples = 15;

struct Resolution {
    std::shared_ptr<solve::Profile> profile;
    std::unique_ptr<World> world;
    std::unique_ptr<World> on_one_thread;
    std::vector<double> step_ms;
    std::vector<double> sampled_ms;
    std::vector<double> one_thread_ms;

    void time_step(bool sampled) {
        if (sampled && on_one_thread) {
            Archive saving;
            world->keep(saving);
            const Bytes state = saving.take();
            Archive loading(state);
            on_one_thread->keep(loading);
        }
        step_ms.push_back(wall_ms([&] { world->step(); }));
        if (!sampled || !on_one_thread) return;
        sampled_ms.push_back(step_ms.back());
        one_thread_ms.push_back(wall_ms([&] { on_one_thread->step(); }));
    }

    ScalingBench::Row summary() const {
        const Report report = world->report();
        ScalingBench::Row row;
        for (const SheetReport& sheet : report.sheets) row.nodes += sheet.nodes;
        row.step_ms = spread_of(step_ms);
        row.solver_bytes = report.solver_bytes;
        if (on_one_thread) {
            row.one_thread_ms = spread_of(one_thread_ms).mean;
            row.thread_speedup = *row.one_thread_ms / spread_of(sampled_ms).mean;
        }
        if (profile) {
            const double total_ms = row.step_ms.mean * static_cast<double>(step_ms.size());
            row.breakdown = break_down(*profile, step_ms.size(), total_ms, row.nodes);
        }
        return row;
    }
};

Scene refined(Scene scene) {
    for (SheetSpec& sheet : scene.sheets) {
        const auto [warps, picks] = sheet.yarns_per_span;
        if (sheet.is_paper() || warps % 3 != 0 || picks % 3 != 0)
            throw InputError("scaling needs woven sheets whose yarnsPerSpan are multiples of 3");
        sheet.yarns_per_span = {warps / 3, picks / 3};
    }
    return scene;
}

}  // namespace

ScalingBench bench_scaling(const BenchOptions& options) {
    const Scene scene = open_scene(options.scene).scene;
    const std::array scenes = {scene, refined(scene)};
    const auto [from, to] = gesture_of(scene);
    const std::int64_t first = std::llround(from / scene.timestep);
    const std::int64_t end = std::llround(to / scene.timestep);
    if (end <= first) throw InputError("the scene has no step to time");

    Progress progress(options.quiet);
    Graphics graphics;
    const Backend backend = options.backends.empty() ? Backend::cpu : options.backends[0];
    const int threads = backend == Backend::cpu ? threads_of(options) : 1;
    std::array<Resolution, 2> resolutions;
    for (std::size_t i = 0; Resolution& resolution : resolutions) {
        WorldOptions setup = {graphics.solver(backend, threads), cache_folder(),
                              [&](double share) { progress.show("Settling", share); }};
        if (backend != Backend::gpu)
            setup.solver.profile = resolution.profile = std::make_shared<solve::Profile>();
        resolution.world = std::make_unique<World>(scenes[i], setup);
        setup.solver = {Backend::cpu, 1, nullptr};
        if (threads > 1) resolution.on_one_thread = std::make_unique<World>(scenes[i], setup);
        while (resolution.world->steps() < first) resolution.world->step();
        if (resolution.profile) resolution.profile->clear();
        ++i;
    }
    for (std::int64_t turn = first; turn < end; turn += steps_between_samples) {
        progress.show("Scaling",
                      static_cast<double>(turn - first) / static_cast<double>(end - first));
        const std::int64_t last = std::min(turn + steps_between_samples, end) - 1;
        for (Resolution& resolution : resolutions) {
            for (std::int64_t step = turn; step <= last; ++step) resolution.time_step(step == last);
        }
    }
    const bool on_gpu = backend == Backend::gpu;
    return {options.scene.name,
            backend,
            on_gpu ? graphics.device_name() : processor_name(),
            on_gpu ? 0 : threads,
            {resolutions[0].summary(), resolutions[1].summary()}};
}

}  // namespace tatter::cli
