#include "gpu/screen.hpp"

#include <algorithm>
#include <optional>
#include <span>

#include "gpu/adapters.hpp"
#include "gpu/native.hpp"

namespace tatter::gpu {
namespace {

Handle create_surface(const Handle& instance, const NativeWindow& window) {
    const WGPUSurfaceSourceXlibWindow x11 = {
        {nullptr, WGPUSType_SurfaceSourceXlibWindow}, window.display, window.x11_window};
    const WGPUSurfaceSourceWaylandSurface wayland = {
        {nullptr, WGPUSType_SurfaceSourceWaylandSurface}, window.display, window.wayland_surface};
    WGPUSurfaceDescriptor descriptor{};
    descriptor.nextInChain = window.wayland_surface == nullptr ? &x11.chain : &wayland.chain;
    return own(wgpuInstanceCreateSurface(native<WGPUInstance>(instance), &descriptor),
               wgpuSurfaceRelease);
}

// None if the adapter cannot present to the surface.
std::optional<Format> format_for(const Handle& surface, const Handle& adapter) {
    WGPUSurfaceCapabilities offered{};
    if (wgpuSurfaceGetCapabilities(native<WGPUSurface>(surface), native<WGPUAdapter>(adapter),
                                   &offered) != WGPUStatus_Success) {
        return std::nullopt;
    }
    const std::span formats(offered.formats, offered.formatCount);
    std::optional<Format> chosen;
    for (const Format format :
         {Format::bgra8, Format::rgba8, Format::bgra8_srgb, Format::rgba8_srgb}) {
        if (!chosen && std::ranges::count(formats, native_format(format)) > 0) chosen = format;
    }
    wgpuSurfaceCapabilitiesFreeMembers(offered);
    return chosen;
}

}  // namespace

Screen::Screen(const NativeWindow& window) {
    const Handle instance = create_instance();
    surface_ = create_surface(instance, window);
    std::string failures;
    for (const Handle& adapter : list_adapters(instance)) {
        const std::optional<Format> format = format_for(surface_, adapter);
        if (!format) continue;
        try {
            device_.reset(new Device(instance, adapter));
            spec_.format = *format;
            return;
        } catch (const Error& error) {
            failures += std::string("\n") + error.what();
        }
    }
    throw Error("no graphics adapter can draw to the window: install a Vulkan driver" + failures);
}

void Screen::configure(int width, int height) {
    WGPUSurfaceConfiguration configuration{};
    configuration.device = native<WGPUDevice>(device_->device_);
    configuration.format = native_format(spec_.format);
    configuration.usage = WGPUTextureUsage_RenderAttachment;
    configuration.width = width;
    configuration.height = height;
    configuration.alphaMode = WGPUCompositeAlphaMode_Auto;
    configuration.presentMode = WGPUPresentMode_Fifo;
    wgpuSurfaceConfigure(native<WGPUSurface>(surface_), &configuration);
    device_->check("preparing the window");
    spec_.width = width;
    spec_.height = height;
}

Texture Screen::acquire(int width, int height) {
    // A picture that was never presented must be given up before the next is asked for.
    acquired_ = {};
    if (width != spec_.width || height != spec_.height) configure(width, height);
    WGPUSurfaceTexture next{};
    wgpuSurfaceGetCurrentTexture(native<WGPUSurface>(surface_), &next);
    const Handle storage =
        next.texture == nullptr ? Handle{} : own(next.texture, wgpuTextureRelease);
    switch (next.status) {
        case WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal:
        case WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal:
            acquired_ = {own(wgpuTextureCreateView(next.texture, nullptr), wgpuTextureViewRelease),
                         storage, spec_};
            return acquired_;
        case WGPUSurfaceGetCurrentTextureStatus_Outdated:
        case WGPUSurfaceGetCurrentTextureStatus_Lost:
            spec_.width = 0;
            return {};
        case WGPUSurfaceGetCurrentTextureStatus_Timeout:
            return {};
        default:
            device_->check("getting the window's picture");
            throw Error(device_->name() + ": the window gave no picture to draw to");
    }
}

void Screen::present() {
    wgpuSurfacePresent(native<WGPUSurface>(surface_));
    acquired_ = {};
    device_->check("presenting");
}

}  // namespace tatter::gpu
