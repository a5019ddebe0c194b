// Working on a device, an encoder and a target that belong to another program.
#include <array>

#include "gpu/device.hpp"
#include "gpu/native.hpp"

namespace tatter::gpu {
namespace {

struct Need {
    const char* name;
    std::uint32_t WGPULimits::* limit;
    std::uint32_t least;
};

// None is above the standard's default.
constexpr std::array<Need, 9> needs = {{
    {"maxTextureDimension2D", &WGPULimits::maxTextureDimension2D, 8192},
    {"maxBindGroups", &WGPULimits::maxBindGroups, 4},
    {"maxSampledTexturesPerShaderStage", &WGPULimits::maxSampledTexturesPerShaderStage, 16},
    {"maxSamplersPerShaderStage", &WGPULimits::maxSamplersPerShaderStage, 8},
    {"maxStorageBuffersPerShaderStage", &WGPULimits::maxStorageBuffersPerShaderStage, 8},
    {"maxStorageTexturesPerShaderStage", &WGPULimits::maxStorageTexturesPerShaderStage, 4},
    {"maxUniformBuffersPerShaderStage", &WGPULimits::maxUniformBuffersPerShaderStage, 8},
    {"maxVertexAttributes", &WGPULimits::maxVertexAttributes, 16},
    {"maxComputeInvocationsPerWorkgroup", &WGPULimits::maxComputeInvocationsPerWorkgroup, 256},
}};

Handle borrowed(void* object) {
    return {std::shared_ptr<void>(std::shared_ptr<void>(), object)};
}

}  // namespace

std::string required_limits() {
    std::string json;
    for (const Need& need : needs) {
        json.append(json.empty() ? "{\"" : ",\"").append(need.name).append("\":");
        json += std::to_string(need.least);
    }
    return json + "}";
}

std::shared_ptr<Device> Device::adopt(void* wgpu_device) {
    return std::shared_ptr<Device>(new Device(wgpu_device));
}

Device::Device(void* wgpu_device) : name_("the host's device") {
    auto* const device = native<WGPUDevice>(borrowed(wgpu_device));
    WGPULimits granted{};
    wgpuDeviceGetLimits(device, &granted);
    for (const Need& need : needs) {
        if (granted.*need.limit < need.least) {
            throw Unsuitable("the device's " + std::string(need.name) + " is " +
                             std::to_string(granted.*need.limit) + ", and Tatter needs " +
                             std::to_string(need.least));
        }
    }
    limits_ = summarize(granted);
    wgpuDeviceAddRef(device);
    device_ = own(device, wgpuDeviceRelease);
    queue_ = own(wgpuDeviceGetQueue(device), wgpuQueueRelease);
}

void Device::report_lost(std::string_view reason) {
    if (lost_.empty()) lost_ = reason.empty() ? "no reason given" : reason;
}

Commands Commands::borrow(void* wgpu_encoder) {
    return Commands(borrowed(wgpu_encoder));
}

Texture borrow_target(void* wgpu_view, int width, int height, Format format) {
    return {borrowed(wgpu_view), {}, {.width = width, .height = height, .format = format}};
}

}  // namespace tatter::gpu
