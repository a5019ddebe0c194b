#include "bench/reports.hpp"

#include <array>
#include <cstdio>
#include <nlohmann/json.hpp>
#include <numeric>

#include "commands.hpp"
#include "math/percentile.hpp"
#include "scene/json_text.hpp"
#include "scene/wording.hpp"

namespace tatter::cli {
namespace {

template <class... Values>
std::string printed(const char* format, Values... values) {
    std::array<char, 256> text{};
    std::snprintf(text.data(), text.size(), format, values...);
    return text.data();
}

Json json_of(std::optional<double> number) {
    return number ? Json(*number) : Json();
}

Json json_of(const Spread& times) {
    return {{"median", times.median}, {"p95", times.p95}, {"mean", times.mean}};
}

Json json_of(const Breakdown& breakdown) {
    Json json = {{"phaseMs", Json::object()}, {"kernels", Json::array()}};
    for (const auto& [name, ms] : breakdown.phases) json["phaseMs"][name] = ms;
    for (const auto& [name, ms, calls, traffic] : breakdown.kernels) {
        json["kernels"].push_back({{"name", name},
                                   {"ms", ms},
                                   {"calls", calls},
                                   {"gigabytesPerSecond", traffic > 0 ? Json(traffic) : Json()}});
    }
    return json;
}

Json json_of(const SwingBench& result) {
    Json rows = Json::array();
    for (const SwingBench::Row& row : result.rows) {
        rows.push_back({{"side", row.side},
                        {"engine", row.engine},
                        {"settings", row.settings},
                        {"frameMs", json_of(row.frame_ms)},
                        {"ratio", row.ratio},
                        {"stretchP99", row.stretch_p99},
                        {"crossing", json_of(row.crossing)}});
    }
    return {{"hardware", result.hardware}, {"threads", result.threads}, {"cloths", rows}};
}

Json json_of(const ScalingBench& result) {
    Json rows = Json::array();
    for (const ScalingBench::Row& row : result.rows) {
        rows.push_back({{"nodes", row.nodes},
                        {"stepMs", json_of(row.step_ms)},
                        {"solverBytes", row.solver_bytes},
                        {"oneThreadMs", json_of(row.one_thread_ms)},
                        {"threadSpeedup", json_of(row.thread_speedup)},
                        {"breakdown", json_of(row.breakdown)}});
    }
    return {{"scene", result.scene},
            {"backend", name_of(result.backend)},
            {"hardware", result.hardware},
            {"threads", result.threads > 0 ? Json(result.threads) : Json()},
            {"grids", rows}};
}

Json json_of(const BenchRow& row) {
    return {
        {"backend", name_of(row.backend)},
        {"hardware", row.hardware},
        {"threads", row.threads > 0 ? Json(row.threads) : Json()},
        {"steps", row.steps},
        {"stepMs", json_of(row.step_ms)},
        {"speedup", json_of(row.speedup)},
        {"solverBytes", row.solver_bytes},
        {"brokenWarps", row.broken_warps},
        {"brokenPicks", row.broken_picks},
        {"recoveries", row.recoveries},
        {"breakdown", json_of(row.breakdown)},
        {"readGigabytesPerSecond", json_of(row.read_bandwidth)},
    };
}

Json json_of(const BenchResult& result) {
    Json rows = Json::array();
    for (const BenchRow& row : result.rows) {
        rows.push_back(json_of(row));
    }
    return {
        {"scene", result.scene}, {"nodes", result.nodes},   {"from", result.from},
        {"to", result.to},       {"rounds", result.rounds}, {"backends", rows},
    };
}

Json json_of(const ShapeBench& result) {
    return {
        {"stack", result.stack},       {"grid", {result.side, result.side}},
        {"hardware", result.hardware}, {"scalarMs", result.scalar_ms},
        {"simdMs", result.simd_ms},    {"speedup", result.scalar_ms / result.simd_ms},
    };
}

Json json_of(const StripBench& result) {
    return {
        {"nodes", result.nodes},
        {"sheetNodes", result.sheet_nodes},
        {"sheetMaterial", result.sheet_material},
        {"hardware", result.hardware},
        {"frameMs", result.frame_ms},
        {"meshMs", result.mesh_ms},
        {"sheetStepMs", result.sheet_step_ms},
        {"frameOverSheetStep", result.frame_ms / result.sheet_step_ms},
    };
}

Json json_of(const DrawingBench& result) {
    Json shots = Json::array();
    for (const DrawingBench::Row& row : result.rows) {
        shots.push_back({{"shot", row.shot},
                         {"frameMs", {{"median", row.median_ms}, {"p95", row.p95_ms}}},
                         {"ratio", row.median_ms / result.rows[0].median_ms}});
    }
    return {{"scene", result.scene},
            {"size", {result.width, result.height}},
            {"hardware", result.hardware},
            {"shots", shots}};
}

Json json_of(const FieldBench& result) {
    Json shots = Json::array();
    for (const FieldBench::Row& row : result.rows) {
        shots.push_back({{"layout", row.layout},
                         {"sheets", row.sheets},
                         {"frameMs", {{"median", row.median_ms}, {"p95", row.p95_ms}}},
                         {"ratio", row.ratio},
                         {"printBytes", row.print_bytes}});
    }
    return {
        {"size", {result.width, result.height}}, {"hardware", result.hardware}, {"shots", shots}};
}

std::string table_of(const FieldBench& result) {
    std::string text =
        printed("fields at %dx%d, with host work and readback, on ", result.width, result.height) +
        result.hardware + "\n\nlayout  sheets  median ms   p95 ms  vs fewest  prints MB\n";
    for (const FieldBench::Row& row : result.rows) {
        text += printed("%-6s %7d %10.2f %8.2f %9.2fx %10.1f\n", row.layout.c_str(), row.sheets,
                        row.median_ms, row.p95_ms, row.ratio,
                        static_cast<double>(row.print_bytes) / 1e6);
    }
    return text;
}

std::string table_of(const DrawingBench& result) {
    std::string text =
        "drawing " + result.scene +
        printed(" at %dx%d, with host work and readback, on ", result.width, result.height) +
        result.hardware + "\n\nshot              median ms   p95 ms  vs intact\n";
    for (const DrawingBench::Row& row : result.rows) {
        text += printed("%-16s %10.2f %8.2f %9.2fx\n", row.shot.c_str(), row.median_ms, row.p95_ms,
                        row.median_ms / result.rows[0].median_ms);
    }
    return text;
}

std::string hardware_text(const std::string& hardware, int threads) {
    return hardware + (threads > 1 ? printed(", %d threads", threads) : "");
}

std::string cell(const char* format, std::optional<double> number) {
    return number ? printed(format, *number) : "-";
}

std::string table_of(const Breakdown& breakdown, const std::string& title) {
    constexpr std::size_t most_kernels = 12;
    if (breakdown.kernels.empty()) return "";
    double total = 0;
    for (const auto& phase : breakdown.phases) total += phase.ms;
    std::string text = printed("\n%-14s  mean ms  share    %-22s  mean ms   calls    GB/s\n",
                               title.c_str(), "heaviest kernels");
    for (std::size_t i = 0; i < most_kernels; ++i) {
        std::string line(34, ' ');
        if (i < breakdown.phases.size()) {
            const auto& [name, ms] = breakdown.phases[i];
            line = printed("%-14s %8.2f %5.0f%%    ", name.c_str(), ms, 100 * ms / total);
        }
        if (i < breakdown.kernels.size()) {
            const auto& [name, ms, calls, traffic] = breakdown.kernels[i];
            line += printed("%-22s %8.2f %7.1f %7s", name.c_str(), ms, calls,
                            traffic > 0 ? printed("%.0f", traffic).c_str() : "-");
        }
        text += line + "\n";
    }
    return text;
}

std::string table_of(const SwingBench& result) {
    std::string text =
        "a square metre swinging from two corners, in frames of 1/60 s, on " +
        hardware_text(result.hardware, result.threads) +
        "\n\nside  engine    median ms   p95 ms  mean ms  vs tatter  stretch  swing s  settings\n";
    for (const SwingBench::Row& row : result.rows) {
        text +=
            printed("%4d  %-8s %10.2f %8.2f %8.2f %9.2fx %7.2f%% %8s  ", row.side,
                    row.engine.c_str(), row.frame_ms.median, row.frame_ms.p95, row.frame_ms.mean,
                    row.ratio, 100 * row.stretch_p99, cell("%.3f", row.crossing).c_str()) +
            row.settings + "\n";
    }
    text +=
        "\nStretch is the 99th percentile, and counts under 1%. Swing is the time to pass under "
        "the pins.\n";
    return text + (result.has_jolt
                       ? ""
                       : "Jolt is not beside this program: a build from source has it.\n");
}

std::string table_of(const ScalingBench& result) {
    std::string text =
        "scaling " + result.scene + " on " + name_of(result.backend) + ": " +
        hardware_text(result.hardware, result.threads) +
        "\n\n    nodes  median ms   p95 ms  mean ms  memory MB  one thread ms  vs one thread\n";
    for (const ScalingBench::Row& row : result.rows) {
        text += printed(
            "%9d %10.2f %8.2f %8.2f %10.1f %14s %14s\n", row.nodes, row.step_ms.median,
            row.step_ms.p95, row.step_ms.mean, static_cast<double>(row.solver_bytes) / 1e6,
            cell("%.2f", row.one_thread_ms).c_str(), cell("%.1fx", row.thread_speedup).c_str());
    }
    const ScalingBench::Row& coarse = result.rows.front();
    const ScalingBench::Row& fine = result.rows.back();
    text += printed(
        "\n%.1f times the nodes take %.1f times the time, by medians, and %.1f times the memory.\n",
        1.0 * fine.nodes / coarse.nodes, fine.step_ms.median / coarse.step_ms.median,
        static_cast<double>(fine.solver_bytes) / static_cast<double>(coarse.solver_bytes));
    for (const ScalingBench::Row& row : result.rows)
        text += table_of(row.breakdown, std::to_string(row.nodes) + " nodes");
    return text;
}

std::string table_of(const BenchResult& result) {
    std::string text = result.scene + ": " + count_text(result.nodes) + " nodes, the steps from " +
                       number_text(result.from) + " to " + number_text(result.to) + " s, " +
                       std::to_string(result.rounds) + (result.rounds == 1 ? " round" : " rounds");
    text +=
        "\n\nback end  median ms   p95 ms  mean ms  vs scalar  memory MB  warps  picks  hardware\n";
    for (const BenchRow& row : result.rows) {
        text +=
            printed("%-8s %10.2f %8.2f %8.2f %10s %10.1f %6d %6d  ", name_of(row.backend).c_str(),
                    row.step_ms.median, row.step_ms.p95, row.step_ms.mean,
                    cell("%.1fx", row.speedup).c_str(), static_cast<double>(row.solver_bytes) / 1e6,
                    row.broken_warps, row.broken_picks);
        text += hardware_text(row.hardware, row.threads) + "\n";
    }
    text += "\nWarps and picks count the yarns that broke.\n";
    for (const BenchRow& row : result.rows) {
        text += table_of(row.breakdown, name_of(row.backend) + " phases");
        if (row.read_bandwidth)
            text += printed("A bare read of a quarter of its memory runs at %.0f GB/s.\n",
                            *row.read_bandwidth);
    }
    return text;
}

std::string table_of(const ShapeBench& result) {
    const auto row = [&](const char* path, double ms) {
        return printed("%-8s %10.3f %9.1fx  ", path, ms, result.scalar_ms / ms) + result.hardware +
               "\n";
    };
    return "deformers: " + joined(result.stack) +
           printed(" over %d x %d nodes, on one thread", result.side, result.side) +
           "\n\npath      median ms  vs scalar  hardware\n" + row("scalar", result.scalar_ms) +
           row("simd", result.simd_ms);
}

std::string table_of(const StripBench& result) {
    const auto row = [&](const char* work, double ms) {
        return printed("%-12s %9.3f %9.2fx  ", work, ms, ms / result.sheet_step_ms) +
               result.hardware + "\n";
    };
    return printed("strip: a pile of %d nodes, against %d nodes of ", result.nodes,
                   result.sheet_nodes) +
           result.sheet_material +
           ", on one thread\n\nwork         median ms   vs sheet  hardware\n" +
           row("sheet step", result.sheet_step_ms) + row("strip frame", result.frame_ms) +
           row("strip mesh", result.mesh_ms);
}

}  // namespace

Spread spread_of(const std::vector<double>& times) {
    return {percentile(times, 0.5), percentile(times, 0.95),
            std::reduce(times.begin(), times.end()) / static_cast<double>(times.size())};
}

std::string bench_json(const Benchmarks& results) {
    Json json = results.solver ? json_of(*results.solver) : Json::object();
    if (results.swing) {
        json["swing"] = json_of(*results.swing);
    }
    if (results.scaling) {
        json["scaling"] = json_of(*results.scaling);
    }
    if (results.paper) {
        json["paper"] = json_of(*results.paper);
    }
    if (results.shapes) {
        json["shapes"] = json_of(*results.shapes);
    }
    if (results.strip) {
        json["strip"] = json_of(*results.strip);
    }
    if (results.drawing) {
        json["drawing"] = json_of(*results.drawing);
    }
    if (results.field) {
        json["field"] = json_of(*results.field);
    }
    return format_json(json);
}

std::string bench_table(const Benchmarks& results) {
    std::string text;
    const auto add = [&](const auto& part) {
        if (part) {
            text += (text.empty() ? "" : "\n") + table_of(*part);
        }
    };
    add(results.solver);
    add(results.swing);
    add(results.scaling);
    add(results.paper);
    add(results.shapes);
    add(results.strip);
    add(results.drawing);
    add(results.field);
    return text;
}

}  // namespace tatter::cli
