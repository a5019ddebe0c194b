// Where a sheet of paper ends, once its edges are torn or perforated. Lengths are in metres.
#pragma once

#include <array>
#include <vector>

#include "render/bake/raster.hpp"
#include "scene/scene.hpp"

namespace tatter::render::bake {

// Edges are numbered as shape::Edge is: top, right, bottom, left. A place along one is measured
// from its left or bottom end.
class Outline {
public:
    explicit Outline(const SheetSpec& sheet);

    bool operator==(const Outline&) const = default;

    bool is_cut() const { return is_cut(0) || is_cut(1) || is_cut(2) || is_cut(3); }
    bool is_cut(int edge) const { return !tears_[edge].empty() || hole_radii_[edge] > 0; }
    // How far into the sheet the paper is gone.
    float depth(int edge, float along) const;

    const std::array<float, 4>& hole_radii() const { return hole_radii_; }  // 0 without holes
    float hole_spacing() const { return hole_spacing_; }
    // One row, for the top and bottom (axis 0) or the right and left: the depth of each one's tear,
    // then the width of each one's pale band, in millimetres. It leaves out the holes.
    Raster tears(int axis) const;

private:
    struct Tear {
        float depth = 0;
        float band = 0;

        bool operator==(const Tear&) const = default;
    };

    int samples(int edge) const;
    void tear(int edge, int seed, float depth, float band, float longest_wave);

    std::array<float, 2> size_;
    std::array<std::vector<Tear>, 4> tears_;  // evenly along each edge, or empty
    std::array<float, 4> hole_radii_ = {};
    float hole_spacing_ = 1;
};

}  // namespace tatter::render::bake
