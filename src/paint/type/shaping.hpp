// From a line of text to glyphs in their places.
#pragma once

#include <string>
#include <vector>

#include "paint/toolkit.hpp"
#include "paint/type/font_finder.hpp"

namespace tatter::paint {

struct Glyph {
    Face* face = nullptr;
    unsigned index = 0;
    std::size_t cluster = 0;  // the offset of its text in the line
    double x = 0;             // pixels right of the line's left end
    double y = 0;             // pixels above the baseline
};

struct ShapedLine {
    std::vector<Glyph> glyphs;  // from left to right
    double width = 0;
    std::u32string missing;  // what no font has
};

ShapedLine shape_line(FontFinder& fonts, const Line& line, const TextStyle& style);

}  // namespace tatter::paint
