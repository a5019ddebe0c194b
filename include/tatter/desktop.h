/* Drawing for a program that has no WebGPU device of its own: to memory, a file or a window. None
 * of it is in a browser, where nothing may wait. */
#ifndef TATTER_DESKTOP_H
#define TATTER_DESKTOP_H

#include <tatter/view.h>

/* A window of X11 or Wayland. It must outlive the device, and all that uses the device. */
typedef struct tt_window {
    void* display;         /* Xlib's Display, or a wl_display */
    void* wayland_surface; /* a wl_surface, or null for X11 */
    uint64_t x11_window;
} tt_window;

/* Opens the best device there is: a GPU, or else a software one. `window` may be null. */
TT_API tt_status tt_device_open(tt_context* tt, const tt_window* window, tt_device* device);

typedef struct tt_device_info {
    const char* name;
    bool software;
} tt_device_info;

TT_API tt_status tt_device_get_info(tt_context* tt, tt_device device, tt_device_info* info);

/* Draws a frame to the window of the view's device, in whatever format that takes. If the window
 * cannot take one just now, the view stays stale. */
TT_API tt_status tt_view_present(tt_context* tt, tt_view view);
/* Shows lines of UTF-8 on a panel at the top left of the frames that are encoded or presented. A
 * tab starts a second column. Null or empty text shows none. */
TT_API tt_status tt_view_set_caption(tt_context* tt, tt_view view, const char* text);

/* Draws and waits: sRGB bytes R, G, B and straight alpha, in rows from the top. `size` is 4 for
 * each pixel of the buffer. */
TT_API tt_status tt_view_read(tt_context* tt, tt_view view, uint8_t* pixels, size_t size);
/* The same picture, as a file that appears whole or not at all. */
TT_API tt_status tt_view_write_png(tt_context* tt, tt_view view, const char* path);

#endif
