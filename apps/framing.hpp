// What a clip's pictures must hold, and what shape they should have.
#pragma once

#include <functional>
#include <optional>

#include "io/picture.hpp"
#include "play/show.hpp"

namespace tatter::cli {

// Cloth is too slow to simulate twice. Paper is, only if the camera depends on it.
bool rehearsal_simulates(const Scene& scene);
// The sheets that are quick enough for a rehearsal, if there are any.
std::optional<SceneFile> rehearsal_of(SceneFile file, bool simulates);
// Runs them through the whole clip, and shows them at moments that do not depend on the frame rate.
void rehearse(Show& show, const std::function<void()>& look);

// About a million pixels: upright or square for a lone sheet of paper of that shape, and else 16:9.
PictureSize natural_size(const Scene& scene);

}  // namespace tatter::cli
