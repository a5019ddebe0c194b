#include "play/report_text.hpp"

#include <cinttypes>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "scene/json_text.hpp"

namespace tatter {
namespace {

Json json_of(const Vec3d& v) {
    return {v.x, v.y, v.z};
}

Json json_of(const GrabReport& grab) {
    return {{"caught", grab.caught}, {"peakForce", grab.peak_force}};
}

Json json_of(const HoldReport& hold) {
    return {{"reaction", json_of(hold.reaction)}, {"peakForce", hold.peak_force}};
}

Json json_of(const Event& event) {
    constexpr std::array kinds = {"crease",  "tear",     "pieceOff", "sleep", "wake", "grab",
                                  "release", "progress", "state",    "emit",  "drop"};
    Json json = {{"time", event.time}, {"kind", kinds[static_cast<int>(event.kind)]}};
    if (event.sheet >= 0) json[event.in_field ? "fieldSheet" : "sheet"] = event.sheet;
    if (!event.name.empty()) json["name"] = event.name;
    if (event.kind == Event::Kind::progress) {
        json["value"] = event.value;
    } else if (event.kind != Event::Kind::state && event.kind != Event::Kind::emit) {
        json["at"] = event.at;
    }
    return json;
}

Json json_of(const SheetReport& sheet);

template <class Item>
Json json_of(const std::vector<Item>& items) {
    Json list = Json::array();
    for (const Item& item : items) {
        list.push_back(json_of(item));
    }
    return list;
}

Json json_of(const SheetReport& sheet) {
    return {
        {"nodes", sheet.nodes},
        {"mass", sheet.mass},
        {"pieces", sheet.pieces},
        {"brokenWarps", sheet.broken_warps},
        {"brokenPicks", sheet.broken_picks},
        {"stretchP99", sheet.stretch_p99},
        {"asleep", sheet.asleep},
        {"grabs", json_of(sheet.grabs)},
        {"pins", json_of(sheet.pins)},
        {"clamps", json_of(sheet.clamps)},
    };
}

}  // namespace

std::string report_json(const Report& report, Backend backend, const std::vector<Vec3d>& probes,
                        const std::vector<Event>& events) {
    std::array<char, 17> hash{};
    std::snprintf(hash.data(), hash.size(), "%016" PRIx64, report.state_hash);
    Json json = {
        {"backend", name_of(backend)},
        {"quality", report.quality},
        {"steps", report.steps},
        {"stepMs", {{"median", report.step_ms_median}, {"p95", report.step_ms_p95}}},
        {"stateHash", hash.data()},
        {"recoveries", report.recoveries},
        {"solverBytes", report.solver_bytes},
        {"sheets", json_of(report.sheets)},
        {"probes", json_of(probes)},
    };
    if (const std::optional<FieldReport>& field = report.field) {
        json["field"] = {
            {"sheets", field->sheets}, {"phase", field->phase}, {"asleep", field->asleep}};
    }
    if (!events.empty()) json["events"] = json_of(events);
    if (const std::optional<StageReport>& stage = report.stage) {
        json["stage"] = {{"progress", stage->progress}, {"stirred", stage->stirred}};
    }
    return format_json(json);
}

}  // namespace tatter
