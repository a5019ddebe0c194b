// The lab's results as a table, and as JSON.
#include <array>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "lab/lab.hpp"
#include "scene/json_text.hpp"

namespace tatter::lab {
namespace {

constexpr int results_version = 1;

using Row = std::vector<std::string>;

std::string figure(double value, int digits = 4) {
    std::array<char, 32> text = {};
    std::snprintf(text.data(), text.size(), "%.*g", digits, value);
    return std::isnan(value) ? "none" : text.data();
}

std::string aim_text(const Aim& aim) {
    if (aim.exact)
        return figure(*aim.exact) + " +- " + figure(100 * ((aim.high / *aim.exact) - 1), 2) + "%";
    if (std::isinf(aim.low)) return std::isinf(aim.high) ? "" : "at most " + figure(aim.high);
    return std::isinf(aim.high) ? "at least " + figure(aim.low)
                                : figure(aim.low) + " to " + figure(aim.high);
}

// In readings that are gated.
struct Tally {
    int passed = 0;
    int missed = 0;
};

Tally tally_of(const Results& results) {
    Tally tally;
    for (const Findings& findings : results.findings) {
        for (const Reading& reading : findings.readings) {
            if (findings.gated) ++(reading.passed() ? tally.passed : tally.missed);
        }
    }
    return tally;
}

Row row_of(const Reading& reading, bool gated) {
    Row row = {"  " + reading.name, reading.unit, aim_text(reading.aim)};
    for (const std::optional<double>& value : reading.measured)
        row.push_back(value ? figure(*value, std::abs(*value) < 0.01 ? 3 : 4) +
                                  (reading.aim.met_by(*value) ? "" : " *")
                            : "");
    row.emplace_back(reading.passed() ? (gated ? "pass" : "(met)")
                                      : (gated ? "MISS" : "(not met)"));
    return row;
}

// A row of one cell is a heading.
std::string aligned(const std::vector<Row>& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const Row& row : rows) {
        for (std::size_t k = 0; k + 1 < row.size(); ++k)
            widths[k] = std::max(widths[k], row[k].size());
    }
    std::string text;
    for (const Row& row : rows) {
        for (std::size_t k = 0; k + 1 < row.size(); ++k)
            text += row[k] + std::string(widths[k] + 2 - row[k].size(), ' ');
        text += row.back() + "\n";
    }
    return text;
}

const char* grid_name(const Setting& setting) {
    return setting.fine ? "fine" : "coarse";
}

Json finite_or_null(const std::optional<double>& value) {
    return value && std::isfinite(*value) ? Json(*value) : Json();
}

}  // namespace

std::string table_of(const Results& results) {
    std::vector<Row> rows = {{"", "Unit", "Expected"}};
    for (const Setting& setting : results.settings)
        rows[0].push_back(grid_name(setting) + (" 1/" + std::to_string(setting.rate)));
    rows[0].emplace_back("Result");
    for (const Findings& findings : results.findings) {
        rows.push_back({"\n" + findings.experiment + ": " + findings.title +
                        (findings.gated ? "" : " (reported only)")});
        for (const Reading& reading : findings.readings)
            rows.push_back(row_of(reading, findings.gated));
    }
    const Tally tally = tally_of(results);
    return aligned(rows) + "\n" + std::to_string(tally.passed) + " passed, " +
           std::to_string(tally.missed) + " missed. A * marks a figure outside its aim.\n";
}

std::string json_of(const Results& results) {
    const Tally tally = tally_of(results);
    Json json = {{"version", results_version},
                 {"passed", tally.passed},
                 {"missed", tally.missed},
                 {"overrides", results.overrides}};
    for (const Setting& setting : results.settings)
        json["settings"].push_back({{"grid", grid_name(setting)}, {"rate", setting.rate}});
    for (const Findings& findings : results.findings) {
        Json readings = Json::array();
        for (const Reading& reading : findings.readings) {
            Json measured = Json::array();
            for (const std::optional<double>& value : reading.measured)
                measured.push_back(finite_or_null(value));
            readings.push_back({{"name", reading.name},
                                {"unit", reading.unit},
                                {"expected", finite_or_null(reading.aim.exact)},
                                {"low", finite_or_null(reading.aim.low)},
                                {"high", finite_or_null(reading.aim.high)},
                                {"measured", measured},
                                {"pass", reading.passed()}});
        }
        json["experiments"].push_back({{"name", findings.experiment},
                                       {"title", findings.title},
                                       {"gated", findings.gated},
                                       {"seconds", findings.seconds},
                                       {"readings", readings}});
    }
    return format_json(json);
}

}  // namespace tatter::lab
