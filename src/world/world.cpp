#include "world/world.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "math/hash.hpp"
#include "math/percentile.hpp"
#include "world/sheet.hpp"

namespace tatter {

World::World(Scene scene, const WorldOptions& options) : scene_(std::move(scene)) {
    for (const SheetSpec& spec : scene_.sheets)
        sheets_.push_back(std::make_unique<Sheet>(scene_, spec, options));
}

World::~World() = default;

void World::step() {
    using Clock = std::chrono::steady_clock;
    constexpr std::size_t most_timings = 1 << 20;  // so that a live world does not grow for ever
    const Clock::time_point began = Clock::now();
    bool awake = false;
    for (const auto& sheet : sheets_) awake |= sheet->step(time());
    ++steps_;
    if (awake && step_ms_.size() < most_timings) {
        step_ms_.push_back(std::chrono::duration<double, std::milli>(Clock::now() - began).count());
    }
}

int World::update(double seconds) {
    if (seconds > 0) backlog_ += seconds;
    const double due = std::floor((backlog_ / scene_.timestep) + 1e-6);
    const int steps = static_cast<int>(min(due, double{max_steps_per_update}));
    backlog_ = due > steps ? 0 : backlog_ - (due * scene_.timestep);
    for (int k = 0; k < steps; ++k) step();
    return steps;
}

void World::reset() {
    for (const auto& sheet : sheets_) sheet->reset();
    steps_ = 0;
    backlog_ = 0;
    step_ms_.clear();
}

bool World::asleep() const {
    return std::ranges::all_of(sheets_, [](const auto& sheet) { return sheet->asleep(); });
}

Actor& World::actor(int index) {
    return *sheets_.at(index);
}

Sheet& World::sheet(int index) {
    return dynamic_cast<Sheet&>(actor(index));
}

const Surface& World::surface(int sheet) {
    return this->sheet(sheet).surface();
}

Snapshot World::snapshot() {
    Snapshot snapshot = {time(), {}};
    for (const auto& sheet : sheets_) snapshot.sheets.push_back(sheet->view());
    return snapshot;
}

Vec3d World::probe(int sheet, const Pair& at) {
    return actor(sheet).probe(at);
}

Report World::report() {
    Report report;
    report.steps = steps_;
    report.step_ms_median = percentile(step_ms_, 0.5);
    report.step_ms_p95 = percentile(step_ms_, 0.95);
    Hash hash;
    for (const auto& sheet : sheets_) {
        hash.add(sheet->state_hash());
        report.recoveries += sheet->recoveries();
        report.solver_bytes += sheet->solver_bytes();
        report.sheets.push_back(sheet->report());
    }
    report.state_hash = hash.value();
    return report;
}

}  // namespace tatter
