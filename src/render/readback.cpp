#include "render/readback.hpp"

#include <algorithm>

namespace tatter::render {

constexpr std::uint32_t row_alignment = 256;  // bytes, for a copy out of a texture

Readback::Readback(gpu::Device& device, int width, int height)
    : device_(device),
      target_(device.create_texture("picture", {.width = width, .height = height, .target = true})),
      row_pitch_(((4 * width) + row_alignment - 1) / row_alignment * row_alignment),
      buffer_(device.create_buffer("picture", gpu::BufferKind::readback,
                                   std::uint64_t{row_pitch_} * height)) {}

std::vector<std::uint8_t> Readback::finish(gpu::Commands commands) {
    commands.copy(target_, buffer_, row_pitch_);
    device_.submit(std::move(commands));
    std::vector<std::uint8_t> pixels = device_.read(buffer_);
    const std::size_t row = static_cast<std::size_t>(target_.spec.width) * 4;
    const std::size_t rows = target_.spec.height;
    for (std::size_t y = 1; y < rows && row != row_pitch_; ++y) {
        std::copy_n(&pixels[y * row_pitch_], row, &pixels[y * row]);
    }
    pixels.resize(row * rows);
    return pixels;
}

}  // namespace tatter::render
