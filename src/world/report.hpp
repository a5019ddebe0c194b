// What a run has done so far.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "math/soundness.hpp"
#include "math/vec.hpp"

namespace tatter {

struct GrabReport {
    bool caught = false;    // there was material where the hand closed
    double peak_force = 0;  // N

    bool is_sound() const { return are_sound(caught, peak_force); }
};

struct HoldReport {
    Vec3d reaction;         // N that the pin or clamp now applies to the sheet
    double peak_force = 0;  // N
};

struct SheetReport {
    int nodes = 0;
    double mass = 0;  // kg, retired pieces included
    int pieces = 1;
    int broken_warps = 0;  // breaks since the start; a yarn that breaks twice counts twice
    int broken_picks = 0;
    double stretch_p99 = 0;
    bool asleep = false;
    std::vector<GrabReport> grabs;
    std::vector<HoldReport> pins;
    std::vector<HoldReport> clamps;
};

struct FieldReport {
    int sheets = 0;
    double phase = 0;  // turns
    bool asleep = false;
};

struct StageReport {
    double progress = 0;
    int stirred = 0;  // banners that are simulated
};

struct Report {
    std::int64_t steps = 0;
    double step_ms_median = 0;  // over the steps in which something was awake
    double step_ms_p95 = 0;
    std::uint64_t state_hash = 0;
    int recoveries = 0;
    std::size_t solver_bytes = 0;
    std::string_view quality;  // the level in use, which is never `auto`
    std::vector<SheetReport> sheets;
    std::optional<FieldReport> field;
    std::optional<StageReport> stage;
};

}  // namespace tatter
