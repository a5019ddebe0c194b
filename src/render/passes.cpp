#include "render/passes.hpp"

namespace tatter::embedded {
extern const std::string_view screen_wgsl;
}  // namespace tatter::embedded

namespace tatter::render {

bool refill(gpu::Device& device, gpu::Buffer& buffer, gpu::BufferKind kind,
            std::span<const std::byte> bytes) {
    constexpr std::size_t least = 256;  // an empty buffer cannot be bound
    const bool outgrown = !buffer || buffer.size < bytes.size();
    if (outgrown) buffer = device.create_buffer("frame data", kind, max(bytes.size(), least));
    if (!bytes.empty()) device.write(buffer, bytes);
    return outgrown;
}

gpu::Texture create_target(gpu::Device& device, std::string_view label, int width, int height,
                           gpu::Format format, int sample_count) {
    return device.create_texture(label, {width, height, format, 1, sample_count, true});
}

Viewpoint::Viewpoint(gpu::Device& device, const FrameLayouts& layouts, int width, int height,
                     int sample_count)
    : viewer(device),
      group(device.create_bind_group(layouts.viewer, {viewer.buffer()})),
      depth(create_target(device, "depth", width, height, depth_format, sample_count)) {}

std::string wgsl_constant(std::string_view name, bool value) {
    return "const " + std::string(name) + (value ? " = true;\n" : " = false;\n");
}

std::string wgsl_constant(std::string_view name, int value) {
    return "const " + std::string(name) + " = " + std::to_string(value) + ";\n";
}

ScreenPass::ScreenPass(gpu::Device& device, const FrameLayouts& layouts, const std::string& wgsl,
                       const std::string& entry, const std::vector<gpu::Binding>& bindings,
                       gpu::Format format)
    : device_(&device), layout_(device.create_layout(gpu::Stages::render, bindings)) {
    gpu::RenderPipelineSpec spec;
    spec.label = entry;
    spec.shader =
        device.create_shader(entry, frame_wgsl().append(embedded::screen_wgsl).append(wgsl));
    spec.vertex_entry = "whole_target";
    spec.fragment_entry = entry;
    spec.layouts = {layouts.viewer, layout_, layouts.lighting};
    spec.color = format;
    pipeline_ = device.create_render_pipeline(spec);
}

void ScreenPass::draw(gpu::Commands& commands, const FrameGroups& frame, const gpu::BindGroup& own,
                      const gpu::Texture& target) const {
    commands.begin_render({target, {}, {}});
    commands.use(pipeline_);
    commands.bind(viewer_group, frame.viewer);
    commands.bind(sheet_group, own);
    commands.bind(lighting_group, frame.lighting);
    commands.draw(3);
}

}  // namespace tatter::render
