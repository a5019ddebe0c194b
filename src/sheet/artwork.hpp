// The pictures of a scene, painted and ready to draw.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace tatter {

// sRGB pixels of four bytes (R, G, B and straight alpha), in rows from the top.
struct Bitmap {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> pixels;

    bool empty() const { return pixels.empty(); }
};

// Each covers the whole sheet, upright as seen from its own side, and is empty if that face is
// bare. Red, green and blue are the finished colour, stock and wash included. Alpha is how far ink
// or a picture covers the stock.
struct Faces {
    Bitmap front;
    Bitmap back;
};

struct FieldArtwork;

struct Artwork {
    std::vector<Faces> sheets;  // in the scene's order; any beyond these are bare
    Bitmap backdrop;            // as decoded, or empty
    std::shared_ptr<const FieldArtwork> field = {};
};

}  // namespace tatter
