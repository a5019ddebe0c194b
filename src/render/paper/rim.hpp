// The edge of a sheet: a strip as tall as the paper is thick, all round what is left of it.
#pragma once

#include <cstdint>
#include <vector>

#include "render/bake/outline.hpp"
#include "render/chart.hpp"

namespace tatter::render::paper {

struct RimVertex {
    Vec3f position;
    Vec3f normal;
    Vec3f along;    // unit
    Vec3f outward;  // unit
    SheetPoint at = {};
    float lower = 0;  // 0 on the face that the camera sees, 1 on the other
};

class Rim {
public:
    Rim() = default;
    // It follows the mesh's boundary, moved in by the outline where that is one of the sheet's
    // edges.
    Rim(const PaperSurface& paper, const Chart& chart, const bake::Outline& outline,
        SheetPoint size);

    std::vector<RimVertex> vertices(const PaperSurface& paper) const;
    std::vector<std::uint32_t> indices() const;

private:
    std::vector<std::array<Spot, 2>> segments_;  // with the paper on their left, from the front
};

}  // namespace tatter::render::paper
