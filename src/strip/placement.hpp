// Where a strip's plane lies in the world.
#pragma once

#include "math/rotation.hpp"
#include "scene/scene.hpp"
#include "strip/measures.hpp"

namespace tatter::strip {

// The full roll and the floor are centred in height on the sheet's position, and in depth the way
// that the paper's drop line travels as the roll empties.
class Placement {
public:
    Placement(const SheetSpec& sheet, const Measures& m)
        : turn_(world_rotation(to_vec(sheet.rotation))),
          axis_(to_vec(sheet.position) +
                direction(0, {-(m.full_radius + m.roll.core) / 2, (m.drop - m.full_radius) / 2})) {}

    // `across` is the sheet's x.
    Vec3d direction(double across, Vec2 v) const { return turn_ * Vec3d{across, v.y, v.x}; }
    Vec3d point(double across, Vec2 at) const { return axis_ + direction(across, at); }
    // The part of a direction in the world that lies in the plane.
    Vec2 in_plane(const Vec3d& v) const {
        const Vec3d local = v * turn_;
        return {local.z, local.y};
    }
    bool upright() const { return turn_.y.y > 1 - 1e-9; }

private:
    Mat3d turn_;
    Vec3d axis_;
};

}  // namespace tatter::strip
