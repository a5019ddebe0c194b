#include "render/renderer.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "render/cloth/cloth_layer.hpp"
#include "render/display.hpp"
#include "render/lighting.hpp"
#include "render/paper/paper_layer.hpp"
#include "render/props/prop_layer.hpp"

namespace tatter {

using render::Layer;
using render::Phase;

class Renderer::State {
public:
    State(std::shared_ptr<gpu::Device> device, const PictureSpec& picture, const Scene& scene,
          Artwork artwork)
        : device_(std::move(device)),
          camera_(scene.camera),
          props_(scene),
          artwork_(std::move(artwork)),
          layouts_(render::create_frame_layouts(*device_)),
          solids_(render::make_prop_layer(*device_, layouts_, scene.staging.has_value(), props_,
                                          framed_)),
          cloth_(render::make_cloth_layer(*device_, layouts_, artwork_)),
          paper_(render::make_paper_layer(*device_, layouts_, scene, artwork_)),
          main_(*device_, layouts_, picture.width, picture.height, render::samples),
          sampled_(render::create_target(*device_, "HDR samples", picture.width, picture.height,
                                         render::hdr_format, render::samples)),
          resolved_(render::create_target(*device_, "HDR picture", picture.width, picture.height)),
          lighting_(*device_, layouts_, scene, artwork_),
          display_(*device_, layouts_, picture, scene, lighting_.rig(), artwork_.backdrop,
                   resolved_) {
        for (const SheetSpec& sheet : scene.sheets) {
            if (sheet.strip) pile_reach_ = max(pile_reach_, static_cast<float>(sheet.size[0]));
        }
    }

    void include_in_framing(const Snapshot& snapshot) {
        if (eye_) return;
        props_.move_to(snapshot);
        framed_.include(snapshot, props_);
    }

    bool restless() const {
        const auto& rig = lighting_.rig();
        return cloth_->restless() || (rig && rig->pattern == render::Pattern::leaves);
    }

    std::vector<std::uint8_t> render(const Snapshot& snapshot, View view) {
        if (!eye_) frame(snapshot);
        props_.move_to(snapshot);
        const std::array layers = {solids_.get(), cloth_.get(), paper_.get()};
        for (Layer* const layer : layers) layer->update(snapshot, *eye_, view);
        lighting_.update(snapshot, props_, framed_, *eye_, view);

        const render::FrameGroups groups = {main_.group, lighting_.group()};
        gpu::Commands commands = device_->record();
        if (view == View::final) {
            lighting_.record(commands, groups, layers);
            for (Layer* const layer : layers) layer->prepare(commands, groups);
        }
        commands.begin_render({sampled_, resolved_, main_.depth, display_.clear_color(view)});
        commands.bind(render::lighting_group, groups.lighting);
        commands.bind(render::viewer_group, groups.viewer);
        for (const Phase phase : {Phase::opaque, Phase::blended}) {
            for (Layer* const layer : layers) layer->draw(commands, phase);
        }
        display_.record(commands, groups, view);
        device_->submit(std::move(commands));
        return display_.read();
    }

private:
    void frame(const Snapshot& first) {
        include_in_framing(first);
        if (pile_reach_ > 0) framed_.include_floor(pile_reach_);
        eye_ = render::camera_viewer(camera_, lighting_.rig().has_value(), resolved_.spec.width,
                                     resolved_.spec.height, framed_, render::facing_of(first));
        main_.viewer.set(*eye_);
        display_.place(framed_, *eye_);
    }

    std::shared_ptr<gpu::Device> device_;
    CameraSpec camera_;
    float pile_reach_ = 0;  // m that a strip will spread over the floor
    render::Props props_;
    render::Subject framed_;
    Artwork artwork_;
    render::FrameLayouts layouts_;
    std::unique_ptr<Layer> solids_;
    std::unique_ptr<Layer> cloth_;
    std::unique_ptr<Layer> paper_;
    render::Viewpoint main_;
    gpu::Texture sampled_;
    gpu::Texture resolved_;
    render::Lighting lighting_;
    render::Display display_;
    std::optional<render::Viewer> eye_;
};

Renderer::Renderer(std::shared_ptr<gpu::Device> device, const PictureSpec& picture,
                   const Scene& scene, Artwork artwork) {
    const int width = picture.width;
    const int height = picture.height;
    const int most = device->limits().texture_side;
    if (std::min(width, height) < 1 || std::max(width, height) > most) {
        throw gpu::Error("cannot draw a picture of " + std::to_string(width) + "x" +
                         std::to_string(height) + ": " + device->name() + " allows 1 to " +
                         std::to_string(most) + " pixels each way");
    }
    state_ = std::make_unique<State>(std::move(device), picture, scene, std::move(artwork));
}

Renderer::~Renderer() = default;

bool Renderer::restless() const {
    return state_->restless();
}

void Renderer::include_in_framing(const Snapshot& snapshot) {
    state_->include_in_framing(snapshot);
}

std::vector<std::uint8_t> Renderer::render(const Snapshot& snapshot, View view) {
    return state_->render(snapshot, view);
}

}  // namespace tatter
