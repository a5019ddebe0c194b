// Yarns that have left the cloth, as strips that the shader turns toward the viewer: picks that
// bridge a hole, yarns that cross a gaping span, and the fringe of broken ends. They follow the
// mesh and have no motion of their own.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "render/cloth/interlacing.hpp"
#include "sheet/mesh.hpp"

namespace tatter::render {

// Mirrors StrandVertex in strands.wgsl.
struct StrandVertex {
    Vec3f position;  // on the yarn's axis
    Vec3f tangent;
    Vec3f normal;  // of the sheet around it

    float offset = 0;  // m to this edge of the strip; its sign tells the two edges apart
    float opacity = 1;
    float brightness = 1;
    float freedom = 0;  // 0 where cloth holds the yarn, 1 far from any

    float is_warp = 0;
    float remaining = 0;
    float fading = 0;
    float strain = 0;
};

struct Strands {
    std::vector<StrandVertex> vertices;
    std::vector<std::uint32_t> indices;  // of triangles
};

Strands build_strands(const Surface& surface, const Mesh& mesh, std::span<const YarnRun> loose);

}  // namespace tatter::render
