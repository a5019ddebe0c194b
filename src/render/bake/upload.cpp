#include <algorithm>
#include <bit>

#include "math/scalar.hpp"
#include "render/bake/raster.hpp"

namespace tatter::render::bake {
namespace {

// IEEE 754 binary16. The factor moves the exponent to its bias, subnormals included.
std::uint16_t to_half(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(min(abs(value), 65504.0f) * 0x1p-112f);
    return static_cast<std::uint16_t>(((bits + 0x1000) >> 13) | (value < 0 ? 0x8000 : 0));
}

template <class Encode>
void write_level(gpu::Device& device, const gpu::Texture& texture, int level,
                 std::array<int, 2> corner, const Raster& raster, Encode encode) {
    std::vector<decltype(encode(Rgba{}))> texels(raster.texels.size());
    std::ranges::transform(raster.texels, texels.begin(), encode);
    device.write(texture, level,
                 {corner[0] >> level, corner[1] >> level, raster.width, raster.height},
                 std::as_bytes(std::span(texels)), raster.width * sizeof(texels[0]));
}

void write_levels(gpu::Device& device, const gpu::Texture& texture, int level,
                  std::array<int, 2> corner, const Raster& raster) {
    if (texture.spec.format == gpu::Format::rgba16_float) {
        write_level(device, texture, level, corner, raster, [](const Rgba& t) {
            return std::array{to_half(t[0]), to_half(t[1]), to_half(t[2]), to_half(t[3])};
        });
    } else if (texture.spec.format == gpu::Format::rgba8_srgb) {
        write_level(device, texture, level, corner, raster, [](const Rgba& t) {
            return std::array{to_srgb_byte(t[0]), to_srgb_byte(t[1]), to_srgb_byte(t[2]),
                              to_byte(t[3])};
        });
    } else {
        write_level(device, texture, level, corner, raster, [](const Rgba& t) {
            return std::array{to_byte(t[0]), to_byte(t[1]), to_byte(t[2]), to_byte(t[3])};
        });
    }
    if (level + 1 < texture.spec.levels) {
        write_levels(device, texture, level + 1, corner,
                     resized(raster, max(raster.width / 2, 1), max(raster.height / 2, 1)));
    }
}

int level_count(int longest_side) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(longest_side)));
}

}  // namespace

gpu::Texture upload(gpu::Device& device, std::string_view label, const Raster& raster,
                    gpu::Format format, Levels levels) {
    const int most = device.limits().texture_side;
    const int longest = max(raster.width, raster.height);
    if (longest > most) {
        return upload(device, label,
                      resized(raster, min(raster.width, most), min(raster.height, most)), format,
                      levels);
    }
    const int count = levels == Levels::all ? level_count(longest) : 1;
    gpu::Texture texture =
        device.create_texture(label, {raster.width, raster.height, format, count});
    write_levels(device, texture, 0, {0, 0}, raster);
    return texture;
}

void upload_part(gpu::Device& device, const gpu::Texture& texture, int x, int y,
                 const Raster& raster) {
    write_levels(device, texture, 0, {x, y}, raster);
}

gpu::Texture upload(gpu::Device& device, std::string_view label, const Bitmap& bitmap) {
    constexpr gpu::Format format = gpu::Format::rgba8_srgb;
    const int most = device.limits().texture_side;
    const auto& [width, height, pixels] = bitmap;
    if (max(width, height) > most)
        return upload(device, label, resized(bitmap, min(width, most), min(height, most)), format);
    gpu::Texture texture =
        device.create_texture(label, {width, height, format, level_count(max(width, height))});
    device.write(texture, 0, {0, 0, width, height}, std::as_bytes(std::span(pixels)),
                 std::size_t{4} * width);
    if (texture.spec.levels > 1)
        write_levels(device, texture, 1, {0, 0},
                     resized(bitmap, max(width / 2, 1), max(height / 2, 1)));
    return texture;
}

}  // namespace tatter::render::bake
