// The steps from a file's bytes to a picture. Each throws InputError.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "sheet/artwork.hpp"

namespace tatter::images {

// Pixels as the file stores them, and what it says about them.
struct Decoded {
    Bitmap bitmap;
    bool cmyk = false;    // the four bytes are inks, with 255 for none
    std::string profile;  // ICC
    double gamma = 0;     // stored = linear ^ gamma; 0 if not stated
    std::string exif;
};

// Refuses a size past the limits, so decoders call it before they decode.
Bitmap allocate_bitmap(std::int64_t width, std::int64_t height);

Decoded decode_png(std::string_view bytes);
Decoded decode_jpeg(std::string_view bytes);
Decoded decode_webp(std::string_view bytes);

// Makes the pixels sRGB. A profile that is damaged, or is for other channels, is ignored.
void convert_to_srgb(Decoded& image);

Bitmap turned_upright(Bitmap bitmap, std::string_view exif);

}  // namespace tatter::images
