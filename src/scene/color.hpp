// Colours as CSS writes them.
#pragma once

#include <optional>
#include <string_view>

#include "math/vec.hpp"

namespace tatter {

// sRGB and straight alpha, each from 0 to 1.
struct Color {
    float red = 0;
    float green = 0;
    float blue = 0;
    float alpha = 1;

    bool operator==(const Color&) const = default;
};

// Reads #rgb, #rgba, #rrggbb, #rrggbbaa, rgb(), rgba(), hsl(), hsla() and the named colours, in
// either case. As in CSS, a channel beyond its range stands for the end of the range.
std::optional<Color> parse_color(std::string_view text);

// The transfer function of sRGB (IEC 61966-2-1), each way.
float srgb_to_linear(float encoded);
float linear_to_srgb(float linear);

// Alpha is left out.
Vec3f to_linear(const Color& color);

}  // namespace tatter
