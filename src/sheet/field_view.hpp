// What a field looks like now.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "scene/scene.hpp"
#include "shape/outline.hpp"
#include "sheet/paper_surface.hpp"

namespace tatter {

struct FieldSheetView {
    const SheetSpec* paper = nullptr;  // its stock, finish and unit; not its size or content
    int entry = -1;                    // in FieldSpec::sheets, or -1 for a backing
    Pair size = {};                    // m, when flat and before `scale`
    PaperPose pose;                    // its stack has been biased
    double scale = 1;                  // before the pose's turn; 0 is not shown
    std::vector<ShadedCrease> creases;
    std::uint8_t torn = 0;  // a bit for each shape::Edge whose perforation has been torn

    shape::Outline outline() const { return shape::Outline::of(size, paper->unit); }
    // From a point that the stack has mapped, in the paper's unit.
    Vec3d to_world(const Vec3d& point) const {
        return (pose.turn * (point * (paper->unit * scale))) + pose.shift;
    }
};

struct FieldView {
    std::vector<FieldSheetView> sheets;  // in the field's order, and then any backing
    // Points that mark out the layout through all its phases: what a camera should take in.
    std::vector<Vec3f> extent;
    std::vector<Vec3f> strays;   // the corners of sheets that are away from their places
    Vec3f front = {0, 0, 1};     // toward where the layout is best seen from
    std::optional<float> floor;  // m: the y of the ground, if the layout stands or lies on it
};

}  // namespace tatter
