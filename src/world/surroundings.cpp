#include "world/surroundings.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "math/noise.hpp"
#include "math/rotation.hpp"
#include "world/pace.hpp"
#include "world/path.hpp"

namespace tatter {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;

// Its rows are the unit vector and two at right angles to it.
Mat3d axes_along(const Vec3d& direction) {
    const Vec3d first = length(direction) > 0 ? normalized(direction) : Vec3d{1, 0, 0};
    const Vec3d second =
        normalized(cross(abs(first.y) < 0.9 ? Vec3d{0, 1, 0} : Vec3d{0, 0, 1}, first));
    return {first, second, cross(first, second)};
}

laws::Obstacle obstacle_of(const ColliderSpec& collider) {
    Mat3d axes = Mat3d::diagonal(1);
    Vec3d half;
    double radius = 0;
    switch (collider.type) {
        case ColliderType::plane:
            axes = axes_along(to_vec(collider.normal));
            break;
        case ColliderType::sphere:
            radius = collider.radius;
            break;
        case ColliderType::capsule:
            axes = axes_along(to_vec(collider.to) - to_vec(collider.from));
            half.x = length(to_vec(collider.to) - to_vec(collider.from)) / 2;
            radius = collider.radius;
            break;
        case ColliderType::box:
            axes = transposed(world_rotation(to_vec(collider.rotation)));
            half = to_vec(collider.size) / 2.0;
            break;
    }
    return {{vec_cast<float>(axes.x), vec_cast<float>(axes.y), vec_cast<float>(axes.z)},
            vec_cast<float>(half),
            static_cast<float>(radius),
            static_cast<float>(collider.friction),
            collider.type == ColliderType::plane};
}

Vec3d centre_at_rest(const ColliderSpec& collider) {
    const Vec3d middle = collider.type == ColliderType::capsule
                             ? (to_vec(collider.from) + to_vec(collider.to)) / 2.0
                             : Vec3d{};
    return to_vec(collider.point) + middle;
}

Vec3d centre_at(const ColliderSpec& collider, double time) {
    return centre_at_rest(collider) + offset_on_path(collider.path, 0, time);
}

// Waves that the wind carries along (Taylor's frozen turbulence), with Kolmogorov's speed for their
// length. The longest changes the wind's speed, and the rest turn it from side to side.
solve::Eddies eddies_at(const AirSpec& air, double time, double head_start) {
    constexpr double longest = 2.3;  // m
    constexpr double shorter = 0.57;
    const Noise dice(1, 0);
    const Mat3d axes = axes_along(to_vec(air.wind));
    const double speed = length(to_vec(air.wind));
    solve::Eddies eddies;
    double wavelength = longest;
    double power = 0;
    for (int k = 0; solve::Eddy& eddy : eddies) {
        const double heading = 2.4 * k;  // the golden angle
        const Vec3d across = {0, std::cos(heading), std::sin(heading)};
        const Vec3d slant = cross(across, Vec3d{0.6, 0, 0});
        eddy.wave = ((Vec3d{1, 0, 0} + slant) * axes) * (full_turn / wavelength);
        eddy.phase = std::remainder(
            full_turn * (dice.uniform(k, 0) - (((speed * time) + head_start) / wavelength)),
            full_turn);
        eddy.velocity = ((k == 0 ? Vec3d{1, 0, 0} : across) * axes) * std::cbrt(wavelength);
        power += dot(eddy.velocity, eddy.velocity) / 2;
        wavelength *= shorter;
        ++k;
    }
    for (solve::Eddy& eddy : eddies)
        eddy.velocity = eddy.velocity * (air.gusts * speed / std::sqrt(power));
    return eddies;
}

}  // namespace

std::vector<laws::Obstacle> obstacles_of(const Scene& scene) {
    std::vector<laws::Obstacle> obstacles(scene.colliders.size());
    std::ranges::transform(scene.colliders, obstacles.begin(), obstacle_of);
    return obstacles;
}

void Drift::follow(const Scene& from, const Scene& to, double time) {
    constexpr double fastest = 30;  // m/s; a collider that would outrun this is put in its place
    air += (length(to_vec(from.air.wind)) - length(to_vec(to.air.wind))) * time;
    const bool same_solids = from.colliders.size() == to.colliders.size();
    if (time != since || !same_solids) lags = {};
    since = time;
    for (std::size_t i = 0; i < to.colliders.size() && same_solids && time > 0; ++i) {
        lags[i] += centre_at(from.colliders[i], time) - centre_at(to.colliders[i], time);
        if (length(lags[i]) > fastest * step_length(to)) lags[i] = {};
    }
}

void surround(const Scene& scene, const Steering& steering, const Drift& drift, double end_time,
              solve::StepRequest& request) {
    request.gravity = to_vec(scene.gravity);
    request.wind = to_vec(scene.air.wind);
    request.eddies = eddies_at(scene.air, end_time, drift.air);
    request.air_density = scene.air.density;
    request.damping = scene.damping;
    request.obstacles.clear();
    for (std::size_t i = 0; i < scene.colliders.size(); ++i) {
        const auto centre = [&](double time) {
            const double left = clamp(1 - ((time - drift.since) / step_length(scene)), 0.0, 1.0);
            return centre_at_rest(scene.colliders[i]) + steering.offset(scene, i, time) +
                   (drift.lags[i] * (steering.steers(i) ? 0 : left));
        };
        const Vec3d start = centre(end_time - request.step);
        request.obstacles.push_back({start, centre(end_time) - start});
    }
}

bool surroundings_change(const Scene& scene, const Steering& steering, double time) {
    for (std::size_t i = 0; i < scene.colliders.size(); ++i) {
        const Vec3d from = steering.offset(scene, i, time);
        if (length(steering.offset(scene, i, time + step_length(scene)) - from) > 0) return true;
    }
    return scene.air.gusts * scene.air.density * length(to_vec(scene.air.wind)) > 0;
}

}  // namespace tatter
