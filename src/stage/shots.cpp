#include "stage/shots.hpp"

namespace tatter::stage {

CameraSpec camera_at(const StageSpec& spec, const GroundPath& path, double distance,
                     double banner_top) {
    const ShotSpec& shot = spec.shot;
    const double tall = spec.figure.height;
    // By its place along the path, so that on a bend it stays in the aisle.
    const auto at = [&](double along, double aside, double height) {
        const PathPlace place = path.at(distance + along);
        const Vec3d point = place.position + (place.right() * aside);
        return Triple{point.x, height, point.z};
    };
    const double span = shot.distance + shot.look_ahead;
    const double eye = 0.75 * tall * shot.height;
    // Round a bend it looks mostly past the walker, and only in part into the bend.
    const auto ahead = [&](double height) {
        const Vec3d behind = path.at(distance - shot.distance).position;
        const Vec3d past =
            behind + ((path.at(distance).position - behind) * (span / shot.distance));
        const Vec3d point = (past * 0.6) + (path.at(distance + shot.look_ahead).position * 0.4);
        return Triple{point.x, height, point.z};
    };
    // A wide shot keeps within the columns.
    const bool aisled = spec.room.enabled && spec.room.columns.enabled;
    const double aside =
        min(1.5 * shot.distance, aisled ? 0.8 * spec.room.columns.offset : HUGE_VAL);
    CameraSpec camera;
    camera.field_of_view = shot.field_of_view;
    switch (shot.shot) {
        case Shot::follow:
            camera.position = at(-shot.distance, shot.offset, eye);
            camera.target = ahead((0.75 * tall) + (0.17 * span));
            break;
        case Shot::lead:
            camera.position = at(shot.distance, shot.offset, eye);
            camera.target = at(0, 0, (0.75 * tall) + (0.14 * shot.distance));
            break;
        case Shot::low:
            camera.position = at(-shot.distance, shot.offset, 0.2 * tall * shot.height);
            camera.target = ahead(min(0.34 * span, banner_top));
            break;
        case Shot::wide:
            camera.position = at(-2 * shot.distance, shot.offset + aside, 1.5 * eye);
            camera.target = at(shot.look_ahead / 4, 0, 0.4 * banner_top);
            break;
    }
    return camera;
}

PathPlace source_at(const StageSpec& spec, const GroundPath& path, double distance) {
    if (!path.closed()) return path.at(path.length() + spec.source.beyond);
    const PathPlace bend = path.at(distance + min(4.0, path.length() / 16));
    return {bend.position + (bend.ahead * (spec.source.beyond + (path.length() / 5))), bend.ahead};
}

}  // namespace tatter::stage
