#include "render/renderer.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "render/pipelines.hpp"
#include "render/sheet_drawing.hpp"
#include "render/viewer.hpp"
#include "sheet/mesh.hpp"

namespace tatter {
namespace {

using render::Part;
using render::Shading;
using render::to_floats;
using render::Viewer;

constexpr std::array shadow_sides = {1024, 512};  // texels, for the key and the overhead light
// Up to this many pixels between nodes, soft shadows found at the vertices look the same as those
// found at every pixel, for a small part of the work.
constexpr float widest_span_for_vertex_shadows = 12;
constexpr std::uint32_t row_alignment = 256;  // bytes, for a copy out of a texture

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

    Pass(gpu::Device& device, const render::Pipelines& pipelines, int width, int height,
         int samples)
        : viewer(device),
          group(
              device.create_bind_group(pipelines.layout(render::viewer_group), {viewer.buffer()})),
          depth(device.create_texture("depth",
                                      {width, height, render::depth_format, 1, samples, true})) {}
};

}  // namespace

class Renderer::State {
public:
    State(std::shared_ptr<gpu::Device> device, int width, int height, const CameraSpec& camera,
          const LightsSpec& lights)
        : device_(std::move(device)),
          camera_(camera),
          lights_(lights),
          pipelines_(*device_),
          main_(*device_, pipelines_, width, height, render::samples),
          shadows_{Pass(*device_, pipelines_, shadow_sides[0], shadow_sides[0], 1),
                   Pass(*device_, pipelines_, shadow_sides[1], shadow_sides[1], 1)},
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
        lighting_group_ =
            device_->create_bind_group(pipelines_.layout(render::lighting_group),
                                       {lighting_.buffer(), shadows_[0].depth, shadows_[1].depth,
                                        device_->create_sampler({.compare = true})});
        display_group_ =
            device_->create_bind_group(pipelines_.display_layout(), {display_.buffer(), resolved_});
    }

    std::vector<std::uint8_t> render(std::span<const Surface* const> sheets, View view) {
        const bool lit = view == View::final;
        if (!eye_) {
            eye_ =
                render::camera_viewer(camera_, picture_.spec.width, picture_.spec.height, sheets);
            main_.viewer.set(*eye_);
        }
        drawings_.resize(sheets.size());
        std::vector<Shading> shadings;
        for (std::size_t i = 0; i < sheets.size(); ++i) {
            drawings_[i].update(*device_, pipelines_, *sheets[i], !lit);
            shadings.push_back(lit ? lit_shading(*sheets[i], *eye_) : Shading::diagnostic);
        }
        set_lights(sheets, view);
        display_.set({static_cast<float>(camera_.exposure), lit ? 1U : 0U});

        gpu::Commands commands = device_->record();
        if (lit) {
            for (const Pass& shadow : shadows_) {
                commands.begin_render({{}, {}, shadow.depth});
                draw(commands, shadow, std::vector(sheets.size(), Shading::depth));
            }
        }
        const Triple background = lit ? lights_.background : Triple{};
        commands.begin_render(
            {sampled_, resolved_, main_.depth, {background[0], background[1], background[2], 1}});
        commands.bind(render::lighting_group, lighting_group_);
        draw(commands, main_, shadings);

        commands.begin_render({picture_, {}, {}});
        commands.use(pipelines_.display());
        commands.bind(0, display_group_);
        commands.draw(3);
        commands.copy(picture_, readback_, row_pitch_);
        device_->submit(std::move(commands));
        return read_picture();
    }

private:
    static Shading lit_shading(const Surface& sheet, const Viewer& eye) {
        const float pixels = std::ranges::max(rest_spans(sheet)) / (eye.pixel * eye.distance);
        return pixels <= widest_span_for_vertex_shadows ? Shading::shadows_by_vertex
                                                        : Shading::shadows_by_pixel;
    }

    void set_lights(std::span<const Surface* const> sheets, View view) {
        LightingUniforms uniforms = {{}, to_floats(lights_.fill), static_cast<std::uint32_t>(view)};
        for (std::size_t i = 0; i < shadows_.size(); ++i) {
            const LightSpec& light = i == 0 ? lights_.key : lights_.overhead;
            const Vec3f position = to_floats(light.position);
            const auto radius = static_cast<float>(light.width / 2);
            // On its axis, a disc's irradiance goes as 1 / (distance^2 + radius^2).
            const float falloff = dot(position, position) + square(radius);
            uniforms.lights[i] = {
                render::light_viewer(position, shadow_sides[i], sheets),
                to_floats(light.color) * (static_cast<float>(light.irradiance) * falloff), radius};
            shadows_[i].viewer.set(uniforms.lights[i].viewer);
        }
        lighting_.set(uniforms);
    }

    void draw(gpu::Commands& commands, const Pass& pass, const std::vector<Shading>& shadings) {
        commands.bind(render::viewer_group, pass.group);
        for (const Part part : {Part::whole_cloth, Part::ragged_cloth, Part::strands}) {
            for (std::size_t i = 0; i < drawings_.size(); ++i) {
                drawings_[i].draw(commands, pipelines_, part, shadings[i]);
            }
        }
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
    render::Pipelines pipelines_;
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
    gpu::BindGroup display_group_;
    std::optional<Viewer> eye_;
    std::vector<render::SheetDrawing> drawings_;
};

Renderer::Renderer(std::shared_ptr<gpu::Device> device, int width, int height,
                   const CameraSpec& camera, const LightsSpec& lights) {
    const int most = device->limits().texture_side;
    if (std::min(width, height) < 1 || std::max(width, height) > most) {
        throw gpu::Error("cannot draw a picture of " + std::to_string(width) + "x" +
                         std::to_string(height) + ": " + device->name() + " allows 1 to " +
                         std::to_string(most) + " pixels each way");
    }
    state_ = std::make_unique<State>(std::move(device), width, height, camera, lights);
}

Renderer::~Renderer() = default;

std::vector<std::uint8_t> Renderer::render(std::span<const Surface* const> sheets, View view) {
    return state_->render(sheets, view);
}

}  // namespace tatter
