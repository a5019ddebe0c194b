#include "render/cloth/fibre_tile.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <vector>

#include "math/noise.hpp"

namespace tatter::render {
namespace {

constexpr int side = 512;  // texels of 5 micrometres
constexpr int levels = 10;
constexpr int locks = 170;  // of fibres that lie together
constexpr int fibres_in_lock = 5;
constexpr std::array means = {0.5f, 0.3f, 0.5f, 0.5f};
constexpr float turn = 2 * std::numbers::pi_v<float>;

using Texel = std::array<float, 4>;
using Image = std::vector<Texel>;

int wrapped(int x, int y, int size = side) {
    return ((y & (size - 1)) * size) + (x & (size - 1));
}

// Each fibre comes up from below, wanders, and dives again. The highest is kept.
void lay_fibre(Image& image, int lock, int fibre) {
    const auto together = [&](int what) {
        return static_cast<float>(Noise(lock, 0).uniform(what, 0));
    };
    const auto own = [&](int what) {
        return static_cast<float>(Noise(lock, 1).uniform(what, fibre));
    };
    const float length = 170 + (260 * together(0)) + (80 * own(0));
    const float lean =
        (0.3f * (together(1) - 0.5f)) + (1.3f * (own(1) - 0.5f) * own(2) * square(own(2)));
    const float start = (side * together(2)) + (static_cast<float>(fibre) * 4.2f) + (3 * own(3));
    const auto first_row = static_cast<int>((side * together(3)) + (50 * own(4)));
    const float top = (0.55f * together(4)) + (0.45f * own(5));
    const float paleness = 0.03f + smoothstep(0.45f, 0.75f, (0.4f * together(5)) + (0.6f * own(6)));
    const float brightness = 0.65f + (0.7f * own(7));
    const std::array phases = {turn * together(6), turn * own(8), turn * own(9)};
    const std::array periods = {150 + (200 * together(7)), 60 + (110 * own(10)),
                                25 + (30 * own(11))};
    for (int row = 0; row < static_cast<int>(length); ++row) {
        const auto s = static_cast<float>(row);
        const auto wave = [&](int i) { return std::sin(phases[i] + (turn * s / periods[i])); };
        const float middle = start + (lean * s) + (5 * wave(0)) + (1.8f * wave(1));
        // Cotton is a flat tube that turns over every so often.
        const float radius = 2.3f + (0.5f * wave(2));
        const float height =
            top - (0.9f * square(square((2 * s / length) - 1))) + (0.06f * wave(1));
        for (auto x = static_cast<int>(std::ceil(middle - radius));
             static_cast<float>(x) < middle + radius; ++x) {
            const float across = (static_cast<float>(x) - middle) / radius;
            Texel& texel = image[wrapped(x, first_row + row)];
            const float here = height - (0.05f * square(across));
            if (here > texel[3])
                texel = {brightness * (1 - (0.55f * square(across))) * (1 + (0.12f * wave(2))),
                         paleness, 0.5f + (0.5f * across), here};
        }
    }
}

// Heights become ranks, and what lies deep or beside something higher gets less light.
void shade(Image& image) {
    std::vector<int> order(image.size());
    for (int i = 0; i < side * side; ++i) order[i] = i;
    std::ranges::stable_sort(order, {}, [&](int i) { return image[i][3]; });
    for (int rank = 0; rank < side * side; ++rank)
        image[order[rank]][3] = (static_cast<float>(rank) + 0.5f) / (side * side);
    for (int i = 0; i < side * side; ++i) {
        float above = 0;
        for (const int step : {-6, -3, 3, 6})
            above +=
                positive_part(image[wrapped((i % side) + step, i / side)][3] - image[i][3]) / 4;
        image[i][0] *= (0.3f + (0.7f * image[i][3])) * (1 - (0.9f * above));
    }
}

// Shaders rely on the means, so that fibres too fine to see change nothing.
void set_means(Image& image) {
    for (int channel = 0; channel < 3; ++channel) {
        for (int round = 0; round < 3; ++round) {
            double sum = 0;
            for (const Texel& texel : image) sum += texel[channel];
            const auto scale = static_cast<float>(means[channel] * side * side / sum);
            for (Texel& texel : image) texel[channel] = min(texel[channel] * scale, 1.0f);
        }
    }
}

// By a binomial filter, since a box would leave fibres that crawl.
Image halved(const Image& image, int size) {
    constexpr std::array taps = {0.125f, 0.375f, 0.375f, 0.125f};
    Image result(image.size() / 4);
    for (int i = 0; i < size * size / 4; ++i) {
        for (int tap = 0; tap < 16; ++tap) {
            const Texel& one = image[wrapped((2 * (i % (size / 2))) + (tap % 4) - 1,
                                             (2 * (i / (size / 2))) + (tap / 4) - 1, size)];
            for (int channel = 0; channel < 4; ++channel)
                result[i][channel] += one[channel] * taps[tap % 4] * taps[tap / 4];
        }
    }
    return result;
}

std::vector<std::vector<std::uint8_t>> make_levels() {
    Image image(std::size_t{side} * side, {0.6f, 0.2f, 0.5f, -1});
    for (int fibre = 0; fibre < locks * fibres_in_lock; ++fibre)
        lay_fibre(image, fibre / fibres_in_lock, fibre % fibres_in_lock);
    shade(image);
    set_means(image);
    std::vector<std::vector<std::uint8_t>> bytes(levels);
    for (int level = 0; level < levels; ++level) {
        if (level > 0) image = halved(image, side >> (level - 1));
        for (const Texel& texel : image) {
            for (const float value : texel)
                bytes[level].push_back(static_cast<std::uint8_t>(std::lround(255 * value)));
        }
    }
    return bytes;
}

}  // namespace

gpu::Texture make_fibre_tile(gpu::Device& device) {
    static const std::vector<std::vector<std::uint8_t>> bytes = make_levels();
    gpu::Texture texture =
        device.create_texture("fibres", {.width = side, .height = side, .levels = levels});
    for (int level = 0; level < levels; ++level) {
        const int size = side >> level;
        device.write(texture, level, {0, 0, size, size}, std::as_bytes(std::span(bytes[level])),
                     std::size_t{4} * size);
    }
    return texture;
}

}  // namespace tatter::render
