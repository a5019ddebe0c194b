// A target whose pixels come back to the host.
#pragma once

#include <cstdint>
#include <vector>

#include "gpu/device.hpp"

namespace tatter::render {

class Readback {
public:
    Readback(gpu::Device& device, int width, int height);

    const gpu::Texture& target() const { return target_; }
    // Submits the commands that draw to it, and waits for them.
    std::vector<std::uint8_t> finish(gpu::Commands commands);

private:
    gpu::Device& device_;
    gpu::Texture target_;
    std::uint32_t row_pitch_;
    gpu::Buffer buffer_;
};

}  // namespace tatter::render
