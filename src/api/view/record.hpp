// What a tt_view stands for.
#pragma once

#include <tatter/view.h>

#include <functional>
#include <memory>
#include <optional>

#include "api/view/drags.hpp"
#include "api/view/framing.hpp"
#include "api/world.hpp"

namespace tatter::gpu {
class Screen;
}

namespace tatter::api {

// A device that was opened for a window.
struct ScreenRecord final : DeviceRecord {
    std::shared_ptr<gpu::Screen> screen;
};

class ViewRecord final : public Object {
public:
    // Paints an overlay for a picture, at this many pixels to a logical one.
    using Overlay = std::function<Bitmap(const PictureSpec& picture, double ratio)>;

    // The world must outlive it.
    ViewRecord(WorldRecord& world, const DeviceRecord& device, const PictureSpec& picture,
               gpu::Format format);

    gpu::Device& device() const { return *device_; }
    gpu::Screen* screen() const { return screen_.get(); }
    const PictureSpec& picture() const { return picture_; }
    gpu::Format format() const { return format_; }

    void set_size(int width, int height, const Pair& logical_size);
    void set_show(View show);
    void set_camera(const std::optional<CameraSpec>& camera);
    void set_overlay(Overlay overlay);
    void reframe();

    CameraSpec camera();
    // Places are in logical pixels.
    Ray ray(const Pair& place);
    std::optional<Pair> project(const Vec3d& position);

    Gesture point(int id, Phase phase, const Pair& place, double time);
    void update(double seconds, double time);

    // The next picture must be drawn, whatever the world does.
    void invalidate();
    bool stale() const;
    void encode(gpu::Commands& commands, const gpu::Texture& target);
    // Without the overlay.
    std::vector<std::uint8_t> read();

private:
    // All that a picture depends on in the world.
    struct Moment {
        Revisions revisions;
        std::uint64_t touches = 0;
        std::int64_t steps = 0;

        bool operator==(const Moment&) const = default;
    };

    Moment moment() const;
    Snapshot catch_up();
    const render::Viewer& eye();

    WorldRecord& world_;
    std::shared_ptr<gpu::Device> device_;
    std::shared_ptr<gpu::Screen> screen_;  // or null
    PictureSpec picture_;
    Pair logical_size_;
    gpu::Format format_;
    View show_ = View::final;
    std::optional<CameraSpec> camera_;
    Overlay overlay_;
    bool overlay_shown_ = false;

    Renderer renderer_;
    Framing framing_;
    Drags drags_;

    render::Viewer eye_;
    std::optional<Moment> aimed_;  // when `eye_` was found
    std::optional<Moment> drawn_;
    bool moving_ = false;  // the world has been awake since then
};

// Throws gpu::DeviceLost for a view whose device is.
inline ViewRecord& view_of(tt_context* tt, tt_view view) {
    auto& record = tt->handles.find<ViewRecord>(view.bits, "view");
    record.device().check("earlier work");
    return record;
}

}  // namespace tatter::api
