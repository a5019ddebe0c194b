// The meshes that all the sheets of a field share.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "shape/grid.hpp"

namespace tatter::render::field {

struct Grid {
    std::vector<float> floats;  // as the vertex shaders in faces.wgsl take them
    std::vector<std::array<std::uint32_t, 3>> triangles;
};

Grid face_grid(const shape::Segments& segments);
// A band along each of that grid's edges.
Grid rim_grid(const shape::Segments& segments);

}  // namespace tatter::render::field
