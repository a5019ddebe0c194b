// Between this folder's handles and WebGPU's. Only this folder's .cpp files include it.
#pragma once

#include <webgpu.h>

#include <string>
#include <string_view>

#include "gpu/device.hpp"

namespace tatter::gpu {

template <class Object>
Handle own(Object* object, void (*release)(Object*)) {
    if (object == nullptr) {
        throw Error("WebGPU could not create an object");
    }
    return {std::shared_ptr<Object>(object, release)};
}

// WebGPU aborts on a null object, so that mistake is caught here.
template <class Native>
Native native(const Handle& handle) {
    if (!handle) {
        throw Error("a null GPU handle was used");
    }
    return static_cast<Native>(handle.native.get());
}

inline WGPUStringView native_text(std::string_view text) {
    return {text.data(), text.size()};
}

inline std::string to_string(WGPUStringView text) {
    if (text.data == nullptr) {
        return {};
    }
    return text.length == WGPU_STRLEN ? std::string(text.data)
                                      : std::string(text.data, text.length);
}

inline WGPUTextureFormat native_format(Format format) {
    switch (format) {
        case Format::rgba8:
            return WGPUTextureFormat_RGBA8Unorm;
        case Format::rgba8_srgb:
            return WGPUTextureFormat_RGBA8UnormSrgb;
        case Format::bgra8:
            return WGPUTextureFormat_BGRA8Unorm;
        case Format::bgra8_srgb:
            return WGPUTextureFormat_BGRA8UnormSrgb;
        case Format::rgba16_float:
            return WGPUTextureFormat_RGBA16Float;
        case Format::depth32_float:
            return WGPUTextureFormat_Depth32Float;
    }
    throw Error("unknown texture format");
}

inline Limits summarize(const WGPULimits& limits) {
    return {.buffer_size = limits.maxBufferSize,
            .storage_binding_size = limits.maxStorageBufferBindingSize,
            .uniform_binding_size = limits.maxUniformBufferBindingSize,
            .storage_buffers = limits.maxStorageBuffersPerShaderStage,
            .storage_alignment = limits.minStorageBufferOffsetAlignment,
            .uniform_alignment = limits.minUniformBufferOffsetAlignment,
            .workgroup_memory = limits.maxComputeWorkgroupStorageSize,
            .workgroup_invocations = limits.maxComputeInvocationsPerWorkgroup,
            .workgroups = limits.maxComputeWorkgroupsPerDimension,
            .texture_side = static_cast<int>(limits.maxTextureDimension2D)};
}

inline WGPUExtent3D native_extent(int width, int height) {
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height), 1};
}

inline WGPUTexelCopyTextureInfo native_corner(const Texture& texture, int level, int x, int y) {
    return {native<WGPUTexture>(texture.storage),
            static_cast<std::uint32_t>(level),
            {static_cast<std::uint32_t>(x), static_cast<std::uint32_t>(y), 0},
            WGPUTextureAspect_All};
}

}  // namespace tatter::gpu
