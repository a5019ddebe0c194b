#include "paint/encoders.hpp"

#include <lcms2.h>
#include <png.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <array>
#include <cstdio>
#include <cstdlib>

#include <jpeglib.h>

namespace tatter::test {
namespace {

using namespace std::string_literals;

const std::uint8_t* bytes_of(const std::string& text) {
    return reinterpret_cast<const std::uint8_t*>(text.data());
}

// A TIFF header and one directory, whose only entry is the orientation.
std::string exif_block(const Notes& notes) {
    const char value = static_cast<char>(notes.orientation);
    return notes.big_endian
               ? "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + value + std::string(6, '\0')
               : "II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"s + value + std::string(7, '\0');
}

std::string saved(cmsHPROFILE profile, cmsToneCurve* curve) {
    cmsUInt32Number size = 0;
    cmsSaveProfileToMem(profile, nullptr, &size);
    std::string bytes(size, '\0');
    cmsSaveProfileToMem(profile, bytes.data(), &size);
    cmsCloseProfile(profile);
    cmsFreeToneCurve(curve);
    return bytes;
}

void set_palette(png_structp png, png_infop info, int depth) {
    const int count = 1 << depth;
    std::vector<png_color> palette;
    for (int i = 0; i < count; ++i) {
        const auto grey = static_cast<png_byte>(255 * i / (count - 1));
        palette.push_back({grey, grey, grey});
    }
    png_set_PLTE(png, info, palette.data(), count);
    const png_byte clear = 0;
    png_set_tRNS(png, info, &clear, 1, nullptr);
}

std::vector<png_byte> png_samples(const Bitmap& bitmap, const PngKind& kind) {
    std::vector<png_byte> samples;
    for (std::size_t i = 0; i < bitmap.pixels.size(); ++i) {
        const bool colored =
            kind.color_type == PNG_COLOR_TYPE_RGB || kind.color_type == PNG_COLOR_TYPE_RGBA;
        if (i % 4 == 0 || (i % 4 == 3 ? (kind.color_type & PNG_COLOR_MASK_ALPHA) != 0 : colored)) {
            samples.insert(samples.end(), kind.depth == 16 ? 2 : 1,
                           bitmap.pixels[i] >> (kind.depth < 8 ? 8 - kind.depth : 0));
        }
    }
    return samples;
}

}  // namespace

std::string png_file(const Bitmap& bitmap, const PngKind& kind, const Notes& notes) {
    std::string file;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto append = [](png_structp to, png_bytep data, std::size_t size) {
        static_cast<std::string*>(png_get_io_ptr(to))->append(data, data + size);
    };
    png_set_write_fn(png, &file, append, [](png_structp) {});
    png_set_IHDR(png, info, bitmap.width, bitmap.height, kind.depth, kind.color_type,
                 kind.interlaced ? 1 : 0, 0, 0);
    if (kind.color_type == PNG_COLOR_TYPE_PALETTE) {
        set_palette(png, info, kind.depth);
    }
    if (kind.gamma > 0) {
        png_set_gAMA(png, info, kind.gamma);
    }
    if (!notes.profile.empty()) {
        png_set_iCCP(png, info, "test", 0, bytes_of(notes.profile), notes.profile.size());
    }
    png_write_info(png, info);
    png_set_packing(png);
    std::vector<png_byte> samples = png_samples(bitmap, kind);
    std::vector<png_bytep> rows;
    for (int y = 0; y < bitmap.height; ++y) {
        rows.push_back(&samples[samples.size() / bitmap.height * y]);
    }
    png_write_image(png, rows.data());
    if (const std::string exif = exif_block(notes); notes.orientation > 0) {
        png_write_chunk(png, bytes_of("eXIf"), bytes_of(exif), exif.size());
    }
    png_write_end(png, nullptr);
    png_destroy_write_struct(&png, &info);
    return file;
}

std::string jpeg_file(const Bitmap& bitmap, JpegKind kind, const Notes& notes) {
    jpeg_compress_struct jpeg{};
    jpeg_error_mgr errors{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    unsigned char* data = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &data, &size);
    jpeg.image_width = bitmap.width;
    jpeg.image_height = bitmap.height;
    jpeg.input_components = 4;
    jpeg.in_color_space = kind >= JpegKind::cmyk ? JCS_CMYK : JCS_EXT_RGBX;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 95, TRUE);
    if (kind == JpegKind::grey || kind == JpegKind::ycck) {
        jpeg_set_colorspace(&jpeg, kind == JpegKind::grey ? JCS_GRAYSCALE : JCS_YCCK);
    } else if (kind == JpegKind::progressive) {
        jpeg_simple_progression(&jpeg);
    }
    jpeg_start_compress(&jpeg, TRUE);
    if (notes.orientation > 0) {
        // XMP shares the marker, and may come first.
        for (const std::string& block :
             {"http://ns.adobe.com/xap/1.0/\0<x/>"s, "Exif\0\0"s + exif_block(notes)}) {
            jpeg_write_marker(&jpeg, JPEG_APP0 + 1, bytes_of(block), block.size());
        }
    }
    if (!notes.profile.empty()) {
        jpeg_write_icc_profile(&jpeg, bytes_of(notes.profile), notes.profile.size());
    }
    std::vector<std::uint8_t> pixels = bitmap.pixels;
    for (int y = 0; y < bitmap.height; ++y) {
        JSAMPROW row = &pixels[4 * bitmap.width * y];
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    std::string file(data, data + size);
    std::free(data);
    return file;
}

std::string webp_file(const std::vector<Bitmap>& frames, bool lossless, const Notes& notes) {
    WebPMux* mux = WebPMuxNew();
    for (const Bitmap& frame : frames) {
        std::uint8_t* data = nullptr;
        const auto& [width, height, pixels] = frame;
        WebPMuxFrameInfo info{};
        info.id = WEBP_CHUNK_ANMF;
        info.bitstream.size =
            lossless ? WebPEncodeLosslessRGBA(pixels.data(), width, height, 4 * width, &data)
                     : WebPEncodeRGBA(pixels.data(), width, height, 4 * width, 95, &data);
        info.bitstream.bytes = data;
        if (frames.size() == 1) {
            WebPMuxSetImage(mux, &info.bitstream, 1);
        } else {
            const WebPMuxAnimParams looping{};
            WebPMuxPushFrame(mux, &info, 1);
            WebPMuxSetAnimationParams(mux, &looping);
        }
        WebPFree(data);
    }
    const auto note = [&](const char* name, const std::string& bytes) {
        if (const WebPData chunk{bytes_of(bytes), bytes.size()}; chunk.size > 0) {
            WebPMuxSetChunk(mux, name, &chunk, 1);
        }
    };
    note("EXIF", notes.orientation > 0 ? exif_block(notes) : "");
    note("ICCP", notes.profile);
    WebPData whole{};
    WebPMuxAssemble(mux, &whole);
    WebPMuxDelete(mux);
    std::string file(whole.bytes, whole.bytes + whole.size);
    WebPDataClear(&whole);
    return file;
}

std::string display_p3_profile() {
    const cmsCIExyY d65 = {0.3127, 0.3290, 1};
    const cmsCIExyYTRIPLE primaries = {{0.68, 0.32, 1}, {0.265, 0.69, 1}, {0.15, 0.06, 1}};
    const std::array srgb_curve = {2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045};
    cmsToneCurve* curve = cmsBuildParametricToneCurve(nullptr, 4, srgb_curve.data());
    std::array curves = {curve, curve, curve};
    return saved(cmsCreateRGBProfile(&d65, &primaries, curves.data()), curve);
}

std::string linear_grey_profile() {
    cmsToneCurve* curve = cmsBuildGamma(nullptr, 1);
    return saved(cmsCreateGrayProfile(cmsD50_xyY(), curve), curve);
}

std::string black_press_profile() {
    std::vector<cmsUInt16Number> lab;
    for (int corner = 0; corner < 16; ++corner) {
        lab.insert(lab.end(),
                   {static_cast<cmsUInt16Number>(corner % 2 == 0 ? 0xffff : 0), 0x8080, 0x8080});
    }
    cmsPipeline* table = cmsPipelineAlloc(nullptr, 4, 3);
    for (cmsStage* stage : {cmsStageAllocToneCurves(nullptr, 4, nullptr),
                            cmsStageAllocCLut16bit(nullptr, 2, 4, 3, lab.data()),
                            cmsStageAllocToneCurves(nullptr, 3, nullptr)}) {
        cmsPipelineInsertStage(table, cmsAT_END, stage);
    }
    cmsHPROFILE profile = cmsCreateProfilePlaceholder(nullptr);
    cmsSetProfileVersion(profile, 4.3);
    cmsSetDeviceClass(profile, cmsSigOutputClass);
    cmsSetColorSpace(profile, cmsSigCmykData);
    cmsSetPCS(profile, cmsSigLabData);
    cmsWriteTag(profile, cmsSigAToB0Tag, table);
    cmsPipelineFree(table);
    return saved(profile, nullptr);
}

}  // namespace tatter::test
