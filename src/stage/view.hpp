// What a stage looks like now, beside its banners.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "scene/scene.hpp"
#include "stage/gait.hpp"

namespace tatter {

namespace stage {

// The flat banner, before its deformers.
struct BannerPlace {
    Vec3d centre;
    Mat3d turn = Mat3d::diagonal(1);  // from its own axes to the world's
    Pair size = {};
    std::array<Vec3d, 2> hooks;  // near the ends of its top edge, after its deformers

    Vec3d point(double x, double y) const { return centre + (turn * Vec3d{x, y, 0}); }
};

// Nodes across and up a simulated banner.
inline constexpr int stir_columns = 5;
inline constexpr int stir_rows = 20;

struct Stir {
    int banner = 0;
    // m by which the solver has moved it in the world, in rows from the bottom left. They are
    // added to what its deformers give.
    std::array<Vec3f, std::size_t{stir_columns} * stir_rows> offsets = {};
};

}  // namespace stage

struct StageView {
    const StageSpec* spec = nullptr;
    const GroundPath* path = nullptr;
    CameraSpec camera;
    double progress = 0;
    double daylight = 1;  // multiplies the picture
    Vec3d walker;         // on the ground
    std::optional<stage::Skeleton> figure;
    PathPlace source;
    std::span<const stage::BannerPlace> banners;
    std::uint64_t hanging = 0;  // a hash of those
    double banner_height = 0;   // m, before the layout scales it
    bool pooled = false;        // their ends lie on the ground
    std::vector<stage::Stir> stirs;
};

}  // namespace tatter
