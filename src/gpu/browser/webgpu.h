// Emscripten 3.1.58 has an older webgpu.h. This gives it the newer names that src/gpu uses.
#pragma once

#include <webgpu/webgpu.h>

#include <array>
#include <cstdint>
#include <string>

#define WGPU_STRLEN SIZE_MAX
#define WGPUBufferUsage WGPUBufferUsageFlags
#define wgpuDeviceAddRef wgpuDeviceReference

constexpr WGPUBool WGPUOptionalBool_False = 0;
constexpr WGPUBool WGPUOptionalBool_True = 1;
constexpr WGPUSType WGPUSType_ShaderSourceWGSL = WGPUSType_ShaderModuleWGSLDescriptor;
using WGPUShaderSourceWGSL = WGPUShaderModuleWGSLDescriptor;

struct WGPUStringView {
    const char* data;
    std::size_t length;

    // A copy that ends with a zero. It outlasts the making of any one descriptor.
    operator const char*() const {
        static std::array<std::string, 4> copies;
        static std::size_t next = 0;
        return copies[next++ % copies.size()].assign(data, length).c_str();
    }
};

struct WGPUTexelCopyBufferLayout : WGPUTextureDataLayout {
    WGPUTexelCopyBufferLayout(std::uint64_t start, std::uint32_t pitch, std::uint32_t rows)
        : WGPUTextureDataLayout{nullptr, start, pitch, rows} {}
};

struct WGPUTexelCopyBufferInfo : WGPUImageCopyBuffer {
    WGPUTexelCopyBufferInfo(WGPUTexelCopyBufferLayout rows, WGPUBuffer whole)
        : WGPUImageCopyBuffer{nullptr, rows, whole} {}
};

struct WGPUTexelCopyTextureInfo : WGPUImageCopyTexture {
    WGPUTexelCopyTextureInfo(WGPUTexture whole, std::uint32_t level, WGPUOrigin3D corner,
                             WGPUTextureAspect part)
        : WGPUImageCopyTexture{nullptr, whole, level, corner, part} {}
};

inline void wgpuDeviceGetLimits(WGPUDevice device, WGPULimits* limits) {
    WGPUSupportedLimits supported{};
    wgpuDeviceGetLimits(device, &supported);
    *limits = supported.limits;
}
