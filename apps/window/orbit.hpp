// Moving a camera about its target. Drags are in heights of the picture, x right and y down.
#pragma once

#include <tatter/view.h>

namespace tatter::window {

tt_camera orbited(tt_camera camera, tt_vec2 drag);
// What lies at the target's depth follows the drag.
tt_camera panned(tt_camera camera, tt_vec2 drag);
// Multiplies its distance.
tt_camera zoomed(tt_camera camera, double factor);

}  // namespace tatter::window
