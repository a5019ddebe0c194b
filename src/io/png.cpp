#include "io/png.hpp"

#include <png.h>

#include <algorithm>
#include <vector>

namespace tatter {

std::string encode_png(Pixels pixels, PictureSize size, bool transparent) {
    check_fills(pixels, size);
    const std::size_t channels = transparent ? 4 : 3;
    std::vector<std::uint8_t> kept(channels * size.pixels());
    for (std::size_t i = 0; i < size.pixels(); ++i) {
        std::copy_n(&pixels[4 * i], channels, &kept[channels * i]);
    }
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = size.width;
    image.height = size.height;
    image.format = transparent ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB;
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(length, '\0');
    if (png_image_write_to_memory(&image, bytes.data(), &length, 0, kept.data(), 0, nullptr) == 0) {
        throw std::runtime_error(std::string("cannot encode a PNG: ") + image.message);
    }
    bytes.resize(length);
    return bytes;
}

}  // namespace tatter
