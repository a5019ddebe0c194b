#include "paint/images/read_image.hpp"

#include <array>
#include <utility>

#include "paint/images/decoded.hpp"
#include "paint/images/source.hpp"
#include "scene/input_error.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

using namespace std::string_view_literals;

struct Signature {
    std::size_t offset;
    std::string_view bytes;
    const char* format;

    bool marks(std::string_view file) const {
        return file.size() >= offset && file.substr(offset).starts_with(bytes);
    }
};

// Known only so that the message can name them.
constexpr auto other_formats = std::to_array<Signature>({
    {0, "GIF8", "GIF"},
    {0, "BM", "BMP"},
    {0, "II*\0"sv, "TIFF"},
    {0, "MM\0*"sv, "TIFF"},
    {4, "ftypavi", "AVIF"},
    {4, "ftyphei", "HEIC"},
    {4, "ftypmif", "HEIF"},
    {0, "%PDF", "PDF"},
    {0, "8BPS", "PSD"},
    {0, "<svg", "SVG"},
    {0, "<?xml", "SVG or other XML"},
    {0, "version https://git-lfs", "a Git LFS pointer"},
});

images::Decoded decode_by_signature(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) {
        return images::decode_png(bytes);
    }
    if (bytes.starts_with("\xff\xd8\xff")) {
        return images::decode_jpeg(bytes);
    }
    if (bytes.starts_with("RIFF") && Signature{8, "WEBP", "WebP"}.marks(bytes)) {
        return images::decode_webp(bytes);
    }
    for (const Signature& other : other_formats) {
        if (other.marks(bytes)) {
            throw InputError(std::string("it is ") + other.format + ", not PNG, JPEG or WebP");
        }
    }
    throw InputError(bytes.empty() ? "it is empty" : "it is not PNG, JPEG or WebP");
}

}  // namespace

Bitmap images::allocate_bitmap(std::int64_t width, std::int64_t height) {
    if (width > limits::image_side || height > limits::image_side ||
        width * height > limits::image_pixels) {
        throw InputError("it is " + count_text(width) + " x " + count_text(height) +
                         " pixels, and the limit is " + count_text(limits::image_pixels) +
                         " in all and " + count_text(limits::image_side) + " on a side");
    }
    return {static_cast<int>(width), static_cast<int>(height),
            std::vector<std::uint8_t>(4 * width * height)};
}

Bitmap decode_image(std::string_view bytes, ImageUse use) {
    images::Decoded image = decode_by_signature(bytes);
    if (use == ImageUse::picture || image.cmyk) {
        images::convert_to_srgb(image);
    }
    return images::turned_upright(std::move(image.bitmap), image.exif);
}

Bitmap read_image(std::string_view source, const std::string& folder, ImageUse use) {
    try {
        return decode_image(images::source_bytes(source, folder), use);
    } catch (const InputError& error) {
        throw InputError("cannot read the image " + images::source_name(source, folder) + ": " +
                         error.what());
    }
}

}  // namespace tatter
