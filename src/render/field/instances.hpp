// A field's sheets as the numbers that its shaders read.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "render/viewer.hpp"
#include "shape/grid.hpp"
#include "sheet/field_view.hpp"

namespace tatter::render::field {

using Four = std::array<float, 4>;
using Kinds = std::uint8_t;  // a bit for each shape::Kind

// Mirrors Sheet in place.wgsl.
struct Instance {
    Vec3f turn_x;  // rows
    float scale = 1;
    Vec3f turn_y;
    float unit = 1;  // m
    Vec3f turn_z;
    float wrinkles = 0;
    Vec3f shift;
    std::uint32_t index = 0;  // in the field
    std::array<float, 2> size = {};
    std::array<float, 2> tile_shift = {};
    // From here in the numbers are Program::block and then the kinds, four at a time.
    std::uint32_t first = 0;
    std::uint32_t deformers = 0;
    std::uint32_t first_line = 0;
    std::uint32_t creases = 0;
    // Each is a corner and a size in texels.
    Four front = {};
    Four back = {};
    Four shade_tile = {};
    Four ambient_tile = {};
};

// Without its cells and tiles. It adds to `numbers`.
Instance instance_of(const FieldSheetView& sheet, std::size_t index, std::vector<Four>& numbers);

Kinds kinds_of(const shape::Stack& stack);

// Declares `placed`, for sheets with deformers of these kinds.
std::string placing_wgsl(Kinds kinds);

// The powers of two that keep a sheet within `tolerance` (m) of its true shape.
shape::Segments detail_for(const FieldSheetView& sheet, double tolerance);

}  // namespace tatter::render::field
