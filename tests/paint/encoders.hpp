// Picture files of every kind, written by the formats' own libraries.
#pragma once

#include <string>
#include <vector>

#include "sheet/artwork.hpp"

namespace tatter::test {

struct Notes {
    int orientation = 0;  // 0 writes no Exif
    bool big_endian = false;
    std::string profile;
};

struct PngKind {
    int color_type = 6;  // as in the file's header; 6 is RGBA
    int depth = 8;
    bool interlaced = false;
    double gamma = 0;
};

// Grey is taken from red, and so is a palette's index. Entry i of n is grey, and the first is
// clear.
std::string png_file(const Bitmap& bitmap, const PngKind& kind = {}, const Notes& notes = {});

// For the last two, the bitmap's four bytes are the stored inks.
enum class JpegKind : std::uint8_t { baseline, progressive, grey, cmyk, ycck };
std::string jpeg_file(const Bitmap& bitmap, JpegKind kind = JpegKind::baseline,
                      const Notes& notes = {});

// More than one frame makes an animation.
std::string webp_file(const std::vector<Bitmap>& frames, bool lossless = true,
                      const Notes& notes = {});

std::string display_p3_profile();
std::string linear_grey_profile();
// Of a press whose inks print nothing but black, which takes L* from 100 to 0.
std::string black_press_profile();

}  // namespace tatter::test
