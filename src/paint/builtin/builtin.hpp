// The pictures that the program draws for itself.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "math/vec.hpp"
#include "paint/canvas.hpp"

namespace tatter::paint {

inline constexpr std::string_view builtin_prefix = "builtin:";

// For a source such as "builtin:stamp". Throws InputError if there is no such picture.
Bitmap builtin_picture(std::string_view source, Toolkit& toolkit);

// The N of "builtin:print-N". A print is drawn to fit whatever it is on.
std::optional<int> print_number(std::string_view source);
void draw_print(Canvas& canvas, int number);

Bitmap draw_landscape();
Bitmap draw_stamp(Toolkit& toolkit);

// The channels of 0xrrggbb, from 0 to 1.
constexpr Vec3f rgb(std::uint32_t hex) {
    return {(hex >> 16) / 255.0f, ((hex >> 8) & 255) / 255.0f, (hex & 255) / 255.0f};
}

inline Vec3f mixed(const Vec3f& from, const Vec3f& to, float share) {
    return from + ((to - from) * clamp(share, 0, 1));
}

}  // namespace tatter::paint
