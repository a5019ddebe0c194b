#include <array>
#include <csetjmp>
#include <cstdio>  // jpeglib.h needs FILE
#include <cstdlib>
#include <memory>

#include <jpeglib.h>

#include <jerror.h>

#include "paint/images/decoded.hpp"
#include "scene/input_error.hpp"

namespace tatter::images {
namespace {

// Each scan of a progressive file is a pass over the whole picture. Encoders write about ten.
constexpr int most_scans = 200;

// libjpeg reports errors by longjmp, so nothing that needs destroying lives in the frames it skips.
class JpegReader {
public:
    JpegReader() {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = this;
        errors_.error_exit = [](j_common_ptr common) { reader_of(common).fail(); };
        errors_.emit_message = [](j_common_ptr common, int) { reader_of(common).weigh_warning(); };
        progress_.progress_monitor = [](j_common_ptr common) {
            if (JpegReader& reader = reader_of(common);
                reader.jpeg_.input_scan_number > most_scans) {
                reader.fail("it has too many scans");
            }
        };
    }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

    void read(std::string_view bytes, Decoded& image) {
        if (setjmp(escape_) != 0) {
            throw InputError(std::string("the JPEG is damaged or of an unsupported kind: ") +
                             problem_.data());
        }
        jpeg_create_decompress(&jpeg_);
        jpeg_.progress = &progress_;
        jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
        jpeg_save_markers(&jpeg_, JPEG_APP0 + 1, 0xffff);  // Exif
        jpeg_save_markers(&jpeg_, JPEG_APP0 + 2, 0xffff);  // ICC
        jpeg_read_header(&jpeg_, TRUE);
        notices_missing_rows_ =
            jpeg_has_multiple_scans(&jpeg_) == FALSE && jpeg_.arith_code == FALSE;
        read_notes(image);
        read_pixels(image);
    }

private:
    static JpegReader& reader_of(j_common_ptr common) {
        return *static_cast<JpegReader*>(common->client_data);
    }

    [[noreturn]] void fail(const char* problem = nullptr) {
        if (problem != nullptr) {
            std::snprintf(problem_.data(), problem_.size(), "%s", problem);
        } else {
            errors_.format_message(reinterpret_cast<j_common_ptr>(&jpeg_), problem_.data());
        }
        std::longjmp(escape_, 1);
    }

    // Stray bytes and a missing end marker are common and harmless. Missing pixels are not.
    void weigh_warning() {
        const int code = errors_.msg_code;
        ended_ = ended_ || code == JWRN_JPEG_EOF;
        if (code == JWRN_HIT_MARKER || code == JWRN_MUST_RESYNC || code == JWRN_HUFF_BAD_CODE ||
            (ended_ && !notices_missing_rows_)) {
            fail(ended_ ? "it is cut short" : nullptr);
        }
    }

    void read_notes(Decoded& image) {
        for (const auto* marker = jpeg_.marker_list; marker != nullptr; marker = marker->next) {
            const std::string_view data(reinterpret_cast<const char*>(marker->data),
                                        marker->data_length);
            if (image.exif.empty() && data.starts_with("Exif")) {
                image.exif = data;
            }
        }
        JOCTET* data = nullptr;
        unsigned size = 0;
        if (jpeg_read_icc_profile(&jpeg_, &data, &size) != FALSE) {
            const std::unique_ptr<JOCTET, void (*)(void*)> owner(data, std::free);
            image.profile.assign(data, data + size);
        }
    }

    void read_pixels(Decoded& image) {
        Bitmap& bitmap = image.bitmap;
        bitmap = allocate_bitmap(jpeg_.image_width, jpeg_.image_height);
        image.cmyk = jpeg_.out_color_space == JCS_CMYK;
        if (!image.cmyk) {
            jpeg_.out_color_space = JCS_EXT_RGBA;
        }
        jpeg_start_decompress(&jpeg_);
        for (int y = 0; y < bitmap.height; ++y) {
            JSAMPROW row = &bitmap.pixels[std::size_t{4} * bitmap.width * y];
            jpeg_read_scanlines(&jpeg_, &row, 1);
        }
        // Adobe's files store 255 for no ink, and the rest store 0.
        if (image.cmyk && jpeg_.saw_Adobe_marker == FALSE) {
            for (std::uint8_t& ink : bitmap.pixels) {
                ink = 255 - ink;
            }
        }
    }

    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    std::jmp_buf escape_{};
    std::array<char, JMSG_LENGTH_MAX> problem_{};
    bool notices_missing_rows_ = false;  // libjpeg does, in a single Huffman-coded scan
    bool ended_ = false;
};

}  // namespace

Decoded decode_jpeg(std::string_view bytes) {
    Decoded image;
    JpegReader().read(bytes, image);
    return image;
}

}  // namespace tatter::images
