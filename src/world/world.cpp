#include "world/world.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "field/field.hpp"
#include "math/hash.hpp"
#include "math/percentile.hpp"
#include "math/rotation.hpp"
#include "scene/quality.hpp"
#include "stage/stage.hpp"
#include "world/cast.hpp"
#include "world/pace.hpp"
#include "world/posed_paper.hpp"
#include "world/simulated.hpp"

namespace tatter {
namespace {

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

World::World(Scene scene, const WorldOptions& options) : options_(options) {
    if (!options_.drapes) options_.drapes = std::make_shared<std::vector<Drape>>();
    cast_ = std::make_unique<Cast>(std::move(scene), options_);
    follow_field();
    follow_stage();
    note_sleepers();
}

World::~World() = default;

const Scene& World::scene() const {
    return cast_->scene;
}

void World::change(Scene scene, Change change) {
    cast_ = std::make_unique<Cast>(std::move(scene), options_, cast_.get(), time(), change);
    follow_field();
    follow_stage();
}

void World::adjust(Scene scene, const Adjusted& adjusted) {
    cast_->adjust(std::move(scene), adjusted, time());
    follow_field();
    follow_stage();
}

void World::follow_stage() {
    if (!scene().stage || !field_) {
        stage_.reset();
    } else if (stage_) {
        stage_->change(scene(), *field_);
    } else {
        stage_ = std::make_unique<stage::Stage>(scene(), *field_, options_.solver.backend);
    }
}

void World::follow_field() {
    if (stage_ && stage_->has_banners_of(scene())) return;
    const double degrees = scene().staging ? scene().staging->turn : 0;
    if (!scene().field) {
        field_.reset();
    } else if (field_) {
        field_->change(scene().field, degrees);
    } else {
        field_ = std::make_unique<Field>(scene().field, degrees);
    }
}

void World::make_room_for(const Scene& later) {
    for (std::size_t i = 0; i < min(later.sheets.size(), cast_->actors.size()); ++i) {
        if (auto* const posed = dynamic_cast<PosedPaper*>(cast_->actors[i].get()))
            posed->make_room_for(later.sheets[i]);
    }
}

void World::keep(Archive& archive) {
    archive.keep(steps_, step_, epoch_, epoch_steps_);
    Archive::check(epoch_steps_ >= 0 && steps_ >= epoch_steps_ && steps_ < std::int64_t{1} << 60 &&
                   step_ >= 0 && is_time(epoch_) && is_time(time()));
    archive.keep(*cast_);
    if (field_) field_->keep(archive);
    if (stage_) stage_->keep(archive);
    if (!archive.loading()) return;
    events_.take();
    note_sleepers();
}

bool World::step() {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point began = Clock::now();
    if (const double step = step_length(scene()); step != step_) {
        epoch_ = time();
        epoch_steps_ = steps_;
        step_ = step;
    }
    bool awake = false;
    for (const auto& simulation : cast_->simulations) awake |= simulation->step(time());
    for (const auto& sheet : cast_->actors) awake |= sheet->step(time());
    if (field_) awake |= field_->step(step_);
    if (stage_) awake |= stage_->step(step_);
    ++steps_;
    tell_events();
    if (awake) {
        step_ms_.add(std::chrono::duration<double, std::milli>(Clock::now() - began).count());
    }
    return awake;
}

void World::note_sleepers() {
    slept_.clear();
    for (const auto& sheet : cast_->actors) slept_.push_back(sheet->asleep() ? 1 : 0);
}

void World::tell_events() {
    slept_.resize(cast_->actors.size());
    for (int index = 0; const auto& sheet : cast_->actors) {
        sheet->tell_events(events_, index, time());
        const char asleep = sheet->asleep() ? 1 : 0;
        if (std::exchange(slept_[index], asleep) != asleep) {
            events_.push({.kind = asleep != 0 ? Event::Kind::sleep : Event::Kind::wake,
                          .sheet = index,
                          .time = time()});
        }
        ++index;
    }
}

int World::update(double seconds) {
    const int steps = steps_due(scene(), seconds, backlog_);
    for (int k = 0; k < steps; ++k) step();
    return steps;
}

void World::reset() {
    cast_->steering = {};
    for (const auto& simulation : cast_->simulations) simulation->reset();
    for (const auto& sheet : cast_->actors) sheet->reset();
    if (field_) field_->reset();
    if (stage_) stage_->reset();
    steps_ = epoch_steps_ = 0;
    backlog_ = epoch_ = 0;
    step_ms_ = {};
    note_sleepers();
    events_.take();
}

bool World::asleep() const {
    if (cast_->steering.moves_after(time())) return false;
    if (field_ && !field_->asleep()) return false;
    if (stage_ && !stage_->asleep()) return false;
    return std::ranges::all_of(cast_->actors, [](const auto& sheet) { return sheet->asleep(); });
}

Actor& World::actor(int index) {
    return *cast_->actors.at(index);
}

Sheet& World::sheet(int index) {
    return dynamic_cast<Simulated&>(actor(index)).sheet();
}

std::optional<RayHit> World::pick(int sheet, const Vec3d& origin, const Vec3d& direction) {
    const Mat3d by = turn_of(scene()).value_or(Mat3d::diagonal(1));
    return dynamic_cast<Simulated&>(actor(sheet)).pick(origin * by, direction * by);
}

const Surface& World::surface(int sheet) {
    return this->sheet(sheet).surface();
}

Snapshot World::snapshot() {
    Snapshot snapshot = {time(), {}};
    for (int sheet = 0; std::cmp_less(sheet, cast_->actors.size()); ++sheet)
        snapshot.sheets.push_back(view(sheet));
    for (std::size_t i = 0; i < scene().colliders.size(); ++i)
        snapshot.collider_offsets.push_back(cast_->steering.offset(scene(), i, time()));
    if (field_) snapshot.field = &field_->view();
    if (stage_) snapshot.stage = &stage_->view();
    return snapshot;
}

SheetView World::view(int sheet) {
    const SheetView own = actor(sheet).view();
    const std::optional<Mat3d> by = turn_of(scene());
    if (!by) return own;
    turned_.resize(cast_->actors.size());
    const auto turned_copy = [&]<class Kind>(const Kind* surface) -> SheetView {
        Kind& copy = turned_[sheet].emplace<Kind>(*surface);
        turn(copy, *by);
        return &copy;
    };
    return std::visit(turned_copy, own);
}

Vec3d World::unturned(const Vec3d& direction) const {
    const std::optional<Mat3d> by = turn_of(scene());
    return by ? direction * *by : direction;
}

Steering& World::steering() {
    return cast_->steering;
}

std::string World::drapes() {
    std::string bytes;
    for (const auto& simulation : cast_->simulations) bytes += simulation->drapes();
    return bytes;
}

Vec3d World::probe(int sheet, const Pair& at) {
    const Vec3d position = actor(sheet).probe(at);
    const std::optional<Mat3d> by = turn_of(scene());
    return by ? *by * position : position;
}

Report World::report() {
    Report report;
    report.steps = steps_;
    report.quality = name_of(scene().quality.value_or(QualitySpec()).level);
    report.step_ms_median = percentile(step_ms_.kept(), 0.5);
    report.step_ms_p95 = percentile(step_ms_.kept(), 0.95);
    Hash hash;
    for (const auto& sheet : cast_->actors) {
        hash.add(sheet->state_hash());
        report.sheets.push_back(sheet->report());
    }
    for (const auto& simulation : cast_->simulations) {
        report.recoveries += simulation->recoveries();
        report.solver_bytes += simulation->bytes();
    }
    if (field_) {
        hash.add(field_->state_hash());
        report.field = {field_->count(), field_->phase(), field_->asleep()};
    }
    if (stage_) {
        hash.add(stage_->state_hash());
        report.stage = {stage_->progress(), static_cast<int>(stage_->view().stirs.size())};
    }
    report.state_hash = hash.value();
    return report;
}

}  // namespace tatter
