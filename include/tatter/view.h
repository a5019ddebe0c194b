/* Drawing a world with WebGPU. The caller owns the device, the target, the camera, the input and
 * the scheduling. WebGPU's objects are passed as void pointers, so that no header of it is needed.
 * docs/drawing.md is the guide. */
#ifndef TATTER_VIEW_H
#define TATTER_VIEW_H

#include <tatter/pointer.h>

/* JSON of the least WebGPU limits that Tatter needs, by their names in the standard. A device with
 * the standard's defaults has them all. */
TT_API const char* tt_required_limits(void);
/* Works on the caller's WGPUDevice, which it keeps a reference to and never destroys. WebGPU's
 * errors still go to the caller's callbacks. TT_UNSUPPORTED names a limit that is too low. */
TT_API tt_status tt_device_adopt(tt_context* tt, void* wgpu_device, tt_device* device);
/* Call it when the device's lost callback has run. Its views then fail with TT_DEVICE_LOST and this
 * reason. A world on the processor is unharmed, and can be given a view on another device. */
TT_API tt_status tt_device_lost(tt_context* tt, tt_device device, const char* reason);
/* Views and worlds that use the device keep it until they are destroyed. */
TT_API tt_status tt_device_release(tt_context* tt, tt_device device);

/* The display transform is applied once: all four formats end up holding the same sRGB bytes. */
typedef enum tt_format {
    TT_FORMAT_RGBA8 = 0,
    TT_FORMAT_RGBA8_SRGB = 1,
    TT_FORMAT_BGRA8 = 2,
    TT_FORMAT_BGRA8_SRGB = 3
} tt_format;

/* All but the first are unlit diagnostics. */
typedef enum tt_show {
    TT_SHOW_FINAL = 0,
    TT_SHOW_NORMALS = 1,
    TT_SHOW_WEAR = 2,
    TT_SHOW_PRESENCE = 3,
    TT_SHOW_STRAIN = 4
} tt_show;

typedef struct tt_view_def {
    tt_world world;
    tt_device device;
    tt_format format;  /* of the target; default RGBA8 */
    int width, height; /* pixels of the target, and logical pixels at first; default 1280 x 720 */
    bool transparent;  /* leaves out the background; the target is then premultiplied */
} tt_view_def;

TT_API tt_view_def tt_view_def_default(void);
/* A world may have any number of views. They fail with TT_BAD_HANDLE once it is destroyed. */
TT_API tt_status tt_view_create(tt_context* tt, const tt_view_def* def, tt_view* view);
TT_API tt_status tt_view_destroy(tt_context* tt, tt_view view);

/* Places in a view are given in logical pixels, from the top left. */
TT_API tt_status tt_view_set_size(tt_context* tt, tt_view view, int buffer_width, int buffer_height,
                                  double logical_width, double logical_height);
TT_API tt_status tt_view_set_show(tt_context* tt, tt_view view, tt_show show);

typedef struct tt_camera {
    tt_vec3 position, target, up;
    double field_of_view; /* degrees, vertical */
} tt_camera;

TT_API tt_status tt_view_get_camera(tt_context* tt, tt_view view, tt_camera* camera);
/* Null goes back to the scene's own. */
TT_API tt_status tt_view_set_camera(tt_context* tt, tt_view view, const tt_camera* camera);
/* Places the lights, the ground and a camera that has no position round the sheets as they now
 * are. It happens by itself when sheets come, go or change size or behavior. */
TT_API tt_status tt_view_reframe(tt_context* tt, tt_view view);

TT_API tt_status tt_view_ray(tt_context* tt, tt_view view, double x, double y, tt_ray* ray);
/* TT_BAD_INPUT for a position behind the camera. */
TT_API tt_status tt_view_project(tt_context* tt, tt_view view, tt_vec3 position, tt_vec2* pixel);

/* As tt_world_pointer. `time` is milliseconds on the input clock: a drag is spread over the steps
 * between its events. `gesture` may be null. */
TT_API tt_status tt_view_pointer(tt_context* tt, tt_view view, int id, tt_phase phase, double x,
                                 double y, double time, tt_gesture* gesture);
/* As tt_world_update, for the `seconds` that end at `time` on the same clock. */
TT_API tt_status tt_view_update(tt_context* tt, tt_view view, double seconds, double time);
/* Whether the next picture may differ from the last. */
TT_API tt_status tt_view_is_stale(tt_context* tt, tt_view view, bool* stale);

/* Records a frame into the caller's WGPUCommandEncoder, which draws it to the WGPUTextureView. That
 * has the view's size and format, one sample, and the usage RenderAttachment. The caller submits
 * the frame before the next call on this view. It never waits for the device. */
TT_API tt_status tt_view_encode(tt_context* tt, tt_view view, void* wgpu_encoder,
                                void* wgpu_target);

#endif
