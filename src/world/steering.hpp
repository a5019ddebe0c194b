// Colliders that a host is moving, in place of their paths.
#pragma once

#include <algorithm>
#include <array>

#include "scene/limits.hpp"
#include "world/pace.hpp"
#include "world/path.hpp"

namespace tatter {

class Steering {
public:
    bool steers(std::size_t index) const { return glides_[index].seconds > 0; }

    // How far a collider's `point` is from where the scene puts it.
    Vec3d offset(const Scene& scene, std::size_t index, double time) const {
        const ColliderSpec& collider = scene.colliders[index];
        const Glide& glide = glides_[index];
        if (!steers(index)) return offset_on_path(collider.path, 0, time);
        const double share = clamp((time - glide.start) / glide.seconds, 0.0, 1.0);
        return glide.from + ((glide.to - glide.from) * share) - to_vec(collider.point);
    }

    Vec3d point(const Scene& scene, std::size_t index, double time) const {
        return to_vec(scene.colliders[index].point) + offset(scene, index, time);
    }

    // It takes one step at least, as a solid that jumped would land inside a sheet.
    void send(const Scene& scene, std::size_t index, const Vec3d& to, double now, double seconds) {
        glides_[index] = {point(scene, index, now), to, now, max(seconds, step_length(scene))};
    }

    bool moves_after(double time) const {
        return std::ranges::any_of(glides_, [&](const Glide& glide) {
            return time < glide.start + glide.seconds && length(glide.to - glide.from) > 0;
        });
    }

    // For a collider that has left the scene's list.
    void erase(std::size_t index) {
        std::shift_left(glides_.begin() + index, glides_.end(), 1);
        glides_.back() = {};
    }

private:
    struct Glide {
        Vec3d from;
        Vec3d to;
        double start = 0;    // s
        double seconds = 0;  // 0 if it is not steered
    };

    std::array<Glide, limits::colliders> glides_;
};

}  // namespace tatter
