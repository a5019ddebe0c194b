/* A program that owns its WebGPU device and its target, and has Tatter draw into them. It drags the
 * corner of a hanging sheet, and writes the last frame:  host picture.ppm */
#include <stdio.h>
#include <stdlib.h>
#include <tatter/tatter.h>
#include <webgpu.h>
#include <wgpu.h>

#define WIDTH 320
#define HEIGHT 320
#define PIXEL_RATIO 2.0
#define ROW (4 * WIDTH)
#define FRAMES 8

static const char scene[] =
    "{\"tatter\": 1, \"staging\": {\"lighting\": \"studio\"}, \"sheets\": [{"
    "  \"size\": [0.15, 0.2], \"grid\": [13, 17], \"material\": \"kraft\","
    "  \"pins\": [{\"rect\": [-1, 0.099, 1, 1]}]}]}";

static tt_context* tt;
static bool lost;

static void check(tt_status status) {
    if (status == TT_OK) return;
    fprintf(stderr, "%s\n", tt_error(tt));
    exit(1);
}

static void on_adapter(WGPURequestAdapterStatus status, WGPUAdapter adapter, WGPUStringView message,
                       void* result, void* unused) {
    *(WGPUAdapter*)result = status == WGPURequestAdapterStatus_Success ? adapter : NULL;
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                      void* result, void* unused) {
    *(WGPUDevice*)result = status == WGPURequestDeviceStatus_Success ? device : NULL;
}

static void on_lost(const WGPUDevice* device, WGPUDeviceLostReason reason, WGPUStringView message,
                    void* unused, void* unused_too) {
    lost = true;
}

static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void* mapped,
                      void* unused) {
    *(bool*)mapped = status == WGPUMapAsyncStatus_Success;
}

/* With the default limits, which are all that Tatter needs. wgpu-native answers at once. */
static WGPUDevice open_device(void) {
    WGPUInstance instance = wgpuCreateInstance(NULL);
    WGPUAdapter adapter = NULL;
    WGPUDevice device = NULL;
    const WGPUCallbackMode mode = WGPUCallbackMode_AllowSpontaneous;
    wgpuInstanceRequestAdapter(
        instance, NULL,
        (WGPURequestAdapterCallbackInfo){NULL, mode, on_adapter, (void*)&adapter, NULL});
    if (adapter != NULL) {
        const WGPUDeviceDescriptor descriptor = {
            .deviceLostCallbackInfo = {.mode = mode, .callback = on_lost}};
        wgpuAdapterRequestDevice(
            adapter, &descriptor,
            (WGPURequestDeviceCallbackInfo){NULL, mode, on_device, (void*)&device, NULL});
        wgpuAdapterRelease(adapter);
    }
    wgpuInstanceRelease(instance);
    return device;
}

static void submit(WGPUDevice device, WGPUCommandEncoder encoder) {
    WGPUQueue queue = wgpuDeviceGetQueue(device);
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    wgpuQueueSubmit(queue, 1, &commands);
    wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder);
    wgpuQueueRelease(queue);
}

/* All of Tatter's part. */
static void play(WGPUDevice device, WGPUTextureView target) {
    tt = tt_context_create();
    tt_world_def world_def = tt_world_def_default();
    world_def.source.text = scene;
    tt_view_def def = tt_view_def_default();
    check(tt_world_create(tt, &world_def, &def.world));
    check(tt_device_adopt(tt, device, &def.device));
    def.format = TT_FORMAT_RGBA8_SRGB;
    tt_view view;
    check(tt_view_create(tt, &def, &view));
    check(tt_view_set_size(tt, view, WIDTH, HEIGHT, WIDTH / PIXEL_RATIO, HEIGHT / PIXEL_RATIO));
    const tt_camera camera = {{0.1, 0.05, 0.6}, {0, 0, 0}, {0, 1, 0}, 28};
    check(tt_view_set_camera(tt, view, &camera));

    tt_vec2 corner;
    check(tt_view_project(tt, view, (tt_vec3){0.06, -0.085, 0}, &corner));
    check(tt_view_pointer(tt, view, 0, TT_POINTER_DOWN, corner.x, corner.y, 0, NULL));
    for (int frame = 1; frame <= FRAMES; ++frame) {
        const double now = frame * 1000.0 / 30; /* ms */
        if (lost) check(tt_device_lost(tt, def.device, "the driver was reset"));
        check(tt_view_pointer(tt, view, 0, TT_POINTER_MOVE, corner.x - (2 * frame),
                              corner.y - (4 * frame), now, NULL));
        check(tt_view_update(tt, view, 1.0 / 30, now));
        WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, NULL);
        check(tt_view_encode(tt, view, encoder, target));
        submit(device, encoder);
    }
    tt_context_destroy(tt); /* the device lives on */
}

static bool save(WGPUDevice device, WGPUTexture texture, const char* path) {
    const size_t size = (size_t)ROW * HEIGHT;
    const WGPUBufferDescriptor descriptor = {
        .usage = WGPUBufferUsage_CopyDst | WGPUBufferUsage_MapRead, .size = size};
    WGPUBuffer buffer = wgpuDeviceCreateBuffer(device, &descriptor);
    WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(device, NULL);
    wgpuCommandEncoderCopyTextureToBuffer(
        encoder, &(WGPUTexelCopyTextureInfo){.texture = texture, .aspect = WGPUTextureAspect_All},
        &(WGPUTexelCopyBufferInfo){{0, ROW, HEIGHT}, buffer}, &(WGPUExtent3D){WIDTH, HEIGHT, 1});
    submit(device, encoder);
    bool mapped = false;
    wgpuBufferMapAsync(buffer, WGPUMapMode_Read, 0, size,
                       (WGPUBufferMapCallbackInfo){NULL, WGPUCallbackMode_AllowSpontaneous,
                                                   on_mapped, &mapped, NULL});
    wgpuDevicePoll(device, true, NULL);
    FILE* file = mapped ? fopen(path, "wb") : NULL;
    if (file != NULL) {
        const unsigned char* pixels = wgpuBufferGetConstMappedRange(buffer, 0, size);
        fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
        for (size_t at = 0; at < size; at += 4) fwrite(pixels + at, 1, 3, file);
    }
    wgpuBufferRelease(buffer);
    return file != NULL && fclose(file) == 0;
}

int main(int count, char** words) {
    WGPUDevice device = open_device();
    if (device == NULL) {
        fputs("no WebGPU device: install a Vulkan driver\n", stderr);
        return 1;
    }
    const WGPUTextureDescriptor descriptor = {
        .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc,
        .dimension = WGPUTextureDimension_2D,
        .size = {WIDTH, HEIGHT, 1},
        .format = WGPUTextureFormat_RGBA8UnormSrgb,
        .mipLevelCount = 1,
        .sampleCount = 1};
    WGPUTexture texture = wgpuDeviceCreateTexture(device, &descriptor);
    WGPUTextureView target = wgpuTextureCreateView(texture, NULL);
    play(device, target);

    const char* path = count > 1 ? words[1] : "host.ppm";
    const bool saved = save(device, texture, path);
    if (!saved) fprintf(stderr, "cannot write %s\n", path);
    wgpuTextureViewRelease(target);
    wgpuTextureRelease(texture);
    wgpuDeviceRelease(device);
    return saved ? 0 : 1;
}
