#include "bench/swing.hpp"

#include <dlfcn.h>

#include <functional>

#include "bench/jolt/jolt_cloth.hpp"
#include "host.hpp"
#include "progress.hpp"
#include "scene/load.hpp"
#include "scene/wording.hpp"
#include "world/world.hpp"

namespace tatter::cli {
namespace {

// Denim's yarns without their crimp, in bundles that give the nodes asked for.
Scene swinging_scene(int side, const std::vector<std::string>& overrides) {
    Scene scene = parse_scene(R"({"tatter": 1, "gravity": [0, 0, -9.81], "air": {"density": 0},
        "solver": {"selfContact": false, "sleep": false},
        "sheets": [{"size": [1, 1], "material": "denim", "yarnsPerSpan": [8, 8],
            "pins": [{"rect": [-0.5, 0.499, -0.499, 0.5]}, {"rect": [0.499, 0.499, 0.5, 0.5]}]}]})",
                              "swing.tatter", overrides);
    scene.damping = swing::damping;
    SheetSpec& sheet = scene.sheets.at(0);
    MaterialSpec& material = sheet.material;
    material.areal_density = swing::areal_density;
    material.shear = swing::shear;
    material.bending = {swing::bending, swing::bending};
    for (int axis = 0; YarnSpec* const yarn : {&material.warp, &material.weft}) {
        const double spacing = 1.0 / ((side - 1) * sheet.yarns_per_span[axis++]);
        for (double* const force : {&yarn->straight_stiffness, &yarn->compression_stiffness,
                                    &yarn->viscosity, &yarn->strength})
            *force *= spacing / yarn->spacing;
        yarn->initial_stiffness = yarn->straight_stiffness;
        yarn->spacing = spacing;
    }
    return scene;
}

class TatterCloth final : public SwingingCloth {
public:
    TatterCloth(const Scene& scene, int threads)
        : world_(scene, {{Backend::cpu, threads, nullptr}, {}, {}}) {}

    void advance_frame() override {
        ++frames_;
        while (world_.time() < (frames_ * swing::frame) - 1e-6) world_.step();
    }
    void read(std::vector<Vec3f>& positions) override {
        for (std::size_t node = 0; const SurfaceNode& shown : world_.surface(0).nodes)
            positions.at(node++) = shown.position;
    }

private:
    World world_;
    int frames_ = 0;
};

// Null without the module, or on a processor that cannot run it.
decltype(&tatter_new_jolt_cloth) find_jolt() {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") == 0) return nullptr;
#endif
    std::error_code failure;
    const auto program = std::filesystem::read_symlink("/proc/self/exe", failure);
    if (failure) return nullptr;
    void* const module = dlopen((program.parent_path() / "libtatter_jolt.so").c_str(), RTLD_NOW);
    if (module == nullptr) return nullptr;
    return reinterpret_cast<decltype(&tatter_new_jolt_cloth)>(
        dlsym(module, "tatter_new_jolt_cloth"));
}

struct Entrant {
    std::string engine;
    std::string settings;
    std::function<SwingingCloth*()> make;
};

// Those that jolt_search finds: the quickest cloth, and the quickest of all.
std::array<JoltSettings, 2> best_for_jolt(int side) {
    using Shear = JoltSettings::Shear;
    using Bend = JoltSettings::Bend;
    constexpr auto tethers = JoltSettings::Tethers::euclidean;
    return {{{side == 28 ? 18 : 60, Shear::elastic, Bend::distance, tethers},
             {side == 28 ? 23 : 84, Shear::none, Bend::none, tethers, 1.005f}}};
}

std::vector<Entrant> entrants_for(int side, int threads, const BenchOptions& options) {
    const Scene scene =
        swinging_scene(side, options.only ? options.scene.overrides : std::vector<std::string>{});
    const std::string settings = number_text(1 / scene.timestep) + " steps a second, up to " +
                                 std::to_string(scene.solver.newton_iterations) + " x " +
                                 std::to_string(scene.solver.linear_iterations) + " iterations";
    std::vector<Entrant> entrants = {
        {"tatter", settings, [=] { return new TatterCloth(scene, threads); }}};
    if (const auto new_jolt = find_jolt()) {
        for (const JoltSettings& jolt : best_for_jolt(side)) {
            entrants.push_back({jolt.bend == JoltSettings::Bend::none ? "jolt net" : "jolt",
                                jolt.text(), [=] { return new_jolt(side, threads, &jolt); }});
        }
    }
    return entrants;
}

// Engines take turns of a few frames: long enough to warm the caches, and short enough that a
// change in the machine's load touches all alike.
std::vector<SwingBench::Row> race(int side, int threads, const BenchOptions& options) {
    constexpr int frames_in_turn = 20;
    static_assert(swing::frames % frames_in_turn == 0);
    const std::vector<Entrant> entrants = entrants_for(side, threads, options);
    std::vector<std::vector<double>> times(entrants.size());
    std::vector<SwingGauge> gauges(entrants.size(), SwingGauge(side));
    Progress progress(options.quiet);
    for (int round = 0; round < options.rounds; ++round) {
        std::vector<std::unique_ptr<SwingingCloth>> cloths;
        cloths.reserve(entrants.size());
        for (const Entrant& entrant : entrants) cloths.emplace_back(entrant.make());
        for (int frame = 0; frame < swing::frames; frame += frames_in_turn) {
            progress.show("Swinging " + std::to_string(side * side) + " nodes",
                          (round + (1.0 * frame / swing::frames)) / options.rounds);
            for (std::size_t i = 0; i < cloths.size(); ++i) {
                for (int k = 0; k < frames_in_turn; ++k) {
                    times[i].push_back(wall_ms([&] { cloths[i]->advance_frame(); }));
                    if (round == 0) gauges[i].observe(*cloths[i]);
                }
            }
        }
    }
    std::vector<SwingBench::Row> rows;
    rows.reserve(entrants.size());
    for (std::size_t i = 0; i < entrants.size(); ++i) {
        const Spread frame_ms = spread_of(times[i]);
        rows.push_back({side, entrants[i].engine, entrants[i].settings, frame_ms,
                        frame_ms.mean / spread_of(times[0]).mean, gauges[i].stretch_p99(),
                        gauges[i].crossing()});
    }
    return rows;
}

}  // namespace

SwingBench bench_swing(const BenchOptions& options) {
    SwingBench result = {processor_name(), threads_of(options), find_jolt() != nullptr, {}};
    for (const int side : {28, 100})
        std::ranges::move(race(side, result.threads, options), std::back_inserter(result.rows));
    return result;
}

}  // namespace tatter::cli
