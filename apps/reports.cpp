#include "reports.hpp"

#include <array>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "commands.hpp"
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

Json json_of(const BenchRow& row) {
    return {
        {"backend", name_of(row.backend)},
        {"hardware", row.hardware},
        {"threads", row.threads > 0 ? Json(row.threads) : Json()},
        {"steps", row.steps},
        {"stepMs", {{"median", row.median_ms}, {"p95", row.p95_ms}, {"mean", row.mean_ms}}},
        {"speedup", row.speedup ? Json(*row.speedup) : Json()},
        {"solverBytes", row.solver_bytes},
        {"brokenWarps", row.broken_warps},
        {"brokenPicks", row.broken_picks},
        {"recoveries", row.recoveries},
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

std::string table_of(const BenchResult& result) {
    std::string text = result.scene + ": " + count_text(result.nodes) + " nodes, the steps from " +
                       number_text(result.from) + " to " + number_text(result.to) + " s, " +
                       std::to_string(result.rounds) + (result.rounds == 1 ? " round" : " rounds");
    text +=
        "\n\nback end  median ms   p95 ms  mean ms  vs scalar  memory MB  warps  picks  hardware\n";
    for (const BenchRow& row : result.rows) {
        const std::string speedup = row.speedup ? printed("%.1fx", *row.speedup) : "-";
        text += printed("%-8s %10.2f %8.2f %8.2f %10s %10.1f %6d %6d  ",
                        name_of(row.backend).c_str(), row.median_ms, row.p95_ms, row.mean_ms,
                        speedup.c_str(), static_cast<double>(row.solver_bytes) / 1e6,
                        row.broken_warps, row.broken_picks);
        text += row.hardware + (row.threads > 1 ? printed(", %d threads\n", row.threads) : "\n");
    }
    return text + "\nWarps and picks count the yarns that broke.\n";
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

std::string bench_json(const Benchmarks& results) {
    Json json = results.solver ? json_of(*results.solver) : Json::object();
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
    add(results.paper);
    add(results.shapes);
    add(results.strip);
    add(results.drawing);
    add(results.field);
    return text;
}

}  // namespace tatter::cli
