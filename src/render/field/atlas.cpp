#include "render/field/atlas.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "render/bake/raster.hpp"

namespace tatter::render::field {
namespace {

constexpr int longest_side = 8192;

// Cells start at multiples of `step`, so that no texel of any level spans two.
struct Packing {
    int step = 1;
    int width = 1;
    int height = 1;
    std::vector<gpu::Region> cells;

    int padded(int length) const { return (length + step - 1) / step * step; }
};

// In shelves, from the tallest. Each picture is shrunk by `divisor`.
Packing pack(const std::vector<Bitmap>& pictures, int divisor) {
    Packing packing;
    double area = 0;
    for (const Bitmap& picture : pictures) {
        packing.cells.push_back(
            {0, 0, max(picture.width / divisor, 1), max(picture.height / divisor, 1)});
        area += 1.0 * packing.cells.back().width * packing.cells.back().height;
    }
    // The last level then has some twelve texels along a side of a picture.
    const double side = sqrt(area / static_cast<double>(max<std::size_t>(pictures.size(), 1)));
    packing.step = static_cast<int>(std::bit_floor(max(static_cast<unsigned>(side / 8), 4U)));
    const int most_width = min(static_cast<int>(1.2 * sqrt(area)) + packing.step, longest_side);

    std::vector<std::size_t> order(pictures.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return -packing.cells[i].height; });
    packing.width = packing.height = packing.step;
    gpu::Region shelf;
    for (const std::size_t i : order) {
        gpu::Region& cell = packing.cells[i];
        if (shelf.width > 0 && shelf.width + packing.padded(cell.width) > most_width) {
            shelf = {0, shelf.y + shelf.height, 0, 0};
        }
        cell.x = shelf.width;
        cell.y = shelf.y;
        shelf.width += packing.padded(cell.width);
        shelf.height = max(shelf.height, packing.padded(cell.height));
        packing.width = max(packing.width, shelf.width);
        packing.height = shelf.y + shelf.height;
    }
    return packing;
}

// Its last column and row are repeated.
bake::Raster widened(const bake::Raster& raster, int width, int height) {
    bake::Raster wide(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            wide.at(x, y) = raster.at(min(x, raster.width - 1), min(y, raster.height - 1));
        }
    }
    return wide;
}

Packing pack(const std::vector<Bitmap>& pictures) {
    Packing packing = pack(pictures, 1);
    for (int divisor = 2; max(packing.width, packing.height) > longest_side; ++divisor) {
        packing = pack(pictures, divisor);
    }
    return packing;
}

}  // namespace

std::size_t atlas_bytes(const std::vector<Bitmap>& pictures) {
    const Packing packing = pack(pictures);
    std::size_t bytes = 0;
    for (int step = 1; step <= packing.step; step *= 2) {
        bytes += std::size_t{4} * (packing.width / step) * (packing.height / step);
    }
    return bytes;
}

Atlas upload_atlas(gpu::Device& device, const std::vector<Bitmap>& pictures) {
    const Packing packing = pack(pictures);
    Atlas atlas;
    const auto levels = static_cast<int>(std::bit_width(static_cast<unsigned>(packing.step)));
    atlas.texture = device.create_texture(
        "prints of a field", {packing.width, packing.height, gpu::Format::rgba8_srgb, levels});
    for (std::size_t i = 0; i < pictures.size(); ++i) {
        const auto [x, y, width, height] = packing.cells[i];
        atlas.cells.push_back({static_cast<float>(x), static_cast<float>(y),
                               static_cast<float>(width), static_cast<float>(height)});
        if (pictures[i].empty()) continue;
        bake::Raster raster = bake::decoded(pictures[i]);
        if (raster.width != width || raster.height != height)
            raster = bake::resized(raster, width, height);
        bake::upload_part(device, atlas.texture, x, y,
                          widened(raster, packing.padded(width), packing.padded(height)));
    }
    return atlas;
}

}  // namespace tatter::render::field
