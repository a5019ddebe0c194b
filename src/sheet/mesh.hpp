// A Surface as quads that never stretch over a gap.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "math/vec.hpp"
#include "sheet/surface.hpp"

namespace tatter {

enum class SpanState : std::uint8_t {
    joined,  // cloth all the way
    gaping,  // pulled open, with only the yarns that run along it still crossing
    cut,     // nothing crosses, or the sheet ends here
};

// The material that a node stands for: half of each of its four spans.
struct NodeBlock {
    Vec3f position;
    // [axis][side]: to the middle of the span before (0) and after (1) the node. Where that span is
    // not joined, to where its middle would be if the cloth carried on as it does on this side.
    std::array<std::array<Vec3f, 2>, 2> reach;
    Vec3f normal;                         // of the front face
    std::array<SpanState, 2> spans = {};  // to the next node along x and y

    Vec3f direction(int axis) const { return normalized(reach[axis][1] - reach[axis][0]); }

    // `x` and `y` are in spans from the node, within 0.5 either way.
    Vec3f point(float x, float y) const {
        return position + reach[0][x > 0 ? 1 : 0] * (2 * abs(x)) +
               reach[1][y > 0 ? 1 : 0] * (2 * abs(y));
    }
};

struct MeshVertex {
    Vec3f position;
    Vec3f normal;                  // of the front face
    Vec3f tangent;                 // along the warps
    std::array<float, 2> at = {};  // node coordinates
    float strain = 0;              // the largest of the spans nearby
};

// The triangles (0, 1, 2) and (0, 2, 3), anticlockwise from the front.
struct MeshQuad {
    std::array<std::uint32_t, 4> corners = {};
    int cell = 0;  // the node at the bottom left of the cell that it is all or a quarter of
};

// A cell with four joined sides is one quad. In any other, each node draws its own quarter.
// Quads say where material would be; Surface::crossings says how much of it is left.
struct Mesh {
    std::vector<NodeBlock> blocks;     // one for each node
    std::vector<MeshVertex> vertices;  // one for each node, then those of the quarters
    std::vector<MeshQuad> quads;       // none for retired nodes
};

// Metres between unstretched nodes along x and y.
inline std::array<float, 2> rest_spans(const Surface& surface) {
    return {surface.size[0] / static_cast<float>(surface.grid[0] - 1),
            surface.size[1] / static_cast<float>(surface.grid[1] - 1)};
}

// Reuses the memory of `mesh`.
void build_mesh(const Surface& surface, Mesh& mesh);

inline Mesh build_mesh(const Surface& surface) {
    Mesh mesh;
    build_mesh(surface, mesh);
    return mesh;
}

}  // namespace tatter
