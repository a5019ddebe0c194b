#include "render/cloth/image.hpp"

#include <algorithm>

namespace tatter::render {
namespace {

// Halves the rows and turns them into columns, so that doing it twice halves both sides.
Image halved_and_transposed(const Image& image, std::span<const float> taps) {
    const int count = static_cast<int>(taps.size());
    Image result(image.height, std::max(image.width / 2, 1));
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < result.height; ++x) {
            Texel sum = {};
            for (int tap = 0; tap < count; ++tap) {
                const Texel& one =
                    image.at(((2 * x) + 1 - (count / 2) + tap) & (image.width - 1), y);
                for (int channel = 0; channel < 4; ++channel) {
                    sum[channel] += one[channel] * taps[tap];
                }
            }
            result.at(y, x) = sum;
        }
    }
    return result;
}

}  // namespace

Image halved(const Image& image, std::span<const float> taps) {
    return halved_and_transposed(halved_and_transposed(image, taps), taps);
}

void upload(gpu::Device& device, const gpu::Texture& texture, int level, int x, int y,
            const Image& image) {
    std::vector<std::uint8_t> bytes(image.texels.size() * 4);
    auto byte = bytes.begin();
    for (const Texel& texel : image.texels) {
        for (const float value : texel) {
            // Halving the doubled value rounds to nearest without a call.
            *byte++ = static_cast<std::uint8_t>(
                (std::clamp(static_cast<int>(value * 510), 0, 510) + 1) / 2);
        }
    }
    device.write(texture, level, {x, y, image.width, image.height}, std::as_bytes(std::span(bytes)),
                 static_cast<std::size_t>(image.width) * 4);
}

}  // namespace tatter::render
