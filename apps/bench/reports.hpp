// The results of `bench` as text. Scripts depend on the names in the JSON.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solve/backend.hpp"

namespace tatter::cli {

struct Spread {
    double median = 0;
    double p95 = 0;
    double mean = 0;
};

Spread spread_of(const std::vector<double>& times);

// Means over the timed steps.
struct Breakdown {
    struct Phase {
        std::string name;
        double ms = 0;
    };
    struct Kernel {
        std::string name;
        double ms = 0;
        double calls = 0;
        double traffic = 0;  // GB/s of the data that it must touch; 0 if that is not known
    };

    std::vector<Phase> phases;    // the same for every back end
    std::vector<Kernel> kernels;  // heaviest first
};

struct BenchRow {
    Backend backend = Backend::cpu;
    std::string hardware;
    int threads = 0;        // 0 on a GPU
    std::size_t steps = 0;  // timed, over all rounds
    Spread step_ms;
    std::optional<double> speedup;  // of the median over scalar's, if that ran
    std::size_t solver_bytes = 0;
    int broken_warps = 0;
    int broken_picks = 0;
    int recoveries = 0;
    Breakdown breakdown;
    std::optional<double> read_bandwidth;  // GB/s, with the same threads
};

struct BenchResult {
    std::string scene;
    int nodes = 0;
    double from = 0;  // s of scene time
    double to = 0;
    int rounds = 0;
    std::vector<BenchRow> rows;
};

struct SwingBench {
    struct Row {
        int side = 0;  // nodes
        std::string engine;
        std::string settings;
        Spread frame_ms;
        double ratio = 1;  // of the mean to Tatter's
        double stretch_p99 = 0;
        std::optional<double> crossing;  // s
    };

    std::string hardware;
    int threads = 0;
    bool has_jolt = false;
    std::vector<Row> rows;
};

struct ScalingBench {
    struct Row {
        int nodes = 0;
        Spread step_ms;
        std::size_t solver_bytes = 0;
        std::optional<double> one_thread_ms;  // mean of the sampled steps
        std::optional<double> thread_speedup;
        Breakdown breakdown;  // empty on a GPU
    };

    std::string scene;
    Backend backend = Backend::cpu;
    std::string hardware;
    int threads = 0;        // 0 on a GPU
    std::vector<Row> rows;  // coarse, then fine
};

struct ShapeBench {
    std::vector<std::string> stack;
    int side = 0;  // nodes along x and along y
    std::string hardware;
    double scalar_ms = 0;  // medians
    double simd_ms = 0;
};

struct StripBench {
    int nodes = 0;  // free ones, at the end
    int sheet_nodes = 0;
    std::string sheet_material;
    std::string hardware;
    double frame_ms = 0;  // medians: the steps of a sixtieth of a second
    double mesh_ms = 0;
    double sheet_step_ms = 0;
};

struct DrawingBench {
    struct Row {
        std::string shot;
        double median_ms = 0;  // of a whole frame, with its host work and its readback
        double p95_ms = 0;
    };

    std::string scene;
    std::string hardware;
    int width = 0;
    int height = 0;
    std::vector<Row> rows;  // the intact panel first
};

struct FieldBench {
    struct Row {
        std::string layout;
        int sheets = 0;
        double median_ms = 0;  // of a whole frame, with its steps, its host work and its readback
        double p95_ms = 0;
        std::size_t print_bytes = 0;
        double ratio = 1;  // to the fewest sheets in this layout
    };

    std::string hardware;
    int width = 0;
    int height = 0;
    std::vector<Row> rows;
};

struct Benchmarks {
    std::optional<BenchResult> solver;
    std::optional<SwingBench> swing;
    std::optional<ScalingBench> scaling;
    std::optional<BenchResult> paper;
    std::optional<ShapeBench> shapes;
    std::optional<StripBench> strip;
    std::optional<DrawingBench> drawing;
    std::optional<FieldBench> field;
};

std::string bench_json(const Benchmarks& results);
std::string bench_table(const Benchmarks& results);

}  // namespace tatter::cli
