#include "stage/stage.hpp"

#include <cmath>
#include <utility>

#include "field/field.hpp"
#include "field/sheet_mesh.hpp"
#include "math/archive.hpp"
#include "math/hash.hpp"
#include "stage/shots.hpp"
#include "stage/stirring.hpp"

namespace tatter::stage {
namespace {

constexpr double hook_share = 0.4;  // of a banner's width, from its middle

std::vector<BannerPlace> places_in(Field& field) {
    std::vector<BannerPlace> places;
    for (int i = 0; i < field.count(); ++i) {
        const Place place = field.place(i);
        const FieldSheetView& sheet = field.view().sheets[i];
        const auto hook = [&](double side) {
            return probe(sheet, {side * hook_share * sheet.size[0], sheet.size[1] / 2});
        };
        places.push_back({place.position,
                          place.turn,
                          {sheet.size[0] * place.scale, sheet.size[1] * place.scale},
                          {hook(-1), hook(1)}});
    }
    return places;
}

}  // namespace

Stage::Stage(const Scene& scene, Field& field, Backend backend)
    : backend_(backend == Backend::scalar ? backend : Backend::cpu),
      spec_(scene.stage),
      path_(spec_->path.points, spec_->path.closed),
      walker_(Walker::at_start(*spec_, path_)) {
    hang(field);
}

Stage::~Stage() = default;

void Stage::hang(Field& field) {
    const SheetSpec& paper = field.spec().papers.front();
    const std::vector<BannerPlace> old = std::exchange(banners_, places_in(field));
    const std::unique_ptr<Stirring> before =
        std::exchange(stirring_, std::make_unique<Stirring>(spec_->stir, spec_->figure.height,
                                                            paper.material, banners_, backend_));
    if (before && old.size() == banners_.size() && old[0].size == banners_[0].size)
        stirring_->take_over(*before);
    view_.hanging = Hash().add(banners_).value();
    view_.banner_height = paper.size[1];
    view_.pooled = banners_[0].point(0, -banners_[0].size[1] / 2).y < -0.01;
}

void Stage::change(const Scene& scene, Field& field) {
    const std::shared_ptr<const StageSpec> old = std::exchange(spec_, scene.stage);
    if (old->path != spec_->path) {
        const double share = progress();
        path_ = GroundPath(spec_->path.points, spec_->path.closed);
        walker_.distance = walker_.stepped = share * path_.length();
        if (walker_.goal) walker_.goal = walker_.distance;
    }
    if (old->motion.start != spec_->motion.start) walker_ = Walker::at_start(*spec_, path_);
    walker_.obey(*spec_, path_);
    if (old->banners != spec_->banners || old->stir != spec_->stir ||
        old->figure.height != spec_->figure.height)
        hang(field);
}

bool Stage::step(double seconds) {
    if (asleep()) return false;
    walker_.step(*spec_, path_, seconds);
    const PathPlace place = path_.at(walker_.distance);
    stirring_->step({place.position, place.ahead * walker_.speed, spec_->show_figure}, seconds);
    return true;
}

void Stage::reset() {
    walker_ = Walker::at_start(*spec_, path_);
    stirring_->reset();
}

bool Stage::asleep() const {
    return walker_.still(*spec_, path_) && stirring_->still();
}

void Stage::keep(Archive& archive) {
    archive.keep(walker_, *stirring_);
    Archive::check(!archive.loading() || are_sound(walker_.distance, walker_.speed, walker_.stepped,
                                                   walker_.looped, walker_.goal, walker_.pace));
}

void Stage::walk_by(double metres) {
    if (is_steerable()) walker_.head_on(metres, path_);
}

// Where the walker stands for the camera to be as far from the banner as most of its height.
double Stage::stop_for(const BannerPlace& banner) const {
    constexpr double stride = 0.25;  // m
    double beside = 0;
    double least = HUGE_VAL;
    for (int i = 0; i * stride <= path_.length(); ++i) {
        const double gap = length(path_.at(i * stride).position - banner.centre);
        if (gap < least) beside = i * stride;
        least = min(least, gap);
    }
    const double short_by = positive_part((0.9 * banner.size[1]) - spec_->shot.distance);
    return beside + (spec_->shot.shot == Shot::lead ? short_by : -short_by);
}

void Stage::walk_to(int banner) {
    const BannerPlace& place = banners_.at(banner);
    if (is_steerable()) walker_.head_for(stop_for(place), path_);
}

void Stage::walk_to_next(int direction) {
    constexpr double same_stop = 0.3;  // m
    const double from = walker_.goal.value_or(walker_.distance);
    const double sign = direction < 0 ? -1 : 1;
    double least = path_.length();
    for (std::size_t i = 0; i < banners_.size(); i += 2) {
        double ahead = sign * (stop_for(banners_[i]) - from);
        if (path_.closed()) ahead -= std::floor(ahead / path_.length()) * path_.length();
        if (ahead > same_stop) least = min(least, ahead);
    }
    walk_by(sign * least);
}

void Stage::seek(double progress) {
    if (is_steerable()) walker_.head_for(progress * path_.length(), path_);
}

void Stage::set_pace(double pace) {
    if (is_steerable()) walker_.set_pace(pace, path_);
}

const StageView& Stage::view() {
    const double distance = walker_.distance;
    view_.spec = spec_.get();
    view_.path = &path_;
    view_.camera = camera_at(*spec_, path_, distance, view_.banner_height);
    view_.progress = progress();
    view_.daylight = walker_.daylight(*spec_, path_);
    view_.walker = path_.at(distance).position;
    view_.figure.reset();
    if (spec_->show_figure)
        view_.figure = skeleton_at(spec_->figure, path_, distance, walker_.speed);
    view_.source = source_at(*spec_, path_, distance);
    view_.banners = banners_;
    view_.stirs = stirring_->stirs();
    return view_;
}

std::uint64_t Stage::state_hash() {
    return Hash().add(walker_.distance).add(walker_.speed).add(stirring_->stirs()).value();
}

}  // namespace tatter::stage
