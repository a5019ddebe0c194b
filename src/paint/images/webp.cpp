#include <webp/decode.h>
#include <webp/demux.h>

#include <memory>

#include "paint/images/decoded.hpp"
#include "scene/input_error.hpp"

namespace tatter::images {
namespace {

std::string chunk(const WebPDemuxer* file, const char* name) {
    WebPChunkIterator found{};
    if (WebPDemuxGetChunk(file, name, 1, &found) == 0) {
        return "";
    }
    std::string bytes(found.chunk.bytes, found.chunk.bytes + found.chunk.size);
    WebPDemuxReleaseChunkIterator(&found);
    return bytes;
}

// The first frame of an animation may cover only a part of the canvas.
bool decode_first_frame(const WebPDemuxer* file, Bitmap& canvas) {
    WebPIterator frame{};
    if (WebPDemuxGetFrame(file, 1, &frame) == 0) {
        return false;
    }
    const int stride = 4 * canvas.width;
    const std::size_t start =
        (std::size_t{4} * frame.x_offset) + (static_cast<std::size_t>(stride) * frame.y_offset);
    const bool decoded =
        start < canvas.pixels.size() &&
        WebPDecodeRGBAInto(frame.fragment.bytes, frame.fragment.size, &canvas.pixels[start],
                           canvas.pixels.size() - start, stride) != nullptr;
    WebPDemuxReleaseIterator(&frame);
    return decoded;
}

}  // namespace

Decoded decode_webp(std::string_view bytes) {
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    const std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> file(WebPDemux(&data),
                                                                    WebPDemuxDelete);
    if (!file) {
        throw InputError("the WebP is damaged or cut short");
    }
    Decoded image;
    image.bitmap = allocate_bitmap(WebPDemuxGetI(file.get(), WEBP_FF_CANVAS_WIDTH),
                                   WebPDemuxGetI(file.get(), WEBP_FF_CANVAS_HEIGHT));
    if (!decode_first_frame(file.get(), image.bitmap)) {
        throw InputError("the WebP's pixels are damaged");
    }
    image.profile = chunk(file.get(), "ICCP");
    image.exif = chunk(file.get(), "EXIF");
    return image;
}

}  // namespace tatter::images
