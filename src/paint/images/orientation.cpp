#include <libexif/exif-data.h>

#include <cstring>
#include <memory>

#include "paint/images/decoded.hpp"

namespace tatter::images {
namespace {

int orientation_in(std::string_view exif) {
    // JPEG has this header, which libexif wants; PNG and WebP mostly do not.
    const std::string block =
        std::string("Exif\0\0", exif.starts_with("Exif") ? 0 : 6).append(exif);
    const std::unique_ptr<ExifData, void (*)(ExifData*)> data(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(block.data()), block.size()),
        exif_data_unref);
    const ExifEntry* entry =
        data ? exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
    if (entry == nullptr || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) {
        return 1;
    }
    return exif_get_short(entry->data, exif_data_get_byte_order(data.get()));
}

}  // namespace

Bitmap turned_upright(Bitmap bitmap, std::string_view exif) {
    const int orientation = exif.empty() ? 1 : orientation_in(exif);
    if (orientation < 2 || orientation > 8) {
        return bitmap;
    }
    // The tag says on which sides of the scene the first row and the first column lie.
    const bool transposed = orientation >= 5;
    const bool from_right =
        orientation == 2 || orientation == 3 || orientation == 6 || orientation == 7;
    const bool from_bottom = orientation == 3 || orientation == 4 || orientation >= 7;
    Bitmap upright = transposed ? allocate_bitmap(bitmap.height, bitmap.width)
                                : allocate_bitmap(bitmap.width, bitmap.height);
    std::uint8_t* out = upright.pixels.data();
    for (int y = 0; y < upright.height; ++y) {
        const std::size_t down = from_bottom ? upright.height - 1 - y : y;
        for (int x = 0; x < upright.width; ++x, out += 4) {
            const std::size_t across = from_right ? upright.width - 1 - x : x;
            const std::size_t stored =
                transposed ? (across * bitmap.width) + down : (down * bitmap.width) + across;
            std::memcpy(out, &bitmap.pixels[4 * stored], 4);
        }
    }
    return upright;
}

}  // namespace tatter::images
