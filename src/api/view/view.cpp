// The functions of view.h.
#include "api/view/record.hpp"

namespace tatter::api {
namespace {

constexpr double farthest_pixel = 1e7;

static_assert(static_cast<int>(gpu::Format::bgra8_srgb) == TT_FORMAT_BGRA8_SRGB);
static_assert(static_cast<int>(View::strain) == TT_SHOW_STRAIN);

int side(int pixels, const gpu::Device& device, const char* name) {
    if (pixels < 1 || pixels > device.limits().texture_side) {
        throw KeyError(name, "is " + std::to_string(pixels) + ", and must be from 1 to " +
                                 std::to_string(device.limits().texture_side));
    }
    return pixels;
}

double logical_side(double pixels, const char* name) {
    if (finite(pixels, name) < 0.01) throw KeyError(name, "must be at least 0.01");
    return pixels;
}

Pair pixel_at(double x, double y) {
    for (const auto& [value, name] : {std::pair{x, "x"}, {y, "y"}}) {
        if (std::abs(finite(value, name)) > farthest_pixel)
            throw KeyError(name, "must be within ten million pixels");
    }
    return {x, y};
}

CameraSpec spec_of(const tt_camera& camera) {
    const Vec3d position = place(camera.position, "camera.position");
    const Vec3d target = place(camera.target, "camera.target");
    const Vec3d up = place(camera.up, "camera.up");
    if (length(target - position) < 1e-6) throw KeyError("camera.target", "is at its position");
    if (length(up) < 1e-6) throw KeyError("camera.up", "must not be zero");
    const double angle = finite(camera.field_of_view, "camera.field_of_view");
    if (angle < 0.01 || angle > 179)
        throw KeyError("camera.field_of_view", "must be from 0.01 to 179 degrees");
    return {Triple{position.x, position.y, position.z},
            Triple{target.x, target.y, target.z},
            {up.x, up.y, up.z},
            angle};
}

DeviceRecord& device_of(tt_context* tt, tt_device device) {
    return tt->handles.find<DeviceRecord>(device.bits, "device");
}

void* object(void* pointer, const char* name) {
    if (pointer == nullptr) throw KeyError(name, "must not be null");
    return pointer;
}

}  // namespace
}  // namespace tatter::api

using namespace tatter;
using namespace tatter::api;

const char* tt_required_limits() {
    static const std::string json = gpu::required_limits();
    return json.c_str();
}

tt_status tt_device_adopt(tt_context* tt, void* wgpu_device, tt_device* device) {
    return guard(tt, [&] {
        tt_device& made = output(device, "device");
        auto record = std::make_unique<DeviceRecord>();
        record->device = gpu::Device::adopt(object(wgpu_device, "wgpu_device"));
        made = {tt->handles.add(std::move(record))};
    });
}

tt_status tt_device_lost(tt_context* tt, tt_device device, const char* reason) {
    return guard(
        tt, [&] { device_of(tt, device).device->report_lost(reason != nullptr ? reason : ""); });
}

tt_status tt_device_release(tt_context* tt, tt_device device) {
    return guard(tt, [&] {
        device_of(tt, device);
        tt->handles.remove(device.bits);
    });
}

tt_view_def tt_view_def_default() {
    return {{}, {}, TT_FORMAT_RGBA8, 1280, 720, false};
}

tt_status tt_view_create(tt_context* tt, const tt_view_def* def, tt_view* view) {
    return guard(tt, [&] {
        tt_view& made = output(view, "view");
        const tt_view_def& given = required(def, "def");
        WorldRecord& world = world_of(tt, given.world);
        const DeviceRecord& device = device_of(tt, given.device);
        device.device->check("earlier work");
        const int format = choice(given.format, TT_FORMAT_BGRA8_SRGB, "format");
        const PictureSpec picture = {side(given.width, *device.device, "width"),
                                     side(given.height, *device.device, "height"),
                                     given.transparent};
        made = {tt->handles.add(
            std::make_unique<ViewRecord>(world, device, picture, static_cast<gpu::Format>(format)),
            given.world.bits)};
    });
}

