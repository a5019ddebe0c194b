// The desktop's toolkit: FreeType, HarfBuzz, ICU, fontconfig and the image libraries.
#pragma once

#include <memory>
#include <string>

#include "paint/toolkit.hpp"

namespace tatter::paint {

// The folder of fonts that the program was built with. It need not exist any more.
std::string built_font_folder();

// Images' paths start from `image_folder`.
std::unique_ptr<Toolkit> make_library_toolkit(const std::string& image_folder,
                                              const std::string& font_folder = built_font_folder());

}  // namespace tatter::paint
