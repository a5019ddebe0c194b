#include "render/cloth/print.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace tatter::render {
namespace {

// IEC 61966-2-1.
const std::array<float, 256>& linear_levels() {
    static const std::array<float, 256> levels = [] {
        std::array<float, 256> table = {};
        for (int level = 0; level < 256; ++level) {
            const float share = static_cast<float>(level) / 255;
            table[level] =
                share <= 0.04045f ? share / 12.92f : std::pow((share + 0.055f) / 1.055f, 2.4f);
        }
        return table;
    }();
    return levels;
}

std::uint8_t to_level(float linear) {
    const auto& levels = linear_levels();
    return static_cast<std::uint8_t>(
        std::lower_bound(levels.begin(), levels.end() - 1, linear * 0.9999f) - levels.begin());
}

// Each texel is the mean of the pixels that it covers.
void resample(const Bitmap& face, int width, int height, std::uint8_t* texels) {
    const auto& levels = linear_levels();
    const auto range = [](int texel, int count, int pixels) {
        const auto first = static_cast<int>(std::int64_t{texel} * pixels / count);
        return std::pair(
            first, std::max(static_cast<int>(std::int64_t{texel + 1} * pixels / count), first + 1));
    };
    for (int i = 0; i < width * height; ++i) {
        const auto [left, right] = range(i % width, width, face.width);
        const auto [top, bottom] = range(i / width, height, face.height);
        std::array<float, 4> sum = {};
        for (int y = top; y < bottom; ++y) {
            for (int x = left; x < right; ++x) {
                const std::uint8_t* const pixel =
                    &face.pixels[((std::size_t{1} * y * face.width) + x) * 4];
                const float weight = static_cast<float>(pixel[3]) /
                                     static_cast<float>(255 * (right - left) * (bottom - top));
                for (int channel = 0; channel < 3; ++channel)
                    sum[channel] += levels[pixel[channel]] * weight;
                sum[3] += weight;
            }
        }
        for (int channel = 0; channel < 3; ++channel) *texels++ = to_level(sum[channel]);
        *texels++ = static_cast<std::uint8_t>(std::lround(255 * sum[3]));
    }
}

}  // namespace

gpu::Texture make_prints(gpu::Device& device, const Faces& faces, int width, int height) {
    const int most = device.limits().texture_side;
    width = std::clamp(std::max(faces.front.width, faces.back.width), 1, std::min(width, most));
    height =
        std::clamp(std::max(faces.front.height, faces.back.height), 1, std::min(height, most / 2));
    const std::size_t face_bytes = std::size_t{4} * width * height;
    std::vector<std::uint8_t> texels(2 * face_bytes);
    if (!faces.front.empty()) resample(faces.front, width, height, texels.data());
    if (!faces.back.empty()) resample(faces.back, width, height, &texels[face_bytes]);
    gpu::Texture texture =
        device.create_texture("prints", {width, 2 * height, gpu::Format::rgba8_srgb});
    device.write(texture, 0, {0, 0, width, 2 * height}, std::as_bytes(std::span(texels)),
                 std::size_t{4} * width);
    return texture;
}

}  // namespace tatter::render
