// Words on a dark panel, to lay over a picture.
#pragma once

#include <string_view>

#include "paint/toolkit.hpp"

namespace tatter::paint {

// For the top left of a picture of this size, with `ratio` of its pixels to a logical one. A tab
// starts a second column. The type shrinks a little to fit, and what still does not is left out.
Bitmap paint_caption(Toolkit& toolkit, std::string_view text, int width, int height, double ratio);

}  // namespace tatter::paint
