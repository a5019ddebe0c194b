// Painting the pictures of a scene.
#pragma once

#include <functional>
#include <string>

#include "scene/color.hpp"
#include "scene/scene.hpp"
#include "sheet/artwork.hpp"

namespace tatter {

namespace paint {
class Toolkit;

// What a face is painted over.
Color ground_of(const SheetSpec& sheet);
}  // namespace paint

// Paints both faces of each sheet, and decodes the backdrop's image. A woven sheet is painted over
// white. A picture that cannot be read, a character that no font has and text that does not fit
// are warnings.
Artwork paint_artwork(const Scene& scene, const std::function<void(const std::string&)>& warn);

// The same, with the text and the pictures of another platform.
Artwork paint_artwork(const Scene& scene, paint::Toolkit& toolkit,
                      const std::function<void(const std::string&)>& warn);

}  // namespace tatter
