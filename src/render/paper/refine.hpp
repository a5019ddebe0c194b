// A finer mesh for posed paper, wherever the camera could tell its own from the exact shape.
#pragma once

#include <optional>

#include "render/viewer.hpp"
#include "shape/outline.hpp"
#include "sheet/paper_surface.hpp"

namespace tatter::render::paper {

// Nothing if the paper has no pose, or its mesh is fine enough. `unit` (m) is that of `flat`.
std::optional<PaperSurface> refined(const PaperSurface& paper, const shape::Outline& flat,
                                    double unit, const Viewer& eye);

}  // namespace tatter::render::paper
