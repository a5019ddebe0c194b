// All that painting asks of its platform: to set text and to decode pictures. Text is UTF-8, and
// lengths are pixels of the canvas.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sheet/artwork.hpp"

namespace tatter::paint {

struct TextStyle {
    std::string font;  // a CSS list of families
    double size = 16;  // of the em
    double weight = 400;
    double tracking = 0;  // em, between characters
};

// What a line inherits from the text around it.
struct Writing {
    bool right_to_left = false;
    std::string language;  // "ja" or "ko" where that decides the forms of Han characters
};

// Without line ends; it may hold tabs.
struct Line {
    std::string text;
    Writing writing;
};

// Ink coverage, from 0 to 255, of whole rows of a canvas.
struct Stencil {
    int top = 0;
    std::vector<std::uint8_t> coverage;
};

enum class Boundary : std::uint8_t { character, line };

class Toolkit {
public:
    virtual ~Toolkit() = default;

    // The offsets, rising and ending with the text's size, after which a character as readers see
    // it ends, or a line may end.
    virtual std::vector<std::size_t> boundaries(std::string_view text, Boundary kind) = 0;
    virtual Writing writing_of(std::string_view text) = 0;
    virtual std::string capitals(std::string_view text) = 0;

    virtual double cap_height(const TextStyle& style) = 0;
    virtual double measure(const Line& line, const TextStyle& style) = 0;
    // `width` and `height` are the canvas's.
    virtual Stencil draw(const Line& line, const TextStyle& style, double left, double baseline,
                         int width, int height) = 0;

    // Throws an InputError that names the source and the cause.
    virtual Bitmap decode(std::string_view source) = 0;

    // About fonts and characters that were lacking since the last call.
    virtual std::vector<std::string> take_warnings() = 0;
};

}  // namespace tatter::paint
