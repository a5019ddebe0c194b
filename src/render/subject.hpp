// What the camera and the lights are aimed at.
#pragma once

#include <optional>
#include <vector>

#include "math/vec.hpp"
#include "render/props/props.hpp"
#include "sheet/snapshot.hpp"

namespace tatter::render {

// The sheets and solid props of one or more moments, without falling scraps.
class Subject {
public:
    // The props must have been moved to that moment.
    void include(const Snapshot& snapshot, const Props& props);
    // Takes in the ground under the sheets, out to this distance (m), for paper that will land.
    void include_floor(float reach);
    void add(const Vec3f& point);

    // Takes in a field's sheets that are away from their places, which cast shadows all the same.
    void include_strays(const Snapshot& snapshot);

    // Toward where a field is best seen from, if there is one.
    const std::optional<Vec3f>& front() const { return front_; }
    const std::vector<Vec3f>& points() const { return points_; }
    // Of the box round the points, which is the origin if there are none.
    Vec3f center() const { return (low_ + high_) * 0.5f; }
    float radius() const { return max(length(high_ - low_) / 2, least_radius); }
    // The y of the ground: a collider's or a sheet's own, or else just under the lowest point.
    float floor() const;

private:
    static constexpr float least_radius = 1e-3f;  // m

    void add(const Surface& cloth);
    void add(const PaperSurface& paper);

    std::vector<Vec3f> points_;
    Vec3f low_;
    Vec3f high_;
    std::optional<float> floor_;
    std::optional<Vec3f> front_;
};

// The mean normal of the sheets' fronts, by area; +z if they cancel.
Vec3f facing_of(const Snapshot& snapshot);

}  // namespace tatter::render
