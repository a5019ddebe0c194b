// A device's errors and its queue.
#include "gpu/device.hpp"

#include <utility>

#include "gpu/native.hpp"

namespace tatter::gpu {

Device::~Device() = default;

void Device::check(std::string_view doing) {
    if (!lost_.empty()) {
        throw DeviceLost(name_ + ": the device was lost: " + lost_);
    }
    if (!reported_.empty()) {
        throw Error(name_ + ": " + std::string(doing) + " failed: " + std::exchange(reported_, {}));
    }
}

void Device::write(const Buffer& buffer, std::span<const std::byte> bytes, std::uint64_t offset) {
    if (bytes.empty()) {
        return;
    }
    wgpuQueueWriteBuffer(native<WGPUQueue>(queue_), native<WGPUBuffer>(buffer), offset,
                         bytes.data(), bytes.size());
    check("writing a buffer");
}

void Device::write(const Texture& texture, int level, const Region& region,
                   std::span<const std::byte> texels, std::size_t row_pitch) {
    const auto corner = native_corner(texture, level, region.x, region.y);
    const auto extent = native_extent(region.width, region.height);
    const WGPUTexelCopyBufferLayout layout = {0, static_cast<std::uint32_t>(row_pitch),
                                              extent.height};
    wgpuQueueWriteTexture(native<WGPUQueue>(queue_), &corner, texels.data(), texels.size(), &layout,
                          &extent);
    check("writing a texture");
}

Commands Device::record() {
    Handle encoder = own(wgpuDeviceCreateCommandEncoder(native<WGPUDevice>(device_), nullptr),
                         wgpuCommandEncoderRelease);
    check("starting commands");
    return Commands(std::move(encoder));
}

Recording Device::finish(Commands commands) {
    Recording finished = {commands.finish()};
    // wgpu-native aborts if it is handed commands that it has already rejected.
    check("recording commands");
    return finished;
}

void Device::submit(Recording recording) {
    const Recording finished = std::move(recording);
    auto* const list = native<WGPUCommandBuffer>(finished);
    wgpuQueueSubmit(native<WGPUQueue>(queue_), 1, &list);
    check("submitting commands");
}

}  // namespace tatter::gpu
