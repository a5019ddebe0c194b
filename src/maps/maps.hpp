// A sheet's look as textures for another renderer, baked without a GPU.
#pragma once

#include <array>
#include <cstdint>

#include "scene/scene.hpp"
#include "sheet/artwork.hpp"
#include "sheet/paper_surface.hpp"
#include "sheet/surface.hpp"

namespace tatter::maps {

// Pictures are upright as seen from their own side. With (u, v) from the top left of the sheet's
// front, the back's are read at (1 - u, v).
struct Face {
    Bitmap color;   // sRGB, and alpha for what is left of the sheet; it covers the sheet exactly
    Bitmap normal;  // linear, as in glTF: red to the right, green up, blue out of the face
    // The normal map repeats, and is read at offset + scale * (where the colour is read).
    std::array<float, 2> normal_scale = {1, 1};
    std::array<float, 2> normal_offset = {0, 0};
    float roughness = 1;
};

enum class Cover : std::uint8_t {
    whole,  // alpha is 1 everywhere
    cut,    // there is material where alpha is above a half
    sheer,  // alpha is opacity
};

struct Sheet {
    std::array<Face, 2> faces;  // front and back
    Cover cover = Cover::whole;
};

inline constexpr int longest_side = 8192;  // texels
// Enough for two texels to a yarn on the denim panel, and five to a millimetre on A4.
inline constexpr int cloth_texels = 5'000'000;
inline constexpr int paper_texels = 1'600'000;

// Each shows the sheet as it is now, in colour maps of about `most_texels` or fewer.
Sheet bake(const Surface& cloth, const Faces& prints, int most_texels = cloth_texels);
Sheet bake(const SheetSpec& spec, const PaperSurface& paper, const Faces& prints,
           int most_texels = paper_texels);

}  // namespace tatter::maps
