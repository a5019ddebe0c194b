// What a clip's pictures must hold, and what shape they should have.
#pragma once

#include <functional>

#include "io/picture.hpp"
#include "scene/scene.hpp"
#include "sheet/snapshot.hpp"

namespace tatter::cli {

// Runs the sheets that are quick enough through the whole clip, and shows them at moments that do
// not depend on the frame rate.
void rehearse(Scene scene, const std::function<void(const Snapshot&)>& show);

// About a million pixels: upright or square for a lone sheet of paper of that shape, and else 16:9.
PictureSize natural_size(const Scene& scene);

}  // namespace tatter::cli
