// The platform's toolkit: FreeType, HarfBuzz, ICU, fontconfig and the image libraries on a desktop,
// and in a browser the canvas (web/engine/page.cpp).
#pragma once

#include <algorithm>
#include <memory>
#include <string>

#include "paint/toolkit.hpp"

namespace tatter::paint {

// The fonts of the archive that this code came in, or else the folder that it was built with, which
// need not exist any more.
std::string built_font_folder();

// Images' paths start from `image_folder`.
std::unique_ptr<Toolkit> make_library_toolkit(const std::string& image_folder,
                                              const std::string& font_folder = built_font_folder());

// The rows of a canvas that a line of text can reach.
inline Stencil blank_stencil(const TextStyle& style, double baseline, int width, int height) {
    constexpr double reach = 2.5;  // em: room for stacked marks and tall scripts
    const auto row = [&](double ems) {
        return static_cast<int>(std::clamp<double>(baseline + (ems * style.size), 0, height));
    };
    const auto rows = static_cast<std::size_t>(row(reach) - row(-reach));
    return {row(-reach), std::vector<std::uint8_t>(rows * width)};
}

}  // namespace tatter::paint
