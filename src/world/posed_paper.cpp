#include "world/posed_paper.hpp"

#include <algorithm>

#include "math/archive.hpp"
#include "math/hash.hpp"
#include "math/percentile.hpp"
#include "sheet/posing.hpp"
#include "world/event_queue.hpp"
#include "world/pace.hpp"

namespace tatter {
namespace {

constexpr int most_cells = 256 * 256;

shape::Segments segments_for(const shape::Player& player, const SheetSpec& spec) {
    std::optional<shape::Segments> asked;
    if (spec.grid) asked = {(*spec.grid)[0] - 1, (*spec.grid)[1] - 1};
    return shape::choose_segments(player.stages(), player.outline(), asked);
}

// A grid that followed every move of a shape would shimmer, so it only grows, within reason.
shape::Segments grown(const shape::Segments& from, const shape::Segments& needed) {
    const shape::Segments both = {max(from[0], needed[0]), max(from[1], needed[1])};
    return both[0] * both[1] <= most_cells ? both : needed;
}

}  // namespace

PosedPaper::PosedPaper(const Scene& scene, const SheetSpec& spec, const BackendOptions& backend)
    : scene_(scene),
      spec_(spec),
      on_gpu_(backend.backend == Backend::gpu),
      mapper_(mapper_for(backend)),
      player_(player_for(spec)),
      still_(player_.is_still()),
      creases_told_(player_.creases().size()) {
    lay_grid(segments_for(player_, spec));
}

void PosedPaper::lay_grid(const shape::Segments& segments) {
    stale_ = true;
    const Triple extent = {spec_.size[0], spec_.size[1], spec_.unit};
    if (segments == segments_ && extent == laid_for_) return;
    segments_ = segments;
    laid_for_ = extent;
    flat_ = shape::flat_grid(player_.outline(), segments_);
    surface_ = flat_surface(flat_, segments_, spec_.unit);
}

bool PosedPaper::step(double time) {
    if (still_) return false;
    player_.advance_to(time + step_length(scene_));
    stale_ = true;
    return true;
}

void PosedPaper::reset() {
    player_ = player_for(spec_);
    creases_told_ = player_.creases().size();
    stale_ = true;
}

void PosedPaper::carry_on(const shape::Player& from, double time) {
    // Its own new creases are told, but not those that come with a new spec.
    const std::size_t known = player_for(spec_).creases().size();
    player_ = player_after(from, spec_, time);
    creases_told_ = max(min(creases_told_, player_.creases().size()), known);
    still_ = player_.is_still();
    const shape::Segments needed = segments_for(player_, spec_);
    lay_grid(spec_.grid ? needed : grown(segments_, needed));
}

void PosedPaper::adjust(double time) {
    carry_on(player_, time);
}

void PosedPaper::take_over(Actor& old, double time) {
    const auto* const same = dynamic_cast<PosedPaper*>(&old);
    if (same != nullptr) {
        lay_grid(same->segments_);
        creases_told_ = same->creases_told_;
    }
    carry_on(same != nullptr ? same->player_ : player_, time);
}

void PosedPaper::make_room_for(const SheetSpec& later) {
    if (!spec_.grid) lay_grid(grown(segments_, segments_for(player_for(later), later)));
}

void PosedPaper::keep(Archive& archive) {
    shape::Segments segments = segments_;
    archive.keep(player_, segments);
    if (!archive.loading()) return;
    const std::int64_t asked = spec_.grid ? (*spec_.grid)[0] * (*spec_.grid)[1] : 0;
    Archive::check(std::ranges::min(segments) > 0 &&
                   std::int64_t{segments[0]} * segments[1] <= 4 * (asked + most_cells));
    creases_told_ = player_.creases().size();
    lay_grid(segments);
}

void PosedPaper::tell_events(EventQueue& queue, int sheet, double time) {
    for (; creases_told_ < player_.creases().size(); ++creases_told_) {
        const shape::Crease& crease = player_.creases()[creases_told_];
        const auto [x, y] = shape::direction(crease.angle);
        const double offset = crease.offset * spec_.unit;
        queue.push({.kind = Event::Kind::crease,
                    .sheet = sheet,
                    .time = time,
                    .at = {x * offset, y * offset},
                    .value = crease.depth});
    }
}

PaperPose PosedPaper::pose_of(const shape::Moment& moment) const {
    const Mat3d placed = world_rotation(to_vec(spec_.rotation));
    return {moment.stack, moment.time, placed * moment.turn,
            (placed * (moment.shift * spec_.unit)) + to_vec(spec_.position)};
}

shape::Program PosedPaper::program_of(const PaperPose& pose) const {
    return {pose.stack, player_.outline(), pose.time};
}

void PosedPaper::update_surface() {
    const shape::Moment moment = player_.moment();
    const PaperPose pose = pose_of(moment);
    const shape::Program program = program_of(pose);
    // A renderer cannot run a host's deformer, so it draws the vertices.
    surface_.pose = program.calls_host() ? std::nullopt : std::optional(pose);
    shaped_ = flat_;
    mapper_(program, shaped_);
    place_vertices(surface_, shaped_, pose, spec_.unit);
    surface_.creases = shaded_creases(spec_, moment.marks);
    surface_.floor.reset();
    if (const bool upright = pose.turn.y.y > 1 - 1e-12; moment.floor && upright) {
        surface_.floor = static_cast<float>((*moment.floor * spec_.unit) + spec_.position[1]);
    }
}

SheetView PosedPaper::view() {
    if (stale_) update_surface();
    stale_ = false;
    return &surface_;
}

Vec3d PosedPaper::probe(const Pair& at) {
    const PaperPose pose = pose_of(player_.moment());
    const shape::Point<double> flat =
        shape::flat_point(player_.outline(), {at[0] / spec_.unit, at[1] / spec_.unit});
    Vec3d position;
    if (on_gpu_) {
        shape::Points points(1);
        points.set(0, shape::point_cast<float>(flat));
        mapper_(program_of(pose), points);
        position = vec_cast<double>(points.get(0).position);
    } else {
        position = program_of(pose).map(flat).position;
    }
    return (pose.turn * (position * spec_.unit)) + pose.shift;
}

// Over the grid's edges. Waves, drapes and crumples do stretch the paper.
double PosedPaper::stretch_percentile(double share) {
    view();
    const std::size_t row = segments_[0] + 1;
    std::vector<double> stretches;
    const auto add = [&](std::size_t from, std::size_t to) {
        stretches.push_back((length(shaped_.get(to).position - shaped_.get(from).position) /
                             length(flat_.get(to).position - flat_.get(from).position)) -
                            1);
    };
    for (std::size_t i = 0; i < flat_.size(); ++i) {
        if ((i + 1) % row != 0) add(i, i + 1);
        if (i + row < flat_.size()) add(i, i + row);
    }
    return max(0.0, percentile(stretches, share));
}

SheetReport PosedPaper::report() {
    SheetReport report;
    report.nodes = static_cast<int>(flat_.size());
    report.mass = spec_.material.areal_density * spec_.size[0] * spec_.size[1];
    report.stretch_p99 = stretch_percentile(0.99);
    report.asleep = still_;
    return report;
}

std::uint64_t PosedPaper::state_hash() {
    const PaperPose pose = pose_of(player_.moment());
    Hash hash;
    hash.add(program_of(pose).numbers()).add(pose.turn).add(pose.shift).add(player_.creases());
    return hash.value();
}

}  // namespace tatter
