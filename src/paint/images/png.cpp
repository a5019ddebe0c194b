#include <png.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <new>

#include "paint/images/decoded.hpp"
#include "scene/input_error.hpp"

namespace tatter::images {
namespace {

// libpng reports errors by longjmp, so nothing that needs destroying lives in the frames it skips.
class PngReader {
public:
    explicit PngReader(std::string_view bytes)
        : rest_(bytes),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail,
                                      [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) {
            png_destroy_read_struct(&png_, nullptr, nullptr);
            throw std::bad_alloc();
        }
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    void read(Decoded& image) {
        if (setjmp(png_jmpbuf(png_)) == 0) {
            read_pixels(image.bitmap);
            has_pixels_ = true;
            png_read_end(png_, info_);  // eXIf may follow the pixels
        }
        if (!has_pixels_) {
            throw InputError(std::string("the PNG is damaged: ") + problem_.data());
        }
        read_notes(image);
    }

private:
    static void fail(png_structp png, png_const_charp message) {
        auto& problem = static_cast<PngReader*>(png_get_error_ptr(png))->problem_;
        std::snprintf(problem.data(), problem.size(), "%s", message);
        png_longjmp(png, 1);
    }

    static void supply(png_structp png, png_bytep out, std::size_t count) {
        std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
        if (count > rest.size()) {
            png_error(png, "it is cut short");
        }
        std::memcpy(out, rest.data(), count);
        rest.remove_prefix(count);
    }

    void read_pixels(Bitmap& bitmap) {
        png_set_read_fn(png_, this, supply);
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // ours have a better message
        png_read_info(png_, info_);
        bitmap =
            allocate_bitmap(png_get_image_width(png_, info_), png_get_image_height(png_, info_));
        png_set_expand(png_);
        png_set_scale_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        for (int pass = 0; pass < passes; ++pass) {
            for (int y = 0; y < bitmap.height; ++y) {
                png_read_row(png_, &bitmap.pixels[std::size_t{4} * bitmap.width * y], nullptr);
            }
        }
    }

    void read_notes(Decoded& image) const {
        png_charp name = nullptr;
        int compression = 0;
        png_bytep data = nullptr;
        png_uint_32 size = 0;
        if (png_get_iCCP(png_, info_, &name, &compression, &data, &size) != 0) {
            image.profile.assign(data, data + size);
        } else if (png_get_valid(png_, info_, PNG_INFO_sRGB) == 0) {
            png_get_gAMA(png_, info_, &image.gamma);
        }
        if (png_get_eXIf_1(png_, info_, &size, &data) != 0) {
            image.exif.assign(data, data + size);
        }
    }

    std::string_view rest_;
    std::array<char, 200> problem_{};
    bool has_pixels_ = false;
    png_structp png_;
    png_infop info_;
};

}  // namespace

Decoded decode_png(std::string_view bytes) {
    Decoded image;
    PngReader(bytes).read(image);
    return image;
}

}  // namespace tatter::images
