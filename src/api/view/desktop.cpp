// The functions of desktop.h.
#include <tatter/desktop.h>

#include <algorithm>

#include "api/view/record.hpp"
#include "gpu/screen.hpp"
#include "io/output_file.hpp"
#include "io/png.hpp"
#include "paint/caption.hpp"
#include "paint/library_toolkit.hpp"

using namespace tatter;
using namespace tatter::api;

namespace {

constexpr std::size_t longest_caption = 4096;  // bytes

std::unique_ptr<DeviceRecord> open_device(const tt_window* window) {
    if (window == nullptr) {
        auto record = std::make_unique<DeviceRecord>();
        record->device = gpu::Device::open();
        return record;
    }
    if (window->display == nullptr) throw KeyError("window.display", "must not be null");
    if ((window->wayland_surface == nullptr) == (window->x11_window == 0))
        throw KeyError("window", "must have either a wayland_surface or an x11_window");
    auto record = std::make_unique<ScreenRecord>();
    record->screen = std::make_shared<gpu::Screen>(
        gpu::NativeWindow{window->display, window->wayland_surface, window->x11_window});
    record->device = record->screen->device();
    return record;
}

}  // namespace

tt_status tt_device_open(tt_context* tt, const tt_window* window, tt_device* device) {
    return guard(tt, [&] {
        tt_device& made = output(device, "device");
        made = {tt->handles.add(open_device(window))};
    });
}

tt_status tt_device_get_info(tt_context* tt, tt_device device, tt_device_info* info) {
    return guard(tt, [&] {
        tt_device_info& told = output(info, "info");
        const gpu::Device& found = *tt->handles.find<DeviceRecord>(device.bits, "device").device;
        told = {tt->give(found.name()), found.is_software()};
    });
}

tt_status tt_view_present(tt_context* tt, tt_view view) {
    return guard(tt, [&] {
        ViewRecord& record = view_of(tt, view);
        gpu::Screen* const screen = record.screen();
        if (screen == nullptr)
            throw Error(TT_UNSUPPORTED, "view", "has a device that was not opened for a window");
        const gpu::Texture target =
            screen->acquire(record.picture().width, record.picture().height);
        if (!target) {
            record.invalidate();
            return;
        }
        gpu::Commands commands = record.device().record();
        record.encode(commands, target);
        record.device().submit(std::move(commands));
        screen->present();
    });
}

tt_status tt_view_set_caption(tt_context* tt, tt_view view, const char* text) {
    return guard(tt, [&] {
        ViewRecord& record = view_of(tt, view);
        const std::string words = text != nullptr ? text : "";
        if (words.size() > longest_caption) throw KeyError("text", "must be at most 4096 bytes");
        if (words.empty()) {
            record.set_overlay({});
            return;
        }
        const std::shared_ptr<paint::Toolkit> toolkit = paint::make_library_toolkit("");
        record.set_overlay([toolkit, words](const PictureSpec& picture, double ratio) {
            return paint::paint_caption(*toolkit, words, picture.width, picture.height, ratio);
        });
    });
}

tt_status tt_view_read(tt_context* tt, tt_view view, uint8_t* pixels, size_t size) {
    return guard(tt, [&] {
        ViewRecord& record = view_of(tt, view);
        required(pixels, "pixels");
        const std::size_t needed =
            std::size_t{4} * record.picture().width * record.picture().height;
        if (size != needed) throw KeyError("size", "must be " + std::to_string(needed));
        std::ranges::copy(record.read(), pixels);
    });
}

tt_status tt_view_write_png(tt_context* tt, tt_view view, const char* path) {
    return guard(tt, [&] {
        ViewRecord& record = view_of(tt, view);
        const PictureSpec& picture = record.picture();
        const auto file = std::make_unique<OutputFile>(text_of(path, "path"));
        file->write(
            encode_png(record.read(), {picture.width, picture.height}, picture.transparent));
        OutputFile::commit({&file, 1});
    });
}
