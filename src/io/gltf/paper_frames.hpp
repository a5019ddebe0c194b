// Paper whose mesh changes from frame to frame, and points of its material followed through that.
#pragma once

#include <memory>

#include "io/gltf/part.hpp"
#include "render/chart.hpp"

namespace tatter::gltf {

using render::SheetPoint;

inline constexpr Tolerance paper_tolerance = {0.04e-3f, 0.02f};

struct PaperFrame {
    std::shared_ptr<const PaperSurface> layout;  // only its triangles and `at` are this frame's
    Pose pose;
    std::vector<float> harm;  // how torn or crumpled each vertex looks, from 0 to 2
};

// Shares the layout of the frame before, if it is the same.
void add_frame(std::vector<PaperFrame>& frames, const PaperSurface& paper);

inline SheetPoint size_of(const SheetSpec& spec) {
    return {static_cast<float>(spec.size[0]), static_cast<float>(spec.size[1])};
}

inline Uv uv_of(SheetPoint at, SheetPoint size) {
    return {(at[0] / size[0]) + 0.5f, 0.5f - (at[1] / size[1])};
}

// A point of the material, and one just beside it that tells which side of a crack it is on.
struct Mark {
    SheetPoint at;
    SheetPoint beside;
};

struct Found {
    render::Spot spot;
    bool there = false;  // or else the spot is merely the nearest, or has no weights at all

    Point on(const PaperFrame& frame) const;
    float harm(const PaperFrame& frame) const;
};

Found find(const render::Chart& chart, const PaperSurface& layout, const Mark& mark);

class Follower {
public:
    Follower(std::vector<Mark> marks, SheetPoint size) : marks_(std::move(marks)), size_(size) {}

    // One for each mark.
    const std::vector<Found>& in(const PaperFrame& frame);

private:
    std::vector<Mark> marks_;
    SheetPoint size_;
    const PaperSurface* layout_ = nullptr;
    std::vector<Found> found_;
};

}  // namespace tatter::gltf