tt_status tt_view_destroy(tt_context* tt, tt_view view) {
    return guard(tt, [&] {
        tt->handles.find<ViewRecord>(view.bits, "view");
        tt->handles.remove(view.bits);
    });
}

tt_status tt_view_set_size(tt_context* tt, tt_view view, int buffer_width, int buffer_height,
                           double logical_width, double logical_height) {
    return guard(tt, [&] {
        ViewRecord& record = view_of(tt, view);
        const int width = side(buffer_width, record.device(), "buffer_width");
        const int height = side(buffer_height, record.device(), "buffer_height");
        record.set_size(width, height,
                        {logical_side(logical_width, "logical_width"),
                         logical_side(logical_height, "logical_height")});
    });
}

tt_status tt_view_set_show(tt_context* tt, tt_view view, tt_show show) {
    return guard(tt, [&] {
        view_of(tt, view).set_show(static_cast<View>(choice(show, TT_SHOW_STRAIN, "show")));
    });
}

tt_status tt_view_get_camera(tt_context* tt, tt_view view, tt_camera* camera) {
    return guard(tt, [&] {
        tt_camera& told = output(camera, "camera");
        const CameraSpec spec = view_of(tt, view).camera();
        told = {to_c(to_vec(spec.position.value_or(Triple{}))),
                to_c(to_vec(spec.target.value_or(Triple{}))), to_c(to_vec(spec.up)),
                spec.field_of_view};
    });
}

tt_status tt_view_set_camera(tt_context* tt, tt_view view, const tt_camera* camera) {
    return guard(tt, [&] {
        view_of(tt, view).set_camera(camera != nullptr ? std::optional(spec_of(*camera))
                                                       : std::nullopt);
    });
}

tt_status tt_view_reframe(tt_context* tt, tt_view view) {
    return guard(tt, [&] { view_of(tt, view).reframe(); });
}

tt_status tt_view_ray(tt_context* tt, tt_view view, double x, double y, tt_ray* ray) {
    return guard(tt, [&] {
        tt_ray& told = output(ray, "ray");
        const Ray found = view_of(tt, view).ray(pixel_at(x, y));
        told = {to_c(found.origin), to_c(found.direction)};
    });
}

tt_status tt_view_project(tt_context* tt, tt_view view, tt_vec3 position, tt_vec2* pixel) {
    return guard(tt, [&] {
        tt_vec2& told = output(pixel, "pixel");
        const std::optional<Pair> found = view_of(tt, view).project(finite(position, "position"));
        if (!found) throw KeyError("position", "is behind the camera");
        told = to_c(*found);
    });
}

tt_status tt_view_pointer(tt_context* tt, tt_view view, int id, tt_phase phase, double x, double y,
                          double time, tt_gesture* gesture) {
    return guard(tt, [&] {
        if (gesture != nullptr) *gesture = TT_GESTURE_NONE;
        const Gesture doing = view_of(tt, view).point(
            id, static_cast<Phase>(choice(phase, TT_POINTER_LEAVE, "phase")), pixel_at(x, y),
            finite(time, "time"));
        if (gesture != nullptr) *gesture = static_cast<tt_gesture>(doing);
    });
}

tt_status tt_view_update(tt_context* tt, tt_view view, double seconds, double time) {
    return guard(
        tt, [&] { view_of(tt, view).update(duration(seconds, "seconds"), finite(time, "time")); });
}

tt_status tt_view_is_stale(tt_context* tt, tt_view view, bool* stale) {
    return guard(tt, [&] {
        bool& told = output(stale, "stale");
        told = view_of(tt, view).stale();
    });
}

tt_status tt_view_encode(tt_context* tt, tt_view view, void* wgpu_encoder, void* wgpu_target) {
    return guard(tt, [&] {
        ViewRecord& record = view_of(tt, view);
        const gpu::Texture target =
            gpu::borrow_target(object(wgpu_target, "wgpu_target"), record.picture().width,
                               record.picture().height, record.format());
        gpu::Commands commands = gpu::Commands::borrow(object(wgpu_encoder, "wgpu_encoder"));
        try {
            record.encode(commands, target);
        } catch (...) {
            commands.close();
            throw;
        }
        commands.close();
    });
}
