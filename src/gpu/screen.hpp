// A window of the desktop, and a device that can draw to it.
#pragma once

#include <cstdint>
#include <memory>

#include "gpu/device.hpp"

namespace tatter::gpu {

// Both must outlive the screen.
struct NativeWindow {
    void* display = nullptr;          // Xlib's Display, or a wl_display
    void* wayland_surface = nullptr;  // or null for X11
    std::uint64_t x11_window = 0;
};

class Screen {
public:
    // Opens the best device that can present to the window.
    explicit Screen(const NativeWindow& window);

    const std::shared_ptr<Device>& device() const { return device_; }

    // The window's next picture, to draw to. Null if it cannot take one just now.
    Texture acquire(int width, int height);
    // Shows that picture, once the work that draws it is submitted.
    void present();

private:
    void configure(int width, int height);

    std::shared_ptr<Device> device_;
    Handle surface_;
    TextureSpec spec_ = {.width = 0, .height = 0};  // as configured
    Texture acquired_;
};

}  // namespace tatter::gpu
