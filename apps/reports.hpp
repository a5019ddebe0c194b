// The results of `run` and `bench` as text. Scripts depend on the names in the JSON.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solve/backend.hpp"
#include "world/report.hpp"

namespace tatter::cli {

std::string report_json(const Report& report, Backend backend, const std::vector<Vec3d>& probes);

struct BenchRow {
    Backend backend = Backend::cpu;
    std::string hardware;
    int threads = 0;        // 0 on a GPU
    std::size_t steps = 0;  // timed, over all rounds
    double median_ms = 0;
    double p95_ms = 0;
    double mean_ms = 0;
    std::optional<double> speedup;  // of the median over scalar's, if that ran
    std::size_t solver_bytes = 0;
    int broken_warps = 0;
    int broken_picks = 0;
    int recoveries = 0;
};

struct BenchResult {
    std::string scene;
    int nodes = 0;
    double from = 0;  // s of scene time
    double to = 0;
    int rounds = 0;
    std::vector<BenchRow> rows;
};

std::string bench_json(const BenchResult& result);
std::string bench_table(const BenchResult& result);

}  // namespace tatter::cli
