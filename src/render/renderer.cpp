#include "render/renderer.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "render/cloth/cloth_layer.hpp"
#include "render/viewer.hpp"

namespace tatter::embedded {
extern const std::string_view display_wgsl;
}  // namespace tatter::embedded

namespace tatter {
namespace {

using gpu::Binding;
using render::Phase;
using render::to_floats;
using render::Viewer;

constexpr std::array shadow_sides = {1024, 512};  // texels, for the key and the overhead light
constexpr std::uint32_t row_alignment = 256;      // bytes, for a copy out of a texture

// These mirror Light and Lighting in shadows.wgsl, and Display in display.wgsl.
struct LightUniforms {
    Viewer viewer;
    Vec3f intensity;  // irradiance at one metre
    float radius = 0;
};

struct LightingUniforms {
    std::array<LightUniforms, 2> lights;
    Vec3f fill;
    std::uint32_t view = 0;
};

struct DisplayUniforms {
    float exposure = 1;
    std::uint32_t tone_map = 1;
};

template <class Block>
class Uniforms {
public:
    explicit Uniforms(gpu::Device& device)
        : device_(&device),
          buffer_(device.create_buffer("uniforms", gpu::BufferKind::uniform, sizeof(Block))) {}

    void set(const Block& block) { device_->write(buffer_, std::as_bytes(std::span(&block, 1))); }
    const gpu::Buffer& buffer() const { return buffer_; }

private:
    gpu::Device* device_;
    gpu::Buffer buffer_;
};

// A point of view and the depth that it sees.
struct Pass {
    Uniforms<Viewer> viewer;
    gpu::BindGroup group;
    gpu::Texture depth;

    Pass(gpu::Device& device, const render::FrameLayouts& layouts, int width, int height,
         int samples)
        : viewer(device),
          group(device.create_bind_group(layouts.viewer, {viewer.buffer()})),
          depth(device.create_texture("depth",
                                      {width, height, render::depth_format, 1, samples, true})) {}
};

}  // namespace

class Renderer::State {
public:
    State(std::shared_ptr<gpu::Device> device, int width, int height, const Scene& scene,
          Artwork artwork)
        : device_(std::move(device)),
          camera_(scene.camera),
          lights_(scene.lights),
          staging_(scene.staging),
          artwork_(std::move(artwork)),
          layouts_{device_->create_layout(gpu::Stages::render, {Binding::uniform}),
                   device_->create_layout(gpu::Stages::render,
                                          {Binding::uniform, Binding::depth_texture,
                                           Binding::depth_texture, Binding::comparison_sampler})},
          cloth_(render::make_cloth_layer(*device_, layouts_, artwork_)),
          main_(*device_, layouts_, width, height, render::samples),
          shadows_{Pass(*device_, layouts_, shadow_sides[0], shadow_sides[0], 1),
                   Pass(*device_, layouts_, shadow_sides[1], shadow_sides[1], 1)},
          lighting_(*device_),
          display_(*device_),
          row_pitch_(((4 * width) + row_alignment - 1) / row_alignment * row_alignment) {
        const auto target = [&](const char* label, gpu::Format format, int samples) {
            return device_->create_texture(label, {width, height, format, 1, samples, true});
        };
        sampled_ = target("HDR samples", render::hdr_format, render::samples);
        resolved_ = target("HDR picture", render::hdr_format, 1);
        picture_ = target("picture", gpu::Format::rgba8, 1);
        readback_ = device_->create_buffer("picture", gpu::BufferKind::readback,
                                           std::uint64_t{row_pitch_} * height);
        lighting_group_ = device_->create_bind_group(
            layouts_.lighting, {lighting_.buffer(), shadows_[0].depth, shadows_[1].depth,
                                device_->create_sampler({.compare = true})});
        gpu::RenderPipelineSpec spec;
        spec.label = "display";
        spec.shader = device_->create_shader(spec.label, embedded::display_wgsl);
        spec.vertex_entry = "whole_picture";
        spec.fragment_entry = "display";
        spec.layouts = {
            device_->create_layout(gpu::Stages::render, {Binding::uniform, Binding::texture})};
        spec.color = gpu::Format::rgba8;
        display_pipeline_ = device_->create_render_pipeline(spec);
        display_group_ =
            device_->create_bind_group(spec.layouts[0], {display_.buffer(), resolved_});
    }

