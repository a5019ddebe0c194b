// Small scenes, and what the tests of the API ask of them.
#pragma once

#include <cmath>
#include <string>
#include <tatter/tatter.hpp>
#include <vector>

namespace tatter::test {

// Each is 0.1 m square, and hangs by its top edge.
constexpr const char* hanging_paper = R"({"tatter": 1, "sheets": [{"material": "office-paper",
    "size": [0.1, 0.1], "grid": [13, 13], "pins": [{"rect": [-1, 0.04, 1, 1]}]}]})";
constexpr const char* hanging_cloth = R"({"tatter": 1, "sheets": [{"material": "denim",
    "size": [0.1, 0.1], "yarnsPerSpan": [24, 16], "pins": [{"rect": [-1, 0.04, 1, 1]}]}]})";

// It points into `settings`.
inline tt_world_def def_of(const char* text, const std::vector<const char*>& settings = {}) {
    tt_world_def def = tt_world_def_default();
    def.source.text = text;
    def.source.settings = settings.data();
    def.source.setting_count = settings.size();
    def.threads = 1;
    return def;
}

inline std::string state_of(const World& world) {
    const std::string report = world.report();
    return report.substr(report.find("stateHash"), 30) + std::to_string(world.info().steps);
}

inline double distance(tt_vec3 a, tt_vec3 b) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

}  // namespace tatter::test
