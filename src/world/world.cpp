#include "world/world.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "math/hash.hpp"
#include "math/percentile.hpp"
#include "math/rotation.hpp"
#include "world/posed_paper.hpp"
#include "world/rolled_paper.hpp"
#include "world/sheet.hpp"

namespace tatter {
namespace {

std::unique_ptr<Actor> make_actor(const Scene& scene, const SheetSpec& spec,
                                  const WorldOptions& options) {
    if (spec.is_paper() && spec.strip) return std::make_unique<RolledPaper>(scene, spec);
    if (needs_solver(spec)) return std::make_unique<Sheet>(scene, spec, options);
    return std::make_unique<PosedPaper>(scene, spec, options.solver);
}

std::optional<Mat3d> turn_of(const Scene& scene) {
    if (!scene.staging || scene.staging->turn == 0) return std::nullopt;
    return rotation_about(1, radians(scene.staging->turn));
}

void turn_vector(Vec3f& vector, const Mat3d& by) {
    vector = vec_cast<float>(by * vec_cast<double>(vector));
}

void turn(Surface& surface, const Mat3d& by) {
    for (SurfaceNode& node : surface.nodes) turn_vector(node.position, by);
}

void turn(PaperSurface& surface, const Mat3d& by) {
    for (PaperVertex& vertex : surface.vertices) {
        for (Vec3f* vector : {&vertex.position, &vertex.normal, &vertex.tangent}) {
            turn_vector(*vector, by);
        }
    }
    if (surface.pose) {
        surface.pose->turn = by * surface.pose->turn;
        surface.pose->shift = by * surface.pose->shift;
    }
}

}  // namespace

bool needs_solver(const SheetSpec& sheet) {
    return !sheet.is_paper();
}

World::World(Scene scene, const WorldOptions& options) : scene_(std::move(scene)) {
    for (const SheetSpec& spec : scene_.sheets)
        sheets_.push_back(make_actor(scene_, spec, options));
    turned_.resize(sheets_.size());
}

World::~World() = default;

bool World::step() {
    using Clock = std::chrono::steady_clock;
    constexpr std::size_t most_timings = 1 << 20;  // so that a live world does not grow for ever
    const Clock::time_point began = Clock::now();
    bool awake = false;
    for (const auto& sheet : sheets_) awake |= sheet->step(time());
    ++steps_;
    if (awake && step_ms_.size() < most_timings) {
        step_ms_.push_back(std::chrono::duration<double, std::milli>(Clock::now() - began).count());
    }
    return awake;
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
    if (const std::optional<Mat3d> by = turn_of(scene_)) {
        for (std::size_t i = 0; i < sheets_.size(); ++i) {
            const auto turned_copy = [&]<class Kind>(const Kind* surface) -> SheetView {
                Kind& copy = turned_[i].emplace<Kind>(*surface);
                turn(copy, *by);
                return &copy;
            };
            snapshot.sheets[i] = std::visit(turned_copy, snapshot.sheets[i]);
        }
    }
    return snapshot;
}

Vec3d World::probe(int sheet, const Pair& at) {
    const Vec3d position = actor(sheet).probe(at);
    const std::optional<Mat3d> by = turn_of(scene_);
    return by ? *by * position : position;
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