    void include_in_framing(const Snapshot& snapshot) { framed_.include(snapshot); }
    bool restless() const { return cloth_->restless(); }

    std::vector<std::uint8_t> render(const Snapshot& snapshot, View view) {
        const bool lit = view == View::final;
        if (!eye_) {
            framed_.include(snapshot);
            eye_ = render::camera_viewer(camera_, staging_, picture_.spec.width,
                                         picture_.spec.height, framed_);
            main_.viewer.set(*eye_);
        }
        cloth_->update(snapshot, *eye_, view);
        set_lights(render::Subject(snapshot), view);
        display_.set({static_cast<float>(camera_.exposure), lit ? 1U : 0U});

        gpu::Commands commands = device_->record();
        if (lit) {
            for (const Pass& shadow : shadows_) {
                commands.begin_render({{}, {}, shadow.depth});
                commands.bind(render::viewer_group, shadow.group);
                cloth_->draw(commands, Phase::shadow);
            }
        }
        const Triple background = lit ? lights_.background : Triple{};
        commands.begin_render(
            {sampled_, resolved_, main_.depth, {background[0], background[1], background[2], 1}});
        commands.bind(render::lighting_group, lighting_group_);
        commands.bind(render::viewer_group, main_.group);
        cloth_->draw(commands, Phase::opaque);
        cloth_->draw(commands, Phase::blended);

        commands.begin_render({picture_, {}, {}});
        commands.use(display_pipeline_);
        commands.bind(0, display_group_);
        commands.draw(3);
        commands.copy(picture_, readback_, row_pitch_);
        device_->submit(std::move(commands));
        return read_picture();
    }

private:
    void set_lights(const render::Subject& subject, View view) {
        LightingUniforms uniforms = {{}, to_floats(lights_.fill), static_cast<std::uint32_t>(view)};
        for (std::size_t i = 0; i < shadows_.size(); ++i) {
            const LightSpec& light = i == 0 ? lights_.key : lights_.overhead;
            const Vec3f position = to_floats(light.position);
            const auto radius = static_cast<float>(light.width / 2);
            // On its axis, a disc's irradiance goes as 1 / (distance^2 + radius^2).
            const float falloff = dot(position, position) + square(radius);
            uniforms.lights[i] = {
                render::light_viewer(position, shadow_sides[i], subject),
                to_floats(light.color) * (static_cast<float>(light.irradiance) * falloff), radius};
            shadows_[i].viewer.set(uniforms.lights[i].viewer);
        }
        lighting_.set(uniforms);
    }

    std::vector<std::uint8_t> read_picture() {
        std::vector<std::uint8_t> pixels(readback_.size);
        device_->read(readback_, std::as_writable_bytes(std::span(pixels)));
        const std::size_t row = static_cast<std::size_t>(picture_.spec.width) * 4;
        const std::size_t rows = picture_.spec.height;
        for (std::size_t y = 1; y < rows && row != row_pitch_; ++y) {
            std::copy_n(&pixels[y * row_pitch_], row, &pixels[y * row]);
        }
        pixels.resize(row * rows);
        return pixels;
    }

    std::shared_ptr<gpu::Device> device_;
    CameraSpec camera_;
    LightsSpec lights_;
    std::optional<Staging> staging_;
    render::Subject framed_;
    Artwork artwork_;
    render::FrameLayouts layouts_;
    std::unique_ptr<render::Layer> cloth_;
    Pass main_;
    std::array<Pass, 2> shadows_;
    Uniforms<LightingUniforms> lighting_;
    Uniforms<DisplayUniforms> display_;
    std::uint32_t row_pitch_;
    gpu::Texture sampled_;
    gpu::Texture resolved_;
    gpu::Texture picture_;
    gpu::Buffer readback_;
    gpu::BindGroup lighting_group_;
    gpu::RenderPipeline display_pipeline_;
    gpu::BindGroup display_group_;
    std::optional<Viewer> eye_;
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
    state_ = std::make_unique<State>(std::move(device), width, height, scene, std::move(artwork));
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
