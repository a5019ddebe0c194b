// Reading PNG, JPEG and WebP pictures.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "sheet/artwork.hpp"

namespace tatter {

namespace limits {
constexpr std::size_t image_bytes = std::size_t{256} << 20;
constexpr std::int64_t image_pixels = 128'000'000;
constexpr std::int64_t image_side = 65'500;
}  // namespace limits

// A picture is converted from its colour profile; a map of amounts keeps the values that it stores.
enum class ImageUse : std::uint8_t { picture, map };

// `source` is a data URI, or a path that starts from `folder`. The result is upright. Throws an
// InputError that names the source and the cause; a URL is such an error, and is never fetched.
Bitmap read_image(std::string_view source, const std::string& folder,
                  ImageUse use = ImageUse::picture);

// The same for the bytes of a file, whose format is told from its content.
Bitmap decode_image(std::string_view bytes, ImageUse use = ImageUse::picture);

}  // namespace tatter
