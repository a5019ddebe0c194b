#include "render/cloth/pipelines.hpp"

#include <array>
#include <string>
#include <string_view>

#include "render/cloth/strands.hpp"
#include "sheet/mesh.hpp"

namespace tatter::embedded {
extern const std::string_view sheet_wgsl;
extern const std::string_view shading_wgsl;
extern const std::string_view cloth_wgsl;
extern const std::string_view strands_wgsl;
}  // namespace tatter::embedded

namespace tatter::render {
namespace {

using gpu::Binding;

struct Entries {
    const char* vertex;
    const char* fragment;
};

// By Part, then by Shading.
constexpr std::array<std::array<Entries, 4>, 3> entries = {{
    {{{"cloth_plain", ""},
      {"cloth_shadowed", "whole_lit"},
      {"cloth_plain", "whole_shadowed"},
      {"cloth_plain", "cloth_diagnostic"}}},
    {{{"cloth_plain", "ragged_depth"},
      {"cloth_shadowed", "ragged_lit"},
      {"cloth_plain", "ragged_shadowed"},
      {"cloth_plain", "cloth_diagnostic"}}},
    {{{"strand_plain", "strand_depth"},
      {"strand_lit", "strand_color"},
      {"strand_lit", "strand_color"},
      {"strand_diagnostic", "strand_color"}}},
}};

// WGSL has no includes, so the files are joined into one module.
std::string sheet_source() {
    std::string source = frame_wgsl();
    for (const std::string_view file : {embedded::sheet_wgsl, embedded::shading_wgsl,
                                        embedded::cloth_wgsl, embedded::strands_wgsl}) {
        source += file;
    }
    return source;
}

std::vector<int> attributes_of(Part part) {
    static_assert(sizeof(MeshVertex) == 13 * sizeof(float));
    static_assert(sizeof(StrandVertex) == 17 * sizeof(float));
    return part == Part::strands ? std::vector{3, 3, 3, 4, 4} : std::vector{3, 3, 3, 4};
}

}  // namespace

Pipelines::Pipelines(gpu::Device& device, const FrameLayouts& frame)
    : device_(device),
      sheet_shader_(device.create_shader("sheet", sheet_source())),
      layouts_{frame.viewer,
               device.create_layout(
                   gpu::Stages::render,
                   {Binding::uniform, Binding::texture, Binding::texture, Binding::texture,
                    Binding::texture, Binding::sampler, Binding::sampler}),
               frame.lighting} {}

const gpu::RenderPipeline& Pipelines::sheet(Part part, Shading shading) {
    gpu::RenderPipeline& pipeline = sheet_pipelines_[{part, shading}];
    if (pipeline) {
        return pipeline;
    }
    const Entries& entry = entries[static_cast<int>(part)][static_cast<int>(shading)];
    gpu::RenderPipelineSpec spec;
    spec.label = std::string(entry.vertex) + " " + entry.fragment;
    spec.shader = sheet_shader_;
    spec.vertex_entry = entry.vertex;
    spec.fragment_entry = entry.fragment;
    spec.layouts = layouts_;
    spec.attributes = attributes_of(part);
    spec.depth = depth_format;
    if (shading == Shading::depth) {
        spec.layouts.resize(lighting_group);
    } else {
        spec.color = hdr_format;
        spec.samples = samples;
        spec.blend = part == Part::strands;
        spec.depth_write = !spec.blend;
    }
    pipeline = device_.create_render_pipeline(spec);
    return pipeline;
}

}  // namespace tatter::render
