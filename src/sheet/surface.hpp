// What a sheet looks like now: all that a renderer or an exporter needs.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "math/vec.hpp"
#include "sheet/weave.hpp"

namespace tatter {

enum class Attachment : std::uint8_t {
    held,      // linked to a pin, a frame or a grip; with none of those, the largest piece
    detached,  // falling freely
    retired,   // fallen far out of the scene, and no longer simulated or shown
};

struct SurfaceNode {
    Vec3f position;
    // For the spans to the next node along x (picks) and along y (warps):
    std::array<bool, 2> linked = {};   // some yarn still joins the two nodes
    std::array<float, 2> strain = {};  // elastic; 0 where not linked
    std::array<float, 2> slip = {};    // m by which yarns pulling out have lengthened the span
    // The cell above and to the right is whole cloth. It is the triangles (00, 10, 11) and
    // (00, 11, 01), and no two such cells cross.
    bool intact_cell = false;
    Attachment attachment = Attachment::held;
    std::int32_t piece = 0;
};

// One crossing of a warp and a pick. 255 stands for 1.
struct Crossing {
    std::uint8_t warp = 0;  // remaining cross-section; 0 where the yarn is gone
    std::uint8_t weft = 0;
    std::uint8_t wear = 0;    // structural wear
    std::uint8_t fading = 0;  // visible abrasion
};

struct Surface {
    std::array<float, 2> size = {};  // m; the outer nodes lie on the sheet's edges
    std::array<int, 2> grid = {};    // nodes along x and y
    std::vector<SurfaceNode> nodes;  // row by row, from the bottom left

    // Each node stands for the block of yarns_per_span crossings centred on it, so crossing (e, p)
    // lies at node coordinates ((e + 0.5) / yarns_per_span[0] - 0.5, likewise for p). The outer
    // nodes' blocks overhang the sheet by half a span, and that part is not material.
    std::array<int, 2> yarns_per_span = {};
    std::vector<Crossing> crossings;       // row by row, grid * yarns_per_span of them
    std::uint64_t crossings_revision = 0;  // changes whenever `crossings` does

    Weave weave;
    float thickness = 0;                       // m
    std::array<float, 2> warp_section = {};    // width and height over the warp's spacing
    std::array<float, 2> weft_section = {};    // width and height over the weft's spacing
    std::array<float, 2> linear_density = {};  // kg/m of a pick and of a warp
    Vec3f gravity;                             // m/s^2, by which loose ends hang

    const SurfaceNode& node(int x, int y) const { return nodes[(y * grid[0]) + x]; }
    int ends() const { return grid[0] * yarns_per_span[0]; }
    int picks() const { return grid[1] * yarns_per_span[1]; }
    const Crossing& crossing(int end, int pick) const { return crossings[(pick * ends()) + end]; }
};

}  // namespace tatter
