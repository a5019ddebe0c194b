#include "api/view/record.hpp"

#include <cmath>
#include <limits>
#include <numbers>
#include <tuple>

#include "world/pace.hpp"

namespace tatter::api {
namespace {

Revisions revisions_of(const WorldRecord& world) {
    Revisions revisions = world.show.revisions();
    revisions.artwork = world.pictures.painting();
    for (std::size_t i = 0; i < world.show.scene().sheets.size(); ++i)
        revisions.artwork += world.pictures.host_revision(static_cast<int>(i)) << 32;
    return revisions;
}

Triple triple_of(const Vec3f& v) {
    return {v.x, v.y, v.z};
}

}  // namespace

ViewRecord::ViewRecord(WorldRecord& world, const DeviceRecord& device, const PictureSpec& picture,
                       gpu::Format format)
    : world_(world),
      device_(device.device),
      picture_(picture),
      logical_size_{static_cast<double>(picture.width), static_cast<double>(picture.height)},
      format_(format),
      renderer_(device_, picture, world.show.scene(), world.pictures.artwork(),
                revisions_of(world)),
      framing_(world.show, renderer_),
      drags_(world.show) {
    if (const auto* const windowed = dynamic_cast<const ScreenRecord*>(&device))
        screen_ = windowed->screen;
}

void ViewRecord::invalidate() {
    aimed_.reset();
    drawn_.reset();
}

void ViewRecord::set_size(int width, int height, const Pair& logical_size) {
    const PictureSpec picture = {width, height, picture_.transparent};
    if (picture == picture_ && logical_size == logical_size_) return;
    renderer_.resize(picture);
    picture_ = picture;
    logical_size_ = logical_size;
    overlay_shown_ = false;
    invalidate();
}

void ViewRecord::set_show(View show) {
    if (show != show_) drawn_.reset();
    show_ = show;
}

void ViewRecord::set_camera(const std::optional<CameraSpec>& camera) {
    const auto placing = [](const CameraSpec& c) {
        return std::tie(c.position, c.target, c.up, c.field_of_view);
    };
    // A host may well give its camera at every frame.
    if (camera && camera_ ? placing(*camera) == placing(*camera_) : !camera && !camera_) return;
    camera_ = camera;
    renderer_.set_camera(camera);
    invalidate();
}

void ViewRecord::set_overlay(Overlay overlay) {
    overlay_ = std::move(overlay);
    overlay_shown_ = false;
    drawn_.reset();
}

void ViewRecord::reframe() {
    framing_.start_again();
    invalidate();
}

ViewRecord::Moment ViewRecord::moment() const {
    return {revisions_of(world_), world_.touches, world_.show.world().steps()};
}

Snapshot ViewRecord::catch_up() {
    const Moment now = moment();
    renderer_.follow(world_.show.scene(), now.revisions, [&] { return world_.pictures.artwork(); });
    Snapshot snapshot = world_.show.world().snapshot();
    framing_.follow(snapshot);
    eye_ = renderer_.eye(snapshot);
    aimed_ = now;
    return snapshot;
}

const render::Viewer& ViewRecord::eye() {
    if (aimed_ != moment()) catch_up();
    return eye_;
}

CameraSpec ViewRecord::camera() {
    if (camera_) return *camera_;
    const render::Viewer& viewer = eye();
    CameraSpec camera;
    camera.position = triple_of(viewer.origin);
    camera.target = triple_of(viewer.origin + (viewer.z * viewer.distance));
    // The scene's own up is the better axis to orbit about, where it gives the same picture.
    const Vec3f up = normalized(render::to_floats(world_.show.scene().camera.up));
    const bool level = abs(dot(up, normalized(viewer.x))) < 1e-3f && abs(dot(up, viewer.z)) < 0.99f;
    camera.up = triple_of(level ? up : normalized(viewer.y));
    camera.field_of_view = std::atan(1.0 / length(viewer.y)) * 360 / std::numbers::pi;
    return camera;
}

Ray ViewRecord::ray(const Pair& place) {
    const render::Viewer& viewer = eye();
    return {vec_cast<double>(viewer.origin),
            render::direction_through(viewer,
                                      {place[0] / logical_size_[0], place[1] / logical_size_[1]})};
}

std::optional<Pair> ViewRecord::project(const Vec3d& position) {
    const std::optional<Pair> share = render::place_in_picture(eye(), position);
    if (!share) return std::nullopt;
    return Pair{(*share)[0] * logical_size_[0], (*share)[1] * logical_size_[1]};
}

Gesture ViewRecord::point(int id, Phase phase, const Pair& place, double time) {
    const Gesture gesture = drags_.send(id, phase, ray(place), time);
    if (phase == Phase::down && gesture != Gesture::none) {
        framing_.hold_still();
        ++world_.touches;
    }
    moving_ = moving_ || !world_.show.asleep();
    return gesture;
}

void ViewRecord::update(double seconds, double time) {
    Show& show = world_.show;
    if (!drags_.waiting()) {
        show.update(seconds);
        return;
    }
    ++world_.touches;
    // Where a backlog is dropped, the steps that remain still take the whole of the drag.
    const Scene& scene = show.scene();
    const double step = step_length(scene) / scene.time_scale;
    double rest = 0;
    const int whole = steps_due(scene, seconds, rest);
    const double taken = (whole * step) + rest;
    const int slices = max(static_cast<int>(std::ceil((taken / step) - 1e-3)), 1);
    for (int left = slices - 1; left >= 0; --left) {
        drags_.deliver(time - (1000 * seconds * left / slices));
        show.update(taken / slices);
    }
    drags_.deliver_all();
}

bool ViewRecord::stale() const {
    if (!drawn_ || drags_.waiting()) return true;
    Moment now = moment();
    if (!moving_ && world_.show.asleep() && !renderer_.restless()) now.steps = drawn_->steps;
    return now != *drawn_;
}

void ViewRecord::encode(gpu::Commands& commands, const gpu::Texture& target) {
    if (drags_.waiting()) update(0, std::numeric_limits<double>::max());
    if (!overlay_shown_) {
        renderer_.set_overlay(overlay_ ? overlay_(picture_, picture_.width / logical_size_[0])
                                       : Bitmap{});
        overlay_shown_ = true;
    }
    renderer_.encode(commands, target, catch_up(), show_);
    drawn_ = aimed_;
    moving_ = !world_.show.asleep();
}

std::vector<std::uint8_t> ViewRecord::read() {
    if (overlay_shown_) renderer_.set_overlay({});
    overlay_shown_ = false;
    std::vector<std::uint8_t> pixels = renderer_.render(catch_up(), show_);
    // A window has not seen that picture.
    if (!screen_) {
        drawn_ = aimed_;
        moving_ = !world_.show.asleep();
    }
    return pixels;
}

}  // namespace tatter::api
