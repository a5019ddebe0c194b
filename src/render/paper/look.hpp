// A sheet's stock and finish, as the numbers that its shaders read.
#pragma once

#include <array>
#include <cstdint>

#include "render/bake/outline.hpp"
#include "sheet/paper_surface.hpp"

namespace tatter::render::paper {

// Mirrors Paper in sheet.wgsl. Lengths are in metres.
struct Look {
    Vec3f color;
    float roughness = 0;
    std::array<float, 2> size = {};
    float thickness = 0;
    float opacity = 1;
    float grain = 0;
    float aging = 0;
    float translucency = 0;
    float show_through = 0;
    std::array<float, 4> hole_radii = {};
    std::array<float, 2> tile_shift = {};
    float hole_spacing = 0;
    float banding = 0;
    float back_shade = 1;
    float unit = 1;
    // From here on they change from frame to frame.
    float wrinkles = 0;
    float shade_texel = 0;
    Vec3f turn_x;  // the rows of the pose's turn, or of a crumpled sheet's body frame
    std::uint32_t creases = 0;
    Vec3f turn_y;
    std::uint32_t perforations = 0;
    Vec3f turn_z;
    float unused = 0;
};

Look look_of(const SheetSpec& sheet, const bake::Outline& outline);

// How far a stack crushes the sheet, from 0 to 1.
float crushing_of(const shape::Stack& stack);

}  // namespace tatter::render::paper
